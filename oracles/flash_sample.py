"""Calls of FlashAttentionScore and its relatives. A spec's rules refuse those that its own page lacks."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape

from .attention_batch import compressed_mask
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
_LENGTHS = "actualSeqQLenOptional", "actualSeqKvLenOptional"
# A compressed mask has millions of elements in the smallest call, so those modes are the rarer ones.
_COMMON_MODES = (DEFAULT,) * 7 + (ALL_MASK, LEFT_UP, RIGHT_DOWN, BAND, BAND, PREFIX_COMPRESSED)
_LEAST_LENGTHS = ((1, 1), (1, 1), (1, 70), (17, 130), (130, 17), (130, 130), (33, 300), (3, 520))
_FEW_HEADS = 24  # of all sequences together, for which a small case can afford such lengths
_MOST_SEQUENCES = 2048  # whose lengths are written down
_KINDS = 5  # of packed sequences, each of which costs the oracle a batch of its own
# No tensor is as large as the scores, so the generator cannot know what a call costs.
_MOST_SCORES = 1 << 20
# Beyond that, causal squares of these lengths in so many heads: past a compressed bias, and as in a model.
_LONG_CAUSAL = {ALIBI_ROWS + 1: 2, 4096: 1}
_JUDGED_IN_SLICES = 1 << 23  # elements, past which the oracle and the reference compute only some sequences
_LATENT = 128, 64  # the only sizes of a head and its rotary part on some pages

Rope = tuple[Sequence[str], float, bool]  # the rotary parts' names, their chance, and if they must be _LATENT
Pair = tuple[int, int]  # of a sequence: its queries and its keys


class _Layer(NamedTuple):
    mode: int
    sequences: int
    heads: int
    key_heads: int
    size: int
    longest: Pair
    is_long: bool

    @property
    def scores(self) -> int:
        return self.sequences * self.heads * math.prod(self.longest)


class _Drawn(NamedTuple):
    shared: dict[str, Any]  # what the forward and the backward call alike
    key: Shape
    bias: Shape | None
    statistics: Shape
    reserved: Shape | None  # a framework passes an empty tensor, and the pages' examples pass null


def _layer(choose: Chooser, mode: int, packed: bool, may_blind: bool) -> _Layer:
    is_square, is_grouped, may_be_long, wants_alibi = map(choose.chance, (0.45, 0.6, 0.6, 0.2))
    least, least_size = choose.pick(_LEAST_LENGTHS), choose.pick((1, 1, 1, 16, 64, 128))
    count = choose.naming("batch").size(1, _MOST_SEQUENCES if packed or mode in WITH_PREFIX else None)
    key_heads = choose.naming("heads").size(1, 256)
    heads = key_heads * (choose.naming("group").size(1, 256) if is_grouped else 1)
    size = choose.naming("head_size").size(least_size, 768)
    least = least if count * heads <= _FEW_HEADS else (1, 1)
    if wants_alibi and may_be_long and count * heads == 2:
        least = ALIBI_ROWS + 1, 1
    queries = choose.naming("queries").size(least[0], 10**6)
    keys = queries if is_square else choose.naming("keys").size(least[1], 10**6)
    if is_long := may_be_long and 0 < count * heads <= _LONG_CAUSAL.get(queries, 0):
        keys, mode = queries, (LEFT_UP, RIGHT_DOWN)[mode % 2]
    elif mode in (RIGHT_DOWN, CUT_RIGHT_DOWN, *WITH_PREFIX) and not may_blind:
        keys = max(keys, queries)
    return _Layer(mode, count, heads, key_heads, size, (queries, keys), is_long)


def _is_affordable(layer: _Layer, may_be_sliced: bool) -> bool:
    elements = layer.sequences * layer.heads * layer.longest[0] * layer.size
    if may_be_sliced and elements > _JUDGED_IN_SLICES and layer.scores <= 4 * elements:
        return layer.scores // layer.sequences <= _MOST_SCORES // 8
    return layer.is_long or layer.scores <= _MOST_SCORES


def _packed_lengths(choose: Chooser, layer: _Layer, with_empty: bool) -> list[Pair]:
    kinds, others = [], layer.sequences - 1
    for _ in range(min(others, _KINDS)):
        queries, keys = (choose.between(1, most) for most in layer.longest)
        keys = queries if layer.longest[0] == layer.longest[1] else keys
        kinds.append((min(queries, keys) if layer.mode in (RIGHT_DOWN, CUT_RIGHT_DOWN) else queries, keys))
    if with_empty and kinds:
        kinds[0] = (0, 0 if layer.mode >= CUT_RIGHT_DOWN or choose.chance(0.5) else kinds[0][1])
    lengths = [*kinds, *(choose.pick(kinds) for _ in range(others - len(kinds)))]
    lengths.insert(choose.between(0, others), layer.longest)
    return lengths


def past_32_bits(band: Pair, queries: int, keys: int) -> Pair:
    """Half the time, a side that hides nothing gets a number that hides much if it is cut to 32 bits."""
    before, after = (
        2**32 + 1 if keys % 2 and own >= most else own for own, most in zip(band, (keys, queries))
    )
    return before, after


def _window(choose: Chooser, layer: _Layer, lengths: list[Pair], may_blind: bool) -> Sequence[int]:
    """preTokens and nextTokens. Unless `may_blind`, they leave every query a key."""
    used, mode, (queries, keys) = [pair for pair in lengths if pair[0]], layer.mode, layer.longest
    if mode == CUT_RIGHT_DOWN:
        return choose.pick((used[-1][1], _UNLIMITED)), choose.between(used[-1][0] - used[-1][1], 0)
    if mode == CUT_LEFT_UP:
        return choose.pick((used[0][1], _UNLIMITED)), used[0][0] - used[0][1] + choose.between(0, used[0][1])
    wide = (_UNLIMITED, _UNLIMITED), (65536, 65536), (queries, keys)
    if mode not in (DEFAULT, BAND):  # they have no effect
        return tuple(choose.pick((*wide, (_UNLIMITED, 0), (1, 1))))
    if mode == DEFAULT and choose.chance(0.55):
        return tuple(choose.pick(wide))
    lowest = 1 - min(queries, keys)
    excess = max([lowest, *(own - other for own, other in used)])
    least = (lowest, lowest) if may_blind else (excess, 0) if mode == DEFAULT else (0, excess)
    after = max(choose.pick((0, 0, choose.between(least[1], keys))), least[1])
    narrowest = max(least[0], -after)
    widths = [choose.between(narrowest, max(narrowest, keys // share)) for share in (1, 2, 4)]
    window = choose.pick((_UNLIMITED, *widths)), after
    return past_32_bits(window, queries, keys) if mode == BAND else window


def _mask(layer: _Layer, form: int) -> Shape:
    """The forms from 2 on have a mask for each sequence."""
    if layer.mode not in EXPLICIT:
        return tuple(compressed_mask(with_prefix=layer.mode == PREFIX_COMPRESSED).shape)
    leading = (), (1, 1), (layer.sequences, 1), (layer.sequences, layer.heads)
    return (*leading[2 + form % 2 if layer.mode == PREFIX else form], *layer.longest)


def _bias(layer: _Layer, form: int, packed_lengths: list[Pair] | None) -> Shape | None:
    count, (queries, keys) = layer.sequences if form else 1, layer.longest
    if packed_lengths and (layer.mode >= CUT_RIGHT_DOWN or not all(own for own, _ in packed_lengths)):
        return None
    if layer.is_long:
        return (count, layer.heads, ALIBI_ROWS, keys) if queries == ALIBI_ROWS + 1 else None
    if packed_lengths:
        return (layer.heads * sum(map(math.prod, packed_lengths)),)
    return count, layer.heads, 1 if form == 1 else queries, keys


def _in_eights(size: int) -> int:
    return size + -size % 8


def _drawn(choose: Chooser, rank: int, packing: bool | None, may_idle: bool, rope: Rope) -> _Drawn:
    """The choices that do not depend on a size come first, so that they stay while the sizes are aimed.

    `packing` is None for a page with both kinds of layout. `may_idle` is for one on which zeros at the end
    of the lengths stand for sequences left out.
    """
    rope_names, rope_chance, is_latent = rope
    packed = rank == 3 and choose.chance(0.5) if packing is None else packing
    has_rope = bool(rope_chance) and choose.chance(rope_chance)
    layout = "TND" if packed else choose.pick(("BSH", "SBH") if rank == 3 else ("BNSD", "BSND"))
    mode = choose.pick((*_COMMON_MODES, *((CUT_RIGHT_DOWN, CUT_LEFT_UP) if packed else (PREFIX,))))
    has_mask = not choose.chance(0.25 if mode == DEFAULT else 0.03)
    # An odd call has queries that see no key, or if it is packed, a sequence without queries.
    has_bias, has_reserved, is_odd = map(choose.chance, (0.3, 0.25, 0.12))
    mask_form, bias_form = choose.pick((0, 0, 0, 1, 2, 3)), choose.pick(range(3))
    scale, precision = choose.pick((1, 1, 1, 0.5, 1.7)), choose.pick((0, 0, 0, 1, 2))
    value_share = choose.pick((1, 1, 1, 1, 2 / 3, 1 / 2))
    layer = _layer(choose, mode, packed, may_blind=is_odd and not packed)
    if has_rope:
        layer = layer._replace(size=_LATENT[0] if is_latent else _in_eights(layer.size))
        has_mask, has_bias = (has_mask, has_bias) if is_latent else (True, False)
    mode, count, heads, key_heads, size, (queries, keys), is_long = layer
    value_size = math.ceil(size * value_share)
    if not _is_affordable(layer, may_be_sliced=not (packed or has_reserved or mode in WITH_PREFIX)):
        raise ValueError("the oracle cannot afford so many scores")

    lengths = [layer.longest]
    shared: dict[str, Any] = dict.fromkeys(_LENGTHS if packing is None else ())
    if packed:
        has_own_masks = mode in EXPLICIT and mask_form >= 2  # which only equal sequences can have
        lengths = lengths * count if has_own_masks else _packed_lengths(choose, layer, with_empty=is_odd)
        ends = [list(accumulate(side)) for side in zip(*lengths)]
        shared, (queries, keys) = dict(zip(_LENGTHS, ends)), (own[-1] for own in ends)
    before, after = _window(choose, layer, lengths, may_blind=is_odd and not packed)
    prefix: list[int] | None = [] if has_reserved else None
    if mode in WITH_PREFIX:
        each = lengths if packed else lengths * count
        prefix = [choose.between(max(other - own, int(own > other)), other) for own, other in each]
    bias = _bias(layer, bias_form, lengths if packed else None) if has_bias or is_long else None
    shared |= dict.fromkeys(rope_names)
    if has_rope:
        value_size, bias = (size, bias) if is_latent else (_in_eights(value_size), None)
        rope_size = _LATENT[1] if is_latent else _in_eights(choose.between(1, value_size))
        for name, own, length in zip(rope_names, (heads, key_heads), (queries, keys)):
            shared[name] = shape_in(layout, count, own, length, rope_size)
    if packed and may_idle and bias is None and mode <= BAND and choose.chance(0.1):
        shared |= {name: [*shared[name], 0, 0] for name in _LENGTHS}
    return _Drawn(
        {
            **shared,
            "query": shape_in(layout, count, heads, queries, size),
            "value": shape_in(layout, count, key_heads, keys, value_size),
            "dropMaskOptional": None,
            "paddingMaskOptional": None,
            "attenMaskOptional": _mask(layer, mask_form) if has_mask or is_long else None,
            "prefixOptional": prefix,
            "scaleValue": scale / math.sqrt(size or 1),
            "keepProb": 1.0,
            "preTokens": before,
            "nextTokens": after,
            "headNum": heads,
            "inputLayout": layout,
            "innerPrecise": precision,
            "sparseMode": mode,
        },
        shape_in(layout, count, key_heads, keys, size),
        bias,
        shape_in("TND" if packed else "BNSD", count, heads, queries, LANES),
        (0,) if has_reserved else None,
    )


def forward(choose: Chooser, rank: int, packing: bool | None, may_idle: bool, rope: Rope) -> dict[str, Any]:
    shared, key, bias, statistics, reserved = _drawn(choose, rank, packing, may_idle, rope)
    own = {"key": key, "realShiftOptional": bias, "softmaxOutOut": reserved}
    return shared | own | dict.fromkeys(("softmaxMaxOut", "softmaxSumOut"), statistics)


def backward(choose: Chooser, rank: int, packing: bool | None, may_idle: bool, rope: Rope) -> dict[str, Any]:
    shared, key, bias, statistics, reserved = _drawn(choose, rank, packing, may_idle, rope)
    own = {"keyIn": key, "pseShiftOptional": bias, "softmaxInOptional": reserved}
    own["dpseOut"] = reserved and (bias or reserved)
    return shared | own | dict.fromkeys(("softmaxMaxOptional", "softmaxSumOptional"), statistics)
