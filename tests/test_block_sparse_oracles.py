"""The oracles of sparse attention and its selectors, against compositions of PyTorch that gather the keys."""

import numpy as np
import pytest
import torch
from answers import Launch, contract_of, described
from torch.nn.functional import max_pool1d, pad

from aclnn_cts.tensor.codecs import widen

ENDLESS = 2147483647


def launch_of(op, args, product="a2"):
    """With null for each argument that is not given, and the inputs as the call has them."""
    params, rng = contract_of(op, product).spec.params, np.random.default_rng(1)
    inputs = {name: one for name, one in args.items() if isinstance(one, dict) and not params[name].out}
    data = {
        name: rng.standard_normal(one["shape"]) * (40 if one["dtype"] == "INT8" else 1)
        for name, one in inputs.items()
    }
    launch = Launch(op, dict.fromkeys(params) | args, data, product, seed=2)
    return launch, {
        name: torch.from_numpy(widen(launch.inputs[name][0], one["dtype"])).reshape(one["shape"])
        for name, one in inputs.items()
    }


def wrong(launch, **results):
    return launch.wrong({name: one.detach().numpy() for name, one in results.items()})


def attended(query, key, value, places, scale):
    """Of the heads or queries in the rows of `query`, with the scores."""
    scores = query @ key[places].T * scale
    return scores.softmax(-1) @ value[places], scores


def by_blocks(query, key, value, blocks_of, lengths=((70, 9), (300, 131))):
    """Packed, with blocks of 32 by 128 and two heads for a key."""
    outputs, logarithms = torch.zeros_like(query), torch.zeros(*query.shape[:2], 1, dtype=query.dtype)
    for member, (queries, keys) in enumerate(zip(*lengths)):
        first_query, first_key = (sum(one[:member]) for one in lengths)
        for head, start in np.ndindex(query.shape[1], -(-queries // 32)):
            rows = slice(first_query + 32 * start, first_query + min(32 * start + 32, queries))
            places = [first_key + one for one in range(keys) if one // 128 in blocks_of(member, head, start)]
            own = query[rows, head], key[:, head // 2], value[:, head // 2]
            outputs[rows, head], scores = attended(*own, places, 0.1)
            logarithms[rows, head] = scores.logsumexp(-1, keepdim=True)
    return outputs, logarithms


def block_args(dtype, size=64):
    return {
        **dict.fromkeys(("query", "attentionOut"), described((79, 4, size), dtype)),
        **dict.fromkeys(("key", "value"), described((431, 2, size), dtype)),
        "actualSeqLengthsOptional": [70, 9],
        "actualSeqLengthsKvOptional": [300, 131],
        **dict.fromkeys(("qInputLayout", "kvInputLayout"), "TND"),
        "numKeyValueHeads": 2,
        "maskType": 0,
        "scaleValue": 0.1,
    }


def masked_args(dtype):
    mask = described((2, 4, 3, 3), dtype)
    return {
        "blockSparseMaskOptional": mask,
        "blockShapeOptional": [32, 128],
        "preTokens": ENDLESS,
        "nextTokens": ENDLESS,
    }


def marked(given):
    return lambda *place: given["blockSparseMaskOptional"][place].nonzero().flatten().tolist()


@pytest.mark.parametrize(
    ("dtype", "product", "precision"), [("BF16", "a2", 0), ("BF16", "950", 4), ("FLOAT8_E4M3FN", "950", 4)]
)
def test_a_mask_of_blocks_selects_keys(dtype, product, precision):
    args = (
        block_args(dtype)
        | masked_args("INT8")
        | {"innerPrecise": precision, "blockSize": 0, "softmaxLseFlag": 1}
    )
    args["softmaxLseOptional"] = described((79, 4, 1), "FLOAT")
    if is_quantised := dtype != "BF16":
        args |= {
            f"{one}DequantScaleOptional": described((2, 4 if one == "q" else 2, 3, 1), "FLOAT")
            for one in "qkv"
        }
        args["attentionOut"] = described((79, 4, 64), "FLOAT16")
    launch, given = launch_of("aclnnBlockSparseAttentionV2", args, product)
    operands = [given[name] for name in ("query", "key", "value")]
    for operand, letter in zip(operands, "qkv" * is_quantised):
        size, lengths = (32, (70, 9)) if letter == "q" else (128, (300, 131))
        scales = given[f"{letter}DequantScaleOptional"].repeat_interleave(size, 2).transpose(1, 2)
        operand *= torch.cat([one[:length] for one, length in zip(scales, lengths)])
    output, logarithm = by_blocks(*operands, marked(given))
    assert not wrong(launch, attentionOut=output, softmaxLseOptional=logarithm)
    output, logarithm = by_blocks(*operands, lambda *_: range(3))
    assert len(wrong(launch, attentionOut=output, softmaxLseOptional=logarithm)) == 2


def test_lists_of_blocks_follow_each_other_by_sequence():
    lists = {"selectIdx": described((4, 4, 3), "INT64"), "selectNumIdx": described((4, 4), "INT64")}
    args = block_args("FLOAT16") | lists | {"blockShape": [32, 128], "innerPrecise": 0, "blockSize": 0}
    launch, given = launch_of("aclnnRainFusionAttention", args)
    operands, lists = (given["query"], given["key"], given["value"]), given["selectIdx"].tolist()
    output, _ = by_blocks(*operands, lambda member, head, row: lists[3 * member + row][head])
    assert not wrong(launch, attentionOut=output)
    assert wrong(launch, attentionOut=by_blocks(*operands, lambda *_: range(3))[0])


def test_the_gradients_by_blocks_are_those_of_autograd():
    args = block_args("FLOAT16", 128) | masked_args("BOOL") | {"softmaxLse": described((79, 4, 1), "FLOAT")}
    args |= {"dout": args["query"], "dq": args["query"], "dk": args["key"], "dv": args["key"]}
    launch, given = launch_of("aclnnBlockSparseAttentionGrad", args, "950")
    operands = [given[name].requires_grad_() for name in ("query", "key", "value")]
    dq, dk, dv = torch.autograd.grad(by_blocks(*operands, marked(given))[0], operands, given["dout"])
    assert not wrong(launch, dq=dq, dk=dk, dv=dv)
    assert wrong(launch, dq=dq * 1.05, dk=dv, dv=dk) == ["dq", "dk", "dv"]


def latent_args(key_rows):
    return {
        "query": described((5, 2, 512), "FLOAT16"),
        **dict.fromkeys(("key", "value"), described((*key_rows, 1, 512), "FLOAT16")),
        "queryRopeOptional": described((5, 2, 64), "FLOAT16"),
        "keyRopeOptional": described((*key_rows, 1, 64), "FLOAT16"),
        **dict.fromkeys(
            ("actualSeqLengthsQueryOptional", "actualSeqLengthsKvOptional"), described((2,), "INT32")
        ),
        **dict.fromkeys(("softmaxMax", "softmaxSum"), described((1, 5, 2), "FLOAT")),
        "scaleValue": 0.04,
        "sparseMode": 3,
    }


def latent(given, block, rows_of):
    """The output, the maximum and the sum. `rows_of` gives a sequence's keys."""
    query = torch.cat([given["query"], given["queryRopeOptional"]], -1)
    key = torch.cat([given["key"], given["keyRopeOptional"]], -1).view(-1, 576)
    ends, results = given["actualSeqLengthsQueryOptional"].tolist(), []
    for token, indices in enumerate(given["sparseIndices"][:, 0].tolist()):
        rows = rows_of(member := int(token >= ends[0]))
        seen = rows[: len(rows) - (ends[member] - 1 - token)]
        places = [row for place, row in enumerate(seen) if place // block in indices]
        output, scores = attended(query[token], key, given["value"].view(-1, 512), places, 0.04)
        results.append((output, scores.amax(-1), (scores - scores.amax(-1, True)).exp().sum(-1)))
    return [torch.stack(one) for one in zip(*results)]


def packed_rows(given):
    ends = [0, *given["actualSeqLengthsKvOptional"].tolist()]
    return lambda member: range(ends[member], ends[member + 1])


@pytest.mark.parametrize("layout", ["TND", "PA_BSND"])
def test_indices_select_blocks_of_latent_keys(layout):
    args = latent_args((60,) if layout == "TND" else (7, 16)) | {
        "sparseIndices": described((5, 1, 3), "INT32"),
        "blockTableOptional": None if layout == "TND" else described((2, 3), "INT32"),
        "sparseBlockSizeOptional": 4,
        "layoutQueryOptional": "TND",
        "layoutKvOptional": layout,
        **dict.fromkeys(("preTokens", "nextTokens"), 2**63 - 1),
        "attentionMode": 2,
        "returnSoftmaxLse": layout == "TND",
        "attentionOut": described((5, 2, 512), "FLOAT16"),
    }
    launch, given = launch_of("aclnnSparseFlashAttention", args)

    def paged_rows(member):
        rows = [
            16 * page + place for page in given["blockTableOptional"][member].tolist() for place in range(16)
        ]
        return rows[: given["actualSeqLengthsKvOptional"][member]]

    for block in (4, 2):
        output, maximum, total = latent(given, block, packed_rows(given) if layout == "TND" else paged_rows)
        assert bool(wrong(launch, attentionOut=output, softmaxMax=maximum, softmaxSum=total)) == (block == 2)


@pytest.mark.parametrize("merges", [False, True])
def test_the_latent_gradients_are_those_of_autograd(merges):
    names = {"dQueryOut": "query", "dKeyOut": "key", "dValueOut": "value"}
    names |= {"dQueryRopeOutOptional": "queryRopeOptional", "dKeyRopeOutOptional": "keyRopeOptional"}
    args = latent_args((40,)) | {"sparseIndices": described((5, 1, 1024), "INT32"), "sparseBlockSize": 8}
    if merges:
        del names["dValueOut"], args["value"]
    args |= {name: args[source] for name, source in (names | {"dOut": "query", "out": "query"}).items()}
    args |= {"layoutOptional": "TND", "preTokens": ENDLESS, "nextTokens": ENDLESS, "deterministic": False}
    launch, given = launch_of("aclnnSparseFlashAttentionGrad", args)
    operands = [given[name].requires_grad_() for name in names.values()]
    output = latent({"value": given["key"]} | given, 8, packed_rows(given))[0]
    gradients = dict(zip(names, torch.autograd.grad(output, operands, given["dOut"])))
    assert not wrong(launch, **gradients)
    assert wrong(launch, **{name: one * 1.05 for name, one in gradients.items()}) == list(names)


def test_the_heaviest_blocks_of_each_head_are_selected():
    args = {
        "query": described((1, 2, 256, 128), "BF16"),
        "key": described((1, 2, 320, 128), "BF16"),
        "blockShape": [64, 64],
        **dict.fromkeys(("qInputLayout", "kvInputLayout"), "BNSD"),
        "numKeyValueHeads": 2,
        "scaleValue": 0.09,
        "sparsity": 0.33,
        "blockSparseMaskOut": described((1, 2, 4, 5), "INT8"),
    }
    launch, given = launch_of("aclnnBSASelectBlockMask", args)
    query, key = (given[name].unflatten(2, (-1, 64)).mean(3) for name in ("query", "key"))
    weights = (query @ key.mT * 0.09).softmax(-1).flatten(2)
    ranks = weights.argsort(dim=-1, descending=True).argsort(dim=-1)
    assert not wrong(launch, blockSparseMaskOut=(ranks < 7).long())
    for mask in (ranks < 6, (ranks < 6) | (ranks == 12)):
        assert wrong(launch, blockSparseMaskOut=mask.long())


def test_a_block_scores_its_best_visible_key():
    args = {
        "query": described((3, 2, 16), "FLOAT16"),
        "key": described((5, 1, 128, 16), "INT8"),
        "blockTableOptional": described((1, 4), "INT32"),
        "scaleOptional": described((5, 1, 128), "FLOAT"),
        "actualSeqQlenOptional": described((2,), "INT32"),
        **dict.fromkeys(("actualSeqKlenOptional", "startLoc"), described((1,), "INT32")),
        "layoutKeyOptional": "BNBD",
        "sparseMode": 0,
        "initBlocks": 1,
        "localBlocks": 1,
        "score": described((2, 3, 16), "FLOAT"),
    }
    launch, given = launch_of("aclnnMsaIndexScore", args)
    key = (given["key"] * given["scaleOptional"][..., None])[given["blockTableOptional"][0]].view(-1, 16)
    scores = torch.einsum("tnd,sd->nts", given["query"], key[: given["actualSeqKlenOptional"][0]])
    maxima = pad(max_pool1d(scores, 128, ceil_mode=True), (0, 12))
    assert wrong(launch, score=maxima)
    maxima[..., 0], maxima[..., given["startLoc"][0]] = 1e30, 1e29
    assert not wrong(launch, score=maxima)


def strides_summed(tokens):
    """T, N, D to N, blocks, 16, D."""
    places = torch.arange(len(tokens))
    sums = torch.zeros(-(-len(tokens) // 128) * 16, *tokens.shape[1:], dtype=tokens.dtype)
    return sums.index_add(0, places // 128 * 16 + places % 16, tokens).transpose(0, 1).unflatten(1, (-1, 16))


def test_queries_are_summed_a_stride_apart():
    args = {"q": described((150, 2, 128), "FLOAT8_E4M3FN"), "qScale": described((150, 2), "FLOAT")}
    args |= {"qSeqLens": [0, 150], "cuSeqLensQ": [0, 0, 150], "stemBlockSize": 128, "stemStride": 16}
    launch, given = launch_of(
        "aclnnStemOamPrepVarlenQ", args | {"qFlat": described((2, 2, 2, 2048), "BF16")}, "950"
    )
    sums = strides_summed(given["q"] * given["qScale"][..., None])
    assert not wrong(launch, qFlat=torch.stack([sums * 0, sums]))
    assert wrong(launch, qFlat=torch.stack([sums, sums]))


def test_keys_are_flipped_and_values_standardised():
    args = {
        **dict.fromkeys(("kCache", "vCache"), described((5, 2, 64, 128), "FLOAT8_E4M3FN")),
        "kvIndices": described((1, 4), "INT32"),
        "kvSeqLens": [200],
        "kScaleCacheOptional": described((5, 2, 64, 1), "FLOAT"),
        "vScaleOptional": described((2,), "FLOAT"),
        "lambdaMag": 0.3,
        "kvLayout": "BNBD",
        "stemBlockSize": 128,
        "stemStride": 16,
        "kFlat": described((1, 2, 2, 2048), "BF16"),
        "vBias": described((1, 2, 2), "FLOAT"),
    }
    launch, given = launch_of("aclnnStemOamPrepPagedKv", args, "950")
    caches = (
        given["kCache"] * given["kScaleCacheOptional"],
        given["vCache"] * given["vScaleOptional"][:, None, None],
    )
    key, value = (torch.cat([one[page] for page in given["kvIndices"][0]], 1)[:, :200] for one in caches)
    logarithms = (max_pool1d(pad(value.norm(dim=-1), (0, 56)), 16) + 1e-6).log()
    deviation, mean = torch.std_mean(logarithms, 1, keepdim=True)
    bias = 0.3 * ((logarithms - mean) / (deviation + 1e-6)).relu().view(2, 2, 8).mean(-1)
    sums = strides_summed(key.transpose(0, 1))
    assert not wrong(launch, kFlat=sums.flip(2), vBias=bias)
    assert wrong(launch, kFlat=sums, vBias=bias * 1.01) == ["kFlat", "vBias"]
