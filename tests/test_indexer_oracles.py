"""The oracles of the Lightning indexers admit PyTorch's compositions and gradients, and no worse key."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from answers import Launch, contract_of, described

DTYPES = {torch.float16: "FLOAT16", torch.bfloat16: "BF16", torch.float32: "FLOAT", torch.int32: "INT32"}
UNLIMITED = 2**63 - 1
QUERIES, KEYS = [3, 6], [7, 20]  # of two sequences


def normal(*shape, dtype=torch.float16, scale=1.0):
    return (torch.from_numpy(np.random.default_rng(shape).standard_normal(shape)) * scale).to(dtype)


def ints(values):
    return torch.as_tensor(values).int()


def judge(op, inputs, outputs, product="a2", dtypes=None, **others):
    """Gives the names of the results that are refused. Parameters that are not named are null."""
    kinds = {name: DTYPES[one.dtype] for name, one in (inputs | outputs).items()} | (dtypes or {})
    args = dict.fromkeys(contract_of(op, product).params) | others
    args |= {name: described(one.shape, kinds[name]) for name, one in (inputs | outputs).items()}
    launch = Launch(op, args, {name: one.double().numpy() for name, one in inputs.items()}, product)
    assert len(launch.key.outputs) == len(outputs)
    return lambda **changed: launch.wrong(
        {name: one.double().numpy() for name, one in (outputs | changed).items()}
    )


def scores(query, key, weights):
    return torch.einsum(
        "qh,qhk->qk", weights.double(), torch.einsum("qhd,kd->qhk", query.double(), key.double()).relu()
    )


def causal():
    """Over all queries and keys of the packed sequences."""
    return torch.block_diag(*(torch.ones(q, k).tril(k - q) for q, k in zip(QUERIES, KEYS))).bool()


def packed(heads=8, weights=torch.float32):
    count = sum(QUERIES)
    return (
        normal(count, heads, 128),
        normal(sum(KEYS), 1, 128, scale=0.05),
        normal(count, heads, dtype=weights),
    )


def totals():
    return {"cuSeqLensQOptional": ints([0, 3, 9]), "cuSeqLensKOptional": ints([0, 7, 27])}


def local(indices):
    return indices - torch.tensor([0] * QUERIES[0] + [KEYS[0]] * QUERIES[1])[:, None]


def test_a_paged_and_compressed_top_k_admits_any_order_and_no_other_key():
    query, cache, weights = normal(1, 9, 4, 128), normal(3, 16, 1, 128), normal(1, 9, 4, dtype=torch.float32)
    keys = torch.cat([cache[2], cache[0]])[:20, 0]
    # 83 tokens came before compression, and a key is seen from the last of its four on.
    seen = torch.arange(20) * 4 + 3 <= torch.arange(83)[-9:, None]
    values, indices = scores(query[0], keys, weights[0]).masked_fill(~seen, -torch.inf).sort(descending=True)
    assert seen.sum(-1).tolist() == [18, 19, 19, 19, 19, 20, 20, 20, 20]

    def results(places):
        kept = values[:, places]
        found = (indices[:, places] + 100).masked_fill(kept.isinf(), -1)
        return {"sparseIndices": found.int()[None, :, None], "sparseValues": kept.float()[None, :, None]}

    inputs = {
        "q": query,
        "k": cache,
        "w": weights,
        "sequsedKOptional": ints([20]),
        "cmpResidualKOptional": ints([3]),
    }
    inputs |= {
        "blockTableOptional": ints([[2, 0]]),
        "outputIdxOffsetOptional": ints([100]),
        "metadataOptional": ints([0] * 1024),
    }
    common = {
        "maxSeqlenQ": -1,
        "layoutQ": "BSND",
        "layoutK": "PA_BBND",
        "maskMode": 3,
        "cmpRatio": 4,
        "returnValue": 1,
    }
    assert judge("LightningIndexerV2", inputs, results(range(20)), "950", topk=20, **common)() == []
    refused = judge("LightningIndexerV2", inputs, results([0, 1, 2]), "950", topk=3, **common)
    assert refused() == refused(**results([2, 0, 1])) == []
    assert refused(**results([0, 1, 3])) == refused(**results([0, 1, 1])) == ["sparseIndices"]
    assert refused(sparseValues=results([2, 0, 1])["sparseValues"]) == ["sparseValues"]


@pytest.mark.parametrize(("second", "is_tied"), [(1 - 2**-11, True), (1 - 2**-4, False)])
def test_scores_that_round_alike_are_tied(second, is_tied):
    query, key = torch.ones(1, 1, 1, 128).half(), torch.zeros(1, 2, 1, 128).half()
    key[0, :, 0, 0], key[0, :, 0, 1] = 4, torch.tensor([1, second])
    inputs = {"query": query, "key": key, "weights": torch.ones(1, 1, 1).half()}
    outputs = {
        "sparseIndicesOut": ints([[[[1]]]]),
        "sparseValuesOut": torch.full((1, 1, 1, 1), 4 + second).half(),
    }
    common = {
        "layoutQueryOptional": "BSND",
        "layoutKeyOptional": "BSND",
        "preTokens": UNLIMITED,
        "nextTokens": UNLIMITED,
    }
    refused = judge(
        "LightningIndexer", inputs, outputs, sparseCount=1, sparseMode=0, returnValues=True, **common
    )
    assert refused() == ([] if is_tied else ["sparseIndicesOut"])


def test_an_mx_scale_serves_32_neighbours():
    query, key = (
        (normal(1, count, heads, 128) * 2).round().clamp(-4, 4) for count, heads in ((2, 3), (40, 1))
    )
    of_query, of_key = (normal(*one.shape[:3], 2, 2).round().exp2() for one in (query, key))
    real = [
        (one.view(*scale.shape, 32) * scale[..., None]).flatten(-3)[0]
        for one, scale in ((query, of_query), (key, of_key))
    ]
    weights = normal(1, 2, 3, dtype=torch.float32)
    values, indices = scores(real[0], real[1][:, 0], weights[0])[None, :, None].topk(5)
    inputs = {
        "query": query,
        "key": key,
        "weights": weights,
        "queryDequantScale": of_query,
        "keyDequantScale": of_key,
    }
    dtypes = dict.fromkeys(["query", "key"], "FLOAT4_E2M1") | dict.fromkeys(list(inputs)[3:], "FLOAT8_E8M0")
    common = {
        "layoutQOptional": "BSND",
        "layoutKOptional": "BSND",
        "maskModeOptional": 0,
        "cmpRatioOptional": 1,
    }
    common |= {"topk": 5, "quantMode": 5, "maxSeqlenQOptional": -1, "returnValueOptional": 1}
    outputs = {"sparseIndicesOut": indices.int(), "sparseValuesOut": values.bfloat16()}
    inputs["metadataOptional"] = ints([0] * 1024)
    assert judge("QuantLightningIndexerV2", inputs, outputs, "950", dtypes, **common)() == []


def test_the_statistics_are_those_of_the_masked_scores():
    query, key, weights = packed()
    masked = scores(query, key[:, 0], weights).masked_fill(~causal(), -torch.inf)
    top = masked.amax(-1)
    outputs = {
        "softmaxMaxOut": top.float()[None],
        "softmaxSumOut": (masked.logsumexp(-1) - top).exp().float()[None],
    }
    common = {
        "actualSeqLengthsQueryOptional": [3, 9],
        "actualSeqLengthsKeyOptional": [7, 27],
        "layoutOptional": "TND",
    }
    inputs = {"queryIndex": query, "keyIndex": key, "weight": weights}
    refused = judge(
        "DenseLightningIndexerSoftmaxLse",
        inputs,
        outputs,
        sparseMode=3,
        preTokens=UNLIMITED,
        nextTokens=UNLIMITED,
        **common,
    )
    assert refused() == []


def trained(operands, target, seen):
    """The loss, the indexer's masked scores, and the gradients."""
    leaves = [one.double().requires_grad_() for one in operands]
    masked = scores(leaves[0], leaves[1][:, 0], leaves[2]).masked_fill(~seen, -torch.inf)
    loss = F.kl_div(masked.log_softmax(-1)[seen], target[seen], reduction="sum")
    gradients = [one.to(like.dtype) for one, like in zip(torch.autograd.grad(loss, leaves), operands)]
    return loss.detach().float()[None], masked.detach(), gradients


def test_the_gradients_from_a_sparse_target_are_autograds():
    operands = packed()
    indices = normal(9, 27).float().masked_fill(~causal(), -torch.inf).topk(4).indices
    shares, seen = normal(9, 4).float().softmax(-1), torch.zeros(9, 27).bool().scatter(1, indices, True)
    _, masked, gradients = trained(operands, torch.zeros(9, 27).scatter(1, indices, shares).double(), seen)
    inputs = dict(zip("qkw", operands)) | totals() | {"metadataOptional": ints([0] * 64)}
    inputs |= {"sparseIndices": local(indices).int()[:, None], "attnSoftmaxL1Norm": shares[:, None]}
    outputs = dict(zip(["dq", "dk", "dw"], gradients)) | {
        "softmaxOut": masked.softmax(-1).gather(1, indices).float()[:, None]
    }
    refused = judge(
        "SparseLightningIndexerKLLossGrad",
        inputs,
        outputs,
        "950",
        layoutQ="TND",
        layoutK="TND",
        maskMode=3,
        cmpRatio=1,
    )
    assert refused() == []
    assert refused(dk=gradients[1] * 1.02) == ["dk"]


@pytest.mark.parametrize("sparse", [False, True])
def test_the_loss_from_an_attention_and_its_gradients_are_autograds(sparse):
    operands, (depth, key_heads) = packed(), (512, 1) if sparse else (128, 32)
    query, key = normal(9, 32, depth + 64), normal(27, key_heads, depth + 64)
    logits = torch.einsum("qhd,khd->hqk", query.double(), key.double().expand(-1, 32, -1)) * 0.05
    logits = logits.masked_fill(~causal(), -torch.inf)
    loss, masked, gradients = trained(operands, F.normalize(logits.softmax(-1).sum(0), p=1), causal())

    def saved(values):
        return values.amax(-1).float(), (values.logsumexp(-1) - values.amax(-1)).exp().float()

    inputs = {
        "query": query[..., :depth],
        "key": key[..., :depth],
        "queryRope": query[..., depth:],
        "keyRope": key[..., depth:],
    }
    inputs |= dict(zip(["queryIndex", "keyIndex", "weights"], operands))
    inputs |= {
        name: one.T[None] if sparse else one[..., None]
        for name, one in zip(["softmaxMax", "softmaxSum"], saved(logits))
    }
    common = {
        "actualSeqLengthsQuery": [3, 9],
        "actualSeqLengthsKey": [7, 27],
        "scaleValue": 0.05,
        "layout": "TND",
        "sparseMode": 3,
    }
    if sparse:
        places = torch.arange(1024).expand(9, -1)
        inputs["sparseIndices"] = places.masked_fill(places >= causal().sum(-1, keepdim=True), -1).int()[
            :, None
        ]
        common |= {"pre_tokens": UNLIMITED, "next_tokens": UNLIMITED, "deterministic": False}
    else:
        inputs |= dict(zip(["softmaxMaxIndex", "softmaxSumIndex"], saved(masked[None])))
        common |= {"preTokens": UNLIMITED, "nextTokens": UNLIMITED}
    outputs = dict(zip(["dQueryIndex", "dKeyIndex", "dWeights", "loss"], [*gradients, loss]))
    refused = judge(f"{'Sparse' if sparse else 'Dense'}LightningIndexerGradKLLoss", inputs, outputs, **common)
    assert refused() == []
    assert refused(loss=loss * 1.03) == ["loss"]


def test_the_gradients_of_the_chosen_scores_are_autograds():
    operands = normal(1, 2, 2, 128), normal(1, 2050, 1, 128, scale=0.1), normal(1, 2, 2)
    leaves = [one.double().requires_grad_() for one in operands]
    values, indices = scores(leaves[0][0], leaves[1][0, :, 0], leaves[2][0]).topk(2048)
    gradients = [one.half() for one in torch.autograd.grad(values.sum() / 4, leaves)]
    inputs = dict(zip(["query", "key", "weights"], operands))
    inputs |= {"sparseIndices": indices.int()[None], "dy": torch.full_like(operands[0], 0.25)}
    common = {
        "headNum": 2,
        "layout": "BSND",
        "sparseMode": 0,
        "preTokens": 65536,
        "nextTokens": 65536,
        "deterministic": False,
    }
    assert (
        judge(
            "LightningIndexerGrad", inputs, dict(zip(["dQuery", "dKey", "dWeights"], gradients)), **common
        )()
        == []
    )


@pytest.mark.parametrize("weight", ["logits", "probs"])
def test_the_loss_is_pytorchs_divergence(weight):
    target, student = normal(5, 40).float().abs(), normal(40, 5).T.float().softmax(-1)
    by_row = F.kl_div(student.double().log(), F.normalize(target.double(), p=1), reduction="none").sum(-1)
    loss = (by_row * (target.sum(-1) if weight == "logits" else 1)).sum().float()[None]
    inputs = {"targetScore": target, "indexProbs": student}
    refused = judge("LightningIndexerKLLoss", inputs, {"loss": loss}, eps=1e-12, weightType=weight)
    assert refused() == []
    assert refused(loss=loss * 1.001) == ["loss"]
