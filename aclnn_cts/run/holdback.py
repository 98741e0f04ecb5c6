"""Keeps a fault that repeats from costing a timeout, or a new worker, for every remaining case."""

from collections import Counter

from aclnn_cts.results.model import Record
from aclnn_cts.run.fields import Fields
from aclnn_cts.run.outcome import is_owed
from aclnn_cts.run.trial import Trial

# How many are suffered for one dtype or rule, and for one operator. Hangs add up; the others, which
# cost less, count only while no like case gets through.
_LIMITS = {"hang": (2, 6), "crash": (10, 40), "device-error": (10, 40)}

_Scope = tuple[bool, str | None]  # whether the calls are launched, and their rule or dtype; None for any


class HoldBack:
    """For one operator."""

    def __init__(self) -> None:
        self._faults: Counter[tuple[_Scope, str]] = Counter()

    def __bool__(self) -> bool:
        return bool(self._faults)

    def _scopes(self, trial: Trial, record: Record) -> tuple[_Scope, _Scope]:
        rule = None if trial.case.verdict.valid_elsewhere else record["rule"]
        return (bool(trial.inputs), rule or record["dtype"] or ""), (bool(trial.inputs), None)

    def note(self, trial: Trial, record: Record) -> None:
        kind = record.get("kind")
        # Neither open calls nor the launches of invalid ones may hold back the rest.
        apart = not is_owed(trial.case) or (record["call"] == "invalid" and trial.inputs)
        for scope in self._scopes(trial, record)[: 1 if apart else 2]:
            if kind in _LIMITS and not record.get("intermittent"):
                self._faults[scope, str(kind)] += 1
            else:
                del self._faults[scope, "crash"], self._faults[scope, "device-error"]

    def verdict(self, trial: Trial, record: Record) -> Fields | None:
        """The fields of a case that is held back."""
        for kind, limits in _LIMITS.items():
            for scope, limit in zip(self._scopes(trial, record), limits):
                if self._faults[scope, kind] >= limit:
                    reason = f"held back after a {kind} of {record['op']} in {limit} cases like it"
                    return {
                        "outcome": "not_run" if is_owed(trial.case) else "skipped",
                        "kind": kind,
                        "reason": reason,
                    }
        return None
