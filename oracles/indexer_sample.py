"""Valid calls of the Lightning indexers. `fixed` holds the sizes that a witness takes past their limits."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape, ceil_div

Drawn = dict[str, Any]
Fixed = Sequence[tuple[str, int]]
Names = Sequence[str | None]
_DEPTH, _ROPE = 128, 64
_MOST_PRODUCTS = 1 << 23
_MOST_SEQUENCES = 1024
# A token has at least 128 elements, so that an ordinary tensor would end before the second tile of keys.
_ROOM = 1 << 18
_UNLIMITED = 2**63 - 1


class _Sizes(NamedTuple):
    packed: bool
    heads: int
    depth: int
    key_heads: int
    queries: list[int]
    keys: list[int]

    @property
    def batch(self) -> int:
        return len(self.queries)

    @property
    def layout(self) -> str:
        return "TND" if self.packed else "BSND"

    def tokens(self, lengths: list[int]) -> Shape:
        return (sum(lengths),) if self.packed else (len(lengths), max(lengths))

    @property
    def rows(self) -> Shape:
        return self.tokens(self.queries)

    def tensors(self, names: Names) -> Drawn:
        key = (*self.tokens(self.keys), self.key_heads, self.depth)
        return dict(
            zip(map(str, names), [(*self.rows, self.heads, self.depth), key, (*self.rows, self.heads)])
        )

    def totals(self, names: Names, from_zero: bool) -> Drawn:
        return dict.fromkeys(map(str, names[3:5]), (self.batch + from_zero,) if self.packed else None)


def _sizes(
    choose: Chooser,
    rank: int,
    heads: Sequence[int],
    fixed: Fixed,
    most: Sequence[int | None] = (None, None, None),
    least_keys: Sequence[int] = (1, 1, 1, 17, 40, 130, 300),
    ordered: bool = False,
) -> _Sizes:
    """`heads` are the counts allowed. If `ordered`, no sequence has more queries than keys."""
    given = dict(fixed)

    def drawn(name: str, least: int, limit: int | None) -> int:
        return given[name] if name in given else choose.naming(name).size(least, limit)

    if heads[0] == 1:
        count = drawn("heads", choose.pick((1, 1, 1, 8, 16, 64)), heads[-1])
    else:
        count = given.get("heads") or choose.pick([*heads, heads[0]])
    batch = drawn("batch", 1, most[0] or _MOST_SEQUENCES)
    queries, keys = drawn("queries", 1, most[1]), drawn("keys", choose.pick(least_keys), most[2])
    if not given and count > 16 and max(batch, queries) <= 9:
        batch, queries = min(batch, 3), min(queries, 5)
    if not given and keys > 1000 and batch <= 9:
        batch = min(batch, 2)
    keys = max(keys, queries) if ordered and "keys" not in given else keys
    if not batch or (not given and batch * queries * count * keys > _MOST_PRODUCTS):
        raise ValueError("the call has no sequence, or too many scores")
    of_queries, of_keys = [queries] * batch, [keys] * batch
    for place in range(1, batch) if rank == 3 and not given else ():
        of_queries[place] = choose.between(min(queries, 1), queries)
        of_keys[place] = choose.between(min(max(min(least_keys), of_queries[place] * ordered), keys), keys)
    choose.fewest = _ROOM
    return _Sizes(
        rank == 3, count, given.get("depth", _DEPTH), given.get("key_heads", 1), of_queries, of_keys
    )


def _spaced(shape: Shape) -> Shape:
    """Strides with a gap between the places of the first axis."""
    return (2 * math.prod(shape[1:]), *(math.prod(shape[axis + 1 :]) for axis in range(1, len(shape))))


def _selection(choose: Chooser, sizes: _Sizes, names: Names, paged: bool, gaps: bool, fixed: Fixed) -> Drawn:
    """The tensors, with the keys in a cache if `paged`."""
    drawn = sizes.tensors(names) | {str(names[8]): None}
    if paged:
        size = dict(fixed).get("block") or choose.pick((16, 16, 16, 32, 48, 128, 128, 1024))
        width = ceil_div(max(sizes.keys), size)
        cache = (sizes.batch * width + choose.between(0, 1), size, sizes.key_heads, sizes.depth)
        drawn |= {str(names[1]): cache, str(names[8]): (sizes.batch, width), str(names[6]): (sizes.batch,)}
        if gaps and choose.chance(0.2):
            drawn[f"{names[1]}.strides"] = _spaced(cache)
    return drawn


def _top_count(choose: Chooser, sizes: _Sizes, large: Sequence[int], fixed: Fixed) -> int:
    """Mostly fewer than the keys, or else nothing would be ranked."""
    keys = min(max(sizes.keys), 2048)
    if "count" in dict(fixed):
        return dict(fixed)["count"]
    if math.prod(sizes.rows) <= 16 and choose.chance(0.15):
        return int(choose.pick([512, 2048, 2048, *large]))
    return int(
        max(
            choose.pick((1, keys // 8, keys // 3, keys // 2, keys // 2, keys - 1, keys, min(keys + 3, 2048))),
            1,
        )
    )


def _scales(drawn: Drawn, names: Names, mode: int) -> Drawn:
    query, key = (drawn[str(name)][:-1] for name in names[:2])
    if mode == 4:
        return {"queryDequantScale": (1,), "keyDequantScale": (1,)}
    groups = (_DEPTH // 64, 2) if mode in (3, 5) else ()
    scales = {"queryDequantScale": (*query, *groups), "keyDequantScale": (*key, *groups)}
    return scales | ({"keyDequantScale.strides": _spaced((*key, *groups))} if "key.strides" in drawn else {})


def first_top(
    choose: Chooser,
    rank: int,
    names: Names,
    heads: Sequence[int],
    large: Sequence[int],
    gaps: bool,
    fixed: Fixed,
    quantised: bool = False,
) -> Drawn:
    """The first versions, whose lengths are running totals or counts by the layout."""
    sizes, paged = _sizes(choose, rank, heads, fixed), "block" in dict(fixed) or choose.chance(0.35)
    drawn = {
        name: (sizes.batch,) if sizes.packed else choose.maybe((sizes.batch,))
        for name in map(str, names[3:5])
    }
    drawn |= _selection(choose, sizes, names, paged, gaps, fixed)
    drawn |= {
        "layoutQueryOptional": sizes.layout,
        "layoutKeyOptional": "PA_BSND" if paged else sizes.layout,
        "sparseCount": _top_count(choose, sizes, large, fixed),
    }
    return drawn | (
        _scales(drawn, names, 0) if quantised else {"returnValues": not paged and choose.chance(0.7)}
    )


def _compression(
    choose: Chooser, batch: int, ratios: Sequence[int], often: float = 0
) -> tuple[int, int, Shape | None]:
    """The mask, the ratio and the shape of the residuals, which are needed at least so `often`."""
    mask, ratio = choose.pick((3, 3, 0)), choose.pick(ratios)
    if choose.chance(often):
        mask, ratio = 3, choose.pick([one for one in ratios if one > 1])
    return mask, ratio, (batch,) if mask == 3 and ratio > 1 else None


def _share_of_options(choose: Chooser) -> float:
    """Calls with every optional input are common, and so are those with none."""
    return float(choose.pick((1, 1, 0.3, 0.3, 0)))


def second_top(
    choose: Chooser,
    rank: int,
    names: Names,
    attributes: Sequence[str],
    heads: Sequence[int],
    large: Sequence[int],
    ratios: Sequence[int],
    cache_layouts: Sequence[str],
    full: bool,
    fixed: Fixed,
    mode: int = 0,
) -> Drawn:
    """`attributes` names the two layouts, the mask, the ratio and the longest query. `full` is for a product
    with every optional input. `mode` is that of quantisation."""
    sizes = _sizes(choose, rank, heads, fixed)
    paged = "block" in dict(fixed) or bool(mode and not full) or choose.chance(0.35)
    each, share = (sizes.batch,), _share_of_options(choose)
    mask, ratio, residual = _compression(choose, sizes.batch, ratios, share)
    drawn = sizes.totals(names, from_zero=True) | {
        str(names[5]): each if (full or mode) and choose.chance(share) else None,
        str(names[6]): each if full and choose.chance(share) else None,
        str(names[7]): residual,
        "outputIdxOffsetOptional": ((*sizes.rows, 1) if mode else each)
        if full and choose.chance(share)
        else None,
        "topk": _top_count(choose, sizes, large, fixed),
    }
    drawn |= _selection(choose, sizes, names, paged, True, fixed) | ({str(names[4]): None} if paged else {})
    longest = max(sizes.queries) if full and choose.chance(0.4) else -1
    values = sizes.layout, choose.pick(cache_layouts) if paged else sizes.layout, mask, ratio, longest
    return drawn | dict(zip(attributes, values)) | (_scales(drawn, names, mode) if mode else {})


def _host_lengths(choose: Chooser, sizes: _Sizes, names: Names, slack: bool) -> tuple[_Sizes, Drawn]:
    """With `slack`, the tensors may have further tokens."""
    ends = (list(accumulate(one)) if sizes.packed else None for one in (sizes.queries, sizes.keys))
    drawn = dict(zip(map(str, names[3:5]), ends))
    if sizes.packed and slack and choose.chance(0.25):
        sizes = sizes._replace(queries=[*sizes.queries, choose.between(0, 2)], keys=[*sizes.keys, 3])
    return sizes, drawn | sizes.tensors(names)


def statistics(
    choose: Chooser, rank: int, names: Names, heads: Sequence[int], most: Sequence[int], fixed: Fixed
) -> Drawn:
    sizes = _sizes(choose, rank, heads, fixed, most, ordered=True)
    return _host_lengths(choose, sizes, names, slack=True)[1] | {"layoutOptional": sizes.layout}


def with_attention(
    choose: Chooser,
    rank: int,
    names: Names,
    pairs: Sequence[Sequence[int]],
    most: Sequence[int | None],
    fixed: Fixed,
    sparse: bool = False,
    slack: bool = False,
) -> Drawn:
    """`pairs` are the counts of heads, of the attention and of the indexer."""
    given = dict(fixed)
    heads, own = pairs[0] if choose.chance(0.4) else choose.pick(pairs)
    least_keys = (1, 1, 1, 1, 17, 17, 40, 40, 130, 1030) if sparse else (1, 1, 1, 17, 40)
    sizes = _sizes(choose, rank, [own], fixed, most, least_keys, ordered=True)
    if not given and sizes.batch <= 9 and max(sizes.queries) <= 9:  # a token of the attention is very long
        sizes = sizes._replace(queries=[min(one, 4) for one in sizes.queries[:2]], keys=sizes.keys[:2])
    sizes, drawn = _host_lengths(choose, sizes, names, slack)
    heads, depth = given.get("main_heads", heads), given.get("main_depth", 512 if sparse else sizes.depth)
    query = (*sizes.rows, heads)
    key = (*sizes.tokens(sizes.keys), given.get("main_key_heads", 1 if sparse else heads))
    rope = given.get("rope", _ROPE)
    drawn |= {
        "query": (*query, depth),
        "key": (*key, depth),
        "queryRope": (*query, rope),
        "keyRope": (*key, rope),
    }
    drawn |= {"layout": sizes.layout, "scaleValue": choose.pick((1, 1, 0.5, 1.7)) / math.sqrt(depth)}
    if sparse:
        count = given.get("count") or 1024 * choose.pick((1, 1, 1, 2, 2, choose.between(3, 8)))
        drawn["sparseIndices"] = (*sizes.rows, sizes.key_heads, count)
    return drawn


def with_device_lengths(
    choose: Chooser,
    rank: int,
    names: Names,
    heads: Sequence[int],
    most: Sequence[int | None],
    full: bool,
    fixed: Fixed,
    target: str | None = None,
    counts: Sequence[int] = (),
) -> Drawn:
    """The later versions for training. `target` is dense or sparse, and `counts` are the only values of K."""
    least_keys = (1, 1, 1, 17, 40, 130, 600 if counts else 300)
    sizes = _sizes(choose, rank, heads, fixed, most, least_keys)
    share = _share_of_options(choose) * full
    mask, ratio, residual = _compression(choose, sizes.batch, (1, 1, 2, 3, 4, 4, 128), share)
    drawn = sizes.tensors(names) | sizes.totals(names, from_zero=True)
    drawn |= {str(name): (sizes.batch,) if choose.chance(share) else None for name in names[5:7]}
    drawn |= {str(names[7]): residual if full else None, "cmpRatio": ratio if full or not residual else 1}
    drawn |= {"layoutQ": sizes.layout, "layoutK": sizes.layout, "maskMode": mask}
    if target == "sparse":
        count = choose.pick([*counts, *[counts[0]] * 5]) if counts else _top_count(choose, sizes, (), ())
        drawn["sparseIndices"] = (*sizes.rows, sizes.key_heads, dict(fixed).get("count", count))
    elif target:
        drawn["attnSoftmaxL1Norm"] = (*sizes.rows, sizes.key_heads, max(sizes.keys))
    return drawn


def gradient(choose: Chooser, rank: int, names: Names, heads: Sequence[int], fixed: Fixed) -> Drawn:
    given = dict(fixed)
    sizes = _sizes(choose, rank, heads, fixed, (1024, 2048, 1 << 17), (2048, 2048, 2049, 2300))
    if not given and sizes.batch <= 9 and max(sizes.queries) <= 9:
        count = choose.pick((1, 1, 2))
        sizes = sizes._replace(
            queries=[min(one, 3) for one in sizes.queries[:count]], keys=sizes.keys[:count]
        )
    drawn, indices = sizes.tensors(names), (*sizes.rows, given.get("count", 2048))
    window = choose.pick((_UNLIMITED, max(65536, *sizes.keys)))
    drawn |= {"sparseIndices": indices, "dy": indices if "by_index" in given else drawn["query"]}
    drawn |= {"headNum": sizes.heads, "layout": sizes.layout, "preTokens": window, "nextTokens": window}
    return drawn | sizes.totals(names, from_zero=False)


def metadata(
    choose: Chooser,
    names: Sequence[str],
    attributes: Sequence[str],
    layouts: Sequence[Sequence[str]],
    ratios: Sequence[int],
    unknown: int,
    full: bool = True,
) -> Drawn:
    """`attributes` names the two layouts and the two longest lengths, for which `unknown` may stand."""
    batch, (of_queries, of_keys) = choose.naming("batch").size(1, 256), choose.pick(layouts)
    mask, ratio, residual = _compression(choose, batch, ratios)
    paged = of_keys.startswith("PA")
    shapes: list[Shape | None] = [
        (batch + 1,) if layout == "TND" else None for layout in (of_queries, of_keys)
    ]
    shapes += [(batch,) if needed or (full and choose.chance(0.5)) else None for needed in (False, paged)]
    shapes.append(residual if full else None)
    if full and choose.chance(0.1):
        shapes = [shape or (0,) for shape in shapes]
    longest = [
        choose.naming(name).size(choose.pick((1, 1, 100, 3000)), 8192)
        if layout == "BSND" or choose.chance(0.5)
        else unknown
        for name, layout in (("queries", of_queries), ("keys", of_keys))
    ]
    drawn: Drawn = dict(zip(names, shapes)) | dict(zip(attributes, (of_queries, of_keys, *longest)))
    drawn |= {"maskMode": mask, "cmpRatio": ratio if full or not residual else 1}
    return drawn | {"batchSize": 0 if of_queries == "TND" and choose.chance(0.5) else batch}
