"""Which release's pages a run is judged by, and what they can be held to on its target."""

from dataclasses import dataclass, fields, replace

from aclnn_cts.results.kinds import OF_A_PAGE
from aclnn_cts.run.outcomes import Deviated, Differed, Outcome, RefusedLate
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.releases import age, newest, release_of


@dataclass(frozen=True)
class Release:
    asked: str | None  # with --release
    installed: str | None

    @property
    def name(self) -> str:
        """The specs need not hold it."""
        return self.asked or self.installed or newest()

    def borrows(self, source: Source) -> bool:
        """The operator is judged by the page of another release."""
        if not source.stated.is_vendors:
            return False
        read = release_of(source.stated.release)
        is_behind = bool(not self.asked and self.installed and read and age(read) < age(self.installed))
        return is_behind or self.name != source.release


def on_another_page(outcome: Outcome) -> Outcome:
    """What only that page promises is observed. A wrong value or a stray write needs no page."""
    if not isinstance(outcome, Deviated) or outcome.measures.get("wrong_elements") or outcome.stray_bytes:
        return outcome
    kind = "rejects-valid" if isinstance(outcome, RefusedLate) else outcome.kind
    if kind not in OF_A_PAGE:
        return outcome
    same = {one.name: getattr(outcome, one.name) for one in fields(Differed)}
    return replace(Differed(**same), kind=kind)
