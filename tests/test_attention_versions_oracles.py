"""Sinks, rotary parts, the unscaled bias and merged attention against PyTorch's attention and autograd."""

import pytest
import torch
from answers import Launch, contract_of, described
from torch.nn.functional import pad, scaled_dot_product_attention

HEADS, QUERIES, KEYS, SIZE, ROPE, SCALE = 2, 5, 7, 128, 64, 0.0625


def drawn(*shapes):
    generator = torch.Generator().manual_seed(0)
    return [torch.randn(one, generator=generator).bfloat16().double().requires_grad_() for one in shapes]


def check(op, attributes, inputs, outputs, is_float):
    """PyTorch's results pass, and none does that is 10% off."""
    inputs, outputs = (
        {name: one.detach().contiguous().numpy() for name, one in side.items()} for side in (inputs, outputs)
    )
    args = dict.fromkeys(contract_of(op, "950").params) | attributes
    for name, one in (inputs | outputs).items():
        dtype = "INT64" if one.dtype.kind == "i" else "FLOAT" if is_float(name.lower()) else "FLOAT16"
        args[name] = described(one.shape, dtype)
    launch = Launch(op, args, inputs, product="950")
    assert not launch.wrong(outputs)
    assert sorted(launch.wrong({name: 1.1 * one for name, one in outputs.items()})) == sorted(outputs)


def lanes(statistic):
    return statistic.expand(*statistic.shape[:-1], 8)


@pytest.mark.parametrize("is_forward", [True, False])
def test_a_sink_is_one_more_key_beside_rotary_parts_and_an_unscaled_bias(is_forward):
    rows = [(1, HEADS, length) for length in (QUERIES, KEYS)]
    *operands, bias, dy = drawn(
        *((*one, size) for size in (SIZE, ROPE) for one in rows),
        (*rows[1], SIZE),
        (HEADS,),
        (*rows[0], KEYS),
        (*rows[0], SIZE),
    )
    query, key, query_rope, key_rope, value, sink = operands
    joined = torch.cat([query, query_rope], -1), pad(torch.cat([key, key_rope], -1), (0, 0, 0, 1))
    added = torch.cat([bias, sink.view(1, -1, 1, 1).expand(*rows[0], 1)], -1)
    output = scaled_dot_product_attention(*joined, pad(value, (0, 0, 0, 1)), added, scale=SCALE)
    scores = joined[0] @ joined[1].mT * SCALE + added
    maximum = lanes(scores.amax(-1, keepdim=True))
    total = (scores.logsumexp(-1, keepdim=True) - maximum).exp()

    attributes = {"scaleValue": SCALE, "keepProb": 1, "headNum": HEADS, "inputLayout": "BNSD"}
    attributes |= dict.fromkeys(("innerPrecise", "sparseMode", "pseType", "outDtype", "seed", "offset"), 0)
    attributes |= {"preTokens": KEYS, "nextTokens": KEYS}
    inputs = {"query": query, "value": value, "queryRopeOptional": query_rope, "keyRopeOptional": key_rope}
    if is_forward:
        op, attributes["softmaxOutLayout"] = "aclnnFlashAttentionScoreV4", ""
        inputs |= {"key": key, "realShiftOptional": bias, "sinkOptional": sink}
        outputs = {"softmaxMaxOut": maximum, "softmaxSumOut": total, "attentionOutOut": output}
    else:
        op, attributes["softmaxInLayout"] = "aclnnFlashAttentionScoreGradV4", ""
        inputs |= {"keyIn": key, "pseShiftOptional": bias, "sinkInOptional": sink, "dy": dy}
        inputs |= {"softmaxMaxOptional": maximum, "softmaxSumOptional": total, "attentionInOptional": output}
        names = "dqOut", "dkOut", "dqRopeOut", "dkRopeOut", "dvOut", "dsinkOut"
        outputs = dict(zip(names, torch.autograd.grad(output, operands, dy)))
    check(op, attributes, inputs, outputs, lambda name: "softmax" in name or "sink" in name)


@pytest.mark.parametrize("layout", ["SBH", "TND"])
def test_two_halves_of_the_keys_merge_into_attention_over_all(layout):
    query, key, value = drawn(*((2, HEADS, length, 64) for length in (QUERIES, KEYS, KEYS)))

    def attended(keys):
        scores = query @ key[:, :, keys].mT * SCALE + 4
        maximum = lanes(scores.amax(-1, keepdim=True))
        statistics = maximum, (scores.logsumexp(-1, keepdim=True) - maximum).exp()
        output = scaled_dot_product_attention(query, key[:, :, keys], value[:, :, keys], scale=SCALE)
        if layout == "SBH":
            return output.permute(2, 0, 1, 3).flatten(2), *statistics
        return output.transpose(1, 2).flatten(0, 1), *(one.reshape(-1, HEADS, 8) for one in statistics)

    inputs = {
        part + name: one
        for part, keys in (("prev", slice(3)), ("cur", slice(3, None)))
        for name, one in zip(("AttnOut", "SoftmaxMax", "SoftmaxSum"), attended(keys))
    }
    if layout == "TND":
        inputs["actualSeqQlenOptional"] = torch.arange(3) * QUERIES
    outputs = dict(zip(("attnOutOut", "softmaxMaxOut", "softmaxSumOut"), attended(slice(None))))
    attributes = {"inputLayoutOptional": layout, "inputSoftmaxLayoutOptional": ""}
    check("aclnnRingAttentionUpdateV2", attributes, inputs, outputs, lambda name: True)
