"""The random choices that a spec's `draw` section makes, steered by a plan.

Every choice goes through one function, `integer(low, high)`, with the simplest outcome lowest. A seeded
generator supplies it for the fixed cases, and Hypothesis for exploring and shrinking.
"""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from aclnn_cts.cases.plan import Plan, Slot
from aclnn_cts.tensor.descriptors import Shape

Integers = Callable[[int, int], int]

# The largest unpinned axis by rank, which keeps ordinary tensors to a few hundred elements.
_CAP_BY_RANK = (1, 40, 17, 9, 7, 5, 3, 3, 3)

_slot = cache(Slot)


def seeded(*key: object) -> Integers:
    # random() is the one method whose sequence Python promises to keep.
    fraction = random.Random("|".join(map(str, key))).random
    return lambda low, high: low + int(fraction() * (high - low + 1))


class Chooser:
    """Its methods are the functions of `draw`. A `sample` function gets one as its first argument."""

    def __init__(self, integer: Integers, plan: Plan, attempt: int, dtype_of: Callable[[str], str]) -> None:
        self.integer = integer
        self.plan = plan
        self.dtype_of = dtype_of
        self.variable = ""
        self.slots: list[Slot] = []
        self.fewest = 1  # the product of the sizes' `least`
        self.longest: dict[Slot, int] = {}  # the `most` of each size that has one
        self._sizes_drawn: dict[str, int] = {}
        pinned = math.prod(plan.sizes.values())
        self._cap = 40 if pinned <= 8 else 5 if pinned <= 300 else 3 if pinned <= 5000 else 2
        if (attempt >= 8 and pinned > 5000) or (attempt >= 12 and pinned > 300):
            self._cap = 1  # the call probably keeps coming out too large

    def _size(self, position: int, least: int, most: int | None, cap: int) -> int:
        slot = _slot(self.variable, position)
        self.fewest *= max(least, 1)
        if most is not None:
            self.longest[slot] = most
        pinned = self.plan.sizes.get(slot)
        if pinned is not None and (most is None or pinned <= most) and (pinned >= least or least == 1):
            self.slots.append(slot)
            return pinned
        if pinned is None:
            self.slots.append(slot)
        cap = min(cap, self._cap)
        if self.plan.rest == "ones":
            size = 1
        elif self.plan.rest == "equal":
            size = min(cap, 4)
        else:
            size = self.integer(2, max(cap, 2)) if self.plan.rest == "plain" else self.integer(1, cap)
        size = max(size, least)
        return size if most is None else min(size, most)

    def naming(self, variable: str) -> "Chooser":
        """The sizes that follow belong to this name, of which the generator aims at five."""
        self.variable = variable
        return self

    def size(self, least: int = 1, most: int | None = None) -> int:
        """A length: small, unless the plan aims it at a hardware boundary, or at 0."""
        position = self._sizes_drawn[self.variable] = self._sizes_drawn.get(self.variable, -1) + 1
        return self._size(position, least, most, 9)

    def shape(self, rank: int) -> Shape:
        cap = _CAP_BY_RANK[min(rank, 8)]
        return tuple([self._size(axis, 1, None, cap) for axis in range(-rank, 0)])

    def resized(self, size: int) -> int:
        """A length in some relation to another: equal, a multiple, a fraction, off by one, or unrelated."""
        unrelated = self.size()
        if self.slots[-1] in self.plan.sizes:
            return unrelated
        if size > 300:
            return int(
                self.pick((1, 1, unrelated, 256, size // 2, size // 3, size - 1, size, size + 1, 2 * size))
            )
        if self.plan.sizes:
            return int(self.pick((1, size, size, max(size // 2, 1), size + 1, unrelated)))
        choices = (
            1,
            size,
            2 * size,
            3 * size,
            max(size // 2, 1),
            size + 1,
            max(size - 1, 1),
            unrelated,
            unrelated,
        )
        return int(self.pick(choices))

    def between(self, low: int, high: int) -> int:
        """Inclusive, and often at an end."""
        if high < low:
            raise ValueError(f"nothing lies between {low} and {high}")
        end = self.integer(0, 5)
        return low if end == 0 else high if end == 5 else self.integer(low, high)

    def real(self, low: float, high: float) -> float:
        return low + (high - low) * self.integer(0, 1000) / 1000

    def pick(self, choices: Sequence[Any]) -> Any:
        if not choices:
            raise ValueError("nothing to pick from")
        return choices[self.integer(0, len(choices) - 1)]

    def chance(self, probability: float) -> bool:
        return self.integer(0, 999) >= 1000 * (1 - probability)

    def maybe(self, value: Any) -> Any:
        """The value, or null three times in ten."""
        return None if self.plan.rest != "plain" and self.chance(0.3) else value

    def shuffled(self, items: Sequence[Any]) -> tuple[Any, ...]:
        left = list(items)
        return tuple([left.pop(self.integer(0, len(left) - 1)) for _ in items])

    def _either_sign(self, axis: int, rank: int) -> int:
        return axis - rank * self.integer(0, 1)

    def axis(self, rank: int) -> int:
        """One axis, counted from either end."""
        rank = max(rank, 1)
        return self._either_sign(self.integer(0, rank - 1), rank)

    def axes(self, rank: int, least: int = 1) -> Shape:
        """Distinct axes in any order, each counted from either end."""
        rank = max(rank, 1)
        chosen = self.shuffled(range(rank))[: self.between(least, rank)]
        return tuple([self._either_sign(axis, rank) for axis in chosen])

    def broadcastable(self, shape: Shape) -> Shape:
        """The shape itself, or one that broadcasts to it."""
        if self.plan.rest == "plain" or not self.chance(0.4):
            return shape
        kept = shape[self.integer(0, len(shape)) :] if self.chance(0.4) else shape
        return tuple([1 if self.chance(0.4) else size for size in kept])
