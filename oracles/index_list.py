"""`self[indices]`, read and written, where a tensor of shape [0] stands for an axis that is skipped."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    Array,
    Bits,
    Chooser,
    Expected,
    NoDataError,
    Operand,
    Shape,
    Tensor,
    Undefined,
    is_bool,
)

from .indexing import OUT_OF_RANGE, overlaps_itself, positions_of
from .scatter import at_positions

_SKIPPED = (0,)
_FEW_UPDATES = 1 << 16
_MISCOUNTED = Undefined("the masks select other counts than the shapes allow")


def _with_sizes(x: Tensor, indices: Sequence[Operand]) -> Iterator[tuple[Operand, int]]:
    """Each member, and the size of its first axis."""
    axis = 0
    for one in indices:
        yield one, x.shape[axis]
        axis += one.rank if is_bool(one) else 1


def _indexed(elements: Array, x: Operand, indices: Sequence[Operand]) -> Array | Undefined:
    """By NumPy, whose rules are those of the notation."""
    for one, size in _with_sizes(x, indices):
        if one.numel and not is_bool(one) and not -size <= one.array.min() <= one.array.max() < size:
            return OUT_OF_RANGE
    key = tuple(slice(None) if one.shape == _SKIPPED else one.wide.numpy() for one in indices)
    try:
        return np.array(elements[key], order="C")
    except IndexError:
        return _MISCOUNTED


def take(x: Operand, indices: Sequence[Operand], out: Tensor) -> Expected | Undefined:
    taken = _indexed(x.bits.numpy(), x, indices)
    if isinstance(taken, Undefined):
        return taken
    return Bits(torch.from_numpy(taken)) if taken.shape == out.shape else _MISCOUNTED


def put(x: Operand, indices: Sequence[Operand], values: Operand, accumulate: bool) -> Expected | Undefined:
    positions = _indexed(positions_of(x).numpy(), x, indices)
    if isinstance(positions, Undefined):
        return positions
    try:
        updates = np.array(np.broadcast_to(values.array, positions.shape), order="C")
    except ValueError:
        return _MISCOUNTED
    spread = Operand(Tensor(updates.shape, values.dtype), updates)
    return at_positions(x, torch.from_numpy(positions), spread, accumulate)


def _mask(rng: np.random.Generator, mask: Operand, count: int) -> torch.Tensor:
    """One that is too small for the count selects one element, which broadcasts."""
    count = count if count <= mask.numel else 1
    if 0 < count < mask.numel and overlaps_itself(mask):
        raise NoDataError("a mask that repeats its elements cannot select just so many")
    chosen = torch.zeros(mask.numel, dtype=torch.bool)
    chosen[rng.choice(mask.numel, count, replace=False)] = True
    return chosen


def fitted(
    rng: np.random.Generator,
    x: Operand,
    indices: Sequence[Operand],
    selected: int | None,
    any_count: bool = False,
) -> dict[str, list[torch.Tensor]]:
    """Each index is brought into its own axis, and each mask selects as many as the shapes say."""
    if any_count:
        selected = int(rng.integers(min(one.numel for one in indices if is_bool(one)) + 1))
    members = []
    for one, size in _with_sizes(x, indices):
        if not one.numel:
            members.append(one.wide)
        elif is_bool(one):
            members.append(_mask(rng, one, selected or 0))
        else:
            places = one.wide
            backwards = (places < 0) | torch.from_numpy(np.asarray(rng.random(one.shape) < 0.1))
            members.append(places % size - size * backwards)
    return {"indices": members}


def _lists(choose: Chooser, shape: Shape, count: int, most_axes: int) -> tuple[list[Shape], Shape]:
    """The shapes of so many indices, and what they broadcast to."""
    rank = min(choose.pick([1, 1, 1, 2, 2, 3]), most_axes)
    length = choose.naming("indices").resized(math.prod(shape[:count]))
    whole = (*(choose.between(1, 3) for _ in range(rank - 1)), length)
    members = [whole, *(choose.broadcastable(whole) or (1,) for _ in range(count - 1))]
    if count > 1 and rank > 1 and choose.chance(0.4):  # rows against columns
        members[:2] = (*whole[:-1], 1), whole[-1:]
    return list(choose.shuffled(members)), whole


def _drawn(
    choose: Chooser, rank: int, dtype: str, mode: str, wide_masks: bool
) -> tuple[Shape, dict[str, Any], Shape]:
    """The shape of self, its indices, and the shape that they select."""
    shape = choose.naming("self").shape(max(rank, {"leading": 2, "inner": 3, "mixed": 2}.get(mode, 1)))
    count = min(choose.pick([1, 1, 1, 2, 2, 3, len(shape)]), len(shape))
    kind = choose.pick(["INT64", "INT64", "INT32"])
    if mode == "masks":
        members = [shape[:count]] if wide_masks and choose.chance(0.5) else [(n,) for n in shape[:count]]
        most = min(map(math.prod, members))
        selected = choose.pick([most, (most + 1) // 2, (most + 1) // 2, choose.between(min(most, 1), most)])
        kinds, result = ["BOOL"] * len(members), (selected, *shape[count:])
    elif mode == "mixed":
        selected = choose.between(1, shape[0])
        members, kinds, result = [shape[:1], (selected,)], ["BOOL", kind], (selected, *shape[2:])
    elif mode == "leading":
        skips = choose.between(1, len(shape) - 1)
        count = min(count, len(shape) - skips)
        members, whole = _lists(choose, shape[skips:], count, 8 - len(shape) + count)
        members, kinds = [*[_SKIPPED] * skips, *members], [dtype] * skips + [kind] * count
        result = (*shape[:skips], *whole, *shape[skips + count :])
    elif mode == "inner":
        (first, last), whole = _lists(choose, shape, 2, 10 - len(shape))
        members, kinds, result = [first, _SKIPPED, last], [kind, dtype, kind], (*whole, shape[1], *shape[3:])
    else:
        members, whole = _lists(choose, shape, count, 8 - len(shape) + count)
        kinds, result = [kind] * count, (*whole, *shape[count:])
    return shape, {"indices": members, "indices.dtype": kinds}, result


def sample_take(choose: Chooser, rank: int, dtype: str, mode: str) -> dict[str, Any]:
    shape, indices, result = _drawn(choose, rank, dtype, mode, wide_masks=True)
    return {"self": shape, **indices, "out": result}


def sample_put(choose: Chooser, rank: int, dtype: str, mode: str) -> dict[str, Any]:
    shape, indices, result = _drawn(choose, rank, dtype, mode, wide_masks=False)
    # Only through values does the generator see how many updates there are, which nothing else limits.
    may_broadcast = math.prod(result) <= max(math.prod(shape), _FEW_UPDATES)
    return {"selfRef": shape, **indices, "values": choose.broadcastable(result) if may_broadcast else result}
