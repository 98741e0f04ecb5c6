"""Sentences of the pages that are easy to misread, each with the verdict that it gives."""

import pytest

from aclnn_cts.spec.callfile import parse_call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

CATALOG = Catalog()


def tensor(dtype, *shape, layout="ND"):
    return {"shape": list(shape), "dtype": dtype, "format": layout}


def linear(scale):
    args = {"self": tensor("FLOAT", 1, 1, 2), "outputSize": [4], "alignCorners": False, "scale": scale}
    return "UpsampleLinear1d", args | {"out": tensor("FLOAT", 1, 1, 4)}


def cubic(scale):
    args = {"self": tensor("FLOAT", 1, 1, 2, 2), "outputSize": [4, 4], "alignCorners": False}
    return "UpsampleBicubic2d", args | {
        "scalesH": scale,
        "scalesW": scale,
        "out": tensor("FLOAT", 1, 1, 4, 4),
    }


def fill(target, value):
    return "InplaceFillScalar", {"selfRef": tensor(target, 3), "value": {"value": 1, "dtype": value}}


def matmul(left, right, mode=1):
    args = {"self": tensor(left, 2, 3), "mat2": tensor(right, 3, 4), "out": tensor("FLOAT", 2, 4)}
    return "Matmul", args | {"cubeMathType": mode}


def baddbmm(left, right):
    one, whole = {"value": 1, "dtype": "FLOAT"}, tensor("FLOAT", 1, 2, 4)
    args = {"self": whole, "batch1": tensor(left, 1, 2, 3), "batch2": tensor(right, 1, 3, 4), "out": whole}
    return "Baddbmm", args | {"beta": one, "alpha": one, "cubeMathType": 1}


def rms(x, gamma, y):
    args = {"x": tensor(x, 2, 16), "gamma": tensor(gamma, 16), "epsilon": 1e-6, "yOut": tensor(y, 2, 16)}
    return "RmsNorm", args | {"rstdOut": tensor("FLOAT", 2, 1)}


def of_0d(op, **args):
    return op, {"self": tensor("FLOAT"), "dtype": "FLOAT", "out": tensor("FLOAT")} | args


def gradient(op, dtype):
    given = tensor("FLOAT", 2, 3)
    return op, {"gradOutput": given, "output": given, "dim": 1, "out": tensor(dtype, 2, 3)}


@pytest.mark.parametrize(
    ("call", "product", "expected"),
    [
        (linear(0), "a2", 161002),
        (linear(-1), "a2", "valid"),
        (linear(-2), "a2", "compared"),
        (linear(2), "a2", "valid"),
        (cubic(-1), "a2", 161002),
        (cubic(0), "a2", "valid"),
        (fill("UINT64", "UINT8"), "a2", "compared"),
        (fill("FLOAT", "UINT16"), "a2", "compared"),
        (fill("UINT32", "UINT32"), "a2", "valid"),
        (matmul("BF16", "FLOAT16"), "a2", 161002),
        (matmul("FLOAT", "BF16"), "a3", 161002),
        (matmul("BF16", "FLOAT16"), "950", "valid"),
        (matmul("FLOAT", "FLOAT", mode=4), "a2", "valid"),
        (matmul("FLOAT", "FLOAT", mode=4), "310p", "open"),
        (baddbmm("BF16", "FLOAT"), "a2", 161002),
        (rms("FLOAT", "FLOAT16", "FLOAT"), "a2", 161002),
        (rms("FLOAT16", "FLOAT16", "FLOAT"), "a2", 161002),
        (rms("FLOAT16", "FLOAT", "FLOAT16"), "310p", 161002),
        (rms("FLOAT16", "FLOAT", "FLOAT16"), "a2", "valid"),
        (of_0d("Mean", dim=[-1], keepDim=True), "a2", "valid"),
        (of_0d("Mean", dim=[1], keepDim=True), "a2", 161002),
        (of_0d("ReduceSum", dims=[0], keepDims=False), "a2", "valid"),
        (of_0d("ReduceSum", dims=[], keepDims=False), "a2", "valid"),
        (of_0d("LogSumExp", dim=[0], keepDim=False), "a2", "valid"),
        (of_0d("ProdDim", dim=0, keepDim=False), "a2", "valid"),
        (gradient("SoftmaxBackward", "DOUBLE"), "a2", "valid"),
        (gradient("LogSoftmaxBackward", "COMPLEX64"), "a2", "valid"),
        (gradient("SoftmaxBackward", "INT32"), "a2", "open"),
    ],
)
def test_verdict(call, product, expected):
    contract = Contract(CATALOG.source(call[0]), product)
    verdict = contract.judge(parse_call(contract.spec, call[1], "here"))
    kind = "compared" if verdict.call == "open" and verdict.has_result else verdict.call
    assert (verdict.statuses or [kind]) == [expected]


@pytest.mark.parametrize(
    ("op", "fault"),
    [
        ("ReflectionPad2d", "skip-shared-format"),
        ("Addcmul", "skip-shared-dtype"),
        ("Convolution", "bias-added-after-rounding"),
        ("Mm", "high-precision-in-hf32"),
    ],
)
def test_a_library_with_the_misreading_is_caught(cts, op, fault):
    done = cts("selftest", op, "--tier", "smoke", "--accuracy", "strict", "--fault", fault)
    assert done.returncode == 0 and "caught 1 of 1" in done.stdout, done.stdout
