"""The oracles of quantisation, held against PyTorch's own operators and against mistakes at their edges."""

import sys

import numpy as np
import pytest
import torch
from answers import Launch, contract_of, described

from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.invocation import python_function
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import DTYPES

RNG = np.random.default_rng(0)
X = RNG.standard_normal((6, 200)).astype(np.float16)
WIDE = torch.from_numpy(X).float()
IN_TORCH = {"FLOAT8_E4M3FN": torch.float8_e4m3fn, "FLOAT8_E5M2": torch.float8_e5m2}


def arrays(**tensors):
    return {name: one.double().numpy() for name, one in tensors.items()}


def ascend_quant(x, mode, dtype="INT8", scale=1.0):
    args = {
        "x": described([len(x)], "FLOAT"),
        "scale": described([1], "FLOAT"),
        "offset": None,
        "sqrtMode": False,
        "roundMode": mode,
        "dstType": DTYPES[dtype].code,
        "axis": -1,
        "y": described([len(x)], dtype),
    }
    return Launch("aclnnAscendQuantV3", args, {"x": np.array(x), "scale": np.array([scale])}, "950")


@pytest.mark.parametrize(
    ("mode", "codes", "right"),
    [
        ("round", [2, -2, 4, 3, 127, -128], True),
        ("round", [3, -3, 4, 3, 127, -128], True),
        ("round", [3, -2, 4, 3, 127, -128], False),
        ("round", [2, -2, 4, 3, 44, -128], False),
        ("round", [2, -2, 4, 3, 127, -127], False),
        ("floor", [2, -3, 3, 3, 127, -128], True),
        ("floor", [2, -3, 3, 2, 127, -128], False),
        ("ceil", [3, -2, 4, 3, 127, -128], True),
        ("trunc", [2, -2, 3, 3, 127, -128], True),
    ],
)
def test_an_exact_product_has_one_code_under_one_rule(mode, codes, right):
    assert (not ascend_quant([2.5, -2.5, 3.5, 3, 300, -np.inf], mode).wrong({"y": np.array(codes)})) == right


def test_a_product_that_float32_rounds_onto_a_boundary_has_both_codes():
    launch = ascend_quant([10], "ceil", scale=0.1)  # a little above 1
    assert [not launch.wrong({"y": np.array([code])}) for code in range(4)] == [False, True, True, False]


@pytest.mark.parametrize("dtype", [*IN_TORCH, "HIFLOAT8"])
def test_the_nearest_8_bit_float_is_that_of_a_conversion(dtype):
    x = (np.exp2(RNG.uniform(-24, 8.8, 4000)) * RNG.choice([-1, 1], 4000)).astype(np.float32)
    codes = torch.from_numpy(x).to(IN_TORCH[dtype]).double().numpy() if dtype in IN_TORCH else x
    assert not ascend_quant(x, "round", dtype).wrong({"y": codes})


@pytest.mark.parametrize(("dtype", "kind"), [("INT8", torch.qint8), ("UINT8", torch.quint8)])
def test_quantize_is_pytorchs_by_channel(dtype, kind):
    scales, zeros = torch.linspace(0.011, 0.05, 6), torch.arange(6) * 10
    ends = torch.iinfo(kind).min, torch.iinfo(kind).max
    restored = torch.fake_quantize_per_channel_affine(WIDE, scales, zeros.int(), 0, *ends)
    args = {
        "x": described(X.shape, "FLOAT"),
        "scales": described([6], "FLOAT"),
        "zeroPoints": described([6], "INT32"),
        "dtype": dtype,
        "axis": 0,
        "out": described(X.shape, dtype),
    }
    launch = Launch("aclnnQuantize", args, arrays(x=WIDE, scales=scales, zeroPoints=zeros))
    assert not launch.wrong(arrays(out=(restored / scales[:, None]).round() + zeros[:, None]))


def dynamic_quant(mode, scale_shape, smooth=None, ends=None):
    args = {
        "x": described(X.shape, "FLOAT16"),
        "smoothScalesOptional": None if smooth is None else described(smooth.shape, "FLOAT16"),
        "groupIndexOptional": None if ends is None else described([len(ends)], "INT32"),
        "dstType": 2,
        "isSymmetrical": False,
        "quantMode": mode,
        "yOut": described(X.shape, "INT8"),
        "scaleOut": described(scale_shape, "FLOAT"),
        "offsetOut": described(scale_shape, "FLOAT"),
    }
    given = {"x": X, "smoothScalesOptional": smooth, "groupIndexOptional": ends}
    return Launch(
        "aclnnDynamicQuantV3", args, {name: one for name, one in given.items() if one is not None}, "950"
    )


def by_range(x, axes):
    low, high = x.amin(axes, keepdim=True), x.amax(axes, keepdim=True)
    scale = (high - low) / 255
    codes = ((x - low) / scale).round() - 128
    return arrays(yOut=codes, scaleOut=scale, offsetOut=-128 - low / scale)


@pytest.mark.parametrize(
    ("mode", "axes", "shape"), [("pertoken", 1, [6]), ("perchannel", 0, [200]), ("pertensor", (0, 1), [1])]
)
def test_asymmetric_codes_may_be_found_from_the_minimum(mode, axes, shape):
    launch, results = dynamic_quant(mode, shape), by_range(WIDE, axes)
    assert not launch.wrong(results)
    assert "offsetOut" in launch.wrong(results | {"offsetOut": results["offsetOut"].round()})


def test_each_row_is_smoothed_by_its_expert():
    smooth = RNG.uniform(0.5, 2, (3, 200)).astype(np.float16)
    launch = dynamic_quant("pertoken", [6], smooth, np.array([2, 2, 6]))
    assert not launch.wrong(by_range(WIDE * torch.from_numpy(smooth[[0, 0, 2, 2, 2, 2]]), 1))
    assert launch.wrong(by_range(WIDE * torch.from_numpy(smooth[[0, 0, 1, 2, 2, 2]]), 1))
    assert dynamic_quant("pertoken", [6], smooth, np.array([2, 1, 6])).key.undefined


@pytest.mark.parametrize("dtype", IN_TORCH)
def test_a_block_scale_is_a_pooled_maximum(dtype):
    args = {
        "x": described(X.shape, "FLOAT16"),
        "minScale": 0,
        "roundModeOptional": "rint",
        "dstType": DTYPES[dtype].code,
        "rowBlockSize": 128,
        "colBlockSize": 64,
        "yOut": described(X.shape, dtype),
        "scaleOut": described([1, 4], "FLOAT"),
    }
    scale = torch.max_pool2d(WIDE.abs()[None], (6, 64), ceil_mode=True)[0] / torch.finfo(IN_TORCH[dtype]).max
    codes = (WIDE / scale.repeat_interleave(64, 1)[:, :200]).to(IN_TORCH[dtype])
    launch = Launch("aclnnDynamicBlockQuant", args, {"x": X}, "950")
    assert not launch.wrong(arrays(yOut=codes, scaleOut=scale))


def mx_quant(x, dtype, axis=-1, mode="rint", algorithm=0):
    pairs = list(x.shape)
    pairs[axis] = -(-pairs[axis] // 64)
    args = {
        "x": described(x.shape, "FLOAT16"),
        "axis": axis,
        "roundModeOptional": mode,
        "dstType": DTYPES[dtype].code,
        "blocksize": 32,
        "scaleAlg": algorithm,
        "yOut": described(x.shape, dtype),
        "mxscaleOut": described([*pairs, 2], "FLOAT8_E8M0"),
    }
    return Launch("aclnnDynamicMxQuant", args, {"x": x}, "950")


@pytest.mark.parametrize("algorithm", [0, 1])
def test_mx_scales_are_padded_and_interleaved(algorithm):
    sizes = torch.max_pool1d(WIDE.abs(), 32, ceil_mode=True)
    scale = torch.exp2((sizes / 448).log2().ceil() if algorithm else sizes.log2().floor() - 8)
    codes = (WIDE / scale.repeat_interleave(32, 1)[:, :200]).clamp(-448, 448).to(torch.float8_e4m3fn).float()
    pairs = torch.cat([scale, torch.zeros(6, 1)], 1).reshape(6, 4, 2)
    by_row, by_column = (
        mx_quant(*one, algorithm=algorithm) for one in ((X, "FLOAT8_E4M3FN"), (X.T, "FLOAT8_E4M3FN", 0))
    )
    assert not by_row.wrong(arrays(yOut=codes, mxscaleOut=pairs))
    assert by_row.wrong(arrays(yOut=codes, mxscaleOut=pairs * 2)) == ["mxscaleOut"]
    assert not by_column.wrong(arrays(yOut=codes.T, mxscaleOut=pairs.transpose(0, 1)))
    assert by_column.wrong(arrays(yOut=codes.T, mxscaleOut=pairs.permute(1, 2, 0))) == ["mxscaleOut"]


def test_each_fp4_mode_has_its_own_codes():
    x, scale = np.array([7, 2.5, -2.5, 0.25, -0.1, 5]), np.array([1.0, 0])
    codes = {"rint": [6, 2, -2, 0, 0, 4], "round": [6, 3, -3, 0.5, 0, 6], "floor": [6, 2, -3, 0, -0.5, 4]}
    for mode in codes:
        launch = mx_quant(x, "FLOAT4_E2M1", mode=mode)
        passing = [
            one for one in codes if not launch.wrong({"yOut": np.array(codes[one]), "mxscaleOut": scale})
        ]
        assert passing == [mode]


@pytest.mark.parametrize("precision", [torch.float16, torch.float64])
def test_flat_quant_is_a_kronecker_product(precision):
    x, left, right = (
        torch.from_numpy(RNG.standard_normal(one)).half() for one in ((5, 12, 8), (12, 12), (8, 8))
    )
    args = {
        "x": described(x.shape, "FLOAT16"),
        "kroneckerP1": described(left.shape, "FLOAT16"),
        "kroneckerP2": described(right.shape, "FLOAT16"),
        "clipRatio": 0.75,
        "out": described(x.shape, "INT4"),
        "quantScale": described([5], "FLOAT"),
    }
    whole = torch.kron(left.double().T.contiguous(), right.double())
    tokens = (x.double().flatten(1) @ whole).to(precision).float()
    scale = tokens.abs().amax(1) * 0.75 / 7
    restored = torch.fake_quantize_per_channel_affine(tokens, scale, torch.zeros(5).int(), 0, -8, 7)
    launch = Launch("aclnnFlatQuant", args, arrays(x=x, kroneckerP1=left, kroneckerP2=right))
    assert not launch.wrong(arrays(out=(restored / scale[:, None]).round(), quantScale=scale))


def test_packed_parameters_read_back():
    args = {
        "scale": described([3], "FLOAT"),
        "offset": described([3], "FLOAT"),
        "out": described([3], "INT64"),
    }
    data = {"scale": np.array([1, -2 + 2**-12, 0.5]), "offset": np.array([-1.2, 300, -300])}
    (output,) = Launch("aclnnTransQuantParamV2", args, data).key.outputs
    words = output.expected.one_answer(output.tensor)
    assert words.view(np.float32)[::2].tolist() == [1, -2 + 2**-10, 0.5]
    assert (words << 18 >> 55).tolist() == [-1, 255, -256] and (words >> 46 == 1).all()


@pytest.mark.parametrize(("module", "function"), [("quant_scales", "symmetric"), ("quant_mx", "quantised")])
@pytest.mark.parametrize(("error", "right"), [(0.009, True), (0.05, False)])
def test_values_may_be_off_by_their_own_bound(module, function, error, right):
    contract = contract_of("aclnnDynamicQuant", "a2")
    package = python_function(contract.source, contract.kernel).__module__.rpartition(".")[0]
    core, steps, cube = (sys.modules[f"{package}.{name}"] for name in (module, "quant_steps", "cube"))
    values, dtype = WIDE.double(), "FLOAT8_E4M3FN"
    computed = values * (1 + error * torch.from_numpy(RNG.choice([-1, 1], X.shape)))
    codes, scale = (steps.mx if module == "quant_mx" else steps.symmetric)(set(), computed, dtype)
    joint, of_scale = getattr(core, function)(cube.Estimate(values, values.abs() * 0.01), dtype, "scale")

    def passes(expected, got, dtype):
        stored = narrow(got.numpy(), dtype).reshape(-1)
        return (
            expected.judge(stored, Tensor(tuple(got.shape), dtype), Policy("strict", saturating=False)).wrong
            is None
        )

    scale_dtype = "FLOAT8_E8M0" if module == "quant_mx" else "FLOAT"
    assert passes(of_scale, scale, scale_dtype) or not right
    assert passes(joint.given({"scale": scale.double()}), codes, dtype) == right
