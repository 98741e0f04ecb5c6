"""Calls whose named dimensions have wanted sizes.

A spec says only how to measure a dimension. Which of its drawn lengths moves one is found by trying them,
while every other choice stays as it was.
"""

import math
from dataclasses import replace

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import Integers, seeded
from aclnn_cts.cases.plan import Plan, Slot
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID

_ATTEMPTS = 6
_CORRECTIONS = 3
_MOST_EXCESS = 16  # of the largest tensor, over the product of the wanted sizes


class Probe:
    """One set of choices, built again and again with other lengths."""

    def __init__(self, builder: CallBuilder, plan: Plan, key: int) -> None:
        self._builder, self._plan, self._key = builder, plan, key
        self.sizes: dict[Slot, int] = {}
        self.call, self.slots, self.dims = self._built({})

    def _built(self, sizes: dict[Slot, int]) -> tuple[Call | None, list[Slot], dict[str, int]]:
        built = self._builder.build(replace(self._plan, sizes=sizes), seeded(self._key))
        return (built[0], built[1].slots, self._builder.dimensions.of(built[0])) if built else (None, [], {})

    @property
    def elements(self) -> int:
        return self._builder.contract.size_of(self.call) if self.call else 0

    def resize(self, sizes: dict[Slot, int]) -> None:
        self.sizes = sizes
        self.call, self.slots, self.dims = self._built(sizes)

    def reach(self, name: str, wanted: int, kept: dict[str, int]) -> bool:
        return self.dims.get(name, 0) >= wanted or self._grow(name, wanted, kept)

    def _grow(self, name: str, wanted: int, kept: dict[str, int]) -> bool:
        """By the length that comes nearest, and leaves the `kept` dimensions at least as large."""
        best = None
        for slot in reversed(dict.fromkeys([*self.slots, *self.sizes])):
            length, last = (
                max(wanted, self.sizes.get(slot, 0) + 1),
                (self.sizes.get(slot, 1), self.dims.get(name, 0)),
            )
            for _ in range(_CORRECTIONS):
                built = self._built(sizes := self.sizes | {slot: length})
                reached = built[2].get(name, 0)
                if reached >= wanted and all(built[2].get(other, 0) >= size for other, size in kept.items()):
                    excess = math.prod(built[2][one] / size for one, size in (kept | {name: wanted}).items())
                    best = (excess, sizes, built) if best is None or excess < best[0] else best
                if (
                    reached in (wanted, last[1])
                    or (slope := (reached - last[1]) / ((length - last[0]) or 1)) <= 0
                ):
                    break
                last, length = (length, reached), max(length + math.ceil((wanted - reached) / slope), 1)
            if best and best[0] == 1:
                break
        if best:
            _, self.sizes, (self.call, self.slots, self.dims) = best
        return best is not None


def aimed_call(builder: CallBuilder, plan: Plan, integer: Integers) -> Call | None:
    """A valid call with the plan's `dims`: exactly those where the draws allow it, and else larger."""
    budget = max(builder.ordinary_elements, _MOST_EXCESS * math.prod(plan.dims.values()))
    for _ in range(_ATTEMPTS):
        ranks = [rank for rank in builder.ranks if rank >= min(len(plan.dims), builder.ranks[-1])][:4]
        rank = ranks[integer(0, len(ranks) - 1)] if plan.rank is None else plan.rank
        probe = Probe(builder, replace(plan, rank=rank, rest="ones"), integer(0, 1 << 30))
        kept: dict[str, int] = {}
        for name, wanted in plan.dims.items():
            if not probe.reach(name, wanted, kept):
                builder.last_failure = "no drawn length", f"makes {name} reach {wanted}"
                break
            kept[name] = wanted
        else:
            call = probe.call and builder.with_layouts(probe.call, plan, integer)
            if (
                call
                and builder.contract.size_of(call) <= budget
                and builder.contract.judge(call, first_only=True) is VALID
            ):
                return call
            builder.last_failure = probe.call or "the call", "is too large, or not valid"
    return None
