"""The prolog of latent attention against PyTorch's own layers, and what it leaves undefined."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described

from aclnn_cts.tensor.codecs import widen

TOKENS, HIDDEN, RANK, HEADS, BLOCKS, ROWS = 19, 1024, 1536, 2, 4, 16


def launched(weights, cache, mode="PA_BSND", **given):
    """Of V3, with the spec's own data where none is `given`."""
    first, later = ("INT8" if weights > least else "BF16" for least in (1, 0))
    tensors = {
        "tokenX": ((TOKENS, HIDDEN), first),
        "weightDq": ((HIDDEN, RANK), first),
        "weightUqQr": ((RANK, HEADS * 192), later),
        "weightUk": ((HEADS, 128, 512), "BF16"),
        "weightDkvKr": ((HIDDEN, 576), first),
        "rmsnormGammaCq": ((RANK,), "BF16"),
        "rmsnormGammaCkv": ((512,), "BF16"),
        "ropeSin": ((TOKENS, 64), "BF16"),
        "ropeCos": ((TOKENS, 64), "BF16"),
        "kvCacheRef": ((BLOCKS, ROWS, 1, 656 if cache == 3 else 512), "INT8" if cache else "BF16"),
        "krCacheRef": ((0,) if cache == 3 else (BLOCKS, ROWS, 1, 64), "INT8" if cache == 2 else "BF16"),
        "cacheIndexOptional": ((3 if "BLK" in mode else TOKENS,), "INT64"),
        "actualSeqLenOptional": "BLK" in mode and ((2,), "INT32"),
        "dequantScaleXOptional": weights == 2 and ((TOKENS, 1), "FLOAT"),
        "dequantScaleWDqOptional": weights == 2 and ((1, RANK), "FLOAT"),
        "dequantScaleWUqQrOptional": weights and ((1, HEADS * 192), "FLOAT"),
        "dequantScaleWDkvKrOptional": weights == 2 and ((1, 576), "FLOAT"),
        "quantScaleCkvOptional": cache in (1, 2) and ((1,) if cache == 1 else (1, 512), "FLOAT"),
        "quantScaleCkrOptional": cache == 2 and ((1, 64), "FLOAT"),
        "smoothScalesCqOptional": weights and ((1, RANK), "FLOAT"),
        "kNopeClipAlphaOptional": cache == 3 and ((1,), "FLOAT"),
    }
    outputs = {
        "queryOut": ((TOKENS, HEADS, 512), "INT8" if cache == 1 else "BF16"),
        "queryRopeOut": ((TOKENS, HEADS, 64), "BF16"),
        "dequantScaleQNopeOutOptional": cache == 1 and ((TOKENS, HEADS, 1), "FLOAT"),
        "queryNormOutOptional": ((TOKENS, RANK), later),
        "dequantScaleQNormOutOptional": weights and ((TOKENS, 1), "FLOAT"),
    }
    args = {name: described(*one) if one else None for name, one in (tensors | outputs).items()}
    for name in ("weightDq", "weightUqQr", "weightDkvKr"):
        args[name]["format"] = "FRACTAL_NZ"
    args |= {"rmsnormEpsilonCq": 1e-5, "rmsnormEpsilonCkv": 1e-6, "cacheModeOptional": mode, "tileSize": 128}
    args |= {"weightQuantMode": weights, "kvCacheQuantMode": cache, "queryQuantMode": int(cache == 1)}
    args |= dict.fromkeys(("ckvkrRepoMode", "quantScaleRepoMode"), int(cache == 3))
    args |= {"qcQrScale": 0.6, "kcScale": 1.7}
    rng = np.random.default_rng(0)
    data = {
        name: (rng.random(one[0], np.float32) * 2 - 1) * (127 if one[1] == "INT8" else 1)
        for name, one in tensors.items()
        if one
    }
    launch = Launch("aclnnMlaPrologV3WeightNz", args, data, seed=0)
    return Launch("aclnnMlaPrologV3WeightNz", args, launch.inputs | given) if given else launch


def inputs_of(launch):
    return {
        name: torch.from_numpy(widen(one, launch.call.args[name].dtype)).float()
        for name, (one,) in launch.inputs.items()
    }


def held(x):
    return x.bfloat16().float()


def normalised(x, gamma, epsilon):
    """A norm of layers on x and its negation, whose mean is 0."""
    return F.layer_norm(torch.cat((x, -x), -1), (2 * len(gamma),), eps=epsilon)[..., : len(gamma)] * gamma


def turned(x, cos, sin):
    """By complex products, each half of the result with its own half of the tables."""
    pairs = torch.view_as_complex(x.unflatten(-1, (-1, 2)).contiguous())
    low, high = torch.complex(cos, sin).chunk(2, -1)
    return torch.cat(((pairs * low).real, (pairs * high).imag), -1)


def quantised(x):
    rows = x.flatten(0, -2)
    scales = rows.abs().amax(-1) / 127
    faked = torch.fake_quantize_per_channel_affine(rows, scales, torch.zeros(len(rows)).int(), 0, -128, 127)
    return (faked / scales[:, None]).round().reshape(x.shape), scales.reshape(*x.shape[:-1], 1)


def queries(given, scales_rope=True):
    down = given["tokenX"] @ given["weightDq"]
    down = held(down * given.get("dequantScaleXOptional", 1) * given.get("dequantScaleWDqOptional", 1))
    latent, results = held(held(normalised(down, given["rmsnormGammaCq"], 1e-5)) * 0.6), {}
    scale = given.get("dequantScaleWUqQrOptional", 1)
    if "smoothScalesCqOptional" in given:
        latent, results["dequantScaleQNormOutOptional"] = quantised(latent * given["smoothScalesCqOptional"])
        scale = scale * results["dequantScaleQNormOutOptional"]
    up = held(latent @ given["weightUqQr"] * scale).unflatten(1, (HEADS, -1))
    query = held(torch.einsum("tnd,ndc->tnc", up[..., :128], given["weightUk"]))
    rope = held(turned(up[..., 128:], given["ropeCos"][:, None], given["ropeSin"][:, None]))
    if (cache_scale := given.get("quantScaleCkvOptional")) is not None and cache_scale.numel() == 1:
        query, results["dequantScaleQNopeOutOptional"] = quantised(query)
        rope = rope * cache_scale / results["dequantScaleQNopeOutOptional"] if scales_rope else rope
    return results | {"queryOut": query, "queryRopeOut": rope, "queryNormOutOptional": latent}


def caches(given, mode):
    down = given["tokenX"] @ given["weightDkvKr"]
    down = held(down * given.get("dequantScaleXOptional", 1) * given.get("dequantScaleWDkvKrOptional", 1))
    latent = held(normalised(down[:, :512], given["rmsnormGammaCkv"], 1e-6) * 1.7)
    rope = held(turned(down[:, 512:], given["ropeCos"], given["ropeSin"]))
    rows, slots = {"kv": latent, "kr": rope}, given["cacheIndexOptional"].long()
    if "kNopeClipAlphaOptional" in given:
        codes, scales = quantised(latent.unflatten(1, (4, -1)))
        parts = codes.to(torch.int8), rope.bfloat16(), scales
        rows = {"kv": torch.cat([one.flatten(1).view(torch.int8) for one in parts], 1).float()}
    if "BLK" in mode:
        first, of_blocks = int(given["actualSeqLenOptional"][0]), slots[:, None] * ROWS + torch.arange(ROWS)
        one, other = (part.flatten() for part in of_blocks.tensor_split([-(-first // ROWS)]))
        slots = torch.cat((one[:first], other[: TOKENS - first]))
    results = {"krCacheRef": given["krCacheRef"]}
    for name, new in rows.items():
        cache, scale = given[f"{name}CacheRef"].clone(), given.get(f"quantScaleC{name}Optional")
        new = new if scale is None else (new * scale).round().clamp(-128, 127)
        run = new.shape[1] if "NZ" not in mode else 16 if scale is None else 32
        cache.view(BLOCKS, -1, ROWS, run)[slots // ROWS, :, slots % ROWS] = new.unflatten(1, (-1, run))
        results[f"{name}CacheRef"] = cache
    return results


@pytest.mark.parametrize(
    ("weights", "cache", "mode"),
    [(0, 0, "PA_NZ"), (1, 2, "PA_BLK_NZ"), (2, 0, "PA_BLK_BSND"), (2, 1, "PA_NZ"), (2, 3, "PA_BSND")],
)
def test_a_composition_in_bf16_passes_and_an_error_of_a_twentieth_does_not(weights, cache, mode):
    launch = launched(weights, cache, mode)
    given = inputs_of(launch)
    results = queries(given) | caches(given, mode)
    assert not launch.key.undefined and not launch.wrong(results)
    off = given | {name: given[name] * 1.05 for name in ("rmsnormGammaCq", "rmsnormGammaCkv", "ropeCos")}
    wrong = set(launch.wrong(queries(off) | caches(off, mode)))
    assert wrong >= {
        "kvCacheRef",
        "queryRopeOut",
        "dequantScaleQNopeOutOptional" if cache == 1 else "queryOut",
    }


def test_the_rotated_query_may_stay_unscaled_beside_codes():
    launch = launched(2, 1)
    given = inputs_of(launch)
    assert not launch.wrong(queries(given, scales_rope=False) | caches(given, "PA_BSND"))


@pytest.mark.parametrize(
    ("cache", "mode", "given"),
    [
        (0, "PA_BSND", {"cacheIndexOptional": np.zeros(TOKENS)}),
        (0, "PA_BLK_BSND", {"actualSeqLenOptional": np.array([16, 19])}),
        (3, "PA_BSND", {"kNopeClipAlphaOptional": np.array([0.5])}),
    ],
    ids=["a repeated slot", "too few blocks", "clipping"],
)
def test_only_the_caches_lose_their_content(cache, mode, given):
    undefined = launched(2, cache, mode, **given).key.undefined
    assert "kvCacheRef" in undefined and undefined.keys() <= {"kvCacheRef", "krCacheRef"}
