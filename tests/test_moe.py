"""The oracles of routing admit PyTorch's own compositions, and every right choice among ties."""

from itertools import permutations

import pytest
import torch
import torch.nn.functional as F
from answers import Launch, contract_of, described

from aclnn_cts.spec.callfile import parse_call

TOKENS, HIDDEN, EXPERTS, K = 19, 12, 8, 3
SLOTS = TOKENS * K


def normal(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


def routed():
    """Unevenly, and with no token for expert 5."""
    return (normal(TOKENS, EXPERTS) + torch.tensor([2, 0, 0, 1, 0, -99, 0, 0])).topk(K).indices


def launch(op, inputs, outputs, **others):
    """An output is its result, or the shape of a FLOAT one. What is not given is null."""
    tensors = {
        name: described(one, "FLOAT")
        if isinstance(one, tuple)
        else described(one.shape, "FLOAT" if one.is_floating_point() else "INT32")
        for name, one in (inputs | outputs).items()
    }
    return Launch(op, dict.fromkeys(contract_of(op, "a2").params) | tensors | others, inputs)


def refused(op, inputs, results, **others):
    return launch(op, inputs, results, **others).wrong(results)


def router(x, bias, k, groups, kept, mode):
    return launch(
        "MoeGatingTopK",
        {"x": x, "biasOptional": bias},
        {
            "yOut": (len(x), k),
            "expertIdxOut": torch.zeros(len(x), k, dtype=torch.int32),
            "outOut": tuple(x.shape),
        },
        k=k,
        kGroup=kept,
        groupCount=groups,
        groupSelectMode=mode,
        renorm=0,
        normType=1,
        outFlag=False,
        routedScalingFactor=2.5,
        eps=1e-20,
    )


def weighted(scores, experts):
    return {"yOut": F.normalize(scores.gather(1, experts), p=1) * 2.5, "expertIdxOut": experts}


def test_a_grouped_router_weighs_without_its_bias():
    x, bias = normal(TOKENS, 256), normal(256) / 8
    scores = x.sigmoid() + bias
    groups = scores.view(TOKENS, 8, 32).topk(2).values.sum(-1).topk(4).indices
    kept = F.one_hot(groups, 8).sum(1).bool().repeat_interleave(32, 1)
    experts, call = scores.masked_fill(~kept, -torch.inf).topk(8).indices, router(x, bias, 8, 8, 4, 1)
    assert call.wrong(weighted(x.sigmoid(), experts)) == []
    assert call.wrong(weighted(scores, experts)) == ["yOut"]
    assert call.wrong(weighted(x.sigmoid(), scores.topk(8).indices)) == ["expertIdxOut"]


@pytest.mark.parametrize("logits", [[2, 0, 2, 1, 2, 1], [3, 1, 2, 0, 2, 2], [1, 1, 1, 1, 0, 0]])
@pytest.mark.parametrize("mode", [0, 1])
def test_just_the_choices_pass_that_some_order_of_ties_gives(logits, mode):
    x = torch.tensor([logits], dtype=torch.float32)
    pairs = x.sigmoid().view(3, 2)
    merit, right = (pairs.sum(1) if mode else pairs.amax(1)).tolist(), set()
    for groups in permutations(range(3)):
        kept = sorted(groups, key=lambda group: -merit[group])[:2]
        for experts in permutations(one for one in range(6) if one // 2 in kept):
            right.add(tuple(sorted(experts, key=lambda one: -logits[one])[:3]))
    choices = [*permutations(range(6), 3), (0, 0, 2), (0, 2, 6)]
    call, experts = router(x.expand(len(choices), 6), torch.zeros(6), 3, 3, 2, mode), torch.tensor(choices)
    results = weighted(x.sigmoid().expand(len(choices), 6), experts.clamp(max=5)) | {"expertIdxOut": experts}
    weights, indices = call.findings(results)
    assert not weights.wrong.size
    assert set(choices) - {choices[place // 3] for place in indices.wrong} == right


def test_a_weight_belongs_to_the_expert_that_won_the_tie():
    x, bias = torch.tensor([[-99.0, 0, 99]]), torch.tensor([0.5, 0, 0])
    call, first, second = router(x, bias, 2, 1, 1, 0), torch.tensor([[2, 0]]), torch.tensor([[2, 1]])
    assert call.wrong(weighted(x.sigmoid(), first)) == call.wrong(weighted(x.sigmoid(), second)) == []
    assert call.wrong(weighted(x.sigmoid(), first) | {"expertIdxOut": second}) == ["yOut"]


def test_the_top_of_a_softmax():
    x = normal(TOKENS, 60)
    weights, experts = x.softmax(-1).topk(K)
    results = {"yOut": weights, "expertIdxOut": experts, "rowIdxOut": torch.arange(SLOTS).view(K, -1).T}
    assert refused("MoeGatingTopKSoftmax", {"x": x}, results, k=K) == []


def test_permuting_and_back_is_a_weighted_identity():
    x, experts, probs = normal(TOKENS, HIDDEN), routed(), normal(TOKENS, K)
    order = experts.flatten().argsort(stable=True)
    rows, places = x.repeat_interleave(K, 0)[order], order.argsort()
    results = {"permuteTokensOut": rows[:-4], "sortedIndicesOut": places}
    inputs = {"tokens": x, "indices": experts}
    assert refused("MoeTokenPermute", inputs, results, numOutTokens=-4, paddedMode=False) == []
    inputs = {"permutedTokens": rows, "sortedIndices": places, "probsOptional": probs}
    assert refused("MoeTokenUnpermute", inputs, {"out": x * probs.sum(1, True)}, paddedMode=False) == []


@pytest.mark.parametrize("mode", range(4))
def test_finalizing_is_a_sum_of_bags(mode):
    rows, bias, scales = normal(EXPERTS * 8, HIDDEN), normal(EXPERTS, HIDDEN), normal(TOKENS, K)
    skip, places = normal(TOKENS, HIDDEN), normal(SLOTS).argsort().view(TOKENS, K) - mode % 2
    out = skip + F.embedding_bag(routed(), bias, mode="sum", per_sample_weights=scales)
    out += F.embedding_bag(places.clamp(min=0), rows, mode="sum", per_sample_weights=scales * (places >= 0))
    inputs = {
        "expandedX": rows.view(EXPERTS, 8, HIDDEN) if mode % 2 else rows[:SLOTS],
        "expandedRowIdx": (places if mode >= 2 else places.T).flatten(),
        "x1Optional": skip,
        "biasOptional": bias,
        "scalesOptional": scales,
        "expertIdxOptional": routed(),
    }
    assert refused("MoeFinalizeRoutingV2", inputs, {"out": out}, dropPadMode=mode) == []


def test_a_capacity_is_a_running_count_of_each_expert():
    x, capacity, chosen = normal(TOKENS, HIDDEN), 6, F.one_hot(routed().flatten(), EXPERTS)
    turns = (chosen.cumsum(0) * chosen).sum(1) - 1
    dispatch = chosen[:, :, None] * F.one_hot(turns, SLOTS)[:, None, :capacity]
    results = {
        "expandedXOut": torch.einsum("sec,sh->ech", dispatch.float(), x.repeat_interleave(K, 0)) + 0.0,
        "expandedRowIdxOut": torch.where(turns < capacity, dispatch.flatten(1).argmax(1), -1),
        "expertTokensBeforeCapacityOut": chosen.sum(0),
    }
    others = {"activeNum": 0, "expertCapacity": capacity, "expertNum": EXPERTS, "dropPadMode": 1}
    others |= {"expertTokensCountOrCumsumFlag": 0, "expertTokensBeforeCapacityFlag": True}
    assert refused("MoeInitRoutingV2", {"x": x, "expertIdx": routed()}, results, **others) == []


def test_the_rows_of_active_experts_are_smoothed_and_quantised():
    x, smooth, ids = normal(TOKENS, HIDDEN), normal(4, HIDDEN), routed().flatten()
    slots = torch.cat([(ids == expert).nonzero()[:, 0] for expert in range(3, 7)])
    rows, unused = x[slots // K] * smooth[ids[slots] - 3], SLOTS - len(slots)
    scales = rows.abs().amax(1) / 127
    zeros = torch.zeros(len(rows), dtype=torch.int32)
    codes = torch.fake_quantize_per_channel_affine(rows, scales, zeros, 0, -128, 127) / scales[:, None]
    pairs = torch.stack(ids[slots].unique(return_counts=True), 1)
    results = {
        "expandedXOut": F.pad(codes.round().long(), (0, 0, 0, unused), value=77),
        "expandedRowIdxOut": F.pad(slots, (0, unused), value=77),
        "expertTokensCountOrCumsumOut": F.pad(pairs, (0, 0, 0, EXPERTS - len(pairs)), value=77),
        "expandedScaleOut": F.pad(scales, (0, unused), value=77),
    }
    others = {"activeNum": 0, "expertCapacity": 0, "expertNum": EXPERTS, "dropPadMode": 0, "quantMode": 1}
    others |= {"expertTokensNumType": 2, "expertTokensNumFlag": True, "activeExpertRangeOptional": [3, 7]}
    others |= {"rowIdxType": 1, "expandedXOut": described((SLOTS, HIDDEN), "INT8")}
    others |= {"expertTokensCountOrCumsumOut": described((EXPERTS, 2), "INT64")}
    inputs = {"x": x, "expertIdx": routed(), "scaleOptional": smooth}
    assert refused("MoeInitRoutingV3", inputs, results, **others) == []


@pytest.mark.parametrize(("off", "wrong"), [(0, []), (0.006, ["out"]), (-0.006, ["out"])])
def test_a_nucleus_may_be_summed_from_the_top_and_is_sharp_in_a_whole_vocabulary(off, wrong):
    logits, p = normal(2, 151936) * 4, torch.tensor([0.9, 0.95])
    descending, order = logits.sort(descending=True)
    shares = descending.softmax(-1)
    dropped = shares.cumsum(-1) - shares >= p[:, None] + off
    out = logits.masked_fill(dropped.scatter(1, order, dropped), -torch.inf)
    assert refused("ApplyTopKTopP", {"logits": logits, "p": p}, {"out": out}) == wrong


def test_a_call_may_name_its_arguments_as_the_header_does():
    spec = contract_of("MoeInitRoutingV2", "a2").spec
    values = [None if param.is_pointer else param.type == "bool" or 1 for param in spec.params.values()]
    by_page, by_header = (dict(zip(names, values)) for names in (spec.params, dict(spec.prototype)))
    assert by_page != by_header and parse_call(spec, by_page, "") == parse_call(spec, by_header, "")
