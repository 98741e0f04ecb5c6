"""The oracles of FlashAttentionScore and its relatives against PyTorch's attention and its autograd."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pytest
import torch
from answers import Launch, contract_of, described

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.tensor.codecs import widen

HEADS, KEY_HEADS, SIZE, VALUE_SIZE, SCALE, FAR = 4, 2, 24, 16, 0.25, 2**31 - 1


class Layer(NamedTuple):
    layout: str
    lengths: tuple[tuple[int, int], ...]  # the queries and the keys of each sequence
    mode: int
    window: tuple[int, int] = (FAR, FAR)
    prefix: tuple[int, ...] | None = None
    has_bias: bool = False
    dtype: str = "FLOAT"


LAYERS = {
    "any mask": Layer("BSH", ((5, 7),) * 2, 1, has_bias=True, dtype="FLOAT16"),
    "band from the start": Layer("SBH", ((9, 12),) * 2, 0, (3, 1), dtype="BF16"),
    "left up": Layer("BNSD", ((9, 6),) * 2, 2),
    "right down": Layer("BSND", ((140, 300),), 3, dtype="BF16"),
    "band from the end": Layer("BNSD", ((6, 11),) * 2, 4, (4, -2)),
    "prefix": Layer("BSH", ((6, 8),) * 2, 5, prefix=(3, 7)),
    "packed": Layer("TND", ((3, 5), (6, 6), (3, 5)), 3, has_bias=True, dtype="FLOAT16"),
    "packed prefix": Layer("TND", ((4, 6), (5, 3)), 6, prefix=(5, 2)),
    # The two examples of the document on sparse modes.
    "cut right down": Layer("TND", ((3, 3), (2, 6)), 7, (6, -2)),
    "cut left up": Layer("TND", ((3, 4), (5, 5), (4, 4)), 8, (4, 1)),
}


def seen_in(layer, number):
    queries, keys = layer.lengths[number]
    every, (before, after) = torch.ones(queries, keys, dtype=torch.bool), layer.window
    diagonal = 0 if layer.mode in (0, 2) else keys - queries
    if layer.mode in (0, 4) or number == {7: len(layer.lengths) - 1, 8: 0}.get(layer.mode):
        return every.tril(diagonal + after).triu(diagonal - before)
    seen = every.tril(0 if layer.mode == 8 else diagonal)
    seen[:, : layer.prefix[number] if layer.prefix else 0] = True
    return seen


def joined(layer, sequences):
    """From a list of (N, S, D)."""
    if layer.layout == "TND":
        return torch.cat(sequences, 1).transpose(0, 1)
    order = {"BNSD": (0, 1, 2, 3), "SBH": (2, 0, 1, 3)}.get(layer.layout, (0, 2, 1, 3))
    whole = torch.stack(sequences).permute(order)
    return whole.flatten(2) if "H" in layer.layout else whole


def by_pytorch(layer):
    """Every tensor of the forward and the backward."""
    generator, found = torch.Generator().manual_seed(0), []

    def drawn(*shape):
        return torch.randn(shape, generator=generator).bfloat16().double().requires_grad_()

    for number, (queries, keys) in enumerate(layer.lengths):
        query, dy = drawn(HEADS, queries, SIZE), drawn(HEADS, queries, VALUE_SIZE)
        key, value = drawn(KEY_HEADS, keys, SIZE), drawn(KEY_HEADS, keys, VALUE_SIZE)
        bias = drawn(HEADS, queries, keys) * layer.has_bias
        seen = (drawn(queries, keys) > 0) | torch.eye(queries, keys).bool() if layer.mode == 1 else None
        seen = seen_in(layer, number) if seen is None else seen
        added = (bias * SCALE).masked_fill(~seen, -torch.inf)
        shared = [one.repeat_interleave(HEADS // KEY_HEADS, 0) for one in (key, value)]
        output = torch.nn.functional.scaled_dot_product_attention(query, *shared, added, scale=SCALE)
        dq, dk, dv = torch.autograd.grad(output, (query, key, value), dy)
        scores = query @ shared[0].mT * SCALE + added
        maximum = scores.amax(-1, keepdim=True).expand(-1, -1, 8)
        total = (scores.logsumexp(-1, keepdim=True) - maximum).exp()
        found.append((query, key, value, dy, output, dq, dk, dv, bias, maximum, total, ~seen[None]))
    *operands, bias, maximum, total, mask = ([one.detach() for one in each] for each in zip(*found))
    tensors = dict(
        zip(
            ("query", "key", "value", "dy", "output", "dq", "dk", "dv"),
            (joined(layer, one) for one in operands),
        )
    )
    for name, each in {"bias": bias, "maximum": maximum, "total": total}.items():
        flat = torch.cat([one.flatten() for one in each])
        packed = flat if name == "bias" else flat.view(-1, HEADS, 8)
        tensors[name] = packed if layer.layout == "TND" else torch.stack(each)
    if layer.mode in (0, 1, 5):
        tensors["mask"] = torch.stack(mask)
    else:
        triangle = ~np.tri(2048, dtype=bool)
        below = np.tile(np.arange(2048) >= 1024, (1024 * (layer.mode == 6), 1))
        tensors["mask"] = torch.from_numpy(np.concatenate([triangle, below]))
    return {name: np.ascontiguousarray(one.numpy()) for name, one in tensors.items()}


FORWARD = (
    {
        "query": "query",
        "key": "key",
        "value": "value",
        "realShiftOptional": "bias",
        "attenMaskOptional": "mask",
    },
    {"softmaxMaxOut": "maximum", "softmaxSumOut": "total", "attentionOutOut": "output"},
)
BACKWARD = (
    {"query": "query", "keyIn": "key", "value": "value", "dy": "dy", "pseShiftOptional": "bias"}
    | {"attenMaskOptional": "mask", "attentionInOptional": "output"}
    | {"softmaxMaxOptional": "maximum", "softmaxSumOptional": "total"},
    {"dqOut": "dq", "dkOut": "dk", "dvOut": "dv"},
)


def launch_of(layer, way, tensors, seed=None):
    """And PyTorch's results."""
    is_packed, (inputs, outputs) = layer.layout == "TND", way
    op = (
        "aclnnFlashAttention"
        + (("Score", "VarLenScore") if way is FORWARD else ("ScoreGrad", "UnpaddingScoreGrad"))[is_packed]
    )
    inputs = {name: role for name, role in inputs.items() if role != "bias" or layer.has_bias}
    dtypes = {"mask": "BOOL", "maximum": "FLOAT", "total": "FLOAT"}
    args = dict.fromkeys(contract_of(op, "a2").params)
    for name, role in (inputs | outputs).items():
        args[name] = described(tensors[role].shape, dtypes.get(role, layer.dtype))
    args |= {"prefixOptional": layer.prefix and list(layer.prefix), "scaleValue": SCALE, "keepProb": 1}
    args |= {"preTokens": layer.window[0], "nextTokens": layer.window[1], "sparseMode": layer.mode}
    args |= {"headNum": HEADS, "inputLayout": layer.layout, "innerPrecise": 0}
    if is_packed:
        ends = [list(accumulate(side)) for side in zip(*layer.lengths)]
        args |= {"actualSeqQLenOptional": ends[0], "actualSeqKvLenOptional": ends[1]}
    launch = Launch(op, args, {name: tensors[role] for name, role in inputs.items()}, seed=seed)
    return launch, {name: tensors[role] for name, role in outputs.items()}


@pytest.mark.parametrize("way", [FORWARD, BACKWARD], ids=["forward", "backward"])
@pytest.mark.parametrize("layer", LAYERS.values(), ids=list(LAYERS))
def test_pytorch_passes_and_a_result_that_is_5_percent_off_does_not(layer, way):
    launch, results = launch_of(layer, way, by_pytorch(layer))
    for finding in launch.findings(results):
        assert not finding.wrong.size, finding.describe()
        assert finding.judgement.judged >= 0.85 * finding.got.size
    assert launch.wrong({name: 1.05 * one for name, one in results.items()}) == list(results)


@pytest.mark.parametrize(("way", "role"), [(FORWARD, "mask"), (BACKWARD, "mask"), (BACKWARD, "total")])
def test_inputs_that_do_not_fit_each_other_have_no_result(way, role):
    tensors = by_pytorch(layer := LAYERS["band from the start"])
    tensors[role] = np.ones_like(tensors[role])
    assert not launch_of(layer, way, tensors)[0].key.outputs


def test_generated_data_saves_the_forward_of_the_same_elements():
    launch, _ = launch_of(layer := LAYERS["right down"], BACKWARD, tensors := by_pytorch(layer), seed=0)
    for name, role in BACKWARD[0].items():
        if name in launch.inputs:
            tensors[role] = widen(launch.inputs[name][0], launch.call.args[name].dtype)
    forward, saved = launch_of(layer, FORWARD, tensors)
    assert not forward.wrong(saved)


def test_small_cases_have_the_compressed_mask_which_does_not_count():
    contract = contract_of("aclnnFlashAttentionScore", "a2")
    calls = [CallBuilder(contract).valid(Plan("BF16"), seeded(seed)) for seed in range(12)]
    assert any(contract.size_of(call) < 2048**2 <= call.elements for call in calls)


def test_a_witness_alone_leaves_the_implied_rule():
    rules = {rule.id: rule for rule in contract_of("aclnnFlashAttentionScore", "a2").rules}
    rule = rules["dropMaskOptional-dtype"]
    assert rule.witness and rule.status == 161002 and "UINT8" in rule.says
