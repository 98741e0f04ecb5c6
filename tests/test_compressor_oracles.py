"""The chunked delta rule, the compressor and the packed cache row, against plain PyTorch."""

import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described


def normal(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed), dtype=torch.float64)


def halved(x):
    return x.bfloat16().double()


def launched(op, tensors, outputs, **others):
    """`tensors` has each input with its dtype, and `outputs` each shape with its dtype."""
    args = {name: described(one.shape, dtype) for name, (one, dtype) in tensors.items()}
    args |= {name: described(*one) for name, one in outputs.items()}
    data = {name: one.detach().contiguous().numpy() for name, (one, _) in tensors.items()}
    return Launch(op, args | others, data, product="950")


def test_chunks_give_what_the_recurrence_does():
    tokens, size = 150, 16
    q, k = (halved(F.normalize(normal(tokens, 1, size, seed=seed), dim=-1)) for seed in (0, 1))
    v, g = halved(normal(tokens, 1, size, seed=2)), -halved(normal(tokens, 1, size, seed=3).abs() / 8)
    beta, first = halved(normal(tokens, 1, seed=4).sigmoid()), halved(normal(1, 1, size, size, seed=5))

    def recurrence(gates):
        state, rows = first[0, 0], []
        for query, key, value, gate, strength in zip(*(one[:, 0] for one in (q, k, v, gates, beta))):
            state = state * gate.exp()[:, None]
            state = state + torch.outer(key, strength * (value - key @ state))
            rows.append(query @ state / 4)
        return {"attnOut": torch.stack(rows)[:, None], "finalStateOut": state[None, None]}

    tensors = {name: (one, "FLOAT16") for name, one in zip("qkv", (q, k, v))}
    tensors |= {"g": (g, "FLOAT"), "beta": (beta, "FLOAT"), "initialStateOptional": (first, "FLOAT")}
    outputs = {"attnOut": (v.shape, "FLOAT16"), "finalStateOut": (first.shape, "FLOAT")}
    outputs |= dict.fromkeys(("aqkOut", "akkOut"), ((1, tokens, 64), "FLOAT16"))
    absent = ["aLogOptional", "dtBiasOptional", "cuSeqlensOptional", "chunkIndicesOptional", "gkOut", "wOut"]
    others = dict.fromkeys([*absent, "uOut", "qgOut", "kgOut", "vNewOut", "hOut"])
    others |= dict.fromkeys(("safeGate", "useGateInKernel", "stateVFirst"), False)
    launch = launched(
        "aclnnChunkKdaFwd",
        tensors,
        outputs,
        layout="TND",
        scale=0.25,
        chunkSize=64,
        lowerBound=-5.0,
        **others,
    )
    squares = dict.fromkeys(("aqkOut", "akkOut"), torch.zeros(1, tokens, 64))
    assert launch.wrong(recurrence(g) | squares) == list(squares)
    assert launch.wrong(recurrence(g.roll(1, 0)) | squares) == list(outputs)


def pooled(x, wkv, wgate, ape):
    """Groups of 4 tokens that overlap, from position 0: the result, the softmax and the values."""

    def overlapped(each, before):
        earlier, own = each.unflatten(0, (-1, 4)).chunk(2, -1)
        return torch.cat([F.pad(earlier, (0, 0, 0, 0, 1, -1), value=before), own], 1)

    values = overlapped(x @ wkv.T, 0)
    shares = overlapped(x @ wgate.T + ape.repeat(len(x) // 4, 1), -torch.inf).softmax(1)
    return (shares * values).sum(1), shares, values


@pytest.fixture
def leaves():
    weights = (halved(normal(256, 1024, seed=seed) / 32) for seed in (1, 2))
    return [
        one.requires_grad_() for one in (halved(normal(12, 1024)), *weights, halved(normal(4, 256, seed=3)))
    ]


def test_a_call_continues_from_the_cache_as_if_the_sequence_were_whole(leaves):
    x, wkv, wgate, ape = (one.detach() for one in leaves)
    states = torch.cat([x @ wkv.T, x @ wgate.T + ape.repeat(3, 1)], 1).float()
    before, after = torch.zeros(2, 3, 6, 512)
    before[2] = after[2] = states[:6]
    after[1] = states[6:]
    tensors = {
        "x": (x[None, 6:], "BF16"),
        "wkv": (wkv, "BF16"),
        "wgate": (wgate, "BF16"),
        "ape": (ape, "FLOAT"),
    }
    tensors |= {"stateCacheRef": (before, "FLOAT"), "startPosOptional": (torch.tensor([6]), "INT32")}
    tensors["stateBlockTableOptional"] = torch.tensor([[2, 1]]), "INT32"
    outputs = {"cmpKvOut": ((1, 2, 128), "BF16")}
    outputs |= dict.fromkeys(("softmaxScoreOut", "kvOut"), ((1, 2, 8, 128), "FLOAT"))
    others = {"cmpRatio": 4, "coff": 2, "cacheMode": 1, "stateCacheStrideDim0": 6 * 512, "gradEnabled": True}
    launch = launched(
        "aclnnCompressor", tensors, outputs, cuSeqlensOptional=None, sequsedOptional=None, **others
    )
    whole = dict(zip(outputs, pooled(x, wkv, wgate, ape)))
    assert not launch.wrong({"stateCacheRef": after} | {name: one[None, 1:] for name, one in whole.items()})
    early = {"stateCacheRef": before} | {name: one[None, :2] for name, one in whole.items()}
    assert launch.wrong(early) == list(early)


def test_the_compressors_gradients_are_autograds(leaves):
    out, shares, values = pooled(*leaves)
    out.backward(grad := halved(normal(3, 128, seed=4)))
    tensors = {
        name: (one, "BF16")
        for name, one in zip(("x", "wkv", "wgate", "dCmpKv"), (leaves[0][None], *leaves[1:3], grad[None]))
    }
    tensors |= {"softmaxScore": (shares[None], "FLOAT"), "kv": (values[None], "FLOAT")}
    results = dict(zip(("dXOut", "dWkvOut", "dWgateOut", "dApeOut"), (one.grad for one in leaves)))
    results["dXOut"] = results["dXOut"][None]
    outputs = {name: (one.shape, "FLOAT" if name == "dApeOut" else "BF16") for name, one in results.items()}
    absent = dict.fromkeys(("cuSeqlensOptional", "sequsedOptional", "startPosOptional"))
    launch = launched("aclnnCompressorGrad", tensors, outputs, cmpRatio=4, coff=2, **absent)
    assert not launch.wrong(results)
    assert launch.wrong({name: one * 1.1 for name, one in results.items()}) == list(results)


def test_a_packed_row_has_pytorchs_bytes():
    x = normal(1, 192).bfloat16()
    groups = x[0, :128].float().view(2, 64)
    exponents = (groups.abs().amax(1) / 448).log2().ceil()

    def row(exponents):
        codes = (groups / exponents.exp2()[:, None]).to(torch.float8_e4m3fn).view(torch.uint8)
        parts = [x[0, 128:].view(torch.uint8), codes.flatten(), (exponents + 127).to(torch.uint8)]
        return {"cacheRef": torch.cat(parts).view(1, 1, 1, -1)}

    tensors = {"cacheRef": (torch.zeros(1, 1, 1, 258), "UINT8"), "x": (x.double(), "BF16")}
    tensors["slotMapping"] = torch.tensor([0]), "INT32"
    launch = launched(
        "aclnnKvCompressEpilog", tensors, {}, quantGroupSize=64, quantMode=1, roundScale=True, xScale=1.0
    )
    assert not launch.wrong(row(exponents))
    assert launch.wrong(row(exponents + 1)) == ["cacheRef"]
