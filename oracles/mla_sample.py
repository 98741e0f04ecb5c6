"""Valid calls of attention over original and compressed keys, and of the operators that split its work."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, ceil_div

from .mla_call import BAND, CAUSAL, WIDTH

DENSE, SELECTED = 1, 2  # how compressed keys are taken, if there are any
_ROOM = 1 << 17  # a quarter of the largest ordinary tensor: a window of keys alone has half as many elements
_WINDOWS = ((127, 0), (127, 0), (0, 0), (3, 2), (16, 0), (40, -1), (-1, 5), (130, 7))
_SCALES = (WIDTH**-0.5, WIDTH**-0.5, 0.088388, 0.02, 1.0)

# The names of the operator that has the compressed keys alone.
OF_WEIGHTS = {
    "cmpKvOptional": "k",
    "cmpSparseIndicesOptional": "sparseIndicesOptional",
    "cuSeqlensCmpKvOptional": "cuSeqlensKOptional",
    "sequsedCmpKvOptional": "sequsedKOptional",
    "cmpResidualKvOptional": "cmpResidualKOptional",
    "cmpTopkLengthOptional": "topkLengthOptional",
    "cmpMaskMode": "maskMode",
    "layoutKvOptional": "layoutKOptional",
}


class Limits(NamedTuple):
    """What an operator's page allows on a product, as far as it is drawn."""

    scenes: Sequence[
        Sequence[int]
    ]  # both masks, whether original keys are selected, and DENSE, SELECTED or 0
    heads: Sequence[int]
    ratios: Sequence[Sequence[int]]  # for DENSE, and for SELECTED
    slots: Sequence[int]  # of the compressed keys' indices; any if there are none here
    window: Sequence[int] | None
    paged: str | None  # the name of that layout
    block_sizes: Sequence[int]
    features: Sequence[str]


def renamed(arguments: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    return {names.get(name, name): value for name, value in arguments.items()}


class _Scene(NamedTuple):
    attributes: dict[str, Any]
    heads: int
    slots: tuple[int, int]  # of each side's indices, or 0
    compresses: bool
    has_residual: bool


def _scene(choose: Chooser, limits: Limits, is_packed: bool) -> _Scene:
    original_mask, compressed_mask, selects, kind = choose.pick(limits.scenes)
    ratio, layout = choose.pick(limits.ratios[kind - 1]) if kind else 1, "TND" if is_packed else "BSND"
    left, right = limits.window or (choose.pick(_WINDOWS) if original_mask == BAND else (-1, -1))
    if selects and "window-beside-indices" in limits.features:
        left, right = 127, 0
    least_heads = choose.naming("heads").size(1, 128) if choose.chance(0.8) else choose.pick(limits.heads)
    wanted = choose.naming("slots").size() + choose.pick((0, 0, 28, 127))
    of_compressed = choose.pick(limits.slots) if limits.slots else wanted
    is_paged = limits.paged and ("paged-only" in limits.features or choose.chance(0.5))
    attributes = {
        "cmpRatio": ratio,
        "oriMaskMode": original_mask,
        "cmpMaskMode": compressed_mask,
        "oriWinLeft": left,
        "oriWinRight": right,
        "layoutQOptional": layout,
        "layoutKvOptional": limits.paged if is_paged else layout,
    }
    has_residual = kind and (
        (compressed_mask == CAUSAL and (ratio != 1 or "residual-if-causal" in limits.features))
        or (ratio != 1 and "residual-if-compressed" in limits.features)
    )
    return _Scene(
        attributes,
        min(one for one in (*limits.heads, max(limits.heads)) if one >= min(least_heads, max(limits.heads))),
        (wanted if selects else 0, of_compressed if kind == SELECTED else 0),
        bool(kind),
        bool(has_residual) and "no-compressed-lengths" not in limits.features,
    )


def _lengths(choose: Chooser, limits: Limits, scene: _Scene, count: int, tokens: list[int]) -> dict[str, Any]:
    """The shapes of the tensors that the attention and its split both take."""
    layout = scene.attributes["layoutKvOptional"]
    is_paged = layout == limits.paged
    overrides = "used-keys" in limits.features and layout == "BSND" and choose.chance(0.5)
    drawn = {
        "cuSeqlensQOptional": [count + 1] if len(tokens) == 1 else None,
        "sequsedQOptional": [count] if "used-queries" in limits.features and choose.chance(0.3) else None,
        "cmpResidualKvOptional": [count] if scene.has_residual else None,
    }
    for side, slots, is_given in zip(("ori", "cmp"), scene.slots, (True, scene.compresses)):
        is_counted = slots and scene.attributes[f"{side}MaskMode"] == 0
        drawn |= {
            f"cuSeqlens{side.title()}KvOptional": [count + 1] if is_given and layout == "TND" else None,
            f"seqused{side.title()}KvOptional": [count] if is_given and (is_paged or overrides) else None,
            f"{side}TopkLengthOptional": [*tokens, 1] if is_counted else None,
        }
    if "no-compressed-lengths" in limits.features:
        drawn["sequsedCmpKvOptional"] = None
    return drawn


def _only(drawn: Mapping[str, Any], absent: Sequence[str]) -> dict[str, Any]:
    return {name: value for name, value in drawn.items() if name not in absent}


def split(choose: Chooser, of_page: Sequence[Any], absent: Sequence[str] = ()) -> dict[str, Any]:
    limits, is_packed = Limits(*of_page), choose.chance(0.5)
    scene, count = _scene(choose, limits, is_packed), choose.naming("batch").size()
    queries = choose.naming("queries").size() + choose.pick((0, 0, 127))
    keys = queries + choose.naming("keys").size() + choose.pick((0, 500, 8192))
    is_plain = scene.attributes["layoutKvOptional"] == "BSND"
    drawn = scene.attributes | _lengths(
        choose, limits, scene, count, [count * queries] if is_packed else [count, queries]
    )
    drawn |= {
        "numHeadsQ": scene.heads,
        "batchSize": choose.pick((0, count)) if is_packed else count,
        "maxSeqlenQ": 0 if is_packed else queries,
        "maxSeqlenOriKv": keys if is_plain else choose.pick((0, keys)),
        "maxSeqlenCmpKv": max(keys // drawn["cmpRatio"], 1) if is_plain and scene.compresses else 0,
        "oriTopk": scene.slots[0],
        "cmpTopk": scene.slots[1],
        "hasOriKv": True,
        "hasCmpKv": scene.compresses,
    }
    if not scene.compresses and "no-compressed-lengths" in limits.features:
        drawn["cmpRatio"] = -1
    return _only(drawn, absent)


def _paged(
    choose: Chooser, limits: Limits, count: int, length: int, held: int
) -> tuple[list[int], list[int]]:
    """The cache's leading axes and the table. Past `held` keys of each sequence, blocks come again."""
    size = choose.pick([one for one in limits.block_sizes if one * count <= 512] or limits.block_sizes[:1])
    return [count * ceil_div(held, size) + 1, size], [count, ceil_div(length, size)]


def attention(choose: Chooser, of_page: Sequence[Any], rank: int, key_width: int = WIDTH) -> dict[str, Any]:
    limits = Limits(*of_page)
    scene, count = _scene(choose, limits, rank == 3), choose.naming("batch").size()
    queries, more = choose.naming("queries").size(), choose.naming("keys").size()
    choose.fewest = _ROOM
    if not choose.plan.sizes:
        count = min(count, 3)
    ratio, layout = scene.attributes["cmpRatio"], scene.attributes["layoutKvOptional"]
    keys = max(queries + more - 1 + choose.pick((0, 0, 20, 130, 260)), ratio * choose.between(1, 2), 1)
    if choose.chance(0.3):  # some query is the first to see a compressed key
        keys = max(ceil_div(keys, ratio) * ratio + min(queries // 2, ratio - 1), keys)
    held = keys
    if (
        layout == limits.paged
        and scene.attributes["oriMaskMode"] == BAND
        and scene.attributes["oriWinLeft"] >= 0
    ):
        keys += ratio * choose.pick((0, 20, 140)) * scene.compresses
    tokens = [count * queries] if rank == 3 else [count, queries]
    drawn = scene.attributes | _lengths(choose, limits, scene, count, tokens)
    drawn |= {"q": [*tokens, scene.heads, WIDTH], "softmaxScale": choose.pick(_SCALES)}
    sides = zip(("ori", "cmp"), scene.slots, (keys, keys // ratio * scene.compresses))
    for side, slots, length in sides:
        axes, table = [count * length] if layout == "TND" else [count, length], None
        if length and layout == limits.paged:
            axes, table = _paged(
                choose, limits, count, length, min(length, held) if side == "ori" else length
            )
        drawn[f"{side}KvOptional"] = [*axes, 1, key_width] if length else None
        drawn[f"{side}SparseIndicesOptional"] = [*tokens, 1, slots] if slots else None
        if limits.paged:
            drawn[f"{side}BlockTableOptional"] = table
    return drawn


def gradient(choose: Chooser, of_page: Sequence[Any], rank: int) -> dict[str, Any]:
    return renamed(attention(choose, of_page, rank), {"q": "query", "softmaxScale": "scaleValue"})


def weights(choose: Chooser, of_page: Sequence[Any], rank: int) -> dict[str, Any]:
    drawn = {name: one for name, one in attention(choose, of_page, rank).items() if "ori" not in name.lower()}
    keys = drawn["cmpKvOptional"][-3]
    if indices := drawn["cmpSparseIndicesOptional"]:
        indices[-1] = keys
    return renamed(drawn, OF_WEIGHTS) | {"maxSeqlenK": keys}
