"""What befell the machine during a run, as sentences for its summary."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Incidents:
    """The lists only ever grow in place, so a run's description can share them."""

    notes: list[str] = field(default_factory=list)  # of what the run got over
    faults: list[str] = field(default_factory=list)  # of what leaves it incomplete

    def note(self, sentence: str) -> None:
        self.add(notes=[sentence])

    def fault(self, sentence: str) -> None:
        self.add(faults=[sentence])

    def add(self, notes: Iterable[str] = (), faults: Iterable[str] = ()) -> None:
        self.notes[:] = dict.fromkeys([*self.notes, *notes])
        self.faults[:] = dict.fromkeys([*self.faults, *faults])
