"""Valid calls of the grouped products that go on to combine or to quantise their rows.

A witness may name the sizes: the groups, m, k and n.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape, ceil_div

from .grouped_call import BLOCK_DEPTHS
from .grouped_routing import Names
from .grouped_sample import transposed_strides
from .scaled_product_draws import MOST_CODES_IN_WORDS, aligned

_MOST_GROUPS, _MOST_LISTED, _TILE_ROWS = 1024, 128, 16
_MODEL_DEPTH, _MODEL_COLUMNS, _MOST_TOKENS = 2048, 7168, 32768
_MOST_GATED_COLUMNS = 10240
_PAIR = BLOCK_DEPTHS["MX"]


class Kinds(NamedTuple):
    """A row of a page's table lists the choices of each field but the mode."""

    mode: str
    x: Any
    weight: Any
    scale: Any
    token_scale: Any
    out: Any  # or the bias, where rows are combined
    out_scale: Any  # or the row indices


def _picked(choose: Chooser, rows: Sequence[Sequence[Any]], dtype: str) -> Kinds:
    """A witness may name rows that lack the dtype."""
    mode, x, *others = choose.pick([row for row in rows if dtype in row[1]] or rows)
    return Kinds(mode, *map(choose.pick, ([dtype] if dtype in x else x, *others)))


def _sizes(
    choose: Chooser, steps: tuple[int, int], least: int, most: tuple[int | None, int | None] = (None, None)
) -> tuple[int, int, int, int]:
    """Small ones often grow past a tile, or past a pair of MX scales."""
    depths = (0, 33, 64, 65, 100, 160, 288) if steps[0] <= 32 else (0, 2 * steps[0], 3 * steps[0])
    grown = [choose.pick(one) for one in ((0, 17, 40, 70), depths, (0, 34, 66, 130))]
    groups, m = choose.naming("groups").size(choose.pick((1, 2, 2)), _MOST_GROUPS), choose.naming("m").size()
    k, n = (choose.naming(name).size(max(step, least), top) for name, step, top in zip("kn", steps, most))
    if max(groups, m, k - steps[0], n - steps[1]) < 10:
        m, k, n = (size and max(size, larger) for size, larger in zip((m, k, n), grown))
        k, n = aligned(k, steps[0]), aligned(n, steps[1])
        groups = min(groups, max(2**15 // max(k * n, 1), 2))
    return groups, m, aligned(k, steps[0], most[0]), aligned(n, steps[1], most[1])


def _tokens(kinds: Kinds, m: int, k: int) -> Shape:
    return (m, ceil_div(k, _PAIR), 2) if kinds.mode in BLOCK_DEPTHS else (m,)


def _with_dtypes(tensors: dict[str, tuple[Any, str | None]]) -> dict[str, Any]:
    dtypes = {f"{name}.dtype": dtype for name, (_, dtype) in tensors.items() if dtype}
    return {name: shape for name, (shape, _) in tensors.items() if name} | dtypes


def _routed_sizes(choose: Chooser, kinds: Kinds, is_950: bool) -> tuple[int, int, int, int]:
    if not is_950:
        groups = choose.pick((1, 2, 2))
        tokens = choose.naming("m").size(groups * choose.pick((1, 2, 5)), _MOST_TOKENS)
        return groups, tokens * choose.pick((1, 2, 4)), _MODEL_DEPTH, _MODEL_COLUMNS
    step = 32 if kinds.mode == "MxA8W4" else 2 if kinds.x == "FLOAT4_E2M1" else 1
    groups, m, k, n = _sizes(choose, (step, step), 4 if step == 2 else 1)
    if groups * k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the oracle cannot afford so large a weight")
    return groups, m, k, n


def routed(
    choose: Chooser,
    rows: Sequence[Sequence[Any]],
    dtype: str,
    names: Sequence[str],
    is_950: bool,
    transposed: bool,
    sizes: Sequence[int] | None,
) -> dict[str, Any]:
    """Several rows go to each token. Without the name of an offset, none is drawn."""
    kinds, called = _picked(choose, rows, dtype), Names(*names)
    groups, m, k, n = sizes or _routed_sizes(choose, kinds, is_950)
    transposed = transposed or kinds.mode == "MxA8W4"
    batch = min(m, max(m // choose.pick((1, 2, 4)), groups))
    has_shared = batch >= groups and (choose.chance(0.7) or not is_950)
    shared = choose.between(1, batch // groups) if has_shared else 0
    order, columns = -1 if transposed else 1, n // 8 if kinds.weight == "INT32" else n
    scale: Shape = (groups, n) if kinds.mode == "A8W8" and not is_950 else (groups, 1, n)
    if kinds.mode in BLOCK_DEPTHS:
        scale = (groups, *[ceil_div(k, _PAIR), n][::order], 2)
    has_offset = kinds.mode == "A8W4" and choose.chance(0.5)
    tensors = {
        called.x: ((m, k), kinds.x),
        called.weight: ((groups, *[k, columns][::order]), kinds.weight),
        called.scale: (scale, kinds.scale),
        called.bias: ((groups, n) if kinds.out else None, kinds.out),
        called.offset: ((groups, 1, n) if has_offset else None, None),
        called.token_scale: (_tokens(kinds, m, k) if kinds.token_scale else None, kinds.token_scale),
        called.group_list: ((groups,), None),
        called.shared: ((shared, n) if shared else None, None),
        called.logits: ((m,), None),
        called.row_index: ((m,), kinds.out_scale),
        called.out: ((batch, n), None),
    }
    return _with_dtypes(tensors) | {
        "sharedInputWeight": choose.pick((1.0, 0.0, choose.real(-2, 2), choose.real(-2, 2))),
        "sharedInputOffset": choose.between(0, batch - shared) if shared else 0,
        "transposeW" if called.weight == "w" else "transposeX2": transposed,
    }


def _of_a2(
    choose: Chooser, kinds: Kinds, layout: str, in_groups: bool, sizes: Sequence[int] | None
) -> tuple[int, int, int, int, Shape, Shape]:
    """The sizes, and an expert's weight and scale."""
    is_int8, each = kinds.weight == "INT8", 8 if kinds.weight == "INT32" else 1
    group, width = choose.pick((32, 128, 256)) * in_groups, 32 if is_int8 else 64
    steps = (group or 8, 8) if layout == "plain" and choose.chance(0.5) else (group or _TILE_ROWS, width)
    groups, m, k, n = sizes or _sizes(choose, steps, 1, (65535 if is_int8 else 19999, _MOST_GATED_COLUMNS))
    if each > 1 and groups * k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the oracle cannot afford so many words")
    tiles = (n // width, k // _TILE_ROWS, _TILE_ROWS, width // each)
    scale = (max(k // group, 1), n) if group else (n,)
    return groups, m, k, n, tiles if layout == "tiles" else (k, n // each), scale


def requantised(
    choose: Chooser,
    rows: Sequence[Sequence[Any]],
    dtype: str,
    layouts: Sequence[str],
    grouped_modes: Sequence[str],
    steps: Sequence[int],
    listed: bool,
    transposed: bool,
    sizes: Sequence[int] | None,
    is_gated: bool = True,
) -> dict[str, Any]:
    """A weight is `plain` in ND, has the axes of its `tiles`, or is a `view` of them.

    `steps` are those of n on 950 for a scale by row, and for MX in 8 and in 4 bits. Other products have none.
    """
    kinds = _picked(choose, rows, dtype)
    mode, is_mx = kinds.mode, kinds.mode in BLOCK_DEPTHS
    layout = layouts[0] if mode == "A8W8" else choose.pick(layouts)
    in_groups = mode in grouped_modes and choose.chance(0.5)
    listed = listed and mode != "MxA8W4"
    transposed = mode == "MxA8W4" or (transposed and not listed)
    if steps:
        is_narrow = kinds.weight.startswith("FLOAT4")
        k_step = 32 if mode == "MxA8W4" else 1 + is_narrow
        least = 4 if is_narrow else 1 + transposed
        groups, m, k, n = sizes or _sizes(choose, (k_step, steps[is_mx + is_narrow]), least)
        weight: Shape = (k, n)
        scale: Shape = (ceil_div(k, _PAIR), n, 2) if is_mx else (n,)
    else:
        groups, m, k, n, weight, scale = _of_a2(choose, kinds, layout, in_groups, sizes)
    groups = min(groups, _MOST_LISTED) if listed else groups

    def members(shape: Shape) -> list[Shape]:
        return [shape] * groups if listed else [(groups, *shape)]

    columns = n // (1 + is_gated)
    token_scale, out, out_scale = (
        ("xScale", "output", "outputScale") if is_gated else ("xScaleOptional", "y", "yScale")
    )
    drawn = _with_dtypes(
        {
            "x": ((m, k // 8 if kinds.x == "INT32" else k), kinds.x),
            "weight": (members(weight), kinds.weight),
            "weightScale": (members(scale), kinds.scale),
            token_scale: (_tokens(kinds, m, k), kinds.token_scale),
            "groupList": ((groups,), None),
            out: ((m, columns), kinds.out),
            out_scale: (_tokens(kinds, m, columns), kinds.out_scale),
        }
    )
    drawn["weight.format"] = "ND" if layout == "plain" else "FRACTAL_NZ"
    if transposed:
        drawn["weight.strides"] = [transposed_strides(one) for one in members(weight)]
        drawn["weightScale.strides"] = (
            [transposed_strides(one, 1) for one in members(scale)] if is_mx else None
        )
    if not is_gated:
        return drawn
    return drawn | {
        "weightAssistMatrix": members((n,)) if mode == "A8W4" else None,
        "smoothScale": choose.pick((None, (groups,), (groups, columns))) if mode == "A4W4" else None,
        "dequantMode": 2 if is_mx else int(in_groups),
        "dequantDtype": 0 if is_mx else choose.pick((0, 1, 27)) if steps else 28,
        "quantMode": 2 * is_mx,
    }
