"""Clauses that compare a number of a call, such as a rank, a length or a value, with a limit."""

import re
from dataclasses import dataclass, replace

from aclnn_cts.pages.conditions import Condition, implied, require, variable
from aclnn_cts.pages.facts import ParamFacts
from aclnn_cts.spec.model import INTEGER_TYPES

MAX_BOUND = 4096  # of `rank` and `length` in a spec

NUMBER = r"-?\d+(?:\.\d+)? "
MEASURE = r"(?:(?:rank|length|size|count|value|shape|axis-\d|nth\d) |shape \[ -?\d \] |\[ \d \] )"

OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_IN_WORDS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "==": "", "!=": "not"}
_SUFFIXES = {"<": "max", "<=": "max", ">": "min", ">=": "min", "==": "exact", "!=": "excluded"}
_COUNTS_FROM_ZERO = re.compile(r"第 ?[0零]|(?:0th|zeroth) dim|dimension 0")


@dataclass(frozen=True)
class Measure:
    param: ParamFacts
    kind: str  # rank, length, count, axis, value or items
    text: str  # an expression; of one member or item, if there is a loop
    words: str
    loop: str = ""
    is_whole: bool = True

    def condition(self, suffix: str, test: str, says: str, *others: ParamFacts) -> Condition:
        kind = "" if self.kind == "value" else f"{self.kind}-"
        holds = f"all({test} {self.loop})" if self.loop else test
        says = " ".join(f"{self.words} is {says}".split())
        return Condition(f"{self.param.name}-{kind}{suffix}", says, holds, (self.param, *others))


def measure(param: ParamFacts, word: str, params: list[ParamFacts]) -> Measure:
    name, own, kind = param.name, variable(param), str(param.type)
    is_sequence = kind.endswith(("_array", "_list"))
    if is_sequence and (word == "length" or (word in ("size", "count", "rank") and kind.endswith("_array"))):
        return Measure(param, "length", f"len({own})", f"the length of {name}")
    if param.holds_tensors:
        of_tensor = _of_tensor(word, params)
        if kind == "tensor":
            return Measure(param, of_tensor[0], f"{own}.{of_tensor[1]}", f"{of_tensor[2]} of {name}")
        require(word == "rank")
        return Measure(param, "rank", "member.rank", f"each rank in {name}", f"for member in {own}")
    if is_sequence and (index := re.fullmatch(r"\[ (\d) \]", word)):
        return Measure(
            param, f"item{index[1]}", f"{own}[{index[1]}]", f"{name}[{index[1]}]", "", "int" in kind
        )
    require(word in ("", "value"))
    if kind in ("int_array", "float_array"):
        return Measure(param, "items", "item", f"each item of {name}", f"for item in {own}", "int" in kind)
    require(kind in (*INTEGER_TYPES, "float", "double", "scalar"))
    return Measure(
        param, "value", f"{own}.value" if kind == "scalar" else own, name, "", kind in INTEGER_TYPES
    )


def _of_tensor(word: str, params: list[ParamFacts]) -> tuple[str, str, str]:
    if word in ("rank", "count"):
        return (
            ("rank", "rank", "the rank") if word == "rank" else ("count", "numel", "the number of elements")
        )
    axis = re.fullmatch(r"(?:axis|nth|shape \[ )(-?\d)(?: \])?", word)
    require(axis)
    if word.startswith("nth"):
        # A page that speaks of a 0th axis may mean the next one by the first.
        require(not any(_COUNTS_FROM_ZERO.search(one.wording) for one in params))
    place = int(axis[1]) if axis else 0
    return f"axis{place}".replace("axis-", "end"), f"shape[{place}]", f"axis {place}"


def compared(left: Measure, fault: str, right: Measure | str) -> Condition:
    """The rule that the comparison `fault` breaks."""
    sign = OPPOSITE[fault]
    if isinstance(right, Measure):
        require(not left.loop and not right.loop and left.param is not right.param)
        text, words, others = right.text, right.words, [right.param]
        suffix = f"against-{right.param.name}"
    else:
        text, words, others, suffix = right, right, [], _SUFFIXES[sign]
    is_whole = left.is_whole and (isinstance(right, str) or right.is_whole)
    # NaN fails every comparison, and the row speaks only of the numbers that pass this one.
    test = (
        f"{left.text} {sign} {text}"
        if is_whole or sign in ("==", "!=")
        else f"not {left.text} {fault} {text}"
    )
    condition = left.condition(suffix, test, f"{_IN_WORDS[sign]} {words}", *others)
    if not (isinstance(right, str) and right.isdigit()) or sign == "!=":
        return condition
    limit = int(right) + {"<": -1, ">": 1}.get(sign, 0)
    return _as_key(left, condition, None if "<" in sign else limit, None if ">" in sign else limit)


def among(left: Measure, values: list[str]) -> Condition:
    says = values[0] if len(values) == 1 else f"one of {', '.join(values)}"
    test = f"{left.text} == {values[0]}" if len(values) == 1 else f"{left.text} in [{', '.join(values)}]"
    condition = replace(left.condition("allowed", test, says), pinned=f"{left.text} {left.loop}")
    if not all(re.fullmatch(r"-?\d+", value) for value in values):
        return condition
    numbers = sorted(set(map(int, values)))
    if left.kind == "value" and left.is_whole:
        return replace(condition, id=f"{left.param.name}-choice", needs=(left.param.name, "choices", numbers))
    is_run = numbers[-1] - numbers[0] == len(numbers) - 1
    return _as_key(left, condition, numbers[0], numbers[-1]) if is_run else condition


def between(left: Measure, opening: str, least: str, most: str, closing: str) -> Condition:
    require(float(least) <= float(most))
    is_closed = opening + closing == "[]" and "." not in least + most
    if is_closed and left.is_whole and left.kind == "value" and int(most) - int(least) < 8:
        return among(left, [str(number) for number in range(int(least), int(most) + 1)])
    test = f"{least} {'<=' if opening == '[' else '<'} {left.text} {'<=' if closing == ']' else '<'} {most}"
    if not left.is_whole:
        below, above = "<" if opening == "[" else "<=", ">" if closing == "]" else ">="
        test = f"not ({left.text} {below} {least} or {left.text} {above} {most})"
    condition = left.condition("range", test, f"in {opening}{least}, {most}{closing}")
    return _as_key(left, condition, int(least), int(most)) if is_closed else condition


def _as_key(left: Measure, condition: Condition, least: int | None, most: int | None) -> Condition:
    """An implied rule, where the parameter's `rank` or `length` says just the same."""
    param = left.param
    if not all(bound is None or 0 <= bound <= MAX_BOUND for bound in (least, most)):
        return condition
    if left.kind == "length" and least is not None and most is not None:
        value = least if least == most else [least, most]
        return replace(condition, id=f"{param.name}-length", needs=(param.name, "length", value))
    if left.kind != "rank":
        return condition
    if least == 0 and most is None:
        return replace(condition, id=f"{param.name}-rank-from-0", untestable="no rank is below 0")
    suffix = "rank-max" if least is None else "rank-min" if most is None else "rank"
    if param.rank and least in (None, param.rank[0] or 0) and most in (None, param.rank[1]):
        return replace(condition, id=implied(param, suffix).id, is_implied=True)
    if not param.rank and most is not None and not param.cells.get("rank", "").strip(" -"):
        value = most if least == most else [least or 0, most]
        return replace(condition, id=f"{param.name}-{suffix}", needs=(param.name, "rank", value))
    # The table has other limits, and a written rule of the implied id would replace them.
    bounds = "-".join(f"{word}-{n}" for word, n in (("from", least), ("to", most)) if n is not None)
    return replace(condition, id=f"{param.name}-rank-{bounds}")
