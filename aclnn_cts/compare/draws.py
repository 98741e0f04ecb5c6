"""What all expectations for random outputs share: a support for every element, and tests of all together.

A draw's level is the chance of a smaller draw. The levels of right draws are independent and uniform on
[0, 1], whatever the distribution, so one set of tests serves all. Rounding, and a generator of few bits,
widen a level into an interval.
"""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare.expected import Expected, Judgement
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.stretches import repeated_stretch, stuck_run
from aclnn_cts.compare.tolerance import Error
from aclnn_cts.compare.uniformity import Objection, objection
from aclnn_cts.tensor.codecs import Array, widen
from aclnn_cts.tensor.descriptors import Tensor

# For one output of one launch, over all its tests. A case with up to 1,000 of them stays below 1e-9.
FALSE_ALARM = 1e-12
_SHARE = FALSE_ALARM / 6  # two parts in two orders each, and the searches for a stretch and a run

# The levels of the first and the last draws are tested. Those between are held to their support, and must
# neither repeat the first nor be stuck at one value.
MOST_TESTED, LAST_TESTED = 1 << 20, 1 << 16
# So many levels, each known to within this either way, refuse a distribution that is off by a quarter.
FEWEST_TO_JUDGE, MOST_SLACK = 2048, 1 / 8
FINEST_GRAIN = 2.0**-23  # any generator may work in float32


class Rejection(Judgement):
    """No one value is right, so it says in words what is."""

    demand = ""  # of the first wrong element; of the whole output if something is `found`
    found = ""


class Support(NamedTuple):
    inside: Array
    tight: Array  # it alone judges these, since it leaves less room than their size
    bounded: Array
    demand: Callable[[int], str]  # of the element at a place


class Levels(NamedTuple):
    least: Array
    most: Array
    chance: Array  # at least that of drawing this very value
    known: Array  # the others are made up, and tell nothing
    order: str = ""


class Random(Expected):
    draws_per_element = 1
    independent = True  # no draw depends on those before it

    def _parts(self, out: Tensor) -> Iterator[slice]:
        """Whole rows, unless they are very long."""
        step = _whole_rows(MOST_TESTED, out)
        return (slice(start, start + step) for start in range(0, out.numel, step))

    def tested_parts(self, out: Tensor) -> Iterator[slice]:
        """At most two."""
        yield (first := next(self._parts(out)))
        if first.stop < out.numel:
            yield slice(out.numel - _whole_rows(LAST_TESTED, out), out.numel)

    def _numbers(self, got: Array, out: Tensor) -> Array:
        """A BOOL is its byte, or an unwritten element would pass for true."""
        as_it_is = got.view(np.uint8) if out.dtype == "BOOL" else got if out.dtype == "UINT64" else None
        wide = widen(got, out.dtype) if as_it_is is None else as_it_is
        if wide.dtype.kind == "c":
            wide = np.where(wide.imag == 0, wide.real, np.nan)
        return wide.astype(np.float64, copy=False)

    def _support(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Support:
        raise NotImplementedError

    def _levels(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        raise NotImplementedError

    def levels(self, got: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        """Of a part that lies in the support, for at most two orders of it."""
        return self._levels(self._numbers(got[part], out), part, out, policy)

    def _chances(self, got: Array, out: Tensor, policy: Policy, run: slice) -> Array:
        """Of each draw in any run of elements, given those before it."""
        return next(self.levels(got, run, out, policy)).chance

    def _columns(self, out: Tensor) -> int:
        """The draws of a row."""
        return out.shape[-1] if out.shape else 1

    def _objections(self, got: Array, out: Tensor, policy: Policy, judged: Array) -> Iterator[Objection]:
        """It marks in `judged` the elements that its tests say enough of."""
        chances = []
        for part in self.tested_parts(out):
            among = f", counted from element {part.start}" if part.start else ""
            among += f", of the elements that are {part.step} apart" if part.step else ""
            for levels in self.levels(got, part, out, policy):
                chances.append(levels.chance)
                telling = levels.known & (levels.most - levels.least <= 2 * MOST_SLACK)
                if np.count_nonzero(telling) >= FEWEST_TO_JUDGE:
                    judged[part] |= telling[:: self.draws_per_element]
                shape = (1, -1) if telling.size % self._columns(out) else (-1, self._columns(out))
                if raised := objection(levels.least.reshape(shape), levels.most.reshape(shape), _SHARE):
                    yield raised._replace(demand=raised.demand + levels.order + among)
        if self.independent and (again := repeated_stretch(got, chances[0], self.draws_per_element, _SHARE)):
            yield Objection(
                "the draws are independent, so that no long stretch of them comes twice",
                f"the {again.length} elements from {again.start} on come again from {again.found_at} on",
            )
        if run := stuck_run(got, partial(self._chances, got, out, policy), _SHARE):
            yield Objection(
                "the draws vary, so that no long run of them is all alike",
                f"the {run.stop - run.start} elements from {run.start} on repeat the same 8 bytes",
            )

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        if not got.size:
            return Judgement(None, Error(), 0, 0)
        inside, judged, bounded = np.empty((3, got.size), bool)
        demand = found = ""
        for part in self._parts(out):
            support = self._support(self._numbers(got[part], out), part, out, policy)
            inside[part], judged[part], bounded[part] = support[:3]
            if not demand and not inside[part].all():
                demand = support.demand(int(inside[part].argmin()))
        if not demand and (raised := next(self._objections(got, out, policy, judged), None)):
            demand, found = raised
            inside[:] = False
        counts = int(np.count_nonzero(judged)), int(np.count_nonzero(judged | bounded))
        if not demand:
            return Judgement(None, Error(), *counts)
        rejection = Rejection(~inside, Error(), *counts)
        rejection.demand, rejection.found = demand, found
        return rejection


def _whole_rows(most: int, out: Tensor) -> int:
    columns = out.shape[-1] if out.shape else 1
    return most if columns > LAST_TESTED else most // columns * columns


def uniform(*shape: int) -> Array:
    """From PyTorch's generator, which the reference seeds for each launch."""
    return torch.rand(shape, dtype=torch.float64).numpy()


def spread(values: Array, below: Array, chance: Array, slack: Array | float, known: Array) -> Levels:
    """A value with a chance of its own takes a random level within it, which makes the levels uniform.

    The result seeds that choice, so that it is always judged alike, and no one choice meets many results.
    """
    rng = np.random.default_rng(int.from_bytes(blake2b(values.tobytes(), digest_size=16).digest(), "little"))
    below, chance, slack = np.where(known, below, 0), np.where(known, chance, 1), np.where(known, slack, 0)
    level = below + chance * rng.random(chance.shape)
    least, most = (level - slack).ravel(), (level + slack).ravel()
    return Levels(least, most, (chance + 2 * slack).ravel(), known.ravel())
