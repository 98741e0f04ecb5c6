"""The oracles of the caches against PyTorch's own indexing, and what they leave undefined."""

import numpy as np
import pytest
import torch
from answers import Launch, described

from oracles.cache_slots import drawn_slots, some_skipped

BLOCKS, ROWS = 5, 32


def normal(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed)).half()


def in_tiles(cache):
    """A plain cache as NZ holds it."""
    return cache.flatten(2).unflatten(2, (-1, 32 // cache.element_size())).transpose(1, 2)


LAYOUTS = {
    ("Norm", "None"): lambda cache: cache,
    ("Norm", "NHSD"): lambda cache: cache.transpose(1, 2),
    ("PA_NZ", "None"): in_tiles,
}


def launched(op, tensors, tiled=(), **others):
    dtypes = {"float16": "FLOAT16", "float32": "FLOAT", "int8": "INT8", "int32": "INT32", "int64": "INT64"}
    data = {name: one.contiguous().numpy() for name, one in tensors.items()}
    args = {name: described(one.shape, dtypes[one.dtype.name]) for name, one in data.items()}
    args |= {name: args[name] | {"format": "FRACTAL_NZ"} for name in tiled}
    return Launch(op, args | others, data)


def with_rows(cache, slots, rows):
    return cache.flatten(0, 1).index_copy(0, slots, rows).reshape(cache.shape)


def scattered(modes, slots):
    rows = {"key": normal(len(slots), 2, 32), "value": normal(len(slots), 2, 16, seed=1)}
    caches = {name: normal(BLOCKS, ROWS, *one.shape[1:], seed=2) for name, one in rows.items()}
    tensors = rows | {f"{name}CacheRef": LAYOUTS[modes](one) for name, one in caches.items()}
    absent = dict.fromkeys(f"{name}Optional" for name in ("compressLens", "compressSeqOffset", "seqLens"))
    attributes = {"cacheModeOptional": modes[0], "scatterModeOptional": modes[1]}
    attributes |= {"stridesOptional": [1, 1], "offsetsOptional": [0, 0]}
    launch = launched("aclnnScatterPaKvCache", tensors | {"slotMapping": slots}, **absent, **attributes)
    return launch, rows, caches


@pytest.mark.parametrize("modes", LAYOUTS, ids=str)
def test_a_scatter_is_a_copy_by_index(modes):
    slots = torch.randperm(BLOCKS * ROWS)[:50]
    launch, rows, caches = scattered(modes, slots)
    results = {f"{name}CacheRef": LAYOUTS[modes](with_rows(caches[name], slots, rows[name])) for name in rows}
    assert not launch.wrong(results)
    assert launch.wrong(results | {"keyCacheRef": LAYOUTS[modes](caches["key"])}) == ["keyCacheRef"]


def test_a_slot_that_repeats_has_no_result():
    assert len(scattered(("Norm", "None"), torch.tensor([3, 7, 3]))[0].key.undefined) == 2


def gathered(mode, summed, lengths, tokens):
    tables, offsets = (
        torch.tensor([[4, 0, 2], [1, 1, 1], [0, 3, 1]]).int(),
        torch.tensor([0, 0, ROWS + 3]).int(),
    )
    caches = {"key": normal(BLOCKS, ROWS, 2, 32), "value": normal(BLOCKS, ROWS, 2, 16, seed=1)}
    laid, given = LAYOUTS[mode, "None"], np.cumsum([0, *lengths]) if summed else lengths
    tensors = {"blockTables": tables, "seqLens": torch.tensor(given).int(), "seqOffsetOptional": offsets}
    results = {}
    for name, cache in caches.items():
        own = [
            cache[row[start // ROWS :].long()].flatten(0, 1) for row, start in zip(tables, offsets.tolist())
        ]
        results[f"{name}Ref"] = torch.cat([one[:length] for one, length in zip(own, lengths)])
        out = cache.new_zeros(tokens, *cache.shape[2:])
        tensors |= {f"{name}Cache": laid(cache), f"{name}Ref": out if mode == "Norm" else out.flatten(1)}
    tiled = ("keyCache", "valueCache") if mode == "PA_NZ" else ()
    return launched("aclnnGatherPaKvCache", tensors, tiled, cacheMode=mode, isSeqLensCumsum=summed), results


@pytest.mark.parametrize("summed", [False, True])
@pytest.mark.parametrize("mode", ["Norm", "PA_NZ"])
def test_a_gather_joins_the_blocks_of_each_sequence(mode, summed):
    launch, results = gathered(mode, summed, [70, 0, 33], 103)
    assert len(launch.key.outputs) == 2 and not launch.wrong(results)


@pytest.mark.parametrize("lengths", [[70, 0, 32], [38, 0, 65]], ids=["too few", "past the table"])
def test_lengths_that_do_not_fit_have_no_result(lengths):
    assert len(gathered("Norm", False, lengths, 103)[0].key.undefined) == 2


@pytest.mark.parametrize(
    ("mode", "quantised"),
    [
        ("Norm", False),
        ("PA", False),
        ("PA_NZ", False),
        ("PA_NZ", True),
        ("PA_BLK_BNSD", True),
        ("PA_BLK_NZ", False),
    ],
)
def test_the_latent_is_normalised_and_the_rest_rotated(mode, quantised):
    length = 40 if "BLK" in mode else 20
    kv, gamma = normal(2, 1, length, 576), normal(512, seed=1)
    angles, blocks = torch.tensor([0.0, 0.5, 1, 2]).repeat(8), 2 if mode == "Norm" else BLOCKS
    cos, sin = angles.cos().half(), angles.sin().half()
    latent, pairs = kv[..., :512].float(), torch.view_as_complex(kv[..., 512:].float().unflatten(-1, (32, 2)))
    rope = torch.view_as_real(pairs * torch.complex(cos.float(), sin.float())).mT.flatten(-2)
    # A row and its negation have the mean 0, so that their layer norm is the RMS norm.
    normalised = torch.nn.functional.layer_norm(torch.cat((latent, -latent), -1), (1024,), eps=1e-5)
    results = {"kRopeOut": rope, "cKvOut": normalised[..., :512] * gamma}
    if "BLK" in mode:
        index = torch.tensor([3 * ROWS, -1, 4 * ROWS, 0])
        slots = (
            (index[:, None] + torch.arange(ROWS))
            .masked_fill(index[:, None] < 0, -1)
            .reshape(2, -1)[:, :length]
        )
    else:
        index = torch.stack([torch.randperm(ROWS)[:length] for _ in range(2)])
        slots = index + torch.tensor([[0], [ROWS]])
        index[0, 3] = slots[0, 3] = -1
        index = index if mode == "Norm" else slots.flatten()
    table = {name: one.repeat(2, 1, length, 2) for name, one in (("cos", cos), ("sin", sin))}
    tensors, taken = {"kv": kv, "gamma": gamma, "index": index} | table, slots.flatten() >= 0
    others = dict.fromkeys(
        f"{part}{factor}Optional" for part in ("kRope", "cKv") for factor in ("Scale", "Offset")
    )
    for name, part in (("kCacheRef", "kRope"), ("ckvCacheRef", "cKv")):
        rows = results[f"{part}Out"].flatten(0, 2)[taken, None]
        others[f"{part}Out"] = described(results[f"{part}Out"].shape, "FLOAT16")
        cache = normal(blocks, ROWS, 1, rows.shape[-1], seed=2)
        if quantised:
            del others[f"{part}ScaleOptional"]
            scale = tensors[f"{part}ScaleOptional"] = torch.linspace(20, 90, rows.shape[-1])
            cache, rows = (cache * 20).char(), (rows * scale).round().clamp(-128, 127)
        laid = in_tiles if "NZ" in mode else torch.clone
        shape = (blocks, 1, ROWS, -1) if mode == "Norm" else cache.shape
        tensors[name] = laid(cache).reshape(shape)
        results[name] = laid(with_rows(cache, slots.flatten()[taken], rows.to(cache.dtype)))
    others |= {"epsilon": 1e-5, "cacheModeOptional": mode, "isOutputKv": True}
    launch = launched("aclnnKvRmsNormRopeCache", tensors, **others)
    assert len(launch.key.outputs) == (2 if mode == "Norm" else 4) and not launch.wrong(results)
    spare = (0, min(set(range(ROWS)) - set(index[0].tolist())), 0) if mode == "Norm" else (2, 0, 0)
    untouched = results["ckvCacheRef"][spare]
    untouched.view(torch.int8)[0] ^= 1
    assert launch.wrong(results, accuracy="vendor") == ["ckvCacheRef"]


@pytest.mark.parametrize(("count", "blocks", "block_size"), [(1, 300, 128), (200, 300, 128), (9, 2, 4)])
def test_the_last_block_is_always_written_and_no_slot_twice(count, blocks, block_size):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        slots = some_skipped(rng, drawn_slots(rng, count, blocks, block_size))
        taken = slots[slots >= 0].tolist()
        assert max(taken) // block_size == blocks - 1 and len(set(taken)) == len(taken)
