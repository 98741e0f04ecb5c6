"""The oracles of routing by slots and by maps admit PyTorch's compositions, and their gradients."""

import pytest
import torch
import torch.nn.functional as F
from test_moe import EXPERTS, HIDDEN, SLOTS, TOKENS, K, normal, refused, routed

SPAN = [9, 40]
CAPACITY = 6
GRAD = normal(TOKENS, HIDDEN)


def places():
    return routed().flatten().argsort(stable=True).argsort()


def gradients(forward, inputs, seeds):
    leaves = [one.clone().requires_grad_() for one in inputs]
    return torch.autograd.grad(forward(*leaves), leaves, seeds)


def dispatched(x, probs):
    order = places().argsort()
    return x.repeat_interleave(K, 0)[order], probs.flatten()[order]


def combined(rows, probs, start=0):
    whole = F.pad(rows, (0, 0, start, SLOTS - start - len(rows)))
    return torch.einsum("tkh,tk->th", whole[places()].view(TOKENS, K, HIDDEN), probs)


def test_a_range_is_cut_from_the_sorted_rows():
    x, probs = normal(TOKENS, HIDDEN), normal(TOKENS, K)
    rows, weights = (one[slice(*SPAN)] for one in dispatched(x, probs))
    inputs = {"tokens": x, "indices": routed(), "probsOptional": probs}
    results = {"permuteTokensOut": rows, "sortedIndicesOut": places(), "permuteProbsOut": weights}
    common = {"rangeOptional": SPAN, "paddedMode": False}
    assert refused("MoeTokenPermuteWithEp", inputs, results, numOutTokens=0, **common) == []
    inputs = {"permutedTokens": rows, "sortedIndices": places(), "probsOptional": probs}
    results = {"out": combined(rows, probs, SPAN[0])}
    assert refused("MoeTokenUnpermuteWithEp", inputs, results, numTopk=K, **common) == []


@pytest.mark.parametrize("active", [SLOTS, 30])
def test_the_gradient_of_dispatching(active):
    seed = normal(active, HIDDEN)
    (out,) = gradients(lambda x: dispatched(x, normal(TOKENS, K))[0][:active], [GRAD], seed)
    inputs = {"gradExpandedX": seed, "expandedRowIdx": places()}
    assert (
        refused("MoeInitRoutingV2Grad", inputs, {"out": out}, topK=K, dropPadMode=0, activeNum=active) == []
    )
    if active == SLOTS:
        inputs = {"permutedOutputGrad": seed, "sortedIndices": places()}
        assert refused("MoeTokenPermuteGrad", inputs, {"out": out}, numTopk=K, paddedMode=False) == []


def test_the_gradient_of_dispatching_a_range():
    count = SPAN[1] - SPAN[0]
    rows, weights = normal(count * K, HIDDEN), normal(count * K)
    of_x, of_probs = gradients(
        lambda *given: [one[slice(*SPAN)] for one in dispatched(*given)],
        [GRAD, normal(TOKENS, K)],
        [rows[:count], weights[:count]],
    )
    inputs = {
        "permutedTokensOutputGrad": rows,
        "sortedIndices": places(),
        "permutedProbsOutputGradOptional": weights,
    }
    results = {"tokenGradOut": of_x, "probsGradOut": of_probs}
    assert (
        refused("MoeTokenPermuteWithEpGrad", inputs, results, numTopk=K, rangeOptional=SPAN, paddedMode=False)
        == []
    )


@pytest.mark.parametrize(
    ("op", "others"),
    [("MoeTokenUnpermuteGrad", {}), ("MoeTokenUnpermuteWithEpGrad", {"rangeOptional": SPAN, "topkNum": K})],
)
def test_the_gradient_of_combining(op, others):
    rows, probs = normal(SLOTS, HIDDEN), normal(TOKENS, K)
    start, end = others.get("rangeOptional", (0, SLOTS))
    of_rows, of_probs = gradients(lambda a, b: combined(a[: end - start], b, start), [rows, probs], GRAD)
    inputs = {
        "unpermutedTokensGrad": GRAD,
        "sortedIndices": places(),
        "permutedTokensOptional": rows,
        "probsOptional": probs,
    }
    results = {"permutedTokensGradOut": of_rows, "probsGradOut": of_probs}
    assert refused(op, inputs, results, paddedMode=False, **others) == []


def test_the_gradient_of_finalizing_padded_rows():
    rows, scales, bias = normal(EXPERTS, CAPACITY, HIDDEN), normal(TOKENS, K), normal(EXPERTS, HIDDEN)
    experts = routed().flatten()
    turns = F.one_hot(experts).cumsum(0).gather(1, experts[:, None])[:, 0] - 1
    index = (experts * CAPACITY + turns).where(turns < CAPACITY, -1)

    def forward(rows, scales):
        terms = (rows.flatten(0, 1)[index] + bias[experts]) * (scales.flatten() * (index >= 0))[:, None]
        return terms.view(TOKENS, K, HIDDEN).sum(1)

    results = dict(zip(("gradExpandedXOut", "gradScalesOut"), gradients(forward, [rows, scales], GRAD)))
    inputs = {
        "gradY": GRAD,
        "expandedRowIdx": index,
        "expandedXOptional": rows,
        "scalesOptional": scales,
        "expertIdxOptional": routed(),
        "biasOptional": bias,
    }
    sizes = {"activeNum": 0, "expertNum": EXPERTS, "expertCapacity": CAPACITY}
    assert refused("MoeFinalizeRoutingV2Grad", inputs, results, dropPadMode=1, **sizes) == []


def test_the_gradient_of_a_sigmoid_router():
    x, seed = normal(TOKENS, EXPERTS).double(), normal(TOKENS, K)
    scores = x.sigmoid().float()

    def forward(logits):
        chosen = logits.sigmoid().gather(1, routed())
        return 2.5 * chosen / (chosen.sum(1, keepdim=True) + 0.25)

    (out,) = gradients(forward, [scores.double().logit()], seed.double())
    inputs = {"xNorm": scores, "gradY": seed, "expertIdx": routed()}
    others = {"renorm": 0, "normType": 1, "routedScalingFactor": 2.5, "eps": 0.25}
    assert refused("MoeGatingTopKBackward", inputs, {"out": out}, **others) == []


@pytest.mark.parametrize("is_padded", [False, True])
def test_routing_by_a_map_there_and_back(is_padded):
    routes, probs, x = F.one_hot(routed(), EXPERTS).sum(1), normal(TOKENS, EXPERTS), normal(TOKENS, HIDDEN)
    cells = []
    for expert, column in enumerate(routes.T.tolist()):
        own, others = ([token for token in range(TOKENS) if column[token] == mark] for mark in (1, 0))
        cells += [(token, expert) for token in ((own + others)[:CAPACITY] if is_padded else own)]
    tokens, experts = torch.tensor(cells).T
    owners, order = tokens.sort(stable=True)
    index, rows, weights = tokens if is_padded else order, normal(len(cells), HIDDEN), normal(len(cells))

    def holds(op, inputs, results, name="routingMapOptional", **others):
        described = {name: {"shape": [TOKENS, EXPERTS], "dtype": "INT8"}}
        return refused(op, inputs | {name: routes}, results, **described, **others) == []

    def there(x, probs):
        return x[tokens], probs[tokens, experts]

    def back(rows, probs):
        return F.one_hot(tokens, TOKENS).T.float() @ (rows * probs[tokens, experts, None])

    results = dict(
        zip(("permuteTokensOut", "permuteProbsOutOptional", "sortedIndicesOut"), (*there(x, probs), index))
    )
    inputs = {"tokens": x, "probsOptional": probs}
    assert holds(
        "MoeTokenPermuteWithRoutingMap",
        inputs,
        results,
        "routingMap",
        numOutTokens=len(cells),
        dropAndPad=is_padded,
    )

    results = dict(
        zip(("tokenGradOut", "probsGradOutOptional"), gradients(there, [x, probs], [rows, weights]))
    )
    inputs = {
        "permutedTokensOutputGrad": rows,
        "permutedProbsOutputGradOptional": weights,
        "sortedIndices": index,
    }
    assert holds(
        "MoeTokenPermuteWithRoutingMapGrad",
        inputs,
        results,
        experts_num=EXPERTS,
        tokens_num=TOKENS,
        dropAndPad=is_padded,
    )

    shape, indices = {"restoreShapeOptional": [TOKENS, HIDDEN]}, {"outIndex": order, "permuteTokenId": owners}
    results = {"unpermutedTokens": back(rows, probs), "permuteProbs": probs[tokens, experts]} | indices
    inputs = {"permutedTokens": rows, "sortedIndices": index, "probsOptional": probs}
    assert holds("MoeTokenUnpermuteWithRoutingMap", inputs, results, paddedMode=is_padded, **shape)

    results = dict(
        zip(("permutedTokensGradOut", "probsGradOutOptional"), gradients(back, [rows, probs], GRAD))
    )
    inputs = {"unpermutedTokensGrad": GRAD, "permutedTokensOptional": rows, "probsOptional": probs} | indices
    assert holds("MoeTokenUnpermuteWithRoutingMapGrad", inputs, results, dropAndPad=is_padded, **shape)
