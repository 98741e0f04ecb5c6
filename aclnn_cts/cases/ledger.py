"""What one operator's cases reach, and which plans draw nothing."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from aclnn_cts.cases.case import Case, Group
from aclnn_cts.cases.data import ONLY_FOR
from aclnn_cts.cases.framework import descriptors_of
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.dimensions import Dimensions
from aclnn_cts.spec.slicing import SLICED_FROM, slicing_of
from aclnn_cts.tensor.descriptors import tensors_in


class Undrawn(NamedTuple):
    plan: str
    why: str  # what became of its last attempt


class Ledger:
    """A size or a factor counts as reached only by a call that is launched and has a known result."""

    def __init__(self, contract: Contract) -> None:
        self._contract, self._dimensions = contract, Dimensions(contract)
        self._calls: Counter[str] = Counter()
        self._sizes: dict[str, set[int]] = {name: set() for name in self._dimensions.names}
        self._together = dict.fromkeys(combinations(self._dimensions.names, 2), 0)
        self._factors: dict[str, Counter[Any]] = defaultdict(Counter)
        self._broken = {rule.id: 0 for rule in contract.rules if not rule.untestable}
        self._undrawn: list[dict[str, str]] = []
        self._elements = 0
        self._judged: Counter[str] = Counter()
        self._large: list[dict[str, Any]] = []

    def add(self, case: Case) -> None:
        verdict, call = case.verdict, case.call
        self._calls[verdict.call] += 1
        for rule in verdict.broken:
            if rule.id in self._broken:
                self._broken[rule.id] += 1
        if not (case.may_launch and verdict.must_survive):
            return
        self._elements = max(self._elements, call.elements)
        dims = self._dimensions.of(call)
        slicing = None if case.given else slicing_of(self._contract, call)
        self._judged[
            how := "whole" if not slicing else "piecewise" if slicing.piecewise else "in slices"
        ] += 1
        if call.elements > SLICED_FROM:
            periods = [cut.period.length for cut in slicing.cuts] if slicing else []
            self._large.append(
                {"id": case.id, "elements": call.elements, "dims": dims, "judged": how, "periods": periods}
            )
        for name, size in dims.items():
            self._sizes[name].add(size)
        for pair in combinations(dims, 2) if all(dims.values()) else ():
            self._together[pair] = max(self._together[pair], min(dims[pair[0]], dims[pair[1]]))
        for lead in tensors_in(call.args[self._contract.spec.lead_name])[:1]:
            for factor, value in (("dtypes", lead.dtype), ("formats", lead.format), ("ranks", lead.rank)):
                self._factors[factor][value] += 1
        is_dense = all(tensor.contiguous and not tensor.offset for tensor in call.tensors())
        self._factors["views"]["contiguous" if is_dense else "strided"] += 1
        self._factors["descriptors"].update(descriptors_of(call))
        self._factors["data"][case.data.partition(ONLY_FOR)[0]] += 1

    def add_undrawn(self, group: Group, undrawn: Undrawn) -> None:
        self._undrawn.append({"group": str(group), **undrawn._asdict()})

    def as_json(self) -> dict[str, Any]:
        return {
            "op": self._contract.op,
            "product": self._contract.product,
            "cases": {call: self._calls[call] for call in ("valid", "invalid", "open")},
            "elements": self._elements,
            "judged": dict(self._judged),
            "large": sorted(self._large, key=lambda case: -case["elements"]),
            "dims": {
                name: {
                    "least": min(sizes, default=None),
                    "most": max(sizes, default=None),
                    "sizes": len(sizes),
                }
                for name, sizes in self._sizes.items()
            },
            "together": [{"dims": list(pair), "both": size} for pair, size in self._together.items()],
            "factors": {factor: dict(sorted(counts.items())) for factor, counts in self._factors.items()},
            "rules": self._broken if self._contract.supported else {},
            "undrawn": self._undrawn,
        }
