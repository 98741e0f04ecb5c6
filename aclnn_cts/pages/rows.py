"""A row of the error table as rules: all of it, or nothing.

A row lists faults, and a fault may have premises: "when a is true, b is null, or c has more than 8 axes".
"""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

from aclnn_cts.pages.clauses import Fault, read_fault
from aclnn_cts.pages.conditions import Condition
from aclnn_cts.pages.facts import ParamFacts
from aclnn_cts.pages.measures import MEASURE, OPPOSITE
from aclnn_cts.pages.tokens import NAMES, readings
from aclnn_cts.pages.words import unique

MAX_JOINTS = 24

_JOINT = re.compile(r"(?<= )(?:(?:then |, )?(?:or|also|&) |then |, )")
_SUBJECT = re.compile(rf"({NAMES})(?:member )?((?:dtype |format |{MEASURE})?)")

# Each fault, after the word that joins it to the one before.
_Chain = tuple[tuple[str, Fault], ...]


def rule_ids(text: str, params: list[ParamFacts]) -> list[str]:
    """The ids of the rules that one row means. Empty if it cannot be read whole."""
    return unique(rule.id for rule in read_row(text, params))


def read_row(text: str, params: list[ParamFacts]) -> list[Condition]:
    for tokens in readings(text, params):
        parts = [_read_sentence(part.removeprefix("or "), params) for part in tokens.split("; ") if part]
        # A premise may reach past the end of its sentence, unless the next has one of its own.
        premised = [any("-unless-" in rule.id for rule in part) for part in parts]
        if parts and all(parts) and premised == sorted(premised):
            rules = [rule for part in parts for rule in part]
            # "The length is not 1 or is not 3" holds of every call, if taken at its word.
            pins = [(rule.pinned, rule.when) for rule in rules if rule.pinned]
            return rules if len(set(pins)) == len(pins) else []
    return []


def _read_sentence(tokens: str, params: list[ParamFacts]) -> list[Condition]:
    if whole := read_fault(tokens, params):
        return _unconditional(whole)
    has_when = tokens.startswith("when ")
    chain = _chain(tokens.removeprefix("when ").removesuffix("then "), params, has_when)
    if not chain:
        return []
    joints = [_meaning(joint, before, has_when) for (_, before), (joint, _) in pairwise(chain)]
    count = next((index for index, joint in enumerate(joints) if joint != "and"), len(joints))
    is_scoped = not count or has_when or "then" in chain[count][0]
    # In "a or b and c", and in "a and b or c", it is open how far the premise reaches.
    if None in joints or "and" in joints[count:] or (joints[count:] and not is_scoped):
        return []
    premises, faults = [fault for _, fault in chain[:count]], [fault for _, fault in chain[count:]]
    parts = [_under(premises, fault) if premises else _unconditional(fault) for fault in faults]
    return [rule for part in parts for rule in part] if all(parts) else []


def _meaning(joint: str, before: Fault, has_when: bool) -> str | None:
    if "or" in joint:
        return "or"
    if "also" in joint or "then" in joint or joint == "& ":
        return "and"
    if not before.may_be_premise:
        return None if has_when else "or"
    return "and" if has_when or before.is_only_premise or "&" in joint else None


def _chain(tokens: str, params: list[ParamFacts], has_when: bool) -> _Chain:
    """Commas and "or" also stand inside clauses, so each way to split is tried, the longest clause first."""
    joints = [(match.start(), match.end()) for match in _JOINT.finditer(tokens)]
    if len(joints) > MAX_JOINTS:
        return ()

    @cache
    def rest(start: int, joint: str, subject: tuple[str, ...]) -> _Chain:
        for end, following in [(len(tokens), 0), *reversed(joints)]:
            if end <= start:
                break
            clause = tokens[start:end]
            # "The rank of x is above 8, or below 2" leaves out what it has said already.
            # In "x is not a matrix or empty", it is open how far the "not" reaches.
            may_go_on = (has_when or joint not in (", ", ", & ")) and not re.match(
                r"(?:empty|null|strided|#\w+) ", clause
            )
            for said in ("", *subject) if may_go_on else ("",):
                if fault := read_fault(said + clause, params):
                    if not following:
                        return ((joint, fault),)
                    match = _SUBJECT.match(said + clause)
                    own = (match[1] + match[2], match[1]) if match else ()
                    if tail := rest(following, tokens[end:following], own):
                        return ((joint, fault), *tail)
                    break
        return ()

    return rest(0, "", ())


def _unconditional(fault: Fault) -> list[Condition]:
    # A parameter that may be null is not at fault for that alone, whatever the row says.
    contradicts = any(rule.id.endswith("-null") and not rule.is_implied for rule in fault.rules)
    return [] if fault.is_only_premise or contradicts else fault.rules


def _under(premises: list[Fault], fault: Fault) -> list[Condition]:
    if any(len(premise.rules) != 1 or not premise.rules[0].holds for premise in premises):
        return []
    given = [premise.rules[0] for premise in premises]
    found = []
    for rule in fault.rules:
        # No rule on a parameter is broken while that is null, so this premise adds nothing.
        needless = {f"{param.name}-absent" for param in rule.about}
        left = [
            one for one in given if not (one.id in needless and (" or " not in one.holds or not rule.holds))
        ]
        if left and not rule.holds:
            return []
        if left:
            rule = replace(
                rule,
                id=f"{rule.id}-unless-{left[0].id}",
                says=f"{rule.says}, unless {' or '.join(one.says for one in left)}",
                about=(*(param for one in left for param in one.about), *rule.about),
                when=" and ".join(filter(None, [*(_negated(one.holds) for one in left), rule.when])),
                is_implied=False,
                needs=None,
                shared="",
            )
        elif fault.is_only_premise:
            return []
        found.append(rule)
    return found


def _negated(holds: str) -> str:
    """Of a rule's own expression, in which a comparison that is not negated is one of whole numbers."""
    if re.search(r" (?:and|for) ", holds):
        return f"not ({holds})"
    if holds.startswith("not "):
        return holds.removeprefix("not ")
    return " and ".join(map(_opposite, holds.split(" or ")))


def _opposite(test: str) -> str:
    signs = OPPOSITE | {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}
    match re.split(r" ([<>]=?|[=!]=|not in|in|is not|is) ", test):
        case [truth]:
            return f"not {truth}"
        case [left, sign, right]:
            return f"{left} {signs[sign]} {right}"
    return f"not ({test})"
