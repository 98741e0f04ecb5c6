"""Calls of FlashAttentionScore and its relatives. A spec's rules refuse those that its own page lacks."""

import math
from itertools import accumulate
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape

from .attention_batch import COMPRESSED_SIDE
from .attention_layout import shape_in
from .flash_call import (
    ALIBI_ROWS,
    ALL_MASK,
    BAND,
    CUT_LEFT_UP,
    CUT_RIGHT_DOWN,
    DEFAULT,
    EXPLICIT,
    LANES,
    LEFT_UP,
    PREFIX,
    PREFIX_COMPRESSED,
    RIGHT_DOWN,
    WITH_PREFIX,
)

_UNLIMITED = 2147483647
_COMMON_MODES = (
    DEFAULT,
    DEFAULT,
    DEFAULT,
    DEFAULT,
    DEFAULT,
    ALL_MASK,
    LEFT_UP,
    RIGHT_DOWN,
    BAND,
    BAND,
    PREFIX_COMPRESSED,
)
_MOST_SEQUENCES = 2048  # whose lengths are written down
_KINDS = 5  # of packed sequences, each of which costs the oracle a batch of its own
_FEW_HEADS = 24  # of all sequences together, for which a small case can afford several tiles
# No tensor is as large as the scores, so the generator cannot know what a call costs.
_MOST_SCORES = 1 << 20
# Beyond that, causal squares of these lengths in so many heads: past a compressed bias, and as in a model.
_LONG_CAUSAL = {ALIBI_ROWS + 1: 4, 4096: 1}
_JUDGED_IN_SLICES = 1 << 23  # elements, past which the oracle and the reference compute only some sequences

Pair = tuple[int, int]  # of a sequence: its queries and its keys


class _Drawn(NamedTuple):
    shared: dict[str, Any]  # what the forward and the backward call alike
    key: Shape
    bias: Shape | None
    statistics: Shape
    reserved: Shape | None  # a framework passes an empty tensor, and the pages' examples pass null


def _packed_lengths(choose: Chooser, count: int, longest: Pair, mode: int, with_empty: bool) -> list[Pair]:
    kinds = []
    for _ in range(min(count - 1, _KINDS)):
        queries, keys = (choose.between(1, most) for most in longest)
        keys = queries if longest[0] == longest[1] else keys
        kinds.append((min(queries, keys) if mode in (RIGHT_DOWN, CUT_RIGHT_DOWN) else queries, keys))
    if with_empty and kinds:
        kinds[0] = (0, 0 if mode >= CUT_RIGHT_DOWN or choose.chance(0.5) else kinds[0][1])
    lengths = [*kinds, *(choose.pick(kinds) for _ in range(count - 1 - len(kinds)))]
    lengths.insert(choose.between(0, count - 1), longest)
    return lengths


def _window(choose: Chooser, mode: int, lengths: list[Pair], may_blind: bool) -> Pair:
    """preTokens and nextTokens. Unless `may_blind`, they leave every query a key."""
    used = [pair for pair in lengths if pair[0]]
    queries, keys = (max(side) for side in zip(*used))
    if mode == CUT_RIGHT_DOWN:
        return choose.pick((used[-1][1], _UNLIMITED)), choose.between(used[-1][0] - used[-1][1], 0)
    if mode == CUT_LEFT_UP:
        return choose.pick((used[0][1], _UNLIMITED)), used[0][0] - used[0][1] + choose.between(0, used[0][1])
    if mode not in (DEFAULT, BAND):  # they have no effect
        return choose.pick(((_UNLIMITED, _UNLIMITED), (_UNLIMITED, 0), (65536, 65536), (1, 1)))  # type: ignore[no-any-return]
    if mode == DEFAULT and choose.chance(0.6):
        return choose.pick(((_UNLIMITED, _UNLIMITED), (65536, 65536), (queries, keys)))  # type: ignore[no-any-return]
    lowest = 1 - min(queries, keys)
    excess = max(lowest, *(own - other for own, other in used))
    least = (lowest, lowest) if may_blind else (excess, 0) if mode == DEFAULT else (0, excess)
    after = max(choose.pick((0, 0, choose.between(least[1], keys))), least[1])
    narrowest = max(least[0], -after)
    before = choose.pick(
        (_UNLIMITED, *(choose.between(narrowest, max(narrowest, keys // cut)) for cut in (1, 2, 4)))
    )
    return before, after


def _check_cost(scores: int, elements: int, count: int, may_be_sliced: bool) -> None:
    if may_be_sliced and elements > _JUDGED_IN_SLICES and scores <= 4 * elements:
        scores = scores // count * 8
    if scores > _MOST_SCORES:
        raise ValueError("the oracle cannot afford so many scores")


def _drawn(choose: Chooser, rank: int, packed: bool) -> _Drawn:
    """The choices that do not depend on a size come first, so that they stay while the sizes are aimed."""
    layout = "TND" if packed else choose.pick(("BSH", "SBH") if rank == 3 else ("BNSD", "BSND"))
    mode = choose.pick((*_COMMON_MODES, *((CUT_RIGHT_DOWN, CUT_LEFT_UP) if packed else (PREFIX,))))
    has_mask = not choose.chance(0.3 if mode == DEFAULT else 0.03)
    is_square, is_grouped, has_bias, has_reserved = map(choose.chance, (0.45, 0.6, 0.3, 0.25))
    is_odd, mask_form, bias_form = choose.chance(0.12), choose.pick(range(5)), choose.pick(range(3))
    least = choose.pick(((1, 1), (1, 1), (1, 70), (17, 130), (130, 17), (130, 130), (33, 300), (3, 520)))
    least_size, value_share = choose.pick((1, 1, 1, 16, 64, 128)), choose.pick((1, 1, 1, 1, 2 / 3, 1 / 2))
    may_be_long = choose.chance(0.6)
    scale, precision = choose.pick((1, 1, 1, 0.5, 1.7)), choose.pick((0, 0, 0, 1, 2))

    count = choose.naming("batch").size(1, _MOST_SEQUENCES if packed or mode in WITH_PREFIX else None)
    key_heads = choose.naming("heads").size(1, 256)
    heads = key_heads * (choose.naming("group").size(1, 256) if is_grouped else 1)
    size = choose.naming("head_size").size(least_size, 768)
    least = least if count * heads <= _FEW_HEADS else (1, 1)
    queries = choose.naming("queries").size(least[0], 10**6)
    keys = queries if is_square else choose.naming("keys").size(least[1], 10**6)
    if mode in (RIGHT_DOWN, CUT_RIGHT_DOWN, *WITH_PREFIX) and (packed or not is_odd):
        keys = max(keys, queries)
    is_long = count * heads <= _LONG_CAUSAL.get(queries, 0) and may_be_long
    if is_long:
        keys, mode, has_mask = queries, (LEFT_UP, RIGHT_DOWN)[mode % 2], True
    else:
        may_be_sliced = not (packed or has_reserved or mode in WITH_PREFIX)
        _check_cost(count * heads * queries * keys, count * heads * queries * size, count, may_be_sliced)

    lengths = [(queries, keys)]
    masks = [(queries, keys), (1, 1, queries, keys), (count, 1, queries, keys), (count, heads, queries, keys)]
    mask = masks[2 + mask_form % 2 if mode == PREFIX else mask_form % 4]
    bias = ((count, heads, queries, keys), (count, heads, 1, keys), (1, heads, queries, keys))[bias_form]
    if packed:
        is_even = mode in EXPLICIT and len(mask) == 4 and mask[:2] != (1, 1) and is_odd
        lengths = lengths * count if is_even else _packed_lengths(choose, count, lengths[0], mode, is_odd)
        mask = mask if is_even else masks[mask_form == 1]
        bias = (heads * sum(map(math.prod, lengths)),)  # type: ignore[assignment]
        has_bias = has_bias and not is_odd and mode < CUT_RIGHT_DOWN
    if is_long:
        bias = (count if bias_form else 1, heads, ALIBI_ROWS, keys)
        has_bias = queries == ALIBI_ROWS + 1 and all(own for own, _ in lengths)
    if mode not in EXPLICIT:
        mask = (COMPRESSED_SIDE * (3 if mode == PREFIX_COMPRESSED else 2) // 2, COMPRESSED_SIDE)
    before, after = _window(choose, mode, lengths, may_blind=is_odd and not packed)
    prefix = [] if has_reserved else None
    if mode in WITH_PREFIX:
        each = lengths if packed else lengths * count
        prefix = [choose.between(max(other - own, int(own > other)), other) for own, other in each]

    shared: dict[str, Any] = {}
    if packed:
        ends = [list(accumulate(side)) for side in zip(*lengths)]
        shared = {"actualSeqQLenOptional": ends[0], "actualSeqKvLenOptional": ends[1]}
        queries, keys = ends[0][-1], ends[1][-1]
    shared |= {
        "query": shape_in(layout, count, heads, queries, size),
        "value": shape_in(layout, count, key_heads, keys, math.ceil(size * value_share)),
        "dropMaskOptional": None,
        "paddingMaskOptional": None,
        "attenMaskOptional": mask if has_mask else None,
        "prefixOptional": prefix,
        "scaleValue": scale / math.sqrt(size or 1),
        "keepProb": 1.0,
        "preTokens": before,
        "nextTokens": after,
        "headNum": heads,
        "inputLayout": layout,
        "innerPrecise": precision,
        "sparseMode": mode,
    }
    return _Drawn(
        shared,
        shape_in(layout, count, key_heads, keys, size),
        bias if has_bias else None,
        shape_in("TND" if packed else "BNSD", count, heads, queries, LANES),
        (0,) if has_reserved else None,
    )


def forward(choose: Chooser, rank: int, packed: bool) -> dict[str, Any]:
    shared, key, bias, statistics, reserved = _drawn(choose, rank, packed)
    own = {"key": key, "realShiftOptional": bias, "softmaxOutOut": reserved}
    return shared | own | dict.fromkeys(("softmaxMaxOut", "softmaxSumOut"), statistics)


def backward(choose: Chooser, rank: int, packed: bool, may_idle: bool) -> dict[str, Any]:
    """`may_idle` is for a page on which zeros at the end of the lengths stand for sequences left out."""
    shared, key, bias, statistics, reserved = _drawn(choose, rank, packed)
    if may_idle and bias is None and shared["sparseMode"] <= BAND and choose.chance(0.1):
        shared |= {
            name: [*shared[name], 0, 0] for name in ("actualSeqQLenOptional", "actualSeqKvLenOptional")
        }
    own = {
        "keyIn": key,
        "pseShiftOptional": bias,
        "softmaxInOptional": reserved,
        "dpseOut": reserved and (bias or reserved),
    }
    return shared | own | dict.fromkeys(("softmaxMaxOptional", "softmaxSumOptional"), statistics)
