"""What ggml and vllm-ascend pass has a result, and PyTorch's own attention gives it."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pytest
import torch
from answers import Launch, contract_of, described
from torch.nn.functional import scaled_dot_product_attention

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.spec.callfile import parse_call

V2, V3, V4 = (f"aclnnFusedInferAttentionScoreV{version}" for version in (2, 3, 4))
UNLIMITED = 2147483647


class Step(NamedTuple):
    layout: str
    lengths: tuple[tuple[int, int], ...]  # the queries and keys of each sequence
    heads: int = 4
    key_heads: int = 2
    size: int = 64
    dtype: str = "BF16"
    mode: int = 0
    before: int = UNLIMITED
    cache: str = ""  # the order within a block of 128 tokens
    extras: tuple[str, ...] = ()
    precision: int = 0


STEPS = {
    "ggml-prefill": Step("BSND", ((5, 40), (5, 40)), dtype="FLOAT16", extras=("bias",), precision=2),
    "ggml-decode": Step("BSND", ((1, 256),), dtype="FLOAT16", extras=("bias",)),
    "vllm-prefill": Step("TND", ((9, 9), (4, 4)), mode=3),
    "vllm-chunked": Step("TND", ((1, 140), (6, 130), (1, 3)), mode=3, cache="BSH"),
    "vllm-gpt-oss": Step("TND", ((1, 140), (3, 9)), mode=4, before=7, cache="BSH", extras=("sink",)),
    "vllm-mla-decode": Step("BNSD_NBSD", ((1, 130), (1, 7)), 8, 1, 512, cache="BNSD", extras=("rope",)),
    "vllm-mla-prefill": Step("TND", ((5, 5), (3, 3)), 2, 2, 128, mode=3, extras=("rope",)),
    "vllm-int8": Step("BNSD", ((1, 130), (1, 9)), size=128, cache="NZ", extras=("int8",), precision=1),
    "left-corner": Step("BNSD_BSND", ((6, 9), (4, 20)), mode=2),
    "fast": Step("BSH", ((1, 150), (1, 20)), dtype="FLOAT16", precision=1),
}


def laid_out(sequences, layout):
    """From one array of S, N and D for each."""
    if "T" in layout:
        return np.concatenate(sequences)
    longest = max(map(len, sequences))
    whole = np.stack([np.pad(one, ((0, longest - len(one)), (0, 0), (0, 0))) for one in sequences])
    if layout == "BSH":
        return whole.reshape(*whole.shape[:2], -1)
    return whole.transpose(["BSND".index(letter) for letter in layout])


def paged(sequences, table, order):
    blocks = [np.zeros((128, *sequences[0].shape[1:]))] * table.size
    for row, own in zip(table, sequences):
        for block, start in zip(row, range(0, len(own), 128)):
            blocks[block] = own[start : start + 128]
    if order != "NZ":
        return laid_out(blocks, order)
    cache = laid_out(blocks, "BNSD")
    return cache.reshape(*cache.shape[:3], -1, 32).swapaxes(2, 3)


def arguments_of(op, step, data):
    """Of a call with these inputs."""
    params, (source, _, target) = contract_of(op, "a2").params, step.layout.partition("_")
    queries, keys = map(list, zip(*step.lengths))
    args = {name: None if param.is_pointer else 0 for name, param in params.items()}
    dtypes = {"attenMaskOptional": "INT8", "blockTableOptional": "INT32"}
    dtypes |= dict.fromkeys(("key", "value"), "INT8" if "int8" in step.extras else step.dtype)
    args |= {name: described(one.shape, dtypes.get(name, step.dtype)) for name, one in data.items()}
    if "bias" not in step.extras:
        args["actualSeqLengthsKvOptional"] = (
            list(accumulate(keys)) if source == "TND" and not step.cache else keys
        )
        if max(queries) > 1:
            args["actualSeqLengthsOptional"] = list(accumulate(queries)) if source == "TND" else queries
    rows = [np.zeros((count, step.heads, step.size)) for count in queries]
    statistic = laid_out(rows, "TND" if source == "TND" else "BNSD")[..., :1]
    return args | {
        "key": [args["key"]],
        "value": [args["value"]],
        "numHeads": step.heads,
        "numKeyValueHeads": step.key_heads,
        "scaleValue": step.size**-0.5,
        "preTokens": step.before,
        "nextTokens": 0 if step.mode else UNLIMITED,
        "inputLayout": step.layout,
        "sparseMode": step.mode,
        "innerPrecise": step.precision,
        "blockSize": 128 * bool(step.cache),
        "softmaxLseFlag": True,
        "attentionOut": described(laid_out(rows, target or source).shape, step.dtype),
        "softmaxLse": described(statistic.shape, "FLOAT"),
    }


def by_pytorch(step, query, key, value, bias, sink):
    """The output and the log-sum-exp of one sequence, each with the axes S, N and D."""
    query, key, value = (torch.from_numpy(one).float().transpose(0, 1) for one in (query, key, value))
    key, value = (one.repeat_interleave(step.heads // step.key_heads, 0) for one in (key, value))
    seen, corner = torch.ones(query.shape[1], key.shape[1]).bool(), key.shape[1] - query.shape[1]
    seen = seen.tril(0 if step.mode == 2 else corner) if step.mode else seen
    seen = seen.triu(corner - step.before) if step.mode == 4 else seen
    added = torch.as_tensor(bias).float().expand(step.heads, *seen.shape).masked_fill(~seen, -torch.inf)
    if sink is not None:  # a key and a value of zeros, with the sink for its bias
        key, value = (torch.nn.functional.pad(one, (0, 0, 0, 1)) for one in (key, value))
        added = torch.cat([added, torch.tensor(sink).float().view(-1, 1, 1).expand(-1, len(seen), 1)], -1)
    output = scaled_dot_product_attention(query, key, value, added, scale=step.size**-0.5)
    statistic = (query @ key.mT * step.size**-0.5 + added).logsumexp(-1, keepdim=True)
    return output.transpose(0, 1).numpy(), statistic.transpose(0, 1).numpy()


def inputs_and_results(step):
    rng, (source, _, target) = np.random.default_rng(0), step.layout.partition("_")

    def drawn(*shape):  # of few digits, so that either dtype holds them
        return (rng.standard_normal(shape) * 32).round().clip(-127, 127) / 32

    rope = 64 * ("rope" in step.extras)
    queries = [drawn(own, step.heads, step.size + rope) for own, _ in step.lengths]
    keys, values = (
        [drawn(own, step.key_heads, size) for _, own in step.lengths]
        for size in (step.size + rope, step.size)
    )
    table = rng.permutation(2 * len(keys)).reshape(-1, 2)

    def stored(sequences):
        return paged(sequences, table, step.cache) if step.cache else laid_out(sequences, source)

    data = {
        "query": laid_out([one[..., : step.size] for one in queries], source),
        "key": stored([one[..., : step.size] for one in keys]),
        "value": stored(values),
    }
    if rope:
        data["queryRopeOptional"] = laid_out([one[..., step.size :] for one in queries], source)
        data["keyRopeOptional"] = stored([one[..., step.size :] for one in keys])
    if "int8" in step.extras:
        scales = 2.0 ** rng.integers(-7, -4, (2, step.key_heads, step.size))
        data |= {
            "keyAntiquantScaleOptional": scales[0, :, None],
            "valueAntiquantScaleOptional": scales[1, :, None],
        }
        data |= {name: data[name] * 32 for name in ("key", "value")}
        keys, values = ([one * 32 * scale for one in own] for own, scale in zip((keys, values), scales))
    if "bias" in step.extras:
        own, other = step.lengths[0]
        ahead = np.arange(other) - np.arange(own)[:, None] - other // 2
        slopes = 2.0 ** -np.arange(2, 2 + step.heads).reshape(1, -1, 1, 1)
        data["pseShiftOptional"] = np.where(ahead > 0, -np.inf, ahead * slopes)
    data |= {"learnableSinkOptional": drawn(step.heads) + 1} if "sink" in step.extras else {}
    data |= {"blockTableOptional": table} if step.cache else {}
    data |= {"attenMaskOptional": np.triu(np.ones((2048, 2048), np.int8), 1)} if step.mode else {}
    bias, sink = data.get("pseShiftOptional", [0])[0], data.get("learnableSinkOptional")
    outputs, statistics = zip(*(by_pytorch(step, *own, bias, sink) for own in zip(queries, keys, values)))
    return data, {
        "attentionOut": laid_out(outputs, target or source),
        "softmaxLse": laid_out(statistics, "TND" if source == "TND" else "BNSD"),
    }


@pytest.mark.parametrize("name", STEPS)
def test_pytorch_passes_and_a_result_that_is_off_does_not(name):
    step, op = STEPS[name], V2 if name.startswith("ggml") else V4
    data, results = inputs_and_results(step)
    launch = Launch(op, arguments_of(op, step, data), data)
    assert not launch.wrong(results)
    assert launch.wrong({name: one * 1.1 for name, one in results.items()}) == list(results)


@pytest.mark.parametrize("name", ["vllm-prefill", "vllm-chunked", "vllm-mla-decode", "vllm-mla-prefill"])
def test_what_the_page_of_v3_leaves_in_doubt_is_compared(name):
    contract = contract_of(V3, "a2")
    args = arguments_of(V3, STEPS[name], inputs_and_results(STEPS[name])[0])
    assert contract.judge(parse_call(contract.spec, args, "the test")).has_result


def test_a_bias_that_the_heads_share_by_a_stride_is_compared():
    contract, step = contract_of(V2, "a2"), STEPS["ggml-prefill"]
    args = arguments_of(V2, step, inputs_and_results(step)[0])
    args["pseShiftOptional"]["strides"] = [200, 0, 40, 1]
    verdict = contract.judge(parse_call(contract.spec, args, "the test"))
    assert verdict.call == "open" and verdict.has_result


def test_a_parameter_that_is_always_null_adds_no_cases_for_its_dtypes():
    assert CallBuilder(contract_of(V4, "a2")).free_dtypes == [
        "attenMaskOptional",
        "blockTableOptional",
        "softmaxLse",
    ]
