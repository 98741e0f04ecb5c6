"""The operators of training, held against PyTorch's own compositions, autograd and optimiser."""

import json

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described


def normal(*shape, seed=0):
    return torch.from_numpy(np.random.default_rng([seed, *shape]).standard_normal(shape, np.float32))


def gradients(function, incoming, *inputs):
    return torch.autograd.functional.vjp(function, inputs, incoming)[1]


def rms_norm(x, weight, eps=1e-6):
    return x * (x.square().mean(-1, keepdim=True) + eps).rsqrt() * weight


def refused(op, args, results, product="a2", formats=None):
    """The outputs that are wrong. Each is first shown to be judged: a result that is 3% off must fail."""

    def descriptor(name, one):
        if not isinstance(one, torch.Tensor):
            return one
        dtype = {torch.int64: "INT64", torch.bfloat16: "BF16"}.get(one.dtype, "FLOAT")
        return described(one.shape, dtype) | ({"format": formats} if formats and one.ndim > 1 else {})

    def arrays(tensors, factor=1):
        return {name: one.double().numpy() * factor for name, one in tensors.items() if torch.is_tensor(one)}

    call = {name: descriptor(name, one) for name, one in (results | args).items()}
    launch = Launch(op, call, arrays(args), product)
    assert launch.wrong(arrays(results, 1.03)) == [one.name for one in launch.key.outputs]
    return launch.wrong(arrays(results))


@pytest.mark.parametrize("rounds_the_sum", [True, False])
def test_a_residual_sum_may_be_normalised_as_stored_or_in_float32(rounds_the_sum):
    x1, x2, gamma = (one.bfloat16() for one in (normal(3, 40), normal(3, 40, seed=1), normal(40)))
    total = (x1 + x2).float() if rounds_the_sum else x1.float() + x2.float()
    results = {
        "yOut": rms_norm(total, gamma).bfloat16(),
        "rstdOut": (total.square().mean(-1, keepdim=True) + 1e-6).rsqrt(),
        "xOut": x1 + x2,
    }
    assert not refused("AddRmsNorm", {"x1": x1, "x2": x2, "gamma": gamma, "epsilon": 1e-6}, results)


def test_the_reference_survives_a_window_that_is_wider_than_its_input(cts, tmp_path):
    shapes = {"gradOutput": [4, 301, 4, 1], "input": [4, 1, 1, 83], "weight": [301, 1, 4, 89]}
    shapes |= {"gradInput": shapes["input"], "gradWeight": shapes["weight"]}
    args = {name: {"shape": shape, "dtype": "FLOAT", "format": "NCHW"} for name, shape in shapes.items()}
    args |= {"gradBias": {"shape": [301], "dtype": "FLOAT"}, "biasSizes": [301], "outputMask": [True] * 3}
    args |= {"stride": [1, 2], "padding": [3, 3], "dilation": [1, 1], "outputPadding": [0, 0]}
    args |= {"transposed": False, "groups": 1, "cubeMathType": 0}
    file = tmp_path / "calls.jsonl"
    file.write_text(json.dumps({"op": "aclnnConvolutionBackward", "args": args}))
    done = cts("replay", str(file), "--target=reference", f"--out={tmp_path / 'run'}")
    assert done.returncode == 0, done.stdout + done.stderr


def test_gemma_adds_one_to_the_weight():
    x, gamma = normal(3, 40), normal(40)
    results = {"yOut": rms_norm(x, 1 + gamma), "rstdOut": rms_norm(x, 1 / x)[:, :1]}
    assert not refused("GemmaRmsNorm", {"x": x, "gamma": gamma, "epsilon": 1e-6}, results)


def test_the_rms_norm_gradient_is_autograds():
    dy, x, gamma = normal(5, 40, seed=1), normal(5, 40), normal(40)
    args = {"dy": dy, "x": x, "rstd": rms_norm(x, 1 / x)[:, 0], "gamma": gamma}
    assert not refused(
        "RmsNormGrad", args, dict(zip(("dxOut", "dgammaOut"), gradients(rms_norm, dy, x, gamma)))
    )


def test_the_rms_norm_gradient_may_hold_its_products_in_16_bits():
    dy, x, gamma = (one.bfloat16() for one in (normal(5, 40, seed=1), normal(5, 40), normal(40)))
    rstd = (x.float().square().mean(-1, keepdim=True) + 1e-6).rsqrt()
    weighted = (dy * gamma).float()
    results = {
        "dxOut": (weighted * rstd - (weighted * rstd**3 * x).mean(-1, keepdim=True) * x).bfloat16(),
        "dgammaOut": (dy * (x * rstd).bfloat16()).float().sum(0),
    }
    assert not refused("RmsNormGrad", {"dy": dy, "x": x, "rstd": rstd[:, 0], "gamma": gamma}, results)


def test_the_layer_norm_gradient_is_autograds():
    dy, x, weight, bias = normal(5, 4, 6, seed=1), normal(5, 4, 6) + 3, normal(4, 6), normal(4, 6, seed=1)
    _, mean, rstd = torch.native_layer_norm(x, [4, 6], weight, bias, 1e-5)
    args = {"gradOut": dy, "input": x, "normalizedShape": [4, 6], "mean": mean, "rstd": rstd}
    args |= {"weightOptional": weight, "biasOptional": bias, "outputMask": [True] * 3}
    results = gradients(lambda x, *affine: F.layer_norm(x, [4, 6], *affine), dy, x, weight, bias)
    assert not refused(
        "LayerNormBackward", args, dict(zip(("gradInputOut", "gradWeightOut", "gradBiasOut"), results))
    )


@pytest.mark.parametrize("dim", [0, -1])
def test_swiglu_and_its_gradient_are_pytorchs(dim):
    def swiglu(x):
        gate, linear = x.chunk(2, dim)
        return F.silu(gate) * linear

    x = normal(4, 32) * 3
    dy = normal(*swiglu(x).shape)
    assert not refused("SwiGlu", {"x": x, "dim": dim}, {"out": swiglu(x)})
    assert not refused("SwiGluGrad", {"yGrad": dy, "x": x, "dim": dim}, {"out": gradients(swiglu, dy, x)[0]})


def test_clipped_swiglu_leaves_only_the_rows_past_its_groups_free():
    x = normal(4, 32) * 6
    gate, linear = x[:, ::2].clamp(max=7), x[:, 1::2].clamp(-7, 7)
    out = gate * torch.sigmoid(1.702 * gate) * (linear + 1)
    args = {"x": x, "groupIndexOptional": torch.tensor([2, 0, 1]), "dim": -1, "alpha": 1.702, "limit": 7}
    args |= {"bias": 1, "interleaved": True}
    assert not refused("ClippedSwiglu", args, {"out": out.index_fill(0, torch.tensor(3), 9)})
    assert refused("ClippedSwiglu", args, {"out": out.index_fill(0, torch.tensor(2), 9)})


@pytest.mark.parametrize(("approximate", "left"), [(0, True), (1, False)])
def test_geglu_is_pytorchs(approximate, left):
    x = normal(4, 32)
    gate, linear = x.chunk(2, -1)[:: 1 if left else -1]
    activated = F.gelu(gate, approximate=["none", "tanh"][approximate])
    args = {"self": x, "dim": -1, "approximate": approximate, "activateLeft": left}
    assert not refused("GeGluV3", args, {"out": activated * linear, "outGelu": activated})


def test_fast_gelu_and_its_gradient_are_pytorchs():
    def fast_gelu(x):
        return F.silu(1.702 * x) / 1.702

    x, dy = normal(64) * 4, normal(64, seed=1)
    assert not refused("FastGelu", {"self": x}, {"out": fast_gelu(x)})
    results = {"gradInput": gradients(fast_gelu, dy, x)[0]}
    assert not refused("FastGeluBackward", {"gradOutput": dy, "self": x}, results)


@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_cross_entropy_and_its_gradient_are_pytorchs(reduction, smoothing):
    x, target, weight = normal(5, 9), torch.tensor([8, -100, 0, 3, 3]), normal(9).abs()

    def loss(x):
        return F.cross_entropy(x, target, weight, reduction=reduction, label_smoothing=smoothing)

    args = {"target": target, "weightOptional": weight, "reductionOptional": reduction, "ignoreIndex": -100}
    args |= {"labelSmoothing": smoothing, "lseSquareScaleForZloss": 0}
    results = {"lossOut": loss(x).reshape(-1), "logProbOut": x.log_softmax(1)}
    results |= {"zlossOut": results["lossOut"], "lseForZlossOut": normal(5)}
    assert not refused("CrossEntropyLoss", args | {"input": x, "returnZloss": False}, results)
    if not smoothing:
        dy = loss(x) + 1
        args |= {
            "gradLoss": dy,
            "logProb": x.log_softmax(1),
            "gradZlossOptional": None,
            "lseForZlossOptional": None,
        }
        assert not refused("CrossEntropyLossGrad", args, {"out": gradients(loss, dy, x)[0]})


def test_cross_entropy_with_logits_is_pytorchs():
    def loss(x):
        return F.cross_entropy(x, labels, reduction="none")

    x, labels = normal(5, 9), normal(5, 9, seed=1).softmax(1)
    results = {"loss": loss(x), "backprop": gradients(loss, torch.ones(5), x)[0]}
    assert not refused("SoftmaxCrossEntropyWithLogits", {"features": x, "labels": labels}, results)


@pytest.mark.parametrize("step", [1, 7])
@pytest.mark.parametrize("flags", [False, True])
def test_a_step_of_adamw_is_that_of_pytorchs_optimiser(step, flags):
    var, m, v, greatest, grad = (normal(50, seed=seed) for seed in range(5))
    before = {
        "varRef": var / 100,
        "mRef": m,
        "vRef": v.abs(),
        "grad": grad,
        "amsgrad": flags,
        "maximize": flags,
    }
    # The betas are those that float32 holds, since PyTorch takes 1 - beta in float64.
    settings = {"lr": 1e-3, "beta1": 0.875, "beta2": 1 - 2**-10, "weightDecay": 0.1, "eps": 1e-3}
    rate, *betas, decay, eps = settings.values()
    weight = torch.nn.Parameter(var / 100)
    weight.grad = grad
    optimiser = torch.optim.AdamW([weight], rate, betas, eps, decay, amsgrad=flags, maximize=flags)
    state = optimiser.state[weight]
    state.update(
        step=torch.tensor(step - 1.0), exp_avg=m.clone(), exp_avg_sq=v.abs(), max_exp_avg_sq=greatest.abs()
    )
    optimiser.step()
    after = {"varRef": weight.detach(), "mRef": state["exp_avg"], "vRef": state["exp_avg_sq"]}
    given, kept = (greatest.abs(), state["max_exp_avg_sq"]) if flags else (None, None)

    args = before | settings | {"step": torch.tensor([step]), "maxGradNormOptionalRef": given}
    assert not refused("ApplyAdamWV2", args, after | {"maxGradNormOptionalRef": kept})
    settings |= {"beta1Power": betas[0] ** (step - 1), "beta2Power": betas[1] ** (step - 1)}
    args = (
        before
        | {name: torch.tensor([one]) for name, one in settings.items()}
        | {"maxGradNormOptional": given}
    )
    assert not refused("ApplyAdamW", args, after | ({"vRef": kept} if flags else {}), "950")


@pytest.mark.parametrize("transposed", [False, True])
def test_the_convolution_gradients_are_autograds(transposed):
    geometry = {"stride": [2, 3], "padding": [1, 2], "dilation": [2, 1], "groups": 2}

    def convolution(*tensors):
        if transposed:
            return F.conv_transpose2d(*tensors, output_padding=[1, 2], **geometry)
        return F.conv2d(*tensors, **geometry)

    x, weight, bias = normal(2, 4, 7, 6), normal(4, 3, 2, 3) if transposed else normal(6, 2, 2, 3), normal(6)
    dy = normal(*convolution(x, weight, bias).shape)
    args = {
        "gradOutput": dy,
        "input": x,
        "weight": weight,
        "biasSizes": [6],
        "transposed": transposed,
        **geometry,
    }
    args |= {"outputPadding": [1, 2] if transposed else [0, 0], "outputMask": [True] * 3, "cubeMathType": 0}
    results = dict(zip(("gradInput", "gradWeight", "gradBias"), gradients(convolution, dy, x, weight, bias)))
    assert not refused("ConvolutionBackward", args, results, formats="NCHW")
