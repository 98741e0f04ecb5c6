"""Rules, and those that a parameter's own fields imply."""

import cmath
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from aclnn_cts.spec.expression import Expression, Scope, variable_name
from aclnn_cts.spec.model import Param
from aclnn_cts.tensor.descriptors import Scalar

# No aclnn page goes further, so a page that is silent on rank leaves more axes open.
DEFAULT_RANKS = (0, 8)
# What follows a parameter's name in the ids of its own rules. `rank` stands for both limits.
IMPLIED_KINDS = frozenset(
    {"null", "member-null", "dtype", "unclear", "format", "rank", "rank-min", "rank-max", "contiguous"}
    | {"length", "choice", "finite", "shape", "same-dtype", "same-format", "same-tensor"}
)


@dataclass(eq=False)
class Rule:
    id: str
    says: str
    holds: Callable[[Scope], Any]
    status: int | None = None  # None: breaking it makes a call open
    compared: bool = False
    untestable: str | None = None
    witness: dict[str, Expression] = field(default_factory=dict)
    other_statuses: tuple[int, ...] = ()  # which are as right as its own


def _is_finite(value: Any) -> bool:
    return cmath.isfinite(value.value if isinstance(value, Scalar) else value)


def _dtype(value: Any) -> Any:
    return getattr(value, "dtype", value)  # a dtype parameter is its own


def implied_rules(name: str, param: Param, product: str, required: dict[str, Expression]) -> Iterator[Rule]:
    """`required` holds the parameter's `dtype`, `format` and `shape` expressions."""
    variable = variable_name(name)
    is_list = param.type.endswith(("_list", "_array"))

    def of_argument(suffix: str, says: str, test: Callable[[Any], Any]) -> Rule:
        return Rule(
            f"{name}-{suffix}", f"{name} {says}", lambda scope: (x := scope[variable]) is None or test(x)
        )

    def of_members(suffix: str, says: str, test: Callable[[Any], Any]) -> Rule:
        if not is_list:
            return of_argument(suffix, says, test)
        return of_argument(suffix, says, lambda members: all(m is None or test(m) for m in members))

    if param.is_pointer and not param.optional:
        yield Rule(f"{name}-null", f"{name} is not null", lambda scope: scope[variable] is not None)
    if param.type == "tensor_list":
        yield of_argument("member-null", "has no null member", lambda members: None not in members)
    unclear = param.unclear_on(product)
    if param.dtypes:
        dtypes = {*param.dtypes_on(product), *unclear}
        says = f"has one of the dtypes {', '.join(param.dtypes_on(product))}"
        yield of_members("dtype", says, lambda value: _dtype(value) in dtypes)
    if unclear:
        says = f"is none of {', '.join(unclear)}, on which the page is unclear"
        yield of_members(
            "unclear", says, lambda x: _dtype(x) not in unclear and getattr(x, "format", "") not in unclear
        )
    if param.holds_tensors:
        formats = {*param.formats_on(product), *unclear}
        says = f"has the format {' or '.join(param.formats_on(product))}"
        yield of_members("format", says, lambda tensor: tensor.format in formats)
        least, most = param.rank or DEFAULT_RANKS
        if least:
            yield of_members(
                "rank-min", f"has at least {least} axes", lambda tensor: len(tensor.shape) >= least
            )
        if param.rank or not param.shape:
            yield of_members("rank-max", f"has at most {most} axes", lambda tensor: len(tensor.shape) <= most)
        if not param.strided:
            yield of_members(
                "contiguous", "is contiguous", lambda tensor: tensor.contiguous and not tensor.offset
            )
    if param.length:
        shortest, longest = param.length
        count = f"{shortest}" if shortest == longest else f"{shortest} to {longest}"
        yield of_argument("length", f"has {count} elements", lambda items: shortest <= len(items) <= longest)
    if (choices := param.choices) is not None:
        yield of_members("choice", f"is one of {choices}", lambda value: value in choices)
    if param.type in ("float", "double", "float_array", "scalar", "scalar_list") and not param.nonfinite:
        yield of_members("finite", "is finite", _is_finite)
    if param.same_as:
        first, says = variable_name(param.same_as), f"{name} is the same tensor as {param.same_as}"
        yield Rule(f"{name}-same-tensor", says, lambda scope: scope[variable] == scope[first])
    for aspect, expression in required.items():
        suffix = "shape" if aspect == "shape" else f"same-{aspect}"
        says = f"{name} has the {aspect} {expression.text}"
        yield Rule(f"{name}-{suffix}", says, _matches(variable, aspect, expression))


def for_each_member(wanted: Any, count: int) -> tuple[Any, ...]:
    """A list's `dtype` or `format` is one name for all its members, or a name for each."""
    return (wanted,) * count if isinstance(wanted, str) else tuple(wanted)


def _matches(variable: str, aspect: str, expression: Expression) -> Callable[[Scope], bool]:
    def holds(scope: Scope) -> bool:
        argument = scope[variable]
        if argument is None:
            return True
        wanted = expression.evaluate(scope)
        if wanted is None:
            raise ValueError(f"`{expression.text}` has no value for this call")
        if isinstance(argument, tuple):
            return tuple(getattr(member, aspect) for member in argument) == for_each_member(
                wanted, len(argument)
            )
        return bool(wanted == getattr(argument, aspect, argument))

    return holds
