"""Rotation as a device does it: in float32, on the two sides of each pair, and with its usual mistakes."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand, item_size, rounded

_TILE = 16  # rows
_BLOCK_BYTES = 32


def single(x: Operand) -> torch.Tensor:
    return x.wide.float()


def _sides(x: torch.Tensor, mode: str) -> tuple[torch.Tensor, torch.Tensor]:
    """The first and the second element of each pair."""
    if mode == "interleave":
        return x[..., ::2], x[..., 1::2]
    runs = 2 if mode == "quarter" else 1
    first, second = x.unflatten(-1, (runs, 2, x.shape[-1] // (2 * runs))).unbind(-2)
    return first.flatten(-2), second.flatten(-2)


def _joined(first: torch.Tensor, second: torch.Tensor, mode: str) -> torch.Tensor:
    if mode == "interleave":
        return torch.stack((first, second), -1).flatten(-2)
    runs = (2, first.shape[-1] // 2) if mode == "quarter" else (1, first.shape[-1])
    return torch.stack((first.unflatten(-1, runs), second.unflatten(-1, runs)), -2).flatten(-3)


def _arrangements(planted: Set[str], mode: str) -> tuple[str, str]:
    """Of the pairs in x, and in the tables and the result."""
    if mode == "interleave-half":
        return "half" if "rotary-pairs-not-gathered" in planted else "interleave", "half"
    mistaken = {"interleave": "rotary-halves-for-pairs", "quarter": "rotary-halves-for-quarters"}
    mode = "half" if mistaken.get(mode) in planted else mode
    return mode, mode


def _as_loaded(planted: Set[str], table: torch.Tensor) -> torch.Tensor:
    if "rotary-table-of-first-batch" in planted and table.ndim == 4 and table.shape[1:3].numel() > 1:
        return table[:1]
    rows = table.flatten(0, -2)
    if "rotary-last-tile-keeps-table" in planted and len(rows) > _TILE and (tail := len(rows) % _TILE):
        return torch.cat((rows[:-tail], rows[-tail - _TILE : -_TILE])).reshape(table.shape)
    return table


def _tables(planted: Set[str], cos: torch.Tensor, sin: torch.Tensor, mode: str) -> tuple[torch.Tensor, ...]:
    (cos1, cos2), (sin1, sin2) = (_sides(_as_loaded(planted, one), mode) for one in (cos, sin))
    if "rotary-one-angle-for-each-pair" in planted:  # as most models' tables have
        cos2, sin2 = cos1, sin1
    return (cos1, cos2, -sin1, -sin2) if "rotary-sine-negated" in planted else (cos1, cos2, sin1, sin2)


def rotate(
    planted: Set[str], x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, mode: str, dtype: str
) -> torch.Tensor:
    read, written = _arrangements(planted, mode)
    (first, second), (cos1, cos2, sin1, sin2) = _sides(x, read), _tables(planted, cos, sin, written)
    low, high = first * cos1 - second * sin1, second * cos2 + first * sin2
    whole = first.shape[-1] - first.shape[-1] % (_BLOCK_BYTES // item_size(dtype))
    if "rotary-unaligned-end-not-crossed" in planted and whole:
        low[..., whole:] = (first * cos1)[..., whole:]
    return _joined(low, high, written)


def embedding(planted: Set[str], x: Operand, cos: Operand, sin: Operand, mode: str) -> torch.Tensor:
    return rotate(planted, single(x), single(cos), single(sin), mode, x.dtype)


def by_matrix(
    planted: Set[str], x: Operand, cos: Operand, sin: Operand, matrix: Operand | None, mode: str
) -> torch.Tensor:
    if matrix is None or "rotary-matrix-ignored" in planted:
        return embedding(planted, x, cos, sin, mode)
    weights = single(matrix).T if "rotary-matrix-transposed" in planted else single(matrix)
    crossed = rounded(single(x) @ weights, x.dtype).float()
    return single(x) * _as_loaded(planted, single(cos)) + crossed * _as_loaded(planted, single(sin))


def of_slice(
    planted: Set[str], x: Operand, cos: Operand, sin: Operand, span: Sequence[int], backward: bool
) -> torch.Tensor | None:
    (start, end), result, tables = span, single(x).clone(), [single(cos), single(sin)]
    if start == end or not (x.numel and cos.numel):
        return None
    if "rotary-slice-starts-on-a-block" in planted:
        start, end = (one - start % (_BLOCK_BYTES // item_size(x.dtype)) for one in span)
    if "rotary-tables-in-dtype-of-x" in planted:
        tables = [rounded(one, x.dtype).float() for one in tables]
    cosines, sines = tables
    if backward:  # each of a pair turns by the negated sine of the other
        own = _sides(sines, "interleave")
        first, second = own if "rotary-gradient-by-opposite-angle" in planted else own[::-1]
        sines = -_joined(first, second, "interleave")
    result[..., start:end] = rotate(planted, result[..., start:end], cosines, sines, "interleave", x.dtype)
    if "rotary-rest-of-head-cleared" in planted:
        result[..., end : end + 1] = 0
    return result


def _summed(planted: Set[str], terms: torch.Tensor, table: Operand) -> torch.Tensor:
    """Over the axes along which the table is broadcast."""
    padded = (1,) * (terms.ndim - table.rank) + table.shape
    axes = [axis for axis, size in enumerate(padded) if size != terms.shape[axis]]
    if "rotary-sum-over-one-axis" in planted and len(axes) > 1:
        terms = terms.narrow(axes[0], 0, min(terms.shape[axes[0]], 1))
    rows = terms.movedim(axes, list(range(len(axes)))).flatten(0, len(axes) - 1) if axes else terms[None]
    if "rotary-sum-drops-last-tile" in planted and len(rows) > _TILE:
        rows = rows[: len(rows) - len(rows) % _TILE]
    if "rotary-sum-in-own-dtype" not in planted:
        return rows.sum(0)
    total = rows[:0].sum(0)
    for tile in rows.split(max(len(rows) // 256, 1)):
        total = rounded(total + tile.sum(0), table.dtype).float()
    return total


def gradients(
    planted: Set[str], dy: Operand, cos: Operand, sin: Operand, x: Operand | None, mode: str
) -> tuple[torch.Tensor | None, ...]:
    read, written = _arrangements(planted, mode)
    dy1, dy2 = _sides(single(dy), written)
    cos1, cos2, sin1, sin2 = _tables(planted, single(cos), single(sin), written)
    if "rotary-gradient-by-opposite-angle" in planted:  # right only where both of a pair share their sine
        sin1, sin2 = sin2, sin1
    dx = _joined(cos1 * dy1 + sin2 * dy2, cos2 * dy2 - sin1 * dy1, read)
    if x is None:
        return dx, None, None
    x1, x2 = _sides(single(x), read)
    negated = x2 if "rotary-sine-gradient-unsigned" in planted else -x2
    dcos, dsin = _joined(dy1 * x1, dy2 * x2, written), _joined(dy1 * negated, dy2 * x1, written)
    return dx, _summed(planted, dcos, cos), _summed(planted, dsin, sin)


def _heads(
    planted: Set[str], x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, mode: str, dtype: str
) -> torch.Tensor:
    """The start of each head is rotated, and the rest is copied."""
    size, result = cos.shape[-1], x.clone()
    part = slice(x.shape[-1] - size, None) if "rotary-end-of-head-rotated" in planted else slice(size)
    result[..., part] = rotate(planted, x[..., part], cos, sin, mode, dtype)
    if "rotary-rest-of-head-cleared" in planted:
        result[..., size : size + 1] = 0
    if "rotary-rest-of-head-through-float16" in planted:
        result[..., size:] = x[..., size:].half()
    return result


def query_and_key(
    planted: Set[str], query: Operand, key: Operand, cos: Operand, sin: Operand, mode: str, head_axis: int
) -> tuple[torch.Tensor, ...]:
    queries, keys = (
        _heads(planted, single(x), single(cos), single(sin), mode, x.dtype) for x in (query, key)
    )
    if "rotary-key-has-heads-of-query" in planted:
        skipped = slice(query.shape[head_axis], None)
        keys.movedim(head_axis, 0)[skipped] = single(key).movedim(head_axis, 0)[skipped]
    return queries, keys


def _looked_up(
    planted: Set[str], positions: Operand, table: Operand, sections: Sequence[int]
) -> torch.Tensor:
    """For each token: the cosines, then the sines."""
    rows, angles = positions.wide.reshape(len(sections), -1), single(table).unflatten(1, (2, -1))
    if "rotary-positions-taken-as-consecutive" in planted:
        rows = (rows[:, :1] + torch.arange(rows.shape[1])) % len(angles)
    if "rotary-last-token-takes-previous-position" in planted and rows.shape[1] > _TILE:
        rows[:, -1] = rows[:, -2]
    if "rotary-position-in-16-bits" in planted:
        rows = rows % (1 << 16)
    if "rotary-fourth-section-as-third" in planted:
        rows[3:] = rows[2:3]
    if "rotary-sections-in-reverse" in planted:
        sections = sections[::-1]
    if "rotary-section-ends-on-a-block" in planted and len(sections) > 1:
        sections = [sections[0], sections[1] - sections[1] % 8, sections[2] + sections[1] % 8, *sections[3:]]
    return torch.cat([part[own] for own, part in zip(rows, angles.split(list(sections), -1))], -1)


def alternating(
    planted: Set[str], rows: torch.Tensor, table: Operand, sections: Sequence[int]
) -> torch.Tensor:
    """As `_looked_up`, where the second and the third section replace every third pair of the first."""
    angles = single(table).unflatten(1, (2, -1))
    result = angles[rows[0]]
    for axis in (1, 2):
        own = slice(
            axis, None if "rotary-sections-alternate-to-the-end" in planted else 3 * sections[axis], 3
        )
        result[..., own] = angles[rows[axis]][..., own]
    return result


def by_position(
    planted: Set[str],
    positions: Operand,
    query: Operand,
    key: Operand,
    table: Operand,
    sections: Sequence[int] | None,
    head_size: int,
    mode: str,
    alternate: bool = False,
) -> tuple[torch.Tensor, ...]:
    if alternate and sections and "rotary-sections-never-alternate" not in planted:
        angles = alternating(planted, positions.wide, table, sections)
    else:
        angles = _looked_up(planted, positions, table, sections or [table.shape[1] // 2])
    cos, sin = (_joined(one, one, mode)[:, None] for one in angles.unbind(1))
    return tuple(
        _heads(planted, single(x).unflatten(1, (-1, head_size)), cos, sin, mode, x.dtype)
        for x in (query, key)
    )
