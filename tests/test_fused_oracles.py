"""Fused gradients against autograd, and the token sampler on rows that are worked out here."""

import math

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described

EPS = 1e-3


def drawn(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(math.prod(shape))).double()


def leaves(*tensors):
    return [one.float().double().requires_grad_() for one in tensors]


def launched(op, inputs, outputs, dtypes=(), **attributes):
    """A tensor is FLOAT unless `dtypes` names it."""
    dtypes = dict(dtypes)
    args = {name: described(one.shape, dtypes.get(name, "FLOAT")) for name, one in (inputs | outputs).items()}
    return Launch(op, args | attributes, {name: one.detach().numpy() for name, one in inputs.items()})


def holds(op, inputs, outputs, dtypes=(), **attributes):
    """The outputs pass, and each fails once it is 3% off."""
    launch = launched(op, inputs, outputs, dtypes, **attributes)
    results = {name: one.detach().numpy() for name, one in outputs.items()}
    assert launch.wrong(results) == []
    assert launch.wrong({name: one * 1.03 for name, one in results.items()}) == list(outputs)


def by_autograd(result, grad, **wanted):
    return dict(zip(wanted, torch.autograd.grad(result, list(wanted.values()), grad)))


GRAD, OTHER = drawn(3, 4, 6), drawn(3, 4, 7)[..., 1:]
X, WEIGHT, BIAS, SCALE, SHIFT = leaves(drawn(3, 4, 8)[..., 2:] + 1, *drawn(2, 6), *drawn(2, 3, 6))


def test_add_layer_norm_grad():
    y, mean, rstd = torch.native_layer_norm(X + OTHER, [6], WEIGHT, BIAS, EPS)
    outputs = by_autograd(y, GRAD, dxOut=X, dgammaOut=WEIGHT, dbetaOut=BIAS)
    inputs = {"dy": GRAD, "x1": X, "x2": OTHER, "rstd": rstd, "mean": mean, "gamma": WEIGHT}
    holds("AddLayerNormGrad", inputs | {"dsumOptional": X}, outputs | {"dxOut": outputs["dxOut"] + X})


def test_deep_norm_grad():
    (gx,) = leaves(OTHER)
    y, mean, rstd = torch.native_layer_norm(0.3 * X + gx, [6], WEIGHT, BIAS, EPS)
    outputs = by_autograd(y, GRAD, dxOut=X, dgxOut=gx, dbetaOut=BIAS, dgammaOut=WEIGHT)
    inputs = {"dy": GRAD, "x": X, "gx": gx, "gamma": WEIGHT, "mean": mean, "rstd": rstd}
    holds("DeepNormGrad", inputs, outputs, alpha=0.3)


def test_ada_layer_norm_backward():
    y, mean, rstd = torch.native_layer_norm(X, [6], WEIGHT, BIAS, EPS)
    wanted = {"Input": X, "Scale": SCALE, "Shift": SHIFT, "Weight": WEIGHT, "Bias": BIAS}
    result = y * (1 + SCALE[:, None]) + SHIFT[:, None]
    outputs = by_autograd(result, GRAD, **{f"grad{name}Out": one for name, one in wanted.items()})
    inputs = {"gradOut": GRAD, "input": X, "rstd": rstd, "mean": mean, "scale": SCALE, "shift": SHIFT}
    affine = {"weightOptional": WEIGHT, "biasOptional": BIAS}
    holds("AdaLayerNormBackward", inputs | affine, outputs, normalizedShape=[6])


@pytest.mark.parametrize("offset", [1, 0])
def test_modulate_backward_by_the_forward_operator_or_by_its_own_formula(offset):
    result = X * (offset + SCALE[:, None]) + SHIFT[:, None]
    outputs = by_autograd(result, GRAD, grad_input=X, grad_scale=SCALE, grad_shift=SHIFT)
    holds("ModulateBackward", {"grad_output": GRAD, "input": X, "scale": SCALE, "shift": SHIFT}, outputs)


def test_group_norm_swish_grad():
    gamma, beta = leaves(*drawn(2, 4))
    y, mean, rstd = torch.native_group_norm(X.contiguous(), gamma, beta, 3, 4, 6, 2, EPS)
    outputs = by_autograd(y * (1.7 * y).sigmoid(), GRAD, dxOut=X, dgammaOut=gamma, dbetaOut=beta)
    inputs = {"dy": GRAD, "mean": mean, "rstd": rstd, "x": X, "gamma": gamma, "beta": beta}
    flags = {"dgammaIsRequire": True, "dbetaIsRequire": True}
    holds(
        "GroupNormSwishGrad", inputs, outputs, numGroups=2, dataFormatOptional="NCHW", swishScale=1.7, **flags
    )


def test_scaled_masked_softmax_and_its_backward():
    (x,), mask = leaves(X[None]), torch.ones(1, 1, 4, 6, dtype=torch.bool).triu(1)
    y, attributes = (x * 0.5).masked_fill(mask, -10000).softmax(-1), {"scale": 0.5, "fixTriuMask": False}
    for result in (y, (x * 0.5 * mask).softmax(-1)):
        holds("ScaledMaskedSoftmax", {"x": x, "mask": mask}, {"y": result}, {"mask": "BOOL"}, **attributes)
    inputs, outputs = {"gradOutput": GRAD[None], "y": y, "mask": mask}, by_autograd(y, GRAD[None], out=x)
    holds("ScaledMaskedSoftmaxBackward", inputs, outputs, {"mask": "BOOL"}, **attributes)


def test_exp_segsum_and_its_backward():
    sums, grad = X.cumsum(-1), drawn(3, 4, 6, 6)
    decays = (sums[..., :, None] - sums[..., None, :]).exp().tril()
    holds("ExpSegsum", {"self": X}, {"out": decays})
    of_input = by_autograd(decays, grad, gradInput=X)["gradInput"]
    outputs = {"gradInput": of_input * (torch.arange(6) > 0)}  # the first is 0, but for cancellation
    holds("ExpSegsumBackward", {"gradOutput": grad, "gradSelf": decays}, outputs)


def test_grouped_bias_add_grad():
    sizes, grad = torch.tensor([5, 0, 7]), GRAD.flatten(0, 1)
    outputs = by_autograd(SHIFT.repeat_interleave(sizes, 0), grad, out=SHIFT)
    inputs = {"gradY": grad, "groupIdxOptional": sizes}
    holds("GroupedBiasAddGradV2", inputs, outputs, {"groupIdxOptional": "INT64"}, groupIdxType=1)


@pytest.mark.parametrize("has_softmax", [True, False])
def test_the_gradient_of_one_card_is_its_part_of_the_whole_cross_entropy(has_softmax):
    x, weight = leaves(drawn(5, 8).half(), (drawn(128, 8) / 2).half())
    target, grad = torch.tensor([0, 127, 128, 40, 200]), drawn(5) * 16
    logits = torch.cat([x @ weight.T, drawn(5, 128)], 1)
    losses = F.cross_entropy(logits, target, reduction="none")
    outputs = by_autograd(losses, grad, inputGradOut=x, weightGradOut=weight)
    forward = {
        "softmaxOptional": logits.softmax(1)[:, :128],
        "logitsMaxOptional": logits.amax(1),
        "sumExpLogitsOptional": (logits.logsumexp(1) - logits.amax(1)).exp(),
    }
    given = {name: one for name, one in forward.items() if (name == "softmaxOptional") == has_softmax}
    targets = {"targetMask": torch.tensor([0b11110100]), "maskedTarget": target * (target < 128)}
    dtypes = dict.fromkeys(("input", "weight", *outputs), "FLOAT16")
    holds(
        "FusedLinearCrossEntropyLossGrad",
        {"grad": grad, "input": x, "weight": weight} | targets | given,
        outputs,
        dtypes | {"targetMask": "UINT8", "maskedTarget": "INT64"},
        labelSmoothing=0,
        **dict.fromkeys(forward.keys() - given.keys()),
    )


@pytest.mark.parametrize(
    ("k", "p", "min_p", "kept", "token"),
    [
        (0, 1, 0, [0, 1, 2, 3], 2),  # nothing is sorted, so the small q meets token 2
        (4, 1, 0, [0, 1, 2, 3], 0),  # it meets the third likeliest
        (2, 1, 0, [1, 3], 1),
        (0, 0.6, 0, [1, 3], 1),  # the token that crosses p stays
        (0, 0, 0, [1], 1),
        (0, 1, 0.3, [0, 1, 3], 3),  # it meets the third of those that stay
    ],
)
def test_the_sampler_takes_the_greatest_share_over_q(k, p, min_p, kept, token):
    logits = torch.tensor([[0.2, 0.4, 0.1, 0.3]]).log()
    thresholds = {name: torch.tensor([one]) for name, one in {"topK": k, "topP": p, "minPs": min_p}.items()}
    outputs = dict.fromkeys(("logitsTopKPSelect", "logitsIdx", "logitsSortMasked"), logits)
    launch = launched(
        "TopKTopPSampleV2",
        {"logits": logits, "q": torch.tensor([[1, 1, 0.01, 1]])} | thresholds,
        outputs | {"logitsSelectIdx": logits[:, 0]},
        {"topK": "INT32", "logitsSelectIdx": "INT64", "logitsIdx": "INT64"},
        eps=1e-8,
        isNeedLogits=True,
        topKGuess=32,
        ksMax=1024,
        inputIsLogits=True,
        isNeedSampleResult=False,
    )

    def wrong(tokens, chosen):
        results = {name: one.numpy() for name, one in outputs.items()}
        filtered = np.where(np.isin(range(4), tokens), logits, -np.inf)
        return launch.wrong(results | {"logitsSelectIdx": np.array([chosen]), "logitsTopKPSelect": filtered})

    assert [chosen for chosen in range(4) if not wrong(kept, chosen)] == [token]
    assert all(wrong(list({*kept} ^ {other}), token) == ["logitsTopKPSelect"] for other in range(4))
