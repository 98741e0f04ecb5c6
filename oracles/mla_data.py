"""Lengths, tables and indices that fit each other, and queries on which a wrong key at any limit shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Array, NoDataError, Operand

from .mla import all_keys, attended
from .mla_call import (
    CAUSAL,
    CODED,
    GROUP,
    ROPE,
    WIDTH,
    Call,
    OtherLengthError,
    Side,
    call_of,
    joined_rows,
    sequences,
)
from .mla_sample import OF_WEIGHTS, renamed

_Given = dict[str, torch.Tensor]
_NAMES = {
    "keys": "{}KvOptional",
    "indices": "{}SparseIndicesOptional",
    "table": "{}BlockTableOptional",
    "ends": "cuSeqlens{}KvOptional",
    "used": "seqused{}KvOptional",
    "selected": "{}TopkLengthOptional",
    "descale": "{}KvDescaleOptional",
}
_POWERS = -8, -5  # of E8M0 scales, whose bytes are then ordinary codes too
_UPPER_OF_1 = 0x3F  # in BF16
_LONGEST = 5000  # of a sequence whose length no argument limits


def _shares(rng: np.random.Generator, total: int, most: Array) -> Array:
    """Uneven ones within `most`, none of them 0 if that can be. What does not fit goes to the last."""
    least = np.minimum(most, 1) if total >= len(most) else np.zeros_like(most)
    shares, left = least.copy(), total - int(least.sum())
    wishes = np.minimum(rng.multinomial(left, rng.dirichlet(np.full(len(most), 2.0))), most - least)
    shares, left = shares + wishes, left - int(wishes.sum())
    room = most - shares
    shares += np.clip(left - (np.cumsum(room) - room), 0, room)
    shares[-1] += total - shares.sum()
    return np.asarray(shares)


def _ends(lengths: Array) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(([0], np.cumsum(lengths))))


def _shortened(rng: np.random.Generator, least: Array, most: Array) -> Array:
    """One keeps its whole length."""
    lengths = rng.integers(np.minimum(least, most), most + 1)
    whole = rng.integers(len(most))
    lengths[whole] = most[whole]
    return np.asarray(lengths)


def _rooms(rng: np.random.Generator, call: Call) -> list[Array]:
    """Of each side's sequences. Packed ones have a compressed key for each whole group of original ones."""
    if not call.sides[0].ends:
        sizes = [side.keys.shape[1] * (side.table.shape[1] if side.table else 1) for side in call.sides]
        return [np.full(call.batch, size) for size in sizes]
    last = _shares(rng, call.sides[-1].rows, np.full(call.batch, call.sides[-1].rows))
    if len(call.sides) == 1:
        return [last]
    if (left := call.sides[0].rows - call.ratio * call.sides[1].rows) < 0:
        return [_shares(rng, call.sides[0].rows, last * call.ratio), last]
    return [last * call.ratio + _shares(rng, left, np.full(call.batch, call.ratio - 1)), last]


def _lengths(rng: np.random.Generator, call: Call) -> tuple[_Given, list[dict[str, torch.Tensor]]]:
    """No sequence has more queries than tokens, as far as the shapes allow."""
    rooms, first, last = _rooms(rng, call), call.sides[0], call.sides[-1]
    least, most = np.ones(call.batch, np.int64), rooms[0]
    if call.compressed:
        restored = rooms[-1] * call.ratio
        most = np.minimum(most, restored + call.ratio - 1) if call.original else restored + call.ratio - 1
        least = least if last.used or last.table else restored
    queries = _shares(rng, call.tokens, most) if call.ends else np.full(call.batch, call.query.shape[1])
    used = _shortened(rng, np.ones_like(queries), queries) if call.used else queries
    lengths = rooms[0] if call.original and not first.used else _shortened(rng, np.maximum(least, used), most)
    given = {
        "cuSeqlensQOptional": _ends(queries),
        "sequsedQOptional": torch.from_numpy(used),
        "cmpResidualKvOptional": torch.from_numpy(lengths % call.ratio),
    }
    of_sides = []
    for side, room in zip(call.sides, rooms):
        own = np.minimum(lengths // call.ratio, room) if side is call.compressed else lengths
        of_sides.append({"ends": _ends(room), "used": torch.from_numpy(own)})
    return given, of_sides


def _table(rng: np.random.Generator, table: Operand, blocks: int) -> torch.Tensor:
    """Block 0 stays unused where the others suffice, since some pages ask for positive numbers."""
    order = rng.permutation(np.arange(blocks not in (1, table.numel), blocks))
    lines = (
        np.array_split(order, table.shape[0]) if len(order) >= table.shape[0] else [order] * table.shape[0]
    )
    return torch.from_numpy(np.stack([np.resize(line, table.shape[1]) for line in lines]))


def _signed(rng: np.random.Generator, *shape: int) -> torch.Tensor:
    values = torch.from_numpy(rng.random(shape, np.float32)) * 2 - 1
    return values + values.sign() / 2


def _fit_for_either_place_of_scales(rng: np.random.Generator, raw: torch.Tensor, size: int) -> None:
    """Blocks of `size` keys become ordinary also if each key's scales follow it.

    A byte that is a scale in one reading and the upper half of a rope in the other is a tiny scale.
    """
    column = torch.arange(CODED + 2 * ROPE + CODED // GROUP + 1)
    roles = torch.stack([(column >= CODED) & (column % 2 == 1), column >= CODED + 2 * ROPE])
    roles[0] &= ~roles[1]
    by_block = torch.cat([part.tile(size) for part in roles.tensor_split((CODED + 2 * ROPE,), 1)], 1)
    is_upper, is_scale = roles.tile(size) | by_block
    raw[:, is_upper] = raw[:, is_upper] & 0x80 | _UPPER_OF_1
    powers = torch.from_numpy(rng.integers(*_POWERS, raw.shape, dtype=np.int16) + 127).to(torch.uint8)
    raw[:, is_scale] = powers.masked_fill(is_upper, _UPPER_OF_1)[:, is_scale]


def _packed(rng: np.random.Generator, keys: Operand, packing: int) -> torch.Tensor:
    """No byte reads as NaN, and each scaled code is exact in BF16."""
    rows = keys.numel // keys.shape[-1]
    exponents = torch.from_numpy(
        rng.integers(*((-7, 2) if packing == 1 else _POWERS), (rows, CODED // GROUP))
    )
    scales = exponents.exp2() * torch.from_numpy(
        rng.integers(8, 16 if packing == 1 else 9, exponents.shape) / 8
    )
    codes = (_signed(rng, rows, CODED) / scales.repeat_interleave(GROUP, 1)).float().to(torch.float8_e4m3fn)
    rope = (_signed(rng, rows, ROPE).bfloat16().view(torch.int16) & -2).view(torch.uint8)
    padding = torch.from_numpy(rng.integers(127, size=(rows, 18 if packing == 1 else 1), dtype=np.uint8))
    if packing == 1:
        raw = torch.cat([rope, codes.view(torch.uint8), scales.bfloat16().view(torch.uint8), padding], 1)
    else:
        powers = (exponents + 127).to(torch.uint8)
        parts = torch.cat([codes.view(torch.uint8), rope], 1), torch.cat([powers, padding], 1)
        raw = torch.cat([part.reshape(keys.shape[0], -1) for part in parts], 1)
        _fit_for_either_place_of_scales(rng, raw, keys.shape[1])
    return raw.view(torch.float8_e4m3fn).float()


def _keys(rng: np.random.Generator, call: Call, side: Side) -> dict[str, torch.Tensor]:
    given = {"table": _table(rng, side.table, side.keys.shape[0])} if side.table else {}
    if call.packing:
        return given | {"keys": _packed(rng, side.keys, call.packing)}
    descale = rng.uniform(0.15, 0.9) if side.descale else 1
    return given | {"keys": _signed(rng, side.rows, WIDTH) / descale, "descale": torch.tensor([descale])}


def _holding(side: Side, given: dict[str, torch.Tensor]) -> Side:
    held = {name: one.holding(given[name]) for name in given if (one := getattr(side, name))}
    return side._replace(**held)


def _indices(rng: np.random.Generator, call: Call, place: int, has_decoys: bool) -> dict[str, torch.Tensor]:
    """Distinct keys that the query sees, in any order. Then comes -1, or a decoy that must not count."""
    side = call.sides[place]
    assert side.indices
    slots = side.indices.shape[-1]
    indices, selected = np.full((call.tokens, slots), -1), np.zeros(call.tokens, np.int64)
    dense = [one and one._replace(indices=None) for one in (call.original, call.compressed)]
    for tokens, taken in sequences(call._replace(original=dense[0], compressed=dense[1])):
        rows, first, _, length = taken[place]
        for token, line in enumerate((rows >= 0).numpy(), tokens.start):
            seen = rng.permutation(np.flatnonzero(line) + first)
            count = min(len(seen), slots)
            if side.selected and count:
                count = int(rng.integers(1, count + 1))
            decoys = np.arange(len(seen), length) if side.mask == CAUSAL else seen[count:]
            own = np.concatenate((seen[:count], decoys[: 2 * has_decoys]))[:slots]
            indices[token, : len(own)], selected[token] = own, count
    return {"indices": torch.from_numpy(indices), "selected": torch.from_numpy(selected)}


def _aimed_queries(rng: np.random.Generator, call: Call, lead: float) -> torch.Tensor:
    """Each head turns to one key, often on either side of a limit, until it leads the rest by `lead`."""
    keys, shape = all_keys(call).float(), (call.tokens, call.heads)
    queries = _signed(rng, *shape, WIDTH) / WIDTH**0.5
    for sequence in sequences(call, margin=1):
        rows, targets = joined_rows(call, sequence), []
        if not rows.shape[1]:
            continue
        for part in rows.split([one.rows.shape[1] for one in sequence.taken], 1):
            if part.shape[1]:
                ranks = (part >= 0).cumsum(1)
                last = ranks[:, -1:]
                anywhere = (torch.from_numpy(rng.random((len(part), 4))) * last).long() + 1
                wanted = torch.cat([last * 0 + 1, last.clamp(max=2), last - 1, last, anywhere], 1)
                targets.append(part.gather(1, torch.searchsorted(ranks, wanted).clamp(max=part.shape[1] - 1)))
        among = torch.cat(targets, 1)
        chosen = keys[
            among.gather(1, torch.from_numpy(rng.integers(among.shape[1], size=(len(rows), call.heads))))
        ]
        scores = (rows >= 0).sum(1).clamp(min=1).log()[:, None, None] + lead
        queries[sequence.tokens] += chosen * scores / chosen.square().sum(-1, keepdim=True)
    return queries / (call.scale or 1)


def _fitted(
    rng: np.random.Generator, call: Call, has_decoys: bool, sharpness: float = 1
) -> tuple[_Given, Call]:
    """The last query's last head keeps those of its generated elements that are not finite."""
    given, of_sides = _lengths(rng, call)
    fields = ["original"] * bool(call.original) + ["compressed"] * bool(call.compressed)
    given["sinksOptional"] = torch.from_numpy(rng.normal(2, 1.5, call.heads))
    given["qDescaleOptional"] = torch.tensor([rng.uniform(0.01, 0.03) / (abs(call.scale) or 1)])
    own = {"ends": "cuSeqlensQOptional", "used": "sequsedQOptional", "residual": "cmpResidualKvOptional"}
    own |= {"sinks": "sinksOptional", "descale": "qDescaleOptional"}
    held: dict[str, Any] = {
        name: one.holding(given[own[name]]) for name in own if (one := getattr(call, name))
    }
    given = {own[name]: given[own[name]] for name in held}
    for field, side, of_side in zip(fields, call.sides, of_sides):
        of_side |= _keys(rng, call, side)
        held[field] = _holding(side, of_side)
    call = call._replace(**held)
    try:
        for place, (field, side) in enumerate(zip(fields, call.sides)):
            if side.indices:
                of_sides[place] |= (drawn := _indices(rng, call, place, has_decoys))
                held[field] = _holding(side, drawn)
        call = call._replace(**held)
        queries = _aimed_queries(rng, call, 2.5 if call.descale else 0.5) * sharpness
    except OtherLengthError as error:
        raise NoDataError("no lengths fit both the original and the compressed keys") from error
    if call.descale:
        queries /= call.descale.wide
    else:
        generated = call.query.wide.reshape(queries.shape)[-1, -1]
        queries[-1, -1] = torch.where(generated.isfinite(), queries[-1, -1], generated)
    for field, side, of_side in zip(fields, call.sides, of_sides):
        prefix = "ori" if field == "original" else "cmp"
        for name in of_side:
            if getattr(side, name):
                pattern = _NAMES[name]
                given[pattern.format(prefix if pattern[0] == "{" else prefix.title())] = of_side[name]
    return given | {"q": queries}, call._replace(query=call.query.holding(queries))


def forward(rng: np.random.Generator, operands: tuple[Any, ...]) -> _Given:
    """Some scores are past 88, where exp overflows unless the maximum is taken off."""
    call = call_of(operands)
    return _fitted(
        rng, call, has_decoys=True, sharpness=24 if rng.random() < 0.15 and not call.descale else 1
    )[0]


def backward(rng: np.random.Generator, operands: tuple[Any, ...]) -> _Given:
    if not (call := call_of(operands)).query.numel:
        return {}
    given, call = _fitted(rng, call, has_decoys=False)
    output, lse = attended(call, all_keys(call))
    # A part along the output keeps the terms of the sinks' gradient from cancelling.
    gradient = (_signed(rng, *output.values.shape) + output.values.nan_to_num(0)) / 8
    return renamed(given, {"q": "query"}) | {"dOut": gradient, "out": output.values, "lse": lse.values}


def weights(rng: np.random.Generator, operands: tuple[Any, ...]) -> _Given:
    """The log-sum-exp is also of original keys, which this operator does not get."""
    if not (call := call_of(operands)).query.numel:
        return {}
    given, call = _fitted(rng, call, has_decoys=False)
    lse = attended(call, all_keys(call))[1].values
    return renamed(given, OF_WEIGHTS) | {"softmaxLse": lse + torch.from_numpy(rng.random(tuple(lse.shape)))}


def split(
    rng: np.random.Generator,
    count: int,
    sides: Sequence[Sequence[Any]],
    residuals: Sequence[Sequence[Any]],
    selections: Sequence[Sequence[Any]],
) -> _Given:
    """Each side is the longest length or 0, and its ends and its used lengths after their names. The
    residual and each count of selected keys is a name, a tensor and the number that it stays below.
    """
    given, queries = {}, np.ones(count, np.int64)
    tokens = next((one.numel for _, one, _ in selections if one and one.rank == 2 and one.numel), 0)
    for place, (longest, ends_name, ends, used_name, used) in enumerate(sides):
        least = queries if place == 1 else np.ones_like(queries)
        rooms = np.full(count, longest or max(int(rng.integers(1, _LONGEST if place else 300)), least.max()))
        if ends and ends.numel:
            rooms = (
                _shares(rng, tokens, np.full(count, tokens))
                if tokens and not place
                else _shortened(rng, least, rooms)
            )
            given[ends_name] = _ends(rooms)
        if used and used.numel:
            given[used_name] = torch.from_numpy(_shortened(rng, least, rooms))
        queries = queries if place else rooms
    for name, one, end in (*residuals, *selections):
        if one and one.numel:
            given[name] = torch.from_numpy(rng.integers(max(end, 1), size=one.shape))
    return given
