"""The rules that a draft can state, each with its id, its expression and its own words."""

from dataclasses import dataclass
from typing import Any

from aclnn_cts.pages.facts import ParamFacts
from aclnn_cts.spec.expression import variable_name


class UnreadError(Exception):
    """The wording fits a form, but cannot mean that for these parameters."""


def require(condition: object) -> None:
    if not condition:
        raise UnreadError


@dataclass(frozen=True)
class Condition:
    id: str
    says: str = ""
    holds: str = ""  # empty for an implied rule that has no short expression
    about: tuple[ParamFacts, ...] = ()  # those that must not be null for `holds` to have a value
    when: str = ""
    is_implied: bool = False
    # A key that a parameter must have for the id to be implied: the parameter, the key and its value.
    needs: tuple[str, str, Any] | None = None
    untestable: str = ""
    pinned: str = ""  # the number of which it lists all that is allowed
    shared: str = ""  # the aspect in which the two parameters that it is about always agree

    def written(self) -> dict[str, str]:
        if self.untestable:
            return {"says": self.says, "untestable": self.untestable}
        present = [f"{variable(one)} is not null" for one in self.about if one.optional is not False]
        when = " and ".join(dict.fromkeys(filter(None, [*present, *self.when.split(" and ")])))
        return {"holds": self.holds, **({"when": when} if when else {}), "says": self.says}


def variable(param: ParamFacts) -> str:
    return variable_name(param.name)


def listed(params: list[ParamFacts]) -> str:
    *first, last = [param.name for param in params]
    return f"{', '.join(first)} and {last}" if first else last


def implied(param: ParamFacts, suffix: str) -> Condition:
    return Condition(f"{param.name}-{suffix}", about=(param,), is_implied=True)


def in_order(group: list[ParamFacts], params: list[ParamFacts]) -> list[ParamFacts]:
    """Each may take its shape or dtype from one before it, which rules out circles."""
    members = [param for param in params if any(param is one for one in group)]
    return sorted(
        members, key=lambda one: (one.role == "out", one.optional is not False, one.type != "tensor")
    )


def has_aspect(param: ParamFacts, aspect: str) -> bool:
    if aspect == "length":
        return str(param.type).endswith(("_list", "_array"))
    return param.is_typed if aspect == "dtype" else param.holds_tensors


def is_list(param: ParamFacts) -> bool:
    return str(param.type).endswith("_list")


def aspect_of(param: ParamFacts, aspect: str) -> str:
    if aspect == "length":
        return f"len({variable(param)})"
    return variable(param) if param.type == "dtype" else f"{variable(param)}.{aspect}"


def agreement(first: ParamFacts, second: ParamFacts, aspect: str) -> Condition:
    """The second has the dtype, format, shape, rank or length of the first."""
    require(first is not second and has_aspect(first, aspect) and has_aspect(second, aspect))
    if aspect in ("shape", "rank") and first.rank and second.rank:
        require(max(first.rank[0] or 0, second.rank[0] or 0) <= min(first.rank[1], second.rank[1]))
    name, about = second.name, (first, second)
    rule_id = f"{name}-shape" if aspect == "shape" else f"{name}-same-{aspect}"
    says = f"{name} has the {aspect} of {first.name}"
    if aspect != "length" and (is_list(first) or is_list(second)):
        return Condition(rule_id, f"{says}, member by member", _members_agree(first, second, aspect), about)
    source = aspect_of(first, aspect)
    is_key = aspect in ("dtype", "format", "shape") and second.holds_tensors and second.role is not None
    needs = (name, aspect, source) if is_key and first.optional is False else None
    return Condition(
        rule_id, says, f"{aspect_of(second, aspect)} == {source}", about, needs=needs, shared=aspect
    )


def _members_agree(first: ParamFacts, second: ParamFacts, aspect: str) -> str:
    if is_list(first) and is_list(second):
        # The scalars of a list have a dtype of their own, which pages tie to the tensors' by a table.
        require(first.type == second.type)
        pairs = f"zip({variable(second)}, {variable(first)})"
        return f"all(mine.{aspect} == theirs.{aspect} for mine, theirs in {pairs})"
    members, single = (first, second) if is_list(first) else (second, first)
    require(aspect in ("dtype", "format"))
    return f"all(member.{aspect} == {aspect_of(single, aspect)} for member in {variable(members)})"


def uniform(param: ParamFacts, aspect: str) -> Condition:
    require(is_list(param) and aspect != "length" and has_aspect(param, aspect))
    holds = f"same([member.{aspect} for member in {variable(param)}])"
    says = f"the members of {param.name} have one {aspect}"
    return Condition(f"{param.name}-one-{aspect}", says, holds, (param,))
