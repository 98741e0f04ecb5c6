"""Valid calls of aclnnFFN, and data under which the errors of its hidden layer stay far below the result."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Chooser, Operand

from . import quant_storage as stored
from .ffn import GATED, Call
from .grouped_data import _uneven
from .grouped_sample import shares
from .scaled_product_draws import aligned

_MOST_EXPERTS, _LONGEST = 256, 65535
_TERMS = (48, 6)  # about as many products of each layer's sums are not 0
_CODE_SIZE = 20
_FACTORS = ("bias", "deqScale", "antiquantScale", "antiquantOffset")


def sample(
    choose: Chooser, dtype: str, rank: int, is_plain: bool, in_groups: Sequence[str], version: int
) -> dict[str, Any]:
    """A plain call has no experts, gate or quantisation. `in_groups` are the weights that may have groups."""
    weights = dtype if is_plain or dtype == "INT8" else choose.pick((dtype, dtype, "INT8", "INT4"))
    is_gated = weights == "FLOAT16" and not is_plain and choose.chance(0.35)
    has_experts = not (is_plain or is_gated) and choose.chance(0.6)
    groups = choose.pick((0, 2, 3)) if weights != dtype and weights in in_groups else 0
    step = 16 * groups or 1 + (weights == "INT4")
    front = (choose.naming("experts").size(choose.pick((1, 2, 3)), _MOST_EXPERTS),) if has_experts else ()
    batch = () if is_plain else (2, 1, 1, 1, 1, 1)[: rank - 2]
    m = choose.naming("m").size(choose.pick((1, 5, 19)))
    k, n = (
        aligned(choose.naming(one).size(choose.pick((2, 17, 40)), _LONGEST), step, _LONGEST) for one in "kn"
    )
    out = choose.pick(("FLOAT16", "BF16")) if dtype == "INT8" else dtype
    columns = {"1": n * (1 + is_gated), "2": k}
    optional: dict[str, Any] = {name + layer: None for name in _FACTORS for layer in columns}
    optional |= {"scale": None, "offset": None}
    dtypes = {"bias": {"INT8": "INT32", "BF16": "FLOAT"}.get(dtype, dtype)}
    if dtype == "INT8":
        by_channel = choose.chance(0.4)
        optional |= {"scale": (*front, n) if by_channel else front or (1,), "offset": front or (1,)}
        dtypes["deqScale"] = (
            "BF16" if out == "BF16" else choose.pick(("UINT64", "INT64", "FLOAT")[: 3 - by_channel])
        )
    elif weights != dtype:
        dtypes |= {"antiquantScale": dtype, "antiquantOffset": dtype}
    for name, own in dtypes.items():
        for layer, width in columns.items():
            if name != "bias" or choose.chance(0.6):
                middle = (groups,) if groups and name != "bias" else ()
                optional |= {name + layer: (*front, *middle, width), f"{name}{layer}.dtype": own}
    lists_ends = version > 1 and choose.chance(0.5)
    optional["expertTokens"] = front or None
    if front and version < 3:
        counts = shares(choose, m * (1 + bool(batch)), front[0], empty=True)
        optional["expertTokens"] = list(accumulate(counts)) if lists_ends else counts
    suffix, parts = "Optional" * (version > 2), [(*key.partition("."), one) for key, one in optional.items()]
    return {name + suffix + dot + aspect: one for name, dot, aspect, one in parts} | {
        "x": (*batch, m, k),
        "weight1": (*front, k, columns["1"]),
        "weight2": (*front, n, k),
        "weight1.dtype": weights,
        "weight2.dtype": weights,
        "y.dtype": out,
        "activation": choose.pick(list(GATED) if is_gated else ("fastgelu", "gelu", "relu", "silu")),
        "innerPrecise": 1 if is_plain or is_gated else 0 if weights == "BF16" else choose.pick((0, 1)),
        **({"tokensIndexFlag": lists_ends} if version > 1 else {}),
    }


def _sizes(rng: np.random.Generator, operand: Operand, size: float) -> torch.Tensor:
    """Of three bits, so that a small code times one is exact in any dtype."""
    return torch.from_numpy(rng.integers(4, 8, operand.shape) * 2.0 ** round(np.log2(size / 5.5)))


def _layer(rng: np.random.Generator, call: Call, index: int) -> dict[str, torch.Tensor]:
    """Sparse weights, whose sums come near 1."""
    weight = call.weights[index]
    bias, scale, offset = (one[index] for one in (call.biases, call.scales, call.offsets))
    depth = weight.shape[-2]
    most = {"INT4": 5, "INT8": 100 if call.mode == "A8W8" else 24}.get(weight.dtype, 64)
    is_kept = rng.random(weight.shape) < _TERMS[index] / depth
    codes = torch.from_numpy(rng.integers(-most, most + 1, weight.shape) * is_kept).double()
    typical = most / 2 * min(depth, _TERMS[index]) ** 0.5 * (_CODE_SIZE if call.mode == "A8W8" else 1)
    found = {"weight": codes if scale else codes * 2.0 ** -round(np.log2(typical))}
    if scale:
        sizes, name = _sizes(rng, scale, 1 / typical), "antiquantScale" if offset else "deqScale"
        found[name] = stored.packed_scales(sizes) if scale.dtype in stored.PACKED_SCALES else sizes
    if offset:
        shifts = offset.holding(torch.from_numpy(rng.integers(-2, 3, offset.shape)).double()).wide
        found["antiquantOffset"], shifts = shifts, shifts.reshape(*weight.shape[:-2], -1, weight.shape[-1])
        found["weight"] = codes - shifts.repeat_interleave(depth // shifts.shape[-2], -2)
    if bias:
        values = torch.from_numpy(rng.uniform(-1, 1, bias.shape))
        found["bias"] = (values * typical).round() if bias.dtype == "INT32" else values
    return {f"{name}{index + 1}": one for name, one in found.items()}


def data(rng: np.random.Generator, arguments: Sequence[Any], suffix: str) -> dict[str, torch.Tensor]:
    call = Call(*arguments)
    x = torch.from_numpy(rng.integers(-2 * _CODE_SIZE, 2 * _CODE_SIZE + 1, call.x.shape)).double()
    found = _layer(rng, call, 0) | _layer(rng, call, 1)
    if call.code_scale and call.code_offset:
        found["scale"] = _sizes(rng, call.code_scale, 10)
        found["offset"] = torch.from_numpy(rng.integers(-24, 25, call.code_offset.shape) / 4)
    if isinstance(call.tokens, Operand):
        counts = torch.tensor(_uneven(rng, call.tokens.numel, len(call.rows), may_fall_short=False))
        found["expertTokens"] = counts.cumsum(0) if call.lists_ends else counts
    named = {name + suffix * (not name.startswith("weight")): one for name, one in found.items()}
    return named | {"x": x if call.mode == "A8W8" else x / 16}
