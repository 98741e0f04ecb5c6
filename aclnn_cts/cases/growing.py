"""Large valid calls: named dimensions at wanted sizes, within what an oracle can afford."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from aclnn_cts.cases.aiming import Probe
from aclnn_cts.cases.attributes import settings
from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.plan import Plan
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID
from aclnn_cts.spec.slicing import SLICED_FROM, slicing_of
from aclnn_cts.tensor.descriptors import tensors_in

_ATTEMPTS = 8
_LAST_ATTEMPTS = 40  # at sizes that no other call has, which only a rare mode may afford
_CANDIDATES = 12  # for a second call
_RESCALINGS = 3
_MOST_WORK = 1 << 31  # products in one oracle
# Where pages end a dimension, and sizes between them.
_RUNGS = (1 << 30, 1 << 24, 1 << 20, 10**6, 65535, 16385, 4096, 1025, 512, 255, 64, 17)


@dataclass
class Growth:
    """A plan for a large call. What it does not name stays as small as it can be."""

    plan: Plan  # whose `dims` are the least sizes
    elements: int  # about the most of any tensor
    shares: dict[str, float] = field(default_factory=dict)  # these grow to `elements`, each by this power
    sizes: tuple[int, ...] = ()  # from which those take theirs; any by default
    at_once: int = SLICED_FROM  # the most elements that the oracle may hold of a tensor
    twice: bool = False  # a second call has other values of as many attributes as it can
    least: int = 0  # the elements that some tensor must pass
    of_outputs: bool = False  # and that one is an output
    shrinks: bool = True  # where no call has these sizes, the largest are lowered
    unless: Callable[[dict[str, int]], bool] | None = None  # the dimensions of an earlier call pass this

    def __str__(self) -> str:
        filled = [f"{'*'.join(self.shares)}=2p{round(math.log2(self.elements))}"] if self.shares else []
        filled += ["output"] * self.of_outputs
        return ",".join([*filled, self.plan.label])


def _work(builder: CallBuilder, call: Call) -> float:
    """Exact for a product of matrices, and else rather more than the truth."""
    sizes = sorted(tensor.numel for tensor in call.tensors())[-3:]
    by_tensors = math.sqrt(math.prod(sizes)) if len(sizes) == 3 else sizes[-1]
    return min(by_tensors, math.prod(builder.dimensions.of(call).values()))


def _largest_argument(call: Call) -> int:
    """The members of a list count together."""
    return max(sum(tensor.numel for tensor in tensors_in(argument)) for argument in call.args.values())


def _is_affordable(builder: CallBuilder, call: Call, growth: Growth) -> bool:
    if _largest_argument(builder.contract.without_tables(call)) > growth.elements * 9 // 8:
        return False
    slicing = slicing_of(builder.contract, call)
    if slicing and slicing.piecewise:
        return True
    computed = builder.contract.without_tables(slicing.block if slicing else call)
    return _largest_argument(computed) <= growth.at_once and _work(builder, computed) <= _MOST_WORK


def _converts(builder: CallBuilder, call: Call, dtype: str) -> bool:
    """Some tensor has another dtype than the leading one, although it need not."""
    contract = builder.contract
    arguments = [
        call.args[name]
        for name, param in contract.params.items()
        if param.type == "dtype" and dtype in builder.dtypes[name]
    ]
    alike = [
        name
        for name in builder.free_dtypes
        if dtype in builder.dtypes[name] and not builder.contract.params[name].values.index_below
    ]
    return not {dtype}.issuperset(
        [*arguments, *(one.dtype for name in alike for one in tensors_in(call.args[name]))]
    )


class _Grower:
    def __init__(self, builder: CallBuilder, growth: Growth, integer: Integers) -> None:
        self._builder, self._growth, self._integer = builder, growth, integer

    def _probe(self, count: int) -> Probe:
        ranks, plan = self._builder.ranks, self._growth.plan
        fitting = [rank for rank in ranks if rank >= min(count, ranks[-1])][:3]
        rank = fitting[self._integer(0, len(fitting) - 1)] if plan.rank is None else plan.rank
        probe = Probe(self._builder, replace(plan, rank=rank, rest="ones"), self._integer(0, 1 << 30))
        probe.resize(dict.fromkeys(probe.slots, 1))
        return probe

    def _size(self, scale: float, share: float) -> int:
        size = max(int(scale**share), 2)
        return max([one for one in self._growth.sizes if one <= size], default=size)

    def _filled(self, probe: Probe, dims: dict[str, int], elements: int) -> bool:
        """A dimension that this call lacks, or cannot move, has no share."""
        base, shares = dict(probe.sizes), self._growth.shares
        shares = {name: share for name, share in shares.items() if name in probe.dims}
        before = max(probe.elements, 1)
        scale = max(elements / before, 2) ** (1 / (sum(shares.values()) or 1))
        best: tuple[int, dict[Any, int]] | None = None
        for _ in range(_RESCALINGS if shares else 0):
            probe.resize(base)
            kept = dict(dims)
            for name, share in shares.items():
                if probe.reach(name, size := self._size(scale, share), kept):
                    kept[name] = size
            if not probe.call or (reached := probe.elements) <= before:
                break
            if reached <= elements * 9 // 8 and (best is None or reached > best[0]):
                best = reached, dict(probe.sizes)
            if max(elements * 0.8, self._growth.least) <= reached <= elements * 9 // 8:
                break
            scale **= min(math.log(max(elements / before, 2)) / math.log(reached / before), 3)
        if best:
            probe.resize(best[1])
            self._top_up(probe, list(shares), elements)
        return bool(best) or not self._growth.shares

    def _top_up(self, probe: Probe, names: list[str], elements: int) -> None:
        """Listed sizes lie far apart, so each dimension takes the next ones for which there is room."""
        for name in reversed(names):
            for size in [size for size in self._growth.sizes if size > probe.dims.get(name, math.inf)]:
                sizes, kept = (
                    dict(probe.sizes),
                    {other: own for other, own in probe.dims.items() if own and other != name},
                )
                if not (probe.reach(name, size, kept) and probe.call and probe.elements <= elements * 9 // 8):
                    probe.resize(sizes)
                    break

    def _loosen(self, probe: Probe, dims: dict[str, int]) -> None:
        """Some of the lengths that cost nothing leave 1, which is a special case to most kernels."""
        for slot in [slot for slot, size in probe.sizes.items() if size == 1 and self._integer(0, 2)]:
            sizes, elements = dict(probe.sizes), probe.elements
            probe.resize(sizes | {slot: self._integer(2, 4)})
            is_kept = all(probe.dims.get(name, 0) >= size for name, size in dims.items())
            if not (is_kept and probe.call and probe.elements == elements):
                probe.resize(sizes)

    def _is_large_enough(self, call: Call) -> bool:
        outputs = [
            one.numel for name in self._builder.contract.outputs for one in tensors_in(call.args[name])
        ]
        return (
            any(outputs)
            and (max(outputs) if self._growth.of_outputs else self._builder.contract.size_of(call))
            > self._growth.least
        )

    def _attempt(self, dims: dict[str, int], elements: int) -> Call | None:
        builder, growth = self._builder, self._growth
        probe = self._probe(len(dims) + len(growth.shares))
        kept: dict[str, int] = {}
        for name, wanted in dims.items():
            if not probe.reach(name, wanted, kept):
                builder.last_failure = "no drawn length", f"makes {name} reach {wanted}"
                return None
            kept[name] = wanted
        if not self._filled(probe, dims, elements):
            builder.last_failure = "no drawn length", f"fills {elements} elements"
            return None
        self._loosen(probe, probe.dims)
        if not (call := probe.call and builder.with_layouts(probe.call, growth.plan, self._integer)):
            builder.last_failure = "the call", "has no axes for such a view"
        elif (verdict := builder.contract.judge(call, first_only=True)) is not VALID:
            builder.last_failure = call, f"breaks {verdict.rule}"
        elif not self._is_large_enough(call):
            builder.last_failure = call, "has no output elements, or no tensor that is large enough"
        elif not _is_affordable(builder, call, growth):
            builder.last_failure = call, "is too large, or its oracle would have to hold too much of it"
        else:
            return call
        return None

    def found(self, dims: dict[str, int], elements: int) -> Call | None:
        """Without a conversion if that can be, since it runs another kernel than the case is for."""
        converting = None
        for attempt in range(_LAST_ATTEMPTS if self._growth.unless else _ATTEMPTS):
            if converting and attempt >= _ATTEMPTS:
                break
            if call := self._attempt(dims, elements):
                if not _converts(self._builder, call, self._growth.plan.dtype):
                    return call
                converting = converting or call
        return converting

    def rungs(self) -> Iterator[tuple[dict[str, int], int]]:
        """The wanted sizes, and then ever smaller ones."""
        dims, elements = dict(self._growth.plan.dims), self._growth.elements
        yield dims, elements
        while self._growth.shrinks:
            if self._growth.shares and elements > max(8 * math.prod(dims.values()), 1 << 16):
                elements //= 4
            elif lower := [rung for rung in _RUNGS if rung < max(dims.values(), default=0)]:
                dims = {name: min(size, lower[0]) for name, size in dims.items()}
            else:
                return
            yield dims, elements


def grown_calls(builder: CallBuilder, growth: Growth, integer: Integers) -> list[Call]:
    """Of the largest sizes that have any."""
    grower, contract = _Grower(builder, growth, integer), builder.contract
    for rung in grower.rungs():
        if not (first := grower.found(*rung)):
            continue
        own = settings(contract, first)
        others = [
            call for _ in range(_CANDIDATES if growth.twice and own else 0) if (call := grower.found(*rung))
        ]
        second = max(others, key=lambda call: len(settings(contract, call) - own), default=first)
        return [first] if settings(contract, second) <= own else [first, second]
    return []
