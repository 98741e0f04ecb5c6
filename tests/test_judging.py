"""What the suite makes of a given result of a given call."""

import math
from functools import cache

import numpy as np
import pytest

from aclnn_cts.acl.messages import StepResult
from aclnn_cts.cases.case import Group
from aclnn_cts.cases.given import written_case
from aclnn_cts.compare.policies import Policy
from aclnn_cts.run.attempt import Attempt
from aclnn_cts.run.judging import of_attempt
from aclnn_cts.run.options import Options
from aclnn_cts.run.outcomes import record_of
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.tensor.codecs import narrow

CATALOG = Catalog()
NORMAL = np.random.default_rng(0).standard_normal(4096)


@cache
def contract_of(op, product):
    return Contract(CATALOG.source(op), product)


def tensor(dtype, *shape, data=None, layout="ND"):
    fields = {"shape": list(shape), "dtype": dtype, "format": layout}
    return fields if data is None else fields | {"data": np.resize(data, math.prod(shape)).tolist()}


def judged(op, args, results, accuracy="standard", product="a2", stray=None):
    """The record, had the library written `results`."""
    contract = contract_of(op, product)
    preparer = Preparer(contract, Options(), Policy(accuracy, False))
    trial = preparer.prepare(written_case(contract, Group(op, "written", "calls"), "1", args, "here"))
    outputs = {
        name: [narrow(np.resize(values, out.numel), out.dtype).tobytes()]
        for name, values in results.items()
        for out in [trial.case.call.args[name]]
    }
    attempt = Attempt(0, [StepResult(0, outputs=outputs, stray=stray, stray_bytes=2)])
    return record_of(contract, trial.case, of_attempt(preparer, trial, attempt), device=0, seed=0)


def kind_of(*arguments, **options):
    fields = judged(*arguments, **options)
    return fields.get("kind", fields["outcome"])


def unary(dtype, *data, name="self"):
    return {name: tensor(dtype, len(data), data=data), "out": tensor(dtype, len(data))}


def binary(dtype, x, y, **more):
    return unary(dtype, x) | {"other": tensor(dtype, 1, data=y)} | more


def add(dtype, x, y):
    return binary(dtype, x, y, alpha={"value": 1, "dtype": dtype})


def softmax():
    x = narrow(NORMAL, "BF16").astype(float)
    args = {"self": tensor("BF16", 1, 4096, data=x), "dim": -1, "out": tensor("BF16", 1, 4096)}
    return "Softmax", args, {"out": np.exp(x) / np.exp(x).sum()}


def layer_norm():
    x = (NORMAL + 40).astype(np.float32).astype(float)
    args = dict.fromkeys(["weightOptional", "biasOptional", "meanOutOptional", "rstdOutOptional"])
    args |= {"input": tensor("FLOAT", 1, 4096, data=x), "out": tensor("FLOAT", 1, 4096)}
    args |= {"normalizedShape": [4096], "eps": 1e-5}
    return "LayerNorm", args, {"out": (x - x.mean()) / math.sqrt(x.var() + 1e-5)}


def scatter_add():
    args = {"self": tensor("BF16", 1, data=0), "dim": 0, "index": tensor("INT64", 300, data=0)}
    return "ScatterAdd", args | {"src": tensor("BF16", 300, data=1), "out": tensor("BF16", 1)}, {"out": 300}


def rms_norm(result=math.inf):
    args = {"x": tensor("FLOAT", 1, 2, data=[math.inf, 1]), "gamma": tensor("FLOAT", 2, data=1)}
    args |= {"epsilon": 1e-6, "yOut": tensor("FLOAT", 1, 2), "rstdOut": tensor("FLOAT", 1, 1)}
    return "RmsNorm", args, {"yOut": [result, 0], "rstdOut": 0}


def addcmul(dtype, large):
    args = unary(dtype, large) | {
        "tensor1": tensor(dtype, 1, data=large),
        "tensor2": tensor(dtype, 1, data=2),
    }
    return "Addcmul", args | {"value": {"value": -1, "dtype": dtype}}, {"out": -large}


def resize(op, scale_name, size, new_size, scale, sources):
    args = {"self": tensor("FLOAT", 1, 1, size, data=range(size), layout="NCL"), "outputSize": [new_size]}
    return (
        op,
        args | {scale_name: scale, "out": tensor("FLOAT", 1, 1, new_size, layout="NCL")},
        {"out": sources},
    )


# A call with its right result, a wrong one for its first output, and the kind of that deviation.
WRONG = {
    "softmax-zeros": (softmax(), 0, "imprecise"),
    "softmax-one-percent": (softmax(), softmax()[2]["out"] * 1.01, "imprecise"),
    "add-float": (("Add", add("FLOAT", 2048, 1), {"out": 2049}), 2048, "wrong-result"),
    "add-double": (("Add", add("DOUBLE", 2048, 1), {"out": 2049}), 2048, "wrong-result"),
    "add-double-in-float": (("Add", add("DOUBLE", 1, 1e-9), {"out": 1 + 1e-9}), 1, "imprecise"),
    "mul": (("Mul", binary("BF16", -0.125, 0.111328125), {"out": -0.0139}), 0, "imprecise"),
    "expm1": (("Expm1", unary("FLOAT", 1e-8), {"out": 1e-8}), 0, "imprecise"),
    "atanh": (("Atanh", unary("FLOAT", -1e-7, name="input"), {"out": -1e-7}), -1.19e-7, "imprecise"),
    "tanh": (("Tanh", unary("FLOAT", 1e-8), {"out": 1e-8}), 0, "imprecise"),
    "silu": (("Silu", unary("FLOAT", -20), {"out": -20 / (1 + math.exp(20))}), 0, "imprecise"),
    "layer-norm": (layer_norm(), 12345, "wrong-result"),
    "layer-norm-a-tenth": (layer_norm(), layer_norm()[2]["out"] * 1.1, "wrong-result"),
    "scatter-add-zero": (scatter_add(), 0, "wrong-result"),
    "scatter-add-stalls": (scatter_add(), 256, "wrong-result"),
    "rms-norm": (rms_norm(), [-math.inf, 0], "wrong-result"),
    "rms-norm-row": (rms_norm(), [math.inf, 12345], "wrong-result"),
    "addcmul-double": (addcmul("DOUBLE", 1.5e308), 12345, "wrong-result"),
    "addcmul-float": (addcmul("FLOAT", 2.0**127), 12345, "wrong-result"),
    "abs": (("Abs", unary("FLOAT", -0.0), {"out": 0.0}), -0.0, "wrong-result"),
    "neg": (("Neg", unary("FLOAT", 0.0), {"out": -0.0}), 0.0, "wrong-result"),
    "cast": (
        ("Cast", unary("FLOAT", -0.0) | {"dtype": "BF16", "out": tensor("BF16", 1)}, {"out": -0.0}),
        0.0,
        "wrong-result",
    ),
    "scale-dropped": (
        resize("UpsampleNearestExact1d", "scales", 5, 8, 1.79, [0, 0, 1, 1, 2, 3, 3, 4]),
        [0, 0, 1, 2, 2, 3, 4, 4],
        "wrong-result",
    ),
}


@pytest.mark.parametrize("name", WRONG)
def test_the_right_result_passes_and_a_wrong_one_does_not(name):
    (op, args, right), mistake, kind = WRONG[name]
    wrong = right | {next(iter(right)): mistake}
    for accuracy in ("standard", "strict"):
        assert kind_of(op, args, right, accuracy) == "passed"
        assert kind_of(op, args, wrong, accuracy) == kind
    assert kind_of(op, args, wrong, "vendor") == ("passed" if kind == "imprecise" else kind)


def test_a_step_that_overflows_may_give_infinity():
    op, args, _ = addcmul("DOUBLE", 1.5e308)
    assert kind_of(op, args, {"out": -math.inf}) == "passed"


def test_a_product_that_overflows_the_oracle_demands_nothing():
    huge = [1.7e308, 1.7e308]
    args = {"self": {"shape": [3], "dtype": "COMPLEX128", "data": [huge, [1, 1], 0]}, "dtype": "COMPLEX128"}
    assert kind_of("Prod", args | {"out": tensor("COMPLEX128", 1)}, {"out": 0}) == "observed"


def test_the_sign_of_zero_is_free_in_arithmetic():
    assert kind_of("Mul", binary("FLOAT", -1, 0), {"out": 0.0}) == "passed"


@pytest.mark.parametrize(
    ("result", "kind"), [([-0.0, 0], "passed"), ([5, 0], "passed"), ([0.0, 0], "wrong-result")]
)
def test_a_zero_that_wins_among_duplicates_keeps_its_sign(result, kind):
    updates, places = tensor("FLOAT", 1, 1, 2, data=[5, -0.0]), tensor("INT64", 1, 1, 2, data=0)
    out = tensor("FLOAT", 1, 1, 2)
    unpool = {"self": updates, "indices": places, "outputSize": [1, 2], "out": out}
    assert kind_of("MaxUnpool2d", unpool, {"out": result}) == kind
    scatter = {"self": tensor("FLOAT", 1, 1, 2, data=0), "dim": 2, "index": places, "src": updates}
    assert kind_of("Scatter", scatter | {"reduce": 0, "out": out}, {"out": result}) == kind


def test_a_record_names_the_reading_that_was_taken():
    def readings(op, args, results):
        return judged(op, args, results).get("readings")

    assert readings("Add", add("INT8", 100, 100), {"out": -56}) == {"integer overflow": ["wraps"]}
    assert readings("Add", add("INT8", 100, 100), {"out": 127}) == {"integer overflow": ["saturates"]}
    assert readings("Add", add("INT8", 1, 1), {"out": 2}) is None
    assert readings(*rms_norm(math.nan)) == {"an infinite input": ["gives NaN"]}
    assert readings(*rms_norm()) == {"an infinite input": ["gives infinity"]}
    for sources, by in (([0, 0, 1, 2, 2, 3], "scale"), ([0, 0, 1, 2, 3, 4], "sizes")):
        assert readings(*resize("UpsampleNearest1dV2", "scaleL", 5, 6, 1.375, sources)) == {
            "the source of a position": [f"by the {by}, exactly", f"by the {by}, in float32"]
        }


def test_a_result_of_which_nothing_is_demanded_has_not_passed():
    args = {"self": tensor("FLOAT", 2, data=3e38), "dims": [0], "keepDims": False, "dtype": "FLOAT"}
    fields = judged("ReduceSum", args | {"out": tensor("FLOAT")}, {"out": 12345})
    assert (fields["outcome"], fields["judged_elements"], fields["output_elements"]) == ("observed", 0, 1)


def test_a_stray_write_hides_no_wrong_result():
    fields = judged("Abs", unary("FLOAT", -1, -2, -3), {"out": [1, 0, 0]}, stray="a write")
    assert fields["kind"] == "stray-write"
    assert (fields["stray_bytes"], fields["wrong_elements"], fields["wrong_by"]) == (2, 2, 3)


@pytest.mark.parametrize(
    ("op", "args", "right", "if_right"),
    [
        ("Add", add("FLOAT", 1, 2), 3, "passed"),
        ("Add", add("BF16", 1, 2), 3, "passed"),
        ("Abs", unary("BF16", -3), 3, "accepts-invalid"),
    ],
)
def test_what_only_another_product_documents_is_judged(op, args, right, if_right):
    assert kind_of(op, args, {"out": right}, product="310p") == if_right
    assert kind_of(op, args, {"out": 7}, product="310p") == "wrong-result"


@pytest.mark.parametrize(
    ("out", "status", "outcome"),
    [
        (tensor("FLOAT", 2), 161002, "deviated"),
        (tensor("FLOAT", 2, 1), 161002, "observed"),
        (tensor("FLOAT", 2, 1), 561002, "observed"),
        (tensor("FLOAT", 2, 1), 161001, "passed"),
        (tensor("FLOAT", 2, 1), 561103, "deviated"),
        (tensor("FLOAT", 2, 1), 0, "deviated"),
    ],
)
def test_an_invalid_call_may_be_refused_for_a_limit_that_has_no_row(tmp_path, out, status, outcome):
    (tmp_path / "aclnnOurs.yaml").write_text(
        "format: 1\nop: aclnnOurs\nextends: aclnnAbs\nerrors: {161002: [self-dtype]}\n"
        "params: {out: {rank: 1}}"
    )
    contract = Contract(Catalog([tmp_path]).source("Ours"), "a2")
    preparer = Preparer(contract, Options(), Policy("standard", False))
    case = written_case(contract, Group("aclnnOurs", "written", "calls"), "1", {"self": None, "out": out}, "")
    assert of_attempt(preparer, preparer.prepare(case), Attempt(0, [StepResult(status)])).word == outcome


@pytest.mark.parametrize(("grad", "kind"), [(3.3e38, None), (3.3e30, "wrong-result")])
def test_one_fraction_of_a_cross_entropy_gradient_may_overflow(grad, kind):
    values = {"gradOutput": grad, "self": 0.93, "target": 0.89}
    args = {name: tensor("FLOAT", 1, data=[value]) for name, value in values.items()}
    args |= {"weightOptional": None, "reduction": 0, "out": tensor("FLOAT", 1)}
    assert judged("aclnnBinaryCrossEntropyBackward", args, {"out": [math.inf]}).get("kind") == kind
