"""What a parameter's `values` allow in one call."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.expression import NOT_APPLICABLE
from aclnn_cts.spec.functions.basic import TooCostlyError

# Each counts the elements that meet in one result.
FITTING_KEYS = ("summed", "averaged", "multiplied", "divided", "weighed")


def _is_integer(value: Any) -> bool:
    return isinstance(value, int) and abs(value) <= sys.float_info.max


def _is_bound(value: Any) -> bool:
    return _is_integer(value) or (isinstance(value, float) and value == value)


def _are_numbers(value: Any) -> bool:
    return isinstance(value, tuple) and all(
        _is_integer(one) or isinstance(one, float | complex) for one in value
    )


def _are_axes(value: Any) -> bool:
    return isinstance(value, tuple) and all(map(_is_integer, value)) and len(set(value)) == len(value)


def _is_flag(value: Any) -> bool:
    return not isinstance(value, str)  # any text is true, "no" included


_KINDS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "min": ("a real number", _is_bound),
    "max": ("a real number", _is_bound),
    "points": ("a list of numbers", _are_numbers),
    "often": ("a list of numbers", _are_numbers),
    **dict.fromkeys(FITTING_KEYS, ("an integer", _is_integer)),
    "index_below": ("an integer", _is_integer),
    "unique_over": ("a list of distinct axes", _are_axes),
}


def domain_of(contract: Contract, name: str, args: Mapping[str, Any]) -> dict[str, Any]:
    """By key, without those that are null. Raises the spec's error for a value of the wrong kind."""
    if not contract.values[name]:
        return {}
    scope, domain = contract.scope(args), {}
    for key, expression in contract.values[name].items():
        keys = ("params", name, "values", key)
        try:
            value = expression.evaluate(scope)
        except (*NOT_APPLICABLE, KeyError, TooCostlyError) as error:
            raise contract.source.error(keys, f"cannot evaluate `{key}`: {error}") from None
        if value is None:
            continue
        kind, fits = _KINDS.get(key, ("true or false", _is_flag))
        if not fits(value):
            raise contract.source.error(
                keys, f"`{key}` must be {kind}, and `{expression.text}` is {value!r:.60}"
            )
        domain[key] = value
    return domain
