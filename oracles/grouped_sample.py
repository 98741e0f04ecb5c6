"""Valid calls of the grouped products, from the rows of an operator's tables."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape, ceil_div

from .grouped_call import ALONG_DEPTH, BLOCK_DEPTHS, COUNTS, CUMULATIVE, PAIRS, WITH_GROUP_AXIS
from .scaled_product_draws import MOST_CODES_IN_WORDS, aligned

_MOST_GROUPS, _MOST_LISTED = 1024, 128
_SHIFTED_GROUP, _LONGEST_SHIFTED = 256, 18432
_MOST_GROUPS_ALONG_DEPTH = 64
_TILE_WIDTHS = {"INT4": 64, "INT32": 64, "FLOAT4_E2M1": 64, "FLOAT16": 16, "BF16": 16}
_NIBBLES = ("INT4", "INT32", "FLOAT4_E2M1")


class Row(NamedTuple):
    """What goes together. Each field but the mode lists its choices."""

    mode: str
    x: Any
    weight: Any
    bias: Any
    scale: Any
    token_scale: Any
    out: Any
    format: Any
    scene: Any


class Page(NamedTuple):
    """What else the page allows on this product."""

    product: str
    paired_modes: Sequence[str]  # whose group list may be pairs
    deep_modes: Sequence[str]  # whose x may have more axes, with no grouping
    transposed_scenes: Sequence[str]
    one_group: bool
    transposed_nibbles: bool
    weight_groups: bool
    weight_offsets: bool  # of INT8 times INT4
    empty_groups: bool


class _Choices(NamedTuple):
    kinds: Row  # one of each
    transposed: bool
    group: int  # places along k that share a weight's scale, if that is not all
    has_offset: bool
    list_kind: int


def _picked(choose: Chooser, rows: Sequence[Sequence[Any]], dtype: str) -> Row:
    """Models mostly stack their experts. A witness may name rows that lack the dtype."""
    row = Row(*choose.pick(rows))
    scenes = [*row.scene, *[one for one in row.scene if one in WITH_GROUP_AXIS] * 2]
    row = row._replace(x=[dtype] if dtype in row.x else row.x, scene=scenes)
    kinds = Row(row.mode, *map(choose.pick, row[1:]))
    return kinds._replace(format="ND") if kinds.scene in ALONG_DEPTH else kinds


def _choices(choose: Chooser, kinds: Row, page: Page) -> _Choices:
    mode, is_950 = kinds.mode, page.product == "950"
    must_transpose = mode == "MxA8W4" or (mode == "A16" and "FLOAT" in kinds.weight)
    may_transpose = kinds.scene in page.transposed_scenes and mode != "A8W4" and kinds.weight != "INT32"
    if mode == "A4W4":
        may_transpose &= page.transposed_nibbles and kinds.format != "ND"
    transposed, group, has_offset = must_transpose or (may_transpose and choose.chance(0.4)), 0, False
    if mode == "A8W4":
        has_offset = page.weight_offsets and kinds.out == "FLOAT16" and choose.chance(0.5)
        group = 0 if has_offset else _SHIFTED_GROUP
    elif mode == "A4W4" or (mode == "A16" and kinds.weight in _NIBBLES and page.weight_groups):
        sizes = (
            (64, 128) if mode == "A4W4" and transposed else (32, 64, 128, 256) if is_950 else (6, 32, 64, 128)
        )
        group = choose.pick(sizes) * choose.chance(0.5)
    if mode == "A16" and "FLOAT" not in kinds.weight:
        has_offset = not is_950 or choose.chance(0.6)
    list_kinds = [CUMULATIVE, COUNTS, *[PAIRS] * (mode in page.paired_modes)]
    list_kinds = list_kinds[:2] if is_950 and kinds.scene != "stacked" else list_kinds
    return _Choices(
        kinds, transposed, group, has_offset, COUNTS if mode == "A8W4" else choose.pick(list_kinds)
    )


def _steps(choose: Chooser, choices: _Choices, page: Page) -> tuple[int, int]:
    """Of which k and n are multiples."""
    kinds, step = choices.kinds, 1
    if kinds.format != "ND" and not (page.product == "950" and kinds.mode in ("A8W8", "MX")):
        step = _TILE_WIDTHS.get(kinds.weight, 32)
    if kinds.mode in ("A8W4", "A4W4") or kinds.weight == "INT32":
        return max(choices.group * (4 if choices.group % 8 else 1), step, 8), max(step, 8)
    if kinds.weight in _NIBBLES:
        return max(choices.group, step, 2), max(step, 2)
    return (step, step) if kinds.mode != "G-B" else choose.pick(((1, 1), (128, 128), (136, 130)))


def _sizes(choose: Chooser, choices: _Choices, page: Page) -> tuple[int, int, int, int]:
    """The groups, m, k and n. Small ones often grow past a tile, or past a group of scales."""
    kinds, (k_step, n_step) = choices.kinds, _steps(choose, choices, page)
    along_depth, is_950 = kinds.scene in ALONG_DEPTH, page.product == "950"
    rows, depths, columns = (17, 33, 40, 70, 130), (33, 64, 65, 100, 128, 160, 300), (16, 17, 33, 40, 65)
    deeper = (2 * k_step, 3 * k_step) if k_step > 32 else depths
    grown = [
        choose.pick(one) * choose.chance(share) for one, share in ((rows, 0.7), (deeper, 0.6), (columns, 0.5))
    ]
    fewest = 1 if page.one_group and kinds.scene in WITH_GROUP_AXIS and choose.chance(0.2) else 2
    most = 2**31 - 64 if is_950 else 65535
    # An axis of 1 hides a transposition, and on 950 turns a scale for each column into one for all.
    least = 2 if choices.transposed or along_depth or kinds.format != "ND" or kinds.out == "INT8" else 1
    groups = choose.naming("groups").size(fewest, _MOST_GROUPS)
    m = choose.naming("m").size(2 if along_depth else 1, most if along_depth else None)
    longest = _LONGEST_SHIFTED if kinds.mode == "A8W4" else most
    k = choose.naming("k").size(max(k_step, least, 4 * (kinds.x == "FLOAT4_E2M1")), longest)
    n = choose.naming("n").size(max(n_step, least), most)
    if max(groups, m, k - k_step, n - n_step) < 10:
        m, k, n = (size and max(size, larger) for size, larger in zip((m, k, n), grown))
    groups = groups if kinds.scene in WITH_GROUP_AXIS else min(groups, _MOST_LISTED)
    k, n = aligned(k, k_step, longest), aligned(n, n_step, most)
    if kinds.weight == "INT32" and groups * k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the oracle cannot afford so many words")
    if 0 < choices.group < 32 and k > choices.group * _MOST_GROUPS_ALONG_DEPTH:
        raise ValueError("the oracle cannot afford so many scales")
    return groups, m, k, n


def shares(choose: Chooser, total: int, count: int, empty: bool) -> list[int]:
    """Uneven parts, which make up the total unless none may be empty and it is too small."""
    weights = [choose.pick((0, 1, 2, 5, 9) if empty else (1, 2, 5, 9)) for _ in range(count)]
    weights[choose.between(0, count - 1)] += 1
    rest = total if empty else max(total - count, 0)
    ends = [rest * end // sum(weights) for end in accumulate(weights)]
    return [end - start + (not empty) for start, end in zip([0, *ends], ends)]


def transposed_strides(shape: Shape, inner: int = 0) -> Shape:
    """The strides with two axes swapped, which `inner` axes follow."""
    order = list(range(len(shape)))
    order[-2 - inner], order[-1 - inner] = order[-1 - inner], order[-2 - inner]
    strides, step = [0] * len(shape), 1
    for axis in reversed(order):
        strides[axis], step = step, step * shape[axis]
    return tuple(strides)


def _block_scales(choices: _Choices, front: Shape, groups: int, m: int, k: int, n: int) -> dict[str, Any]:
    """Each is a transposed view if its operand is."""
    mode, along_depth = choices.kinds.mode, choices.kinds.scene in ALONG_DEPTH
    depth, pair = BLOCK_DEPTHS[mode], () if mode == "G-B" else (2,)
    blocks = k // depth + groups if along_depth else ceil_div(k, depth)
    tokens = (m, blocks, *pair)
    scale = (*(() if along_depth else front), blocks, n if pair else ceil_div(n, depth), *pair)
    count = 1 if front else groups
    return {
        "scale": [scale] * count,
        "scale.strides": [transposed_strides(scale, len(pair))] * count if choices.transposed else None,
        "perTokenScale": [tokens],
        "perTokenScale.strides": [transposed_strides(tokens, len(pair))] if along_depth else None,
    }


def _line_scales(
    choose: Chooser, choices: _Choices, page: Page, front: Shape, m: int, matrices: list[tuple[int, int]]
) -> dict[str, Any]:
    kinds, group = choices.kinds, choices.group
    scales = [(*front, *((k // group,) if group else (1,) * (kinds.mode == "A8W4")), n) for k, n in matrices]
    offsets, tokens = scales if choices.has_offset else None, (*front, m) if kinds.scene == "depth" else (m,)
    if page.product == "950" and kinds.mode in ("A8W8", "F8"):
        whole = [front] if kinds.scene == "depth" else [front, (*front, 1)]
        scales = [choose.pick(whole)] if kinds.out != "INT8" and choose.chance(0.3) else scales
        tokens = choose.pick(whole) if kinds.mode == "F8" and choose.chance(0.3) else tokens
    return {
        "scale": scales if kinds.scale else None,
        "offset": offsets,
        "perTokenScale": [tokens] if kinds.token_scale else None,
    }


def _drawn(
    choose: Chooser, rows: Sequence[Sequence[Any]], dtype: str, rank: int, page: Page
) -> tuple[_Choices, int, dict[str, Any]]:
    """With the number of groups, and the tensors. The weights' scales and offsets have no prefix yet."""
    choices = _choices(choose, kinds := _picked(choose, rows, dtype), page)
    groups, m, k, n = _sizes(choose, choices, page)
    scene, front = kinds.scene, (groups,) if kinds.scene in WITH_GROUP_AXIS else ()
    x: list[Shape] = [(m, k)]
    matrices = [(k, n)] * (1 if front else groups)
    if scene == "depths":
        matrices = [(depth, n) for depth in shares(choose, k, groups, empty=False)]
        x = [(m, sum(depth for depth, _ in matrices))]
    elif scene == "apart" or (scene == "split" and page.product != "950"):
        step = choices.group or 64 if kinds.format != "ND" or kinds.weight in _NIBBLES else 3
        more = [choose.pick((0, step)) * (max(m, k, n) < 512) for _ in range(2 * groups - 2)]
        deeper = more[::2] if scene == "apart" else [0] * groups
        matrices[1:] = [(k + depth, n + width) for depth, width in zip(deeper, more[1::2])]
    if scene in ("apart", "joined"):
        counts = shares(choose, m, groups, empty=page.empty_groups and choices.list_kind != PAIRS)
        batch = (2, 1, 3, 1)[: rank - 2] if scene == "apart" and kinds.mode in page.deep_modes else ()
        x = [(*batch, count, depth) for count, (depth, _) in zip(counts, matrices)]
    weight = [
        (*(() if scene == "depth" else front), k, n // 8 if kinds.weight == "INT32" else n)
        for k, n in matrices
    ]
    tensors = {
        "x": [(m, k // 8)] if kinds.x == "INT32" else x,
        "x.strides": [transposed_strides(x[0])] if scene in ALONG_DEPTH else None,
        "weight": weight,
        "weight.strides": list(map(transposed_strides, weight)) if choices.transposed else None,
        "bias": [(*front, n) for _, n in matrices] if kinds.bias and scene not in ALONG_DEPTH else None,
        "offset": None,
    }
    if kinds.mode in BLOCK_DEPTHS:
        return choices, groups, tensors | _block_scales(choices, front, groups, m, k, n)
    return choices, groups, tensors | _line_scales(choose, choices, page, front, m, matrices)


def _named(kinds: Row, tensors: dict[str, Any], out: str) -> dict[str, Any]:
    drawn = tensors | {"bias.dtype": kinds.bias, "scale.dtype": kinds.scale, "weight.format": kinds.format}
    drawn |= {"x.dtype": kinds.x, "weight.dtype": kinds.weight, f"{out}.dtype": kinds.out}
    drawn["offset.dtype"] = kinds.x if kinds.mode == "A16" else "FLOAT"
    drawn["perTokenScale.dtype"] = kinds.token_scale
    names = {"bias": "biasOptional", "perTokenScale": "perTokenScaleOptional"}
    plain, anti = ("scaleOptional", "offsetOptional"), ("antiquantScaleOptional", "antiquantOffsetOptional")
    names |= dict(zip(("scale", "offset"), anti if kinds.mode in ("A16", "MxA8W4") else plain))
    parts = [(*key.partition("."), value) for key, value in drawn.items()]
    return dict.fromkeys([*plain, *anti]) | {
        names.get(name, name) + dot + aspect: value for name, dot, aspect, value in parts
    }


def _split_item(choose: Chooser, scene: str) -> int:
    return choose.pick((0, 1) if scene in ("apart", "split", "depths") else (2, 3))


def _scene_numbers(choose: Chooser, scene: str, page: Page) -> dict[str, int]:
    return {
        "groupType": -1 if scene == "apart" else 2 if scene in ALONG_DEPTH else 0,
        "splitItem": 2 if scene == "joined" and page.product == "950" else _split_item(choose, scene),
    }


def _without(drawn: dict[str, Any], *names: str) -> dict[str, Any]:
    return {key: one for key, one in drawn.items() if not key.startswith(names)}


def sample(
    choose: Chooser,
    rows: Sequence[Sequence[Any]],
    dtype: str,
    rank: int,
    allowed: Sequence[Any],
    out: str = "out",
) -> dict[str, Any]:
    page = Page(*allowed)
    choices, groups, tensors = _drawn(choose, rows, dtype, rank, page)
    scene, is_950 = choices.kinds.scene, page.product == "950"
    may_list = scene == "joined" or (scene == "depths" and is_950)
    has_list = scene in ("stacked", "weights", "depth") or (may_list and choose.chance(0.5))
    return _named(choices.kinds, tensors, out) | {
        "groupListOptional": ((groups, 2) if choices.list_kind == PAIRS else (groups,)) if has_list else None,
        "groupListType": choices.list_kind,
        **_scene_numbers(choose, scene, page),
    }


def with_list_of_ends(
    choose: Chooser, rows: Sequence[Sequence[Any]], dtype: str, rank: int, allowed: Sequence[Any]
) -> dict[str, Any]:
    return _without(sample(choose, rows, dtype, rank, allowed, "y"), "perToken", "groupListType")


def with_axis_and_list_on_host(
    choose: Chooser, rows: Sequence[Sequence[Any]], dtype: str, rank: int, allowed: Sequence[Any]
) -> dict[str, Any]:
    page = Page(*allowed)
    choices, groups, tensors = _drawn(choose, rows, dtype, rank, page)
    x, scene = tensors["x"], choices.kinds.scene
    if len(x) > 1:
        counts = [one[0] for one in x] if scene == "joined" and choose.chance(0.5) else []
    else:
        ((m, k),) = x
        counts = shares(choose, k if scene == "depth" else m, groups, page.empty_groups)
        may_fall_short = page.product == "950" and scene in WITH_GROUP_AXIS
        length = sum(counts) + (choose.pick((0, 0, 1, 19)) if may_fall_short else 0)
        tensors["x"] = [(m, length) if scene == "depth" else (length, k)]
        if scene == "depth":
            tensors["x.strides"] = [transposed_strides((m, length))]
            tensors["weight"] = [(length, tensors["weight"][0][1])]
    return _without(_named(choices.kinds, tensors, "y"), "perToken") | {
        "groupListOptional": list(accumulate(counts)) or None,
        **_scene_numbers(choose, scene, page),
    }


def with_list_on_host(
    choose: Chooser, rows: Sequence[Sequence[Any]], dtype: str, rank: int, allowed: Sequence[Any]
) -> dict[str, Any]:
    page = Page(*allowed)
    choices, groups, tensors = _drawn(choose, rows, dtype, rank, page)
    x, scene = tensors["x"], choices.kinds.scene
    if len(x) > 1:
        counts = [one[0] for one in x] if len(x[0]) == 2 and choose.chance(0.5) else []
    else:
        counts = shares(choose, x[0][0], groups, page.empty_groups)
        tensors["x"] = [(sum(counts), x[0][1])]
    if choices.kinds.mode == "A16":
        tensors["offset"] = tensors["scale"]
    return _without(_named(choices.kinds, tensors, "y"), "perToken") | {
        "groupListOptional": list(accumulate(counts)) or None,
        "splitItem": _split_item(choose, scene),
    }
