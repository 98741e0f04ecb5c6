"""Keeps a fault that repeats from costing a timeout, or a new worker, for every remaining case."""

from collections import Counter

from aclnn_cts.results.model import Record
from aclnn_cts.run.fields import Fields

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

    def _scopes(self, record: Record, launched: bool) -> tuple[_Scope, _Scope]:
        return (launched, record["rule"] or record["dtype"] or ""), (launched, None)

    def note(self, record: Record, launched: bool) -> None:
        kind = record.get("kind")
        # Open calls that crash must not hold back the judged ones.
        for scope in self._scopes(record, launched)[: 1 if record["call"] == "open" else 2]:
            if kind in _LIMITS and not record.get("intermittent"):
                self._faults[scope, str(kind)] += 1
            else:
                del self._faults[scope, "crash"], self._faults[scope, "device-error"]

    def verdict(self, record: Record, launched: bool) -> Fields | None:
        """The fields of a case that is held back."""
        for kind, limits in _LIMITS.items():
            for scope, limit in zip(self._scopes(record, launched), limits):
                if self._faults[scope, kind] >= limit:
                    reason = f"held back after a {kind} of {record['op']} in {limit} cases like it"
                    return {
                        "outcome": "skipped" if record["call"] == "open" else "not_run",
                        "kind": kind,
                        "reason": reason,
                    }
        return None
