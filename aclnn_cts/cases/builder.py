"""Constructs calls from a spec's `draw` section and from what its parameters require."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import cycle, islice, product
from operator import index
from typing import Any, NamedTuple

from aclnn_cts.cases.chooser import Chooser, Integers, seeded
from aclnn_cts.cases.framework import as_a_framework_passes, has_own_storage, has_tag
from aclnn_cts.cases.layouts import (
    ANY_PARENT,
    INPUT_LAYOUTS,
    OUTPUT_LAYOUTS,
    PARENT_INPUT_LAYOUTS,
    PARENT_OUTPUT_LAYOUTS,
    in_a_parent,
    laid_out,
)
from aclnn_cts.cases.plan import Plan, Slot
from aclnn_cts.errors import CtsError
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import DRAWN_ASPECTS, VALID, Contract
from aclnn_cts.spec.dimensions import Dimensions
from aclnn_cts.spec.expression import NOT_APPLICABLE, Expression, Scope, variable_name
from aclnn_cts.spec.functions.basic import TooCostlyError, f32
from aclnn_cts.spec.invocation import python_function
from aclnn_cts.spec.model import Param
from aclnn_cts.spec.rules import DEFAULT_RANKS, for_each_member
from aclnn_cts.tensor.codecs import scalar_of
from aclnn_cts.tensor.descriptors import Scalar, Tensor, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMATS

ATTEMPTS = 16
MAX_SLOTS_PER_VARIABLE = 5
_TRIALS_PER_RANK = 4
_ORDINARY_ELEMENTS, _BESIDE_BULKY = 1 << 15, 1 << 18
_ANY = ("any", ANY_PARENT)
_SCALAR_VALUES = (1, 1, 2, 0, -1, 3, 0.5, -2.5, 0.1, 7)
_ELEMENT_TYPES: dict[str, Any] = {
    "float": f32,
    "double": lambda number: float(+number),
    "bool": bool,
    "string": str,
}


# A draw that raises one of these is wrong whatever the plan. Other errors, such as nothing to pick, an axis
# that this rank lacks or a division by a planned 0, only say that the plan has no such call.
_MISTAKES = (TypeError, AttributeError, KeyError)


class _MistakeError(Exception):
    """A mistake in the expression under `keys`."""

    def __init__(self, keys: tuple[str, ...], cause: Exception) -> None:
        super().__init__(f"cannot evaluate {keys[-1]}: {type(cause).__name__}: {cause}")
        self.keys = keys
        # An absent argument, or operands with no common dtype: another attempt may do better.
        self.on_null = "NoneType" in str(cause)


_HANDLED = (*NOT_APPLICABLE, _MistakeError, CtsError, TooCostlyError, RecursionError)


class _Sampled(NamedTuple):
    value: Any

    def evaluate(self, _: Scope) -> Any:
        return self.value


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


class Lead(NamedTuple):
    """What `lead` means in a draw."""

    dtype: str
    format: str
    rank: int


def checked_shape(shape: Any) -> tuple[int, ...]:
    """No descriptor gets a negative size or an overflowing count, not even in an invalid call."""
    if others := set(map(type, shape)) - {int}:
        raise TypeError(
            f"a shape is a list of integers, and {shape!r:.60} holds a {min(t.__name__ for t in others)}"
        )
    if min([0, *shape]) < 0 or math.prod(filter(None, shape)) >= 2**58:
        raise ValueError(f"{shape} is no shape")
    return tuple(shape)


def _checked(aspect: str, value: Any) -> Any:
    """A dtype, a format or strides, or those of each member of a list."""
    if aspect == "strides":
        return tuple([_checked(aspect, one) if isinstance(one, tuple) else index(one) for one in value])
    for name in value if isinstance(value, tuple) else (value,):
        if name not in (DTYPES if aspect == "dtype" else FORMATS):
            raise TypeError(f"the {type(name).__name__} {name!r:.60} is no {aspect}")
    return value


def _integer(number: Any) -> int:
    return int(+number)  # unary plus refuses text


class CallBuilder:
    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self.lead = contract.spec.lead_name
        params = contract.params
        self.dtypes = {name: contract.covered(name, "dtype") for name in params}
        self.formats = {name: contract.covered(name, "format") for name in params}
        least, most = params[self.lead].rank or DEFAULT_RANKS
        self.ranks = range(least, most + 1)
        self.names = {variable_name(name): name for name in params}
        self.ordinary_elements = _BESIDE_BULKY if contract.spec.is_dear else _ORDINARY_ELEMENTS  # at most
        self.last_failure: tuple[Call | str, str | _MistakeError] = "no attempt", "was made"

    @cached_property
    def sample(self) -> Callable[..., Mapping[str, Any]]:
        """Loaded late, since its module imports torch."""
        assert self.contract.sample
        return python_function(self.contract.source, self.contract.sample)

    @property
    def why_no_call(self) -> str:
        return " ".join(map(str, self.last_failure))

    def build(
        self,
        plan: Plan,
        integer: Integers,
        attempt: int = 0,
        fixed: Mapping[str, Any] = {},
        draws: Mapping[str, Expression] = {},
    ) -> tuple[Call, Chooser] | None:
        """One attempt, not yet judged. `fixed` arguments are kept, and `draws` replace the spec's.

        Those, or a plan beyond the page, may break what the spec's draws rely on. That is no mistake.
        """
        try:
            partial = _PartialCall(self, plan, integer, attempt, fixed, draws)
            partial.take_sample()
            args = {name: partial[variable] for variable, name in self.names.items()}
        except _MistakeError as mistake:
            keys, self.last_failure = mistake.keys, ("a draw", mistake)
            if keys[0] == "draw" and keys[1] in draws:
                rule = next(rule for rule in self.contract.rules if rule.witness is draws)
                keys = ("rules", rule.id, "witness", keys[1])
            elif fixed or draws or not self._is_documented(plan):
                return None
            if mistake.on_null:
                return None
            raise self.contract.source.error(keys, str(mistake)) from None
        except NOT_APPLICABLE as error:
            self.last_failure = "a draw failed with", f"{type(error).__name__}: {error}"
            return None
        except RecursionError:
            raise self.contract.source.error(
                ("draw",), "the draws depend on each other in a circle"
            ) from None
        except TooCostlyError as error:
            raise self.contract.source.error(("draw",), f"a draw is too costly: {error}") from None
        return Call(self.contract.op, args), partial.chooser

    def _is_documented(self, plan: Plan) -> bool:
        dtypes = {self.lead: plan.dtype} | plan.other_dtypes
        return plan.rank in (None, *self.ranks) and all(dtypes[name] in self.dtypes[name] for name in dtypes)

    def _of_a_taggable_rank(self, plan: Plan, integer: Integers) -> Plan:
        if plan.descriptors != "tagged" or plan.rank is not None:
            return plan
        ranks = [rank for name, rank in self.taggable if plan.format in (None, name)]
        return replace(plan, rank=ranks[integer(0, len(ranks) - 1)]) if ranks else plan

    def valid(self, plan: Plan, integer: Integers, attempts: int = ATTEMPTS) -> Call | None:
        """A valid call with the plan's factors, or None if there seems to be none.

        Its `descriptors` are left to `described`, since tags may make a call open.
        """
        budget = max(self.ordinary_elements, 5 * math.prod(plan.sizes.values()))
        on_null = []
        for attempt in range(attempts):
            choices: Integers = min if plan.simplest and not attempt else integer
            if not (built := self.build(self._of_a_taggable_rank(plan, choices), choices, attempt)):
                if isinstance(cause := self.last_failure[1], _MistakeError):
                    on_null.append(cause)
                continue
            call, chooser = built
            most = max(budget, 4 * chooser.fewest)  # a page may allow no small call
            if plan.sizes.keys() - chooser.slots or self.contract.size_of(call) > most:
                self.last_failure = call, "is too large, or lacks the planned size"
            elif viewed := self.with_layouts(call, plan, integer):
                if (verdict := self.contract.judge(viewed, first_only=True)) is not VALID:
                    self.last_failure = viewed, f"breaks {verdict.rule}"
                elif plan.descriptors == "tagged" and not has_tag(self.described(viewed, plan)):
                    self.last_failure = viewed, "has no tensor that a framework would tag"
                else:
                    return viewed
            else:
                self.last_failure = call, "has no axes for such a view"
        if len(on_null) == ATTEMPTS and not plan.other_dtypes and not plan.sizes:  # so it is no bad luck
            raise self.contract.source.error(on_null[-1].keys, str(on_null[-1]))
        return None

    def described(self, call: Call, plan: Plan) -> Call:
        """A valid call with the plan's kind of descriptors."""
        if plan.descriptors == "plain":
            return call
        return as_a_framework_passes(self.contract, call, tagged=plan.descriptors == "tagged")

    def as_passed(self, plan: Plan, tagged: bool) -> Plan:
        """The plan with a framework's descriptors. It has no tags where no call with its format can."""
        formats = {name for name, rank in self.taggable if plan.rank in (None, rank)}
        may_tag = formats and plan.format in (None, *formats)
        return replace(plan, descriptors="tagged" if tagged and may_tag else "flat")

    def with_layouts(self, call: Call, plan: Plan, integer: Integers) -> Call | None:
        if plan.input_layout == plan.output_layout == "contiguous":
            return call
        args, chooser = dict(call.args), Chooser(integer, plan, 0, str)
        for name, param in self.contract.params.items():
            layout = plan.output_layout if param.is_written else plan.input_layout
            if layout == "contiguous" or not (tensors := tensors_in(args[name])):
                continue
            in_parent = layout in (ANY_PARENT, *PARENT_INPUT_LAYOUTS)
            if not (allowed := self._views_of(name, tensors, in_parent)):
                continue
            view = in_a_parent if in_parent else laid_out
            chosen = [chooser.pick(("", "", *allowed)) if layout in _ANY else layout for _ in tensors]
            views = [view(t, one, chooser) if one in allowed else t for t, one in zip(tensors, chosen)]
            args[name] = tuple(views) if param.type == "tensor_list" else views[0]
        as_planned = plan.input_layout in _ANY or plan.output_layout in _ANY or args != call.args
        return Call(call.op, args) if as_planned else None

    def _views_of(self, name: str, tensors: tuple[Tensor, ...], in_parent: bool) -> tuple[str, ...]:
        param = self.contract.params[name]
        if param.same_as or name in self.contract.aliases.values():
            return ()
        # Stride 0 would repeat indices.
        distinct = param.is_written or "duplicates" in self.contract.values[name]
        if not in_parent:
            return () if not param.strided else OUTPUT_LAYOUTS if distinct else INPUT_LAYOUTS
        # Strides that a spec draws go with the other arguments.
        if param.made_by or param.output_of:
            return ()
        if any(t.strides or has_own_storage(self.contract, name, t) for t in tensors):
            return ()
        return ("head",) if not param.strided else PARENT_OUTPUT_LAYOUTS if distinct else PARENT_INPUT_LAYOUTS

    @cached_property
    def dimensions(self) -> Dimensions:
        return Dimensions(self.contract)

    @cached_property
    def layouts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The kinds of view that some input takes, and those that some output does."""
        params = self.contract.params.values()  # a scalar that is `like` a tensor counts as strided too
        written = {param.is_written for param in params if param.strided and param.holds_tensors}
        return INPUT_LAYOUTS if False in written else (), OUTPUT_LAYOUTS if True in written else ()

    @cached_property
    def parent_layouts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Likewise, of the views that keep a parent's storage."""
        inputs, outputs = self.layouts
        reads = any(param.holds_tensors and not param.is_written for param in self.contract.params.values())
        return (
            PARENT_INPUT_LAYOUTS if inputs else ("head",) * reads,
            PARENT_OUTPUT_LAYOUTS if outputs else ("head",),
        )

    @cached_property
    def _by_format_and_rank(self) -> dict[tuple[str, int], list[Call]]:
        integer, dtypes = seeded(self.contract.op, "ranks"), self.dtypes[self.lead]
        found = {}
        for pair in product(self.formats[self.lead], self.ranks):
            plans = [Plan(dtype, *pair) for dtype in (dtypes * _TRIALS_PER_RANK)[:_TRIALS_PER_RANK]]
            found[pair] = [call for plan in plans if (call := self.valid(plan, integer))]
        return found

    @cached_property
    def formats_and_ranks(self) -> list[tuple[str, int]]:
        """Those that the leading tensor has together."""
        return [pair for pair, calls in self._by_format_and_rank.items() if calls]

    @cached_property
    def taggable(self) -> list[tuple[str, int]]:
        """Those of them with which a framework may tag some tensor."""
        return [
            pair
            for pair, calls in self._by_format_and_rank.items()
            if any(has_tag(as_a_framework_passes(self.contract, call, tagged=True)) for call in calls)
        ]

    @cached_property
    def free_dtypes(self) -> list[str]:
        """The further parameters whose dtype follows from no other, unless they are always drawn null."""
        required, draws = self.contract.required, self.contract.draws
        fixed = {self.lead, *(name for name, draw in draws.items() if draw.text == "null")}
        return [n for n, own in self.dtypes.items() if own and n not in fixed and "dtype" not in required[n]]

    @cached_property
    def _trial_draws(self) -> list[Chooser]:
        integer = seeded(self.contract.op, "slots")
        plans = [
            Plan(dtype, rank=rank) for dtype, rank in zip(self.dtypes[self.lead] * 24, list(self.ranks) * 24)
        ]
        return [built[1] for plan in plans if (built := self.build(plan, integer))]

    @cached_property
    def longest(self) -> dict[Slot, int]:
        """The sizes whose draw has a fixed upper limit."""
        seen = {
            slot: {d.longest.get(slot) for d in self._trial_draws if slot in d.slots} for slot in self.slots
        }
        return {slot: most for slot, limits in seen.items() if len(limits) == 1 and (most := limits.pop())}

    @cached_property
    def slots(self) -> list[Slot]:
        """The sizes that a plan can aim: the axis roles of this operator."""
        found = {slot for chooser in self._trial_draws for slot in chooser.slots}
        return sorted(
            slot for slot in found if -MAX_SLOTS_PER_VARIABLE <= slot.position < MAX_SLOTS_PER_VARIABLE
        )

    def slots_in_turn(self, dtype: str) -> Iterator[Slot]:
        """Round and round from the last, if there are any. Each dtype starts one further on."""
        return islice(cycle(reversed(self.slots)), self.dtypes[self.lead].index(dtype), None)

    def rederived(self, args: Mapping[str, Any], keep: str) -> dict[str, Any]:
        """The arguments with every required dtype, format and shape derived again, where it can be."""
        derived = dict(args)
        scope = self.contract.literal_scope(derived)
        for name, required in self.contract.required.items():
            if name == keep or derived[name] is None:
                continue
            for aspect, expression in required.items():
                try:
                    derived[name] = _with_aspect(derived[name], aspect, expression.evaluate(scope))
                except NOT_APPLICABLE:
                    continue
            if derived[name] != args[name]:
                scope = self.contract.literal_scope(derived)
        return derived


def _with_aspect(argument: Any, aspect: str, wanted: Any) -> Any:
    if wanted is None:
        raise ValueError(f"no {aspect}")
    if isinstance(argument, str):
        return wanted
    if isinstance(argument, Scalar):
        return scalar_of(argument.value, wanted)
    if isinstance(argument, tuple):
        each = for_each_member(wanted, len(argument))
        members = (*argument, *[argument[-1]] * len(each))
        return tuple(_with_aspect(member, aspect, one) for member, one in zip(members, each))
    if wanted == getattr(argument, aspect):
        return argument
    fields: dict[str, Any] = {"shape": argument.shape, "dtype": argument.dtype, "format": argument.format}
    fields[aspect] = checked_shape(wanted) if aspect == "shape" else wanted
    return Tensor(**fields)


class _PartialCall(Scope):
    """A call under construction: each argument is drawn when something first needs it."""

    __slots__ = ("builder", "chooser", "chosen_dtypes", "draws", "insistent", "lead", "plan")

    def __init__(
        self,
        builder: CallBuilder,
        plan: Plan,
        integer: Integers,
        attempt: int,
        fixed: Mapping[str, Any],
        draws: Mapping[str, Expression],
    ) -> None:
        contract = builder.contract
        super().__init__({variable_name(name): value for name, value in fixed.items()}, contract.lets)
        self.builder, self.plan = builder, plan
        self.draws: Mapping[str, Expression | _Sampled] = (
            {**contract.draws, **draws} if draws else contract.draws
        )
        self.chooser = chooser = Chooser(integer, plan, attempt, self._dtype)
        self.insistent = plan.rest == "plain" and attempt < ATTEMPTS // 2
        self.chosen_dtypes: dict[str, Any] = dict(plan.other_dtypes)
        if given := tensors_in(fixed.get(builder.lead)):
            self.lead = Lead(given[0].dtype, given[0].format, given[0].rank)
        else:
            # A slot counted from the end needs that many axes.
            needed = min(max([-slot.position for slot in plan.sizes], default=0), builder.ranks[-1])
            rank = (
                integer(max(builder.ranks[0], needed), builder.ranks[-1]) if plan.rank is None else plan.rank
            )
            self.lead = Lead(plan.dtype, plan.format or chooser.pick(builder.formats[builder.lead]), rank)
        self["product"], self["lead"] = contract.product, self.lead

    def take_sample(self) -> None:
        """What the spec's Python function gives stands for draws that are not written."""
        contract = self.builder.contract
        if contract.sample is None:
            return
        function = self.builder.sample
        try:
            arguments, keywords = contract.sample.arguments(self)
            self.chooser.variable = "sample"
            sampled = dict(function(self.chooser, *arguments, **keywords))
        except Exception as error:  # a user's code may raise anything
            if isinstance(error, _MISTAKES) or not isinstance(error, _HANDLED):
                raise _MistakeError(("sample",), error) from None
            raise
        for key in sampled:
            name, dot, aspect = key.partition(".")
            if name not in contract.params or (dot and aspect not in DRAWN_ASPECTS):
                raise contract.source.error(("sample",), f"it gives `{key}`, which is no parameter or aspect")
        self.draws = {key: _Sampled(_frozen(value)) for key, value in sampled.items()} | dict(self.draws)

    def __missing__(self, variable: str) -> Any:
        name = self.builder.names.get(variable)
        outer = self.chooser.variable
        try:
            if name is None and variable not in self.draws:
                return super().__missing__(variable)
            self.chooser.variable = variable
            if name is None:
                value = self.draws[variable].evaluate(self)
            else:
                value = self._argument(name, self.builder.contract.params[name])
        except _MISTAKES as error:
            if (name or variable) in self.draws:
                raise _MistakeError(("draw", name or variable), error) from None
            raise _MistakeError(("params", name) if name else ("let", variable), error) from None
        self.chooser.variable = outer
        self[variable] = value
        return value

    def _argument(self, name: str, param: Param) -> Any:
        if param.type == "dtype":
            return (
                _checked("dtype", self.draws[name].evaluate(self))
                if name in self.draws
                else self._dtype(name)
            )
        value = self.draws[name].evaluate(self) if name in self.draws else self._default(name, param)
        if value is None:
            return None
        if param.type == "tensor":
            strides = self._stated(name, "strides")
            return Tensor(checked_shape(value), self._dtype(name), self._format(name), strides)
        if param.type == "tensor_list":
            dtypes, formats = (
                for_each_member(one, len(value)) for one in (self._dtype(name), self._format(name))
            )
            strides = self._stated(name, "strides") or [None] * len(value)
            return tuple(map(Tensor, map(checked_shape, value), dtypes, formats, strides))
        if param.type == "scalar":
            return scalar_of(value, self._dtype(name))
        if param.type == "scalar_list":
            return tuple(map(scalar_of, value, for_each_member(self._dtype(name), len(value))))
        element = _ELEMENT_TYPES.get(param.type.partition("_")[0], _integer)
        return tuple(map(element, value)) if param.type.endswith("_array") else element(value)

    def _default(self, name: str, param: Param) -> Any:
        chooser, required = self.chooser, self.builder.contract.required[name]
        if param.optional and chooser.maybe(True) is None:
            return None
        if "shape" in required:
            return required["shape"].evaluate(self)
        if name == self.builder.lead and param.type == "tensor":
            return chooser.shape(self.lead.rank)
        if param.choices:
            return chooser.pick(param.choices)
        if param.type == "bool":
            return chooser.pick((False, True))
        if param.type in ("scalar", "float", "double"):
            imaginary = param.type == "scalar" and DTYPES[self._dtype(name)].kind == "complex"
            return chooser.pick(_SCALAR_VALUES) + (chooser.pick((0, 0.5j, -2j)) if imaginary else 0)
        raise self.builder.contract.source.error(("params", name), f"{name} needs an entry under `draw`")

    def _stated(self, name: str, aspect: str) -> Any:
        expression = self.draws.get(f"{name}.{aspect}") or self.builder.contract.required[name].get(aspect)
        if expression is None:
            return None
        try:
            value = expression.evaluate(self)
            return None if value is None else _checked(aspect, value)
        except _MISTAKES as error:
            drawn = f"{name}.{aspect}" in self.draws
            raise _MistakeError(
                ("draw", f"{name}.{aspect}") if drawn else ("params", name, aspect), error
            ) from None

    def _dtype(self, name: str) -> Any:
        if name not in self.chosen_dtypes:
            dtype, allowed = self._stated(name, "dtype"), self.builder.dtypes[name]
            if dtype is None and self.lead.dtype in allowed:
                follows = name == self.builder.lead or self.insistent or not self.chooser.chance(0.2)
                dtype = self.lead.dtype if follows else None
            self.chosen_dtypes[name] = dtype or self.chooser.pick(allowed)
        return self.chosen_dtypes[name]

    def _format(self, name: str) -> Any:
        allowed = self.builder.formats[name]
        return self._stated(name, "format") or (
            self.lead.format if self.lead.format in allowed else allowed[0]
        )
