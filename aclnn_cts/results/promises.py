"""What the pages promised of a case in each of two runs, so that a diff can tell their changes apart."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aclnn_cts.cases.case import Group
from aclnn_cts.cases.given import written_case
from aclnn_cts.errors import BadInputError
from aclnn_cts.results.basis import pages_of
from aclnn_cts.results.model import Record, RunInfo
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.releases import nearest

_OF_NO_CASE = {"release", "page", "errata", "earlier"}


class Promises:
    """Of an operator that has no spec here, nothing is known to have changed."""

    def __init__(self, old: RunInfo, new: RunInfo, specs: Iterable[Path | str]) -> None:
        self._releases = [nearest(pages_of(info)) for info in (old, new)]
        self._product = new.product
        self._asked_alike = (
            len({(info.product, info.tier, info.seed, info.format) for info in (old, new)}) == 1
        )
        self._catalog = Catalog(specs) if len(set(self._releases)) > 1 else None
        self._contracts = cache(self._contracts_of)

    def _contracts_of(self, op: str) -> list[Contract]:
        """The old one and the new one; none if they are the same."""
        if not (self._catalog and self._catalog.find(op)):
            return []
        old, new = (Contract(self._catalog.source(op).at(one), self._product) for one in self._releases)
        same = old.spec.model_dump(exclude=_OF_NO_CASE) == new.spec.model_dump(exclude=_OF_NO_CASE)
        return [] if same else [old, new]

    def may_draw_apart(self, op: str | None) -> bool:
        """Nothing but the pages can have given the runs other cases of this operator, or of any."""
        return self._asked_alike and bool(self._contracts(op) if op else self._catalog)

    def changed(self, record: Record, *kinds: str | None) -> bool:
        """The pages of the two releases promise different things of this call, which failed in these ways."""
        contracts, of_bits = self._contracts(record["op"]), "nondeterministic" in kinds
        try:
            return len({_promise(contract, record, of_bits) for contract in contracts}) > 1
        except BadInputError:  # its arguments fit only one of the prototypes
            return True


def _promise(contract: Contract, record: Record, of_bits: bool) -> object:
    case = written_case(contract, Group.named(record["group"]), "", record["args"], record["id"])
    same_bits = contract.deterministic, contract.deterministic_on_request
    return case.verdict.call, *case.verdict.statuses, of_bits and same_bits
