"""Quantisers with groups, tiles and gradients, held against PyTorch's compositions and autograd."""

import pytest
import torch
import torch.nn.functional as F
from answers import described
from test_quant_fused import launch, normal, wrong

E4M3, E8M0, LOWEST = "FLOAT8_E4M3FN", "FLOAT8_E8M0", 2.0**-127
E2M1_SIZES = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6])


def to_e4m3(values):
    return values.float().clamp(-448, 448).to(torch.float8_e4m3fn).float()


def to_int8(values):
    return values.round().clamp(-128, 127)


def mx_rows(x, rounds_up=False):
    """Of whole pairs of blocks along the last axis."""
    blocks = x.float().unflatten(-1, (-1, 32))
    tops = blocks.abs().amax(-1, keepdim=True)
    scales = torch.exp2((tops / 448).log2().ceil() if rounds_up else tops.log2().floor() - 8).clamp(
        min=LOWEST
    )
    return to_e4m3(blocks / scales).flatten(-2), scales.reshape(*x.shape[:-1], -1, 2)


def mx_columns(x, rounds_up=False):
    codes, scales = mx_rows(F.pad(x.T, (0, -len(x) % 64)), rounds_up)
    return codes.T[: len(x)], scales.transpose(0, 1)


def test_fake_quantisation_by_channel_is_pytorchs():
    x, scale, zero = normal(0, 5, 3, 40), torch.tensor([0.125, 0.3, 0.01]), torch.tensor([1, -2, 7]).int()
    x[0, 0, :4] = torch.tensor([0.0625, 0.1875, -0.0625, 0.8125])  # ties, beside an odd zero point
    outputs = {"out": described(x.shape, "FLOAT"), "mask": described(x.shape, "BOOL")}
    call = launch(
        "aclnnFakeQuantPerChannelAffineCachemask",
        self=x,
        scale=scale,
        zeroPoint=zero,
        axis=-2,
        quantMin=-8,
        quantMax=7,
        **outputs,
    )
    out, mask = torch.ops.aten.fake_quantize_per_channel_affine_cachemask(x, scale, zero, 1, -8, 7)
    assert not wrong(call, out=out, mask=mask)
    out[0, 0, 0] += 0.125
    assert wrong(call, out=out, mask=~mask) == ["out", "mask"]


def test_each_group_starts_a_block_and_a_line_of_scales():
    x, ends = normal(0, 200, 4, dtype="BF16"), [70, 70, 100, 200]
    outputs = {"y": described(x.shape, E4M3), "mxscale": described([7, 4, 2], E8M0)}
    call = launch(
        "aclnnGroupedDynamicMxQuant",
        "950",
        x=x,
        groupIndex=torch.tensor(ends).int(),
        roundMode="rint",
        dstType=36,
        blocksize=32,
        **outputs,
    )
    codes, scales = zip(*(mx_columns(part) for part in (x[:70], x[70:100], x[100:])))
    spare = torch.ones(1, 4, 2)
    assert not wrong(call, y=torch.cat(codes), mxscale=torch.cat([scales[0], spare, *scales[1:], spare]))
    assert not wrong(call, y=torch.cat(codes), mxscale=torch.cat([*scales, spare, spare]))
    assert wrong(call, y=torch.cat(codes), mxscale=torch.cat([spare, *scales, spare])) == ["mxscale"]
    mixed = torch.cat([scales[0], scales[1], spare, scales[2], spare])
    assert wrong(call, y=torch.cat(codes), mxscale=mixed) == ["mxscale"]


def test_two_levels_round_to_the_input_between_them():
    x = normal(0, 8, 1024, dtype="BF16")
    call = launch(
        "aclnnDynamicDualLevelMxQuant",
        "950",
        x=x,
        smoothScaleOptional=None,
        roundModeOptional="floor",
        level0BlockSize=512,
        level1BlockSize=32,
        yOut=described(x.shape, "FLOAT4_E2M1"),
        level0ScaleOut=described([8, 2], "FLOAT"),
        level1ScaleOut=described([8, 16, 2], E8M0),
    )
    outer = x.float().reshape(8, 2, 512).abs().amax(-1, keepdim=True) / 6
    ladder = torch.cat([-E2M1_SIZES.flip(0), E2M1_SIZES])

    def refused(dtype):
        middle = (x.float().reshape(8, 2, 512) / outer).to(dtype).float().reshape(8, 32, 32)
        inner = torch.exp2(middle.abs().amax(-1, keepdim=True).log2().floor() - 2)
        codes = ladder[torch.bucketize((middle / inner).clamp(-6, 6), ladder, right=True) - 1]
        return wrong(call, yOut=codes, level0ScaleOut=outer, level1ScaleOut=inner)

    assert not refused(torch.bfloat16)
    assert "yOut" in refused(torch.float32)


def test_a_rotation_is_limited_in_groups_of_32():
    x, rotation = normal(0, 6, 128, dtype="BF16"), normal(1, 2, 64, 64, dtype="BF16")
    call = launch(
        "aclnnRotateQuant",
        "950",
        x=x,
        rotation=rotation,
        alpha=torch.tensor([0.75]).bfloat16(),
        axis=-1,
        roundMode=None,
        scaleAlg=0,
        dstTypeMax=0,
        trans=False,
        yOut=described(x.shape, E4M3),
        scaleOut=described([6, 2, 2], E8M0),
    )
    y = (x.float() @ torch.block_diag(*rotation.float())).reshape(6, 4, 32)
    limits = y.abs().amax(-1, keepdim=True) * 0.75
    for values, is_right in ((y.clamp(-limits, limits), True), (y, False)):
        codes, scales = mx_rows(values.flatten(1))
        assert (not wrong(call, yOut=codes, scaleOut=scales)) == is_right


@pytest.mark.parametrize("left", [True, False])
def test_the_microscaled_gradient_of_swiglu_is_autograds(left):
    x, grad = normal(0, 64, 128, dtype="BF16"), normal(1, 64, 64, dtype="BF16")
    call = launch(
        "aclnnSwigluBackwardMxQuantWithDualAxis",
        "950",
        x=x,
        yGrad=grad,
        groupIndexOptional=None,
        activateLeft=left,
        roundModeOptional=None,
        scaleAlg=1,
        dstDtype=36,
        maxDtypeValue=0,
        y1Out=described(x.shape, E4M3),
        mxscale1Out=described([64, 2, 2], E8M0),
        y2Out=described(x.shape, E4M3),
        mxscale2Out=described([1, 128, 2], E8M0),
    )
    leaf = x.float().requires_grad_()
    gate, linear = leaf.chunk(2, -1)[:: 1 if left else -1]
    (found,) = torch.autograd.grad(F.silu(gate) * linear, leaf, grad.float())

    def refused(values):
        results = (*mx_rows(values, True), *mx_columns(values, True))
        return wrong(call, **dict(zip(("y1Out", "mxscale1Out", "y2Out", "mxscale2Out"), results)))

    assert not refused(found)
    assert not refused(found.bfloat16())
    assert refused(found * 1.02)


def test_the_weighted_gradient_of_swiglu_is_autograds():
    x, grad, weight = normal(0, 6, 1024).requires_grad_(), normal(1, 6, 512), normal(2, 6).requires_grad_()
    gate, linear = x.chunk(2, -1)
    origin = F.silu(gate.clamp(max=1)) * linear.clamp(-1, 1)
    of_x, of_weight = torch.autograd.grad((origin * weight[:, None])[:4], (x, weight), grad[:4])
    call = launch(
        "aclnnSwigluGroupQuantGrad",
        "950",
        gradY=grad,
        x=x.detach(),
        weightOptional=weight.detach(),
        yOriginOptional=origin.detach(),
        groupIndexOptional=torch.tensor([3, 0, 1]),
        clampLimit=1,
        gradXOut=described(x.shape, "FLOAT"),
        gradWeightOutOptional=described([6], "FLOAT"),
    )
    assert not wrong(call, gradXOut=of_x, gradWeightOutOptional=of_weight)
    of_x[5, 0] = 1e-3
    assert wrong(call, gradXOut=of_x, gradWeightOutOptional=of_weight) == ["gradXOut"]


def test_the_quantised_gradient_of_an_rms_norm_is_autograds():
    x, grad, gamma = normal(0, 12, 256).requires_grad_(), normal(1, 12, 256), normal(2, 256).requires_grad_()
    rstd = (x.square().mean(-1) + 1e-6).rsqrt()
    of_x, of_gamma = torch.autograd.grad(x * rstd[:, None] * gamma, (x, gamma), grad)
    call = launch(
        "aclnnRmsNormGradQuant",
        "950",
        dy=grad,
        x=x.detach(),
        rstd=rstd.detach(),
        gamma=gamma.detach(),
        scalesX=torch.tensor([0.03]),
        offsetXOptional=torch.tensor([5]).int(),
        quantMode="static",
        divMode=True,
        dxOut=described(x.shape, "INT8"),
        dgammaOut=described([256], "FLOAT"),
    )
    assert not wrong(call, dxOut=to_int8(of_x / 0.03 + 5), dgammaOut=of_gamma)
    assert wrong(call, dxOut=to_int8((of_x / 0.03 + 5).trunc()), dgammaOut=of_gamma) == ["dxOut"]


def test_swiglu_quant_gives_the_factor_and_not_the_divisor():
    x, smooth = normal(0, 6, 128, dtype="FLOAT16"), normal(1, 3, 64)
    call = launch(
        "aclnnSwiGluQuant",
        x=x,
        smoothScalesOptional=smooth,
        offsetsOptional=None,
        groupIndexOptional=torch.tensor([2, 2, 6]).int(),
        activateLeft=False,
        quantModeOptional=None,
        yOut=described([6, 64], "INT8"),
        scaleOut=described([6], "FLOAT"),
    )
    y = F.silu(x[:, 64:].float()) * x[:, :64] * smooth[[0, 0, 2, 2, 2, 2]]
    factors = 127 / y.abs().amax(-1, keepdim=True)
    assert not wrong(call, yOut=to_int8(y * factors), scaleOut=factors)
    assert wrong(call, yOut=to_int8(y * factors), scaleOut=1 / factors) == ["scaleOut"]


@pytest.mark.parametrize("held_in", [torch.float32, torch.bfloat16])
def test_an_adaptive_norm_may_be_rounded_before_it_is_quantised(held_in):
    x = normal(0, 2, 5, 128, dtype="BF16")
    scale, shift = (normal(seed, 2, 1, 128, dtype="BF16") for seed in (1, 2))
    call = launch(
        "aclnnAdaLayerNormQuant",
        x=x,
        scale=scale,
        shift=shift[:, 0],
        weightOptional=None,
        biasOptional=None,
        smoothScalesOptional=None,
        epsilon=1e-5,
        quantMode="dynamic",
        out=described(x.shape, "INT8"),
        quantScale=described([2, 5], "FLOAT"),
        quantOffsetOptional=None,
    )
    y = (F.layer_norm(x.float(), [128]) * (1 + scale.float()) + shift).to(held_in).float()
    scales = y.abs().amax(-1, keepdim=True) / 127
    assert not wrong(call, out=to_int8(y / scales), quantScale=scales)
    assert wrong(call, out=(y / scales).trunc(), quantScale=scales) == ["out"]
