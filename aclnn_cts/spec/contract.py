"""A spec compiled for one product, and the judge."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import chain, repeat, starmap
from operator import index
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

from aclnn_cts.errors import BadInputError, suggest
from aclnn_cts.files import KeyPath
from aclnn_cts.spec.call import TRAILING_POINTERS, Call
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.expression import NOT_APPLICABLE, Expression, Scope, compile_expression, variable_name
from aclnn_cts.spec.functions.basic import TooCostlyError
from aclnn_cts.spec.invocation import Counterpart, Invocation, split_call
from aclnn_cts.spec.model import EVERY_TENSOR, AtenSpec, Mode, Param, Recipe, RuleSpec
from aclnn_cts.spec.preparation import Helper, Preparation, parse_helpers
from aclnn_cts.spec.production import Producer, Production, bound_arguments, producer_named
from aclnn_cts.spec.products import products
from aclnn_cts.spec.rules import DEFAULT_RANKS, Rule, implied_rules
from aclnn_cts.spec.statuses import OF_A_CHECK
from aclnn_cts.spec.tags import TAG_RULE, Tags
from aclnn_cts.tensor.descriptors import Tensor, as_it_lies, is_sound_view, is_transposed, tensors_in

ASPECTS = ("dtype", "format", "shape")
DRAWN_ASPECTS = ("dtype", "format", "strides")
# After a product's key, it stands for what that product gains after the contract's release.
LATER = " in a later release"
LEFT_OUT = "left-out-"  # before the name of a mode, the id of its rule


def nearest_to(product: str) -> list[str]:
    """Every product: those with the same overflow mode first, then the nearest in age, then the older."""
    keys, mode = list(products()), products()[product].overflow
    place = keys.index(product)
    return sorted(
        keys, key=lambda key: (products()[key].overflow != mode, abs(keys.index(key) - place - 0.1))
    )


def _always(_: Scope) -> bool:
    return True


class CostlyRuleError(BadInputError):
    """A rule passes the limits of an expression on this call. The generator then does without the call."""


class _TagRule(Rule):
    def __reduce__(self) -> str:
        """Rules are compared by identity, and another process draws the cases that break this one."""
        return "FRAMEWORK_TAG"


# Reasons for an open call that no spec has to state.
UNSUPPORTED = Rule("product-supported", "the product supports the operator", _always)
UNSOUND_VIEW = Rule(
    "sound-view", "every view lies inside its storage, and no output overlaps itself", _always
)
OTHER_STORAGE = Rule("storage-shape", "every tensor has the storage shape that its format asks for", _always)
UNJUDGED = Rule("judged", "every rule of the spec can be evaluated", _always)
# A page lists ND and its operator takes a framework's tags all the same, or PyTorch would not run.
FRAMEWORK_TAG = _TagRule(
    TAG_RULE,
    "no tensor is NCL, NCHW or NCDHW for its rank alone, as a framework's are",
    _always,
    compared=True,
)
TAG_IN_DOUBT = Rule("tag-means-plain", "a framework's tag can only mean the plain layout here", _always)
NULL_TRAILING = {name: Rule(f"{name}-null", f"{name} is not null", _always) for name in TRAILING_POINTERS}


@dataclass(frozen=True, slots=True)
class Verdict:
    call: Literal["valid", "invalid", "open"]
    broken: tuple[Rule, ...] = ()  # those with a status first
    elsewhere: str | None = None  # a product on which the page gives the call a result, if not on this one
    # Of an invalid call, the rules that only a framework's tag breaks. Their statuses are right too.
    excused: tuple[Rule, ...] = ()

    @property
    def statuses(self) -> list[int]:
        """Those of which an invalid call must get one."""
        rules = self.broken + self.excused
        return sorted({one for rule in rules if rule.status for one in (rule.status, *rule.other_statuses)})

    def may_explain(self, status: int) -> bool:
        """The call also breaks a limit that has no row, and a library may well check that one first."""
        unlisted = [rule for rule in self.broken if rule.status is None and rule is not FRAMEWORK_TAG]
        return status in OF_A_CHECK and bool(unlisted) and status not in self.statuses

    @property
    def rule(self) -> str | None:
        return self.broken[0].id if self.broken else None

    @property
    def valid_elsewhere(self) -> bool:
        """Only the product is amiss, apart from a framework's tags."""
        return self.elsewhere is not None and self.rule == UNSUPPORTED.id and self.must_survive

    @property
    def must_survive(self) -> bool:
        """Valid, or so but for the product or a framework's tags. A library may not die of it."""
        return self.has_result and all(rule.id in (UNSUPPORTED.id, FRAMEWORK_TAG.id) for rule in self.broken)

    @property
    def has_result(self) -> bool:
        """If the target accepts the call, the oracle says what it must compute."""
        return self.elsewhere is not None or all(rule.compared for rule in self.broken)


VALID = Verdict("valid")


def _verdict_on(broken: list[Rule], excused: tuple[Rule, ...] = ()) -> Verdict:
    if not broken:
        return VALID
    broken.sort(key=lambda rule: rule.status is None)
    if broken[0].status is None:
        return Verdict("open", tuple(broken))
    return Verdict("invalid", tuple(broken), None, excused)


class _Recipe(NamedTuple):
    when: Expression | None
    source_dtype: str | None
    source_format: str
    helpers: tuple[Helper, ...]


class Contract:
    """What one operator promises on one product."""

    def __init__(self, source: Source, product: str) -> None:
        self.source, self.spec, self.product = source, source.spec, product
        self.op = self.spec.op
        self.params = self.spec.params
        self.supported = product in self.spec.products
        self.deterministic = self.supported and self.spec.is_deterministic(product)
        self.deterministic_on_request = self.supported and self.spec.is_deterministic_on_request(product)
        self.outputs = [name for name, param in self.params.items() if param.is_written]
        self.reshaped = tuple(name for name, param in self.params.items() if param.shape_from_data)
        self._variables = {name: variable_name(name) for name in self.params}
        self._tensor_params = [(name, p.is_written) for name, p in self.params.items() if p.holds_tensors]
        self._known = {"product", *self._variables.values(), *self.spec.let}
        self._tags = Tags(self.params, product)
        self._format_ties = {f"{name}-same-format" for name in self.params}
        self.limits: set[int] = set()

        self.aliases = {name: param.same_as for name, param in self.params.items() if param.same_as}
        plain = [n for n, p in self.params.items() if p.type == "tensor" and not (p.same_as or p.made_by)]
        self._require_params("params", self.aliases.values(), plain)

        self.lets = {name: self._compile(text, "let", name) for name, text in self.spec.let.items()}
        self.required = {name: self._required(name, param) for name, param in self.params.items()}
        self.rules = self._rules()
        self.rule_limits = sorted(self.limits)
        self.left_out = list(starmap(self._outside, self.spec.left_out_on(product).items()))
        self.draws = self._draws(self.spec.draw, ("draw",))
        self.values = {name: self._values(name, param) for name, param in self.params.items()}
        self.dims = {name: self._compile(text, "dims", name) for name, text in self.spec.dims.items()}
        unless = self.spec.deterministic_on_request_unless
        self._despite_request = self._compile(unless, "deterministic_on_request_unless") if unless else None
        self.independent = list(map(self._independent, self.spec.independent))
        self._storage = {
            name: self._storage_of(name, p.storage) for name, p in self.params.items() if p.storage
        }
        self.recipes = {
            name: [self._recipe(name, recipe) for recipe in param.made_by]
            for name, param in self.params.items()
            if param.made_by
        }
        self.producers = {
            name: self._producer(name, param.output_of)
            for name, param in self.params.items()
            if param.output_of
        }
        self.oracle = self._python("oracle", self.spec.oracle) if self.spec.oracle else None
        piecewise = self.spec.piecewise
        self.piecewise = self._python("piecewise", piecewise.call) if piecewise else None
        self.is_piecewise = self._compile(piecewise.when if piecewise else "false", "piecewise")
        self.sample = self._python("sample", self.spec.sample, self.spec.draw) if self.spec.sample else None
        self.data = self._python("data", self.spec.data) if self.spec.data else None
        self.kernel = self._python("kernel", self.spec.kernel) if self.spec.kernel else None
        self.counterparts = list(map(self._counterpart, self.spec.aten))
        self._require_params("random", self.spec.random, self.params)
        self._lets_in_order = self._sorted_lets()
        self._dtype_rules = {f"{name}-{rule}": name for name in self.params for rule in ("dtype", "unclear")}
        self._on_products = {product: self}

    def is_deterministic_on_request(self, call: Call) -> bool:
        unless = self._despite_request
        return self.deterministic_on_request and not (unless and unless.evaluate(self.scope(call.args)))

    def on(self, product: str) -> "Contract":
        """What the same operator promises on another product, or on one of `documented`."""
        if product not in self._on_products:
            source = self.source.with_later_support if product.endswith(LATER) else None
            self._on_products[product] = Contract(source or self.source, product.removesuffix(LATER))
        return self._on_products[product]

    @cached_property
    def documented(self) -> list[str]:
        """The products that the page lists, or that a later one does, the nearest to this one first."""
        later = self.source.with_later_support
        listing = ((self.spec.products, ""), (later.spec.products if later else [], LATER))
        return [key + suffix for key in nearest_to(self.product) for keys, suffix in listing if key in keys]

    def scope(self, args: Mapping[str, Any]) -> Scope:
        """For what a call computes. A spec knows only its page's formats, so a framework's tag reads ND."""
        return self.literal_scope(self._tags.as_plain(args))

    def literal_scope(self, args: Mapping[str, Any]) -> Scope:
        scope = Scope({variable: args[name] for name, variable in self._variables.items()}, self.lets)
        scope.update(self._constants)
        return scope

    @cached_property
    def _constants(self) -> dict[str, Any]:
        """The product, and the `let`s that no argument changes, such as a page's table of dtypes."""
        known: dict[str, Any] = {"product": self.product}
        for name in self._lets_in_order:
            if (
                name in self.lets
                and name not in self._variables.values()
                and self.lets[name].names <= known.keys()
            ):
                with suppress(*NOT_APPLICABLE, TooCostlyError, RecursionError):
                    known[name] = Scope(known, self.lets)[name]
        return known

    def with_storage(self, name: str, tensor: Tensor) -> Tensor:
        """With the storage shape that its parameter asks for, if that has one for it."""
        if name not in self._storage:
            return tensor
        try:
            shape = self._storage[name].evaluate(
                Scope({self._variables[name]: tensor, "product": self.product}, {})
            )
            return tensor if shape is None else replace(tensor, storage=tuple(map(index, shape)))
        except NOT_APPLICABLE:
            return tensor

    def as_passed(self, call: Call) -> Call:
        """With the storage shapes that it leaves unsaid."""
        if not self._storage:
            return call
        return Call(
            call.op, call.args | {name: self._stored(name, call.args[name]) for name in self._storage}
        )

    def _stored(self, name: str, argument: Any) -> Any:
        if isinstance(argument, tuple):
            return tuple([self._stored(name, member) for member in argument])
        return self.with_storage(name, argument) if argument and argument.storage is None else argument

    def preparations(self, call: Call) -> dict[str, Preparation]:
        """For a valid call as it is passed. A view that is more than a transposition is made directly."""
        found = {}
        for name, recipes in self.recipes.items():
            if not (tensor := call.args[name]) or tensor.offset or not as_it_lies(tensor).contiguous:
                continue
            scope = self.scope(call.args)
            if recipe := next((one for one in recipes if not one.when or one.when.evaluate(scope)), None):
                found[name] = self._preparation(name, tensor, recipe)
        return found

    def productions(self, call: Call) -> dict[str, Production]:
        """Of the inputs that other operators make."""
        present = [(name, one) for name, one in self.producers.items() if call.args[name]]
        return {name: producer.production(self.scope(call.args)) for name, producer in present}

    def why_unproduced(self, call: Call) -> str | None:
        """Without a valid call of the other operator, the input would hold rubbish."""
        try:
            productions = self.productions(call)
        except NOT_APPLICABLE as error:
            return f"the call that makes an input cannot be stated: {error}"
        for name, production in productions.items():
            other = self._producing[name]
            verdict = other.judge(production.call_beside(call))
            if not other.supported or not verdict.must_survive:
                return f"the call of {other.op} that makes {name} would break {verdict.rule}"
        return None

    @cached_property
    def _producing(self) -> dict[str, "Contract"]:
        return {
            name: Contract(self._source_of(one.spec.op), self.product) for name, one in self.producers.items()
        }

    def _preparation(self, name: str, tensor: Tensor, recipe: _Recipe) -> Preparation:
        """A conversion in place gets the view itself, and any other the matrix as it lies."""
        queries, conversion, lying = recipe.helpers[:-1], recipe.helpers[-1], as_it_lies(tensor)
        if conversion.in_place:
            source = Tensor(tensor.shape, tensor.dtype, strides=tensor.strides, storage=lying.shape)
            made = self.with_storage(name, Tensor(tensor.shape, tensor.dtype, tensor.format))
            return Preparation(queries, conversion, source, made, transposes=False)
        source = Tensor(lying.shape, recipe.source_dtype or tensor.dtype, recipe.source_format)
        return Preparation(queries, conversion, source, lying, is_transposed(tensor))

    def judge(self, call: Call, first_only: bool = False) -> Verdict:
        """`first_only` stops at one broken rule, which is enough to know that a call is not valid."""
        if not self.supported:
            return self._judge_undocumented(call)
        verdict = self._judge_by_rules(call, first_only)
        if first_only or verdict.has_result or not self._lacks_a_listed_dtype(call, verdict):
            return verdict
        product, _ = self._first_with_result(call)
        # A further rule may be about the dtype too, unless only this product has it.
        known = {rule.id for rule in self.on(product).rules} if product else set()
        own = [
            rule
            for rule in verdict.broken
            if not (rule.compared or rule.id in known or rule.id in self._dtype_rules)
        ]
        return verdict if own else replace(verdict, elsewhere=product)

    def _judge_undocumented(self, call: Call) -> Verdict:
        product, there = self._first_with_result(call)
        return Verdict("open", (UNSUPPORTED, *there.broken), product)

    def _first_with_result(self, call: Call) -> tuple[str | None, Verdict]:
        for product in self.documented:
            if product != self.product and (verdict := self.on(product)._judge_by_rules(call)).has_result:
                return product, verdict
        return None, VALID

    def _lacks_a_listed_dtype(self, call: Call, verdict: Verdict) -> bool:
        """It breaks rules on dtypes, and only with those that the page lists for some product."""
        names = [name for rule in verdict.broken if (name := self._dtype_rules.get(rule.id))]
        return bool(names) and all(
            getattr(one, "dtype", one) in self.params[name].dtypes
            for name in names
            for one in (call.args[name] if isinstance(call.args[name], tuple) else (call.args[name],))
        )

    def without_tables(self, call: Call) -> Call:
        """What counts towards the size of a case. A table is as large in the smallest call as in any."""
        tables = [name for name, param in self.params.items() if param.is_table(call.args[name])]
        return Call(call.op, call.args | dict.fromkeys(tables)) if tables else call

    def size_of(self, call: Call) -> int:
        return self.without_tables(call).elements

    def modes_left_out(self, scope: Scope) -> tuple[Rule, ...]:
        """Those that a call is known to be in."""
        found = []
        for rule in self.left_out:
            with suppress(KeyError, *NOT_APPLICABLE):
                found += [] if rule.holds(scope) else [rule]
        return tuple(found)

    def covered(self, name: str, aspect: str) -> list[str]:
        """A parameter's clear dtypes or formats, but for those that alone put a call in a mode left out."""
        param = self.params[name]

        def is_left_out(value: str) -> bool:
            one = value if param.type == "dtype" else SimpleNamespace(**{aspect: value})
            known = {self._variables[name]: (one,) if param.type.endswith("_list") else one}
            return bool(self.modes_left_out(Scope(known | {"product": self.product}, self.lets)))

        clear = param.dtypes_on(self.product) if aspect == "dtype" else param.formats_on(self.product)
        return [value for value in clear if not (self.left_out and is_left_out(value))]

    def _judge_by_rules(self, call: Call, first_only: bool = False) -> Verdict:
        if self.left_out and (modes := self.modes_left_out(self.scope(call.args))):
            return Verdict("open", modes)  # the rules were written for the other modes
        broken = self._broken_by(call, first_only)
        if not broken:
            return VALID
        if self._tags.unlisted(call.args) or (
            any(rule.id in self._format_ties for rule in broken) and self._tags.follow_ranks(call.args)
        ):
            return self._judge_tagged(call, self._broken_by(call) if first_only else broken)
        return _verdict_on(broken)

    def _judge_tagged(self, call: Call, literal: list[Rule]) -> Verdict:
        """A rule counts only if it is broken however the tags are read."""
        readings = [self._broken_by(Call(call.op, args)) for args in self._tags.readings(call.args)]
        firm = [rule for rule in literal if all(rule in broken for broken in readings)]
        if firm == literal:
            return _verdict_on(literal)
        of_reading = [rule for rule in min(readings, key=len) if rule not in firm]
        is_clear = self._tags.mean_plain(call.args) and not any(rule.status for rule in of_reading)
        unstated = [rule for rule in of_reading if not rule.status] if is_clear else [TAG_IN_DOUBT]
        excused = tuple(rule for rule in dict.fromkeys(chain(literal, *readings)) if rule not in firm)
        return _verdict_on([*firm, *unstated, FRAMEWORK_TAG], excused)

    def breaks_any(self, args: Mapping[str, Any], rules: Iterable[Rule]) -> bool:
        scope = self.literal_scope(args)
        for rule in rules:
            with suppress(*NOT_APPLICABLE, TooCostlyError, RecursionError):
                if not rule.holds(scope):
                    return True
        return False

    def _broken_by(self, call: Call, first_only: bool = False) -> list[Rule]:
        scope = self.literal_scope(call.args)
        broken = []
        evaluated_all = True
        for rule in self.rules:
            try:
                if not rule.holds(scope):
                    broken.append(rule)
                    if first_only:
                        break
            except NOT_APPLICABLE:
                evaluated_all = False  # as a rule on the third axis of a matrix is
            except (TooCostlyError, RecursionError) as error:
                problem = self.source.error(("rules", rule.id), f"rule {rule.id} is too costly: {error}")
                raise CostlyRuleError(str(problem)) from None
        if len(call.args) > len(self.params):
            broken += [rule for name, rule in NULL_TRAILING.items() if name in call.args]
        for name, written in self._tensor_params:
            if not all(map(is_sound_view, tensors_in(call.args[name]), repeat(written))):
                broken.append(UNSOUND_VIEW)
                break
        if self._storage and not all(self._has_its_storage(name, call.args[name]) for name in self._storage):
            broken.append(OTHER_STORAGE)
        if not evaluated_all and all(rule.compared for rule in broken):
            broken.append(UNJUDGED)
        return broken

    def _has_its_storage(self, name: str, argument: Any) -> bool:
        said = [one for one in tensors_in(argument) if one.storage is not None]
        return all(one.storage == self.with_storage(name, one).storage for one in said)

    def _storage_of(self, name: str, text: str) -> Expression:
        keys = ("params", name, "storage")
        expression = self._compile(text, *keys)
        if expression.names - {self._variables[name], "product"}:  # a conversion sees no other argument
            raise self.source.error(keys, f"`storage` can depend on {name} and on the product alone")
        return expression

    def _recipe(self, name: str, written: Recipe) -> _Recipe:
        keys = ("params", name, "made_by")
        try:
            helpers = parse_helpers(written.calls)
        except ValueError as error:
            raise self.source.error(keys, str(error)) from None
        if written.source and helpers[-1].in_place:
            raise self.source.error(keys, "a conversion in place keeps the dtype, so it has no `source`")
        when = self._compile(written.when, *keys) if written.when else None
        return _Recipe(when, written.source, written.source_format, helpers)

    def _source_of(self, other: str) -> Source:
        return self.source.catalog.source(other).at(self.source.release)

    def _producer(self, name: str, text: str) -> Producer:
        keys, catalog = ("params", name, "output_of"), self.source.catalog
        try:
            if not catalog.find(op := producer_named(text)):
                raise ValueError(f"{op} has no spec.{suggest(op, catalog.names())}")
            shared, texts = bound_arguments(text, name, self.spec, other := self._source_of(op).spec)
        except ValueError as error:
            raise self.source.error(keys, str(error)) from None
        return Producer(other, shared, {word: self._compile(one, *keys) for word, one in texts.items()})

    def _compile(self, text: str, *keys: str, drawn: Iterable[str] | None = None) -> Expression:
        try:
            expression = compile_expression(text)
        except ValueError as error:
            raise self.source.error(keys, str(error)) from None
        if expression.draws and drawn is None:
            raise self.source.error(keys, "only `draw` and `witness` may make random choices")
        known = self._known if drawn is None else {*self._known, *drawn, "lead"}
        for name in sorted(expression.names - known):
            raise self.source.error(keys, f"unknown name `{name}` in `{text}`.{suggest(name, known)}")
        self.limits |= expression.limits
        return expression

    def _required(self, name: str, param: Param) -> dict[str, Expression]:
        texts = {aspect: getattr(param, aspect) for aspect in ASPECTS}
        return {aspect: self._compile(text, "params", name, aspect) for aspect, text in texts.items() if text}

    def _values(self, name: str, param: Param) -> dict[str, Expression]:
        texts = param.values.model_dump(exclude_defaults=True)
        return {key: self._compile(text, "params", name, "values", key) for key, text in texts.items()}

    def _independent(self, texts: Mapping[str, str]) -> dict[str, Expression]:
        """By parameter."""
        if shared := texts.get(EVERY_TENSOR):
            every = f"range(-{DEFAULT_RANKS[1]}, 0)" if shared.lower() == "elementwise" else shared
            texts = {name: every for name, _ in self._tensor_params} | dict(texts)
        named = {name: text for name, text in texts.items() if name != EVERY_TENSOR}
        sized = [n for n, p in self.params.items() if p.holds_tensors or p.type in ("int64", "int_array")]
        self._require_params("independent", named, sized)
        return {name: self._compile(text, "independent") for name, text in named.items()}

    def _draws(self, texts: Mapping[str, str], keys: tuple[str, ...]) -> dict[str, Expression]:
        for key in texts:
            name, dot, aspect = key.partition(".")
            if dot and (name not in self.params or aspect not in DRAWN_ASPECTS):
                raise self.source.error(
                    (*keys, key), "a draw is of NAME, or of PARAM.dtype, .format or .strides"
                )
        names = [*self.spec.draw, *texts]
        return {key: self._compile(text, *keys, key, drawn=names) for key, text in texts.items()}

    def _invocation(self, key: str, text: str, drawn: Iterable[str] | None = None) -> Invocation:
        try:
            name, arguments, keywords, each = split_call(text)
        except ValueError as error:
            form = "operator.overload" if key == "aten" else "module.function"
            raise self.source.error((key,), f"write the {key} as {form}(arguments): {error}") from None
        by_position = self._compile(f"[{', '.join(arguments)}]", key, drawn=drawn)
        by_name = {word: self._compile(value, key, drawn=drawn) for word, value in keywords.items()}
        return Invocation(key, name, by_position, by_name, each)

    def _python(self, key: str, text: str, drawn: Iterable[str] | None = None) -> Invocation:
        invocation = self._invocation(key, text, drawn)
        if invocation.name.count(".") != 1 or (invocation.each and key != "oracle"):
            raise self.source.error((key,), f"write the {key} as module.function(arguments)")
        return invocation

    def _counterpart(self, written: AtenSpec) -> Counterpart:
        gives = self.outputs if written.gives is None else written.gives
        self._require_params("aten", filter(None, gives), self.outputs)
        when, up_to = (
            self._compile(text, "aten") if text else None for text in (written.when, written.up_to)
        )
        call = self._invocation("aten", written.call)
        return Counterpart(call, when, tuple(gives), up_to, written.since, written.in_float64)

    def _require_params(self, key: str, names: Iterable[str], known: Collection[str]) -> None:
        for name in names:
            if name not in known:
                raise self.source.error((key,), f"`{name}` is none of {', '.join(known)}")

    def _sorted_lets(self) -> list[str]:
        """Each comes after the names that it uses."""
        try:
            return list(
                TopologicalSorter({name: one.names for name, one in self.lets.items()}).static_order()
            )
        except CycleError as error:
            cycle = error.args[1]
            raise self.source.error(("let", cycle[0]), f"{' -> '.join(cycle)} is circular") from None

    def _implied(self, product: str) -> list[Rule]:
        params = self.params.items()
        return [
            rule
            for name, param in params
            for rule in implied_rules(name, param, product, self.required[name])
        ]

    def _rules(self) -> list[Rule]:
        rules = {rule.id: rule for rule in self._implied(self.product)}
        for rule_id, written in self.spec.rules.items():
            if written.products is not None and self.product not in written.products:
                continue
            rule = self._written(rule_id, written)
            if written.holds or written.untestable:
                rules[rule_id] = rule  # it replaces the implied one of the same id
            elif rule_id in rules:
                rules[rule_id].witness = rule.witness
            elif self.supported:  # elsewhere the rule that a witness is for may not be implied
                raise self.source.error(("rules", rule_id), "a rule needs `holds` or `untestable`")
        for status, patterns in self.spec.errors.items():
            for rule in self._matching(rules, patterns, ("errors", str(status))):
                if rule.status not in (None, status):
                    raise self.source.error(("errors", str(status)), f"{rule.id} is under two statuses")
                rule.status = status
        for pattern, restated in self.spec.restated:
            for rule in self._matching(
                rules, [pattern], ("errors", str(restated)) if restated else ("open",)
            ):
                rule.status = restated
        for rule in rules.values():
            if rule.status in self.spec.interchangeable:
                rule.other_statuses = tuple(self.spec.interchangeable)
        for rule in self._matching(rules, self.spec.compared, ("compared",)):
            rule.compared = rule.status is None
        for pattern, reason in self.spec.untestable.items():
            for rule in self._matching(rules, [pattern], ("untestable", pattern)):
                rule.untestable = reason
        return list(rules.values())

    def _written(self, rule_id: str, written: RuleSpec) -> Rule:
        holds: Callable[[Scope], Any] = _always
        text = written.holds or ""
        if written.holds:
            holds = self._compile(written.holds, "rules", rule_id, "holds").evaluate
        if written.holds and written.when:
            self._compile(written.when, "rules", rule_id, "when")
            holds = self._compile(
                f"({written.holds}) if ({written.when}) else true", "rules", rule_id
            ).evaluate
            text = f"{written.holds}, when {written.when}"
        limits = set(self.limits)
        witness = self._draws(written.witness, ("rules", rule_id, "witness"))
        self.limits = limits
        return Rule(rule_id, written.says or text, holds, untestable=written.untestable, witness=witness)

    def _outside(self, name: str, mode: Mode) -> Rule:
        is_inside = self._compile(mode.when, "left_out", name, "when").evaluate
        says = f"the call is in no mode that the spec leaves out, as it does this: {mode.says}"
        return Rule(f"{LEFT_OUT}{name}", says, lambda scope: not is_inside(scope))

    def _matching(self, rules: Mapping[str, Rule], patterns: Iterable[str], keys: KeyPath) -> list[Rule]:
        """`*` matches anything, and `x-rank` stands for `x-rank-min` and `x-rank-max`."""
        found = []
        for pattern in patterns:
            glob = f"{pattern}-m??" if pattern.endswith("-rank") else pattern
            # `*-null` and `*-dtype` mean each parameter's own rule, not `x-member-null` or `x-same-dtype`.
            globs = (
                [f"{name}{glob[1:]}" for name in self.params] if glob.startswith("*-") else [glob, pattern]
            )
            matches = [rule for rule in rules.values() if any(fnmatchcase(rule.id, one) for one in globs)]
            if not matches and "*" not in pattern:
                known = {*self.spec.rules, *(rule.id for key in products() for rule in self._implied(key))}
                known |= {f"{name}-rank-min" for name, _ in self._tensor_params}  # which rank 0 always meets
                if pattern not in known:
                    raise self.source.error(keys, f"no rule is `{pattern}`.{suggest(pattern, known)}")
            found += matches
        return found
