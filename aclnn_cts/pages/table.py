"""A draft's rules and error table, with the keys that they need on its parameters."""

from contextlib import suppress
from itertools import count
from typing import Any

from aclnn_cts.pages.conditions import Condition, UnreadError, agreement
from aclnn_cts.pages.facts import ApiFacts
from aclnn_cts.pages.marks import is_mark, mark
from aclnn_cts.pages.rows import read_row
from aclnn_cts.pages.words import unique

NULL_POINTER = 161001
MAX_ROWS = 200

# The keys that imply a rule, by the end of its id. A written rule of that id would replace it.
IMPLYING_KEYS = {
    "shape": "shape",
    "same-dtype": "dtype",
    "same-format": "format",
    "length": "length",
    "choice": "choices",
    "rank": "rank",
    "rank-min": "rank",
    "rank-max": "rank",
}


class Table:
    def __init__(self, facts: ApiFacts, entries: dict[str, dict[str, Any]]) -> None:
        """The entries of the parameters gain keys."""
        self.entries, self.example = entries, facts.example or {}
        self.rules: dict[str, dict[str, str]] = {}
        self._statuses: dict[str, int] = {}
        self.converted: list[list[str]] = []  # the ids of each row, if all of it became rules
        params = facts.params or []
        by_name = {param.name: param for param in params}
        listed: dict[int, list[str]] = {NULL_POINTER: []}
        for index, (status, text) in enumerate(facts.errors):
            ids = self._row(status, read_row(text, params)) if index < MAX_ROWS else []
            self.converted.append(ids)
            listed.setdefault(status, []).extend(ids or [mark("name the rule", text)])
        # Null takes back the template's promise, unless a row makes it.
        self.errors = {status: unique(ids) or None for status, ids in listed.items()}
        for tie in facts.ties:
            with suppress(UnreadError):
                condition = agreement(by_name[tie.source], by_name[tie.name], tie.aspect)
                if not self._example_breaks(condition):
                    self._place(condition)

    def _row(self, status: int, conditions: list[Condition]) -> list[str]:
        if any(map(self._example_breaks, conditions)):
            return []
        ids = unique(map(self._place, conditions))
        meant = [one for rule_id in ids for one in _meant(rule_id)]
        if any(self._statuses.get(one, status) != status for one in meant):
            return []
        self._statuses.update(dict.fromkeys(meant, status))
        return ids

    def _example_breaks(self, condition: Condition) -> bool:
        """Pages call a pointer required, or two shapes the same, by mistake. Their own example shows it."""
        name, _, suffix = condition.id.partition("-")
        if suffix == "null":
            return self.example.get(name, "unknown") is None
        arguments = [self.example.get(param.name) for param in condition.about]
        shapes = [tuple(one["shape"]) for one in arguments if isinstance(one, dict) and "shape" in one]
        found = {len(shape) if condition.shared == "rank" else shape for shape in shapes}
        return condition.shared in ("shape", "rank") and len(found) > 1

    def _place(self, condition: Condition) -> str:
        if condition.is_implied:
            return condition.id
        if condition.needs:
            name, key, value = condition.needs
            entry = self.entries[name]
            if (key not in entry or is_mark(entry[key])) and condition.id not in self.rules:
                entry[key] = value
            if entry.get(key) == value and condition.id not in self.rules:
                return condition.id
        written = condition.written()
        others = [param.name for param in condition.about if not condition.id.startswith(f"{param.name}-")]
        longer = "-".join([condition.id, "by", *unique(others or ["row"])])
        candidates = (condition.id if n == 0 else longer if n == 1 else f"{longer}-{n}" for n in count())
        rule_id = next(
            one for one in candidates if not self._is_implied(one) and self.rules.get(one, written) == written
        )
        self.rules[rule_id] = written
        return rule_id

    def _is_implied(self, rule_id: str) -> bool:
        name, _, suffix = rule_id.partition("-")
        return IMPLYING_KEYS.get(suffix) in self.entries.get(name, {})


def _meant(rule_id: str) -> set[str]:
    return {f"{rule_id}-min", f"{rule_id}-max"} if rule_id.endswith("-rank") else {rule_id}
