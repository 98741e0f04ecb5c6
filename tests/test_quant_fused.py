"""The oracles of fused quantisation, held against PyTorch's own compositions and against near misses."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described

IN_TORCH = {
    "FLOAT16": torch.float16,
    "BF16": torch.bfloat16,
    "FLOAT": torch.float32,
    "INT32": torch.int32,
    "INT64": torch.int64,
}
NAMES = {one: name for name, one in IN_TORCH.items()}
ROWS, COLUMNS, EPS = 12, 256, 1e-6
COUNTS = torch.tensor([3, 0, 1, 6])  # two rows are in no group
GROUPS = torch.tensor([0, 0, 0, 2, 3, 3, 3, 3, 3, 3, 3, 3])


def normal(seed, *shape, dtype="FLOAT"):
    return torch.from_numpy(np.random.default_rng(seed).standard_normal(shape)).to(IN_TORCH[dtype])


def launch(op, product="a2", **args):
    """Tensors are inputs."""
    data = {name: one.double().numpy() for name, one in args.items() if isinstance(one, torch.Tensor)}
    args |= {name: described(args[name].shape, NAMES[args[name].dtype]) for name in data}
    return Launch(op, args, data, product)


def wrong(call, **results):
    return call.wrong({name: one.double().numpy() for name, one in results.items()})


def rms_norm(x, gamma, in_16_bits=False):
    """As in Llama's own code, if `in_16_bits`."""
    quotient = x.float() * (x.float().square().mean(-1, keepdim=True) + EPS).rsqrt()
    return (quotient.to(x.dtype) * gamma).float() if in_16_bits else quotient * gamma.float()


def quantised(values, scale, zero_point, axis):
    faked = torch.fake_quantize_per_channel_affine(values, scale, zero_point, axis, -128, 127)
    shape = (-1,) if axis else (-1, 1)
    return (faked / scale.view(shape)).round() + zero_point.view(shape)


def by_row(values):
    scale = values.abs().amax(-1) / 127
    return quantised(values, scale, torch.zeros(len(scale), dtype=torch.int32), 0), scale


def off_by_one(codes, quotients):
    """In the one code that is furthest from a boundary."""
    codes = codes.flatten().clone()
    codes[(quotients.flatten() - codes).abs().masked_fill(codes.abs() > 100, 1).argmin()] += 1
    return codes


def norm_inputs(dtype):
    x1, x2 = (normal(seed, ROWS, COLUMNS, dtype=dtype) for seed in (0, 1))
    return x1, x2, normal(2, COLUMNS, dtype=dtype), normal(3, COLUMNS, dtype=dtype)


@pytest.mark.parametrize("dtype", ["FLOAT16", "BF16"])
@pytest.mark.parametrize("in_16_bits", [False, True])
@pytest.mark.parametrize("divides", [False, True])
def test_static_codes_of_a_norm(dtype, in_16_bits, divides):
    x1, x2, gamma, beta = norm_inputs(dtype)
    steps = [normal(seed, COLUMNS).abs() / 50 + 0.02 for seed in (4, 5)]
    scales, zero_point = steps if divides else [1 / one for one in steps], (normal(6, COLUMNS) * 9).int()
    codes, floats = described(x1.shape, "INT8"), described(x1.shape, dtype)
    call = launch(
        "aclnnAddRmsNormQuantV2",
        "950",
        x1=x1,
        x2=x2,
        gamma=gamma,
        betaOptional=beta,
        scales1=scales[0],
        scales2Optional=scales[1],
        zeroPoints1Optional=zero_point,
        zeroPoints2Optional=None,
        axis=-1,
        epsilon=EPS,
        divMode=divides,
        y1Out=codes,
        y2Out=codes,
        xOut=floats,
        rmsNormOut=floats,
    )
    plain = rms_norm(x1 + x2, gamma, in_16_bits)
    first, second = (
        quantised(plain + beta, step, shift, 1) for step, shift in zip(steps, (zero_point, zero_point * 0))
    )
    right = {"y1Out": first, "y2Out": second, "xOut": x1 + x2, "rmsNormOut": plain}
    assert not wrong(call, **right)
    assert wrong(call, **right | {"y2Out": off_by_one(second, (plain + beta) / steps[1])}) == ["y2Out"]


@pytest.mark.parametrize("dtype", ["FLOAT16", "BF16"])
@pytest.mark.parametrize("in_16_bits", [False, True])
def test_each_path_of_a_norm_has_its_own_scales(dtype, in_16_bits):
    x1, x2, gamma, beta = norm_inputs(dtype)
    smooth, codes = normal(4, COLUMNS, dtype=dtype), described(x1.shape, "INT8")
    call = launch(
        "aclnnAddRmsNormDynamicQuantV2",
        x1=x1,
        x2=x2,
        gamma=gamma,
        betaOptional=beta,
        epsilon=EPS,
        outputMaskOptional=[True, True],
        smoothScale1Optional=None,
        smoothScale2Optional=smooth,
        xOut=described(x1.shape, dtype),
        y1Out=codes,
        y2Out=codes,
        **dict.fromkeys(("scale1Out", "scale2Out"), described([ROWS], "FLOAT")),
    )
    y = rms_norm(x1 + x2, gamma, in_16_bits) + beta
    (first, scale1), (second, scale2) = by_row(y), by_row(y * smooth)
    right = {"y1Out": first, "y2Out": second, "xOut": x1 + x2, "scale1Out": scale1, "scale2Out": scale2}
    assert not wrong(call, **right)
    assert wrong(call, **right | {"scale2Out": scale1}) == ["scale2Out"]
    assert wrong(call, **right | {"y1Out": off_by_one(first, y / scale1[:, None])}) == ["y1Out"]


@pytest.mark.parametrize("held_in", ["FLOAT", "BF16"])
def test_mx_codes_of_a_norm_and_a_row_of_nan(held_in):
    x, _, gamma, _ = norm_inputs("BF16")
    x[0, 5] = torch.nan
    call = launch(
        "aclnnRmsNormDynamicMxQuant",
        "950",
        x=x,
        gamma=gamma,
        beta=None,
        epsilon=EPS,
        scaleAlg=0,
        roundMode="rint",
        dstType=36,
        outputRstd=False,
        yOut=described(x.shape, "FLOAT8_E4M3FN"),
        rstdOut=None,
        mxscaleOut=described([ROWS, COLUMNS // 64, 2], "FLOAT8_E8M0"),
    )
    blocks = rms_norm(x, gamma).to(IN_TORCH[held_in]).float().view(ROWS, -1, 32)
    scales = (blocks.abs().amax(-1, keepdim=True).log2().floor() - 8).exp2()
    codes = (blocks / scales).nan_to_num(0).clamp(-448, 448).to(torch.float8_e4m3fn).float()
    assert not wrong(call, yOut=codes, mxscaleOut=scales)
    assert wrong(call, yOut=codes, mxscaleOut=scales.nan_to_num(1)) == ["mxscaleOut"]
    codes[0, 1, 0] = 1
    assert wrong(call, yOut=codes, mxscaleOut=scales) == ["yOut"]


@pytest.mark.parametrize(("mode", "left"), [(0, True), (0, False), (1, True), (2, True)])
def test_each_group_of_a_swiglu_has_its_own_scales(mode, left):
    x, bias = (normal(0, ROWS, COLUMNS) * 4000).int(), (normal(1, 4, COLUMNS) * 900).int()
    weight, by_token, smooth = normal(2, 4, COLUMNS) / 900, normal(3, ROWS), normal(4, 4, COLUMNS // 2)
    call = launch(
        "aclnnDequantSwigluQuantV2",
        x=x,
        weightScaleOptional=weight,
        activationScaleOptional=by_token,
        biasOptional=bias,
        quantScaleOptional=smooth,
        quantOffsetOptional=None,
        groupIndexOptional=COUNTS,
        activateLeft=left,
        quantModeOptional="dynamic",
        dstType=2,
        roundModeOptional=None,
        activateDim=-1,
        swigluMode=mode,
        clampLimit=7,
        gluAlpha=1.702,
        gluBias=1,
        yOut=described([ROWS, COLUMNS // 2], "INT8"),
        scaleOut=described([ROWS], "FLOAT"),
    )

    def results(groups):
        z = (x + bias[groups]) * weight[groups] * by_token[:, None]
        gate, linear = (z[:, ::2], z[:, 1::2]) if mode == 1 else z.chunk(2, 1)[:: 1 if left else -1]
        if mode:
            gate, linear = gate.clamp(max=7) * 1.702, (linear.clamp(-7, 7) + 1) / 1.702
        codes, scale = by_row(F.silu(gate) * linear * smooth[groups])
        codes[10:], scale[10:] = 55, torch.nan
        return {"yOut": codes, "scaleOut": scale}

    assert not wrong(call, **results(GROUPS))
    assert wrong(call, **results(GROUPS.masked_fill(GROUPS == 2, 1))) == ["yOut", "scaleOut"]


@pytest.mark.parametrize(("mode", "rounds_scale"), [(0, False), (0, True), (1, True)])
def test_blocks_of_a_weighted_swiglu(mode, rounds_scale):
    x, weight = normal(0, ROWS, 2 * COLUMNS, dtype="BF16") * 2, normal(1, ROWS, 1)
    weight[1] = 1e-7
    call = launch(
        "aclnnSwigluGroupQuant",
        "950",
        x=x,
        weightOptional=weight,
        groupIndexOptional=COUNTS,
        scaleOptional=None,
        quantMode=mode,
        dstType=36,
        blockSize=0,
        roundScale=rounds_scale,
        clampLimit=3,
        dstTypeMax=15,
        outputOrigin=False,
        yOriginOut=described([ROWS, COLUMNS], "BF16"),
        yOut=described([ROWS, COLUMNS], "FLOAT8_E4M3FN"),
        yScaleOut=described([ROWS, 4, 2], "FLOAT8_E8M0") if mode else described([ROWS, 2], "FLOAT"),
    )
    gate, linear = x.float().chunk(2, 1)
    blocks = (F.silu(gate.clamp(max=3)) * linear.clamp(-3, 3) * weight).view(ROWS, -1, 32 if mode else 128)

    def results(least):
        scales = blocks.abs().amax(-1, keepdim=True).clamp(min=least) / 448
        scales = scales.log2().ceil().exp2() if rounds_scale else scales
        return {"yOut": (blocks / scales).to(torch.float8_e4m3fn).float(), "yScaleOut": scales}

    assert not wrong(call, **results(1e-4))
    assert "yScaleOut" in wrong(call, **results(0))
