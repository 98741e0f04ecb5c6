"""The kinds of clause in an error row. Each is a form over tokens, and the rules that it stands for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from aclnn_cts.pages.conditions import (
    Condition,
    UnreadError,
    agreement,
    aspect_of,
    has_aspect,
    implied,
    in_order,
    is_list,
    listed,
    require,
    uniform,
    variable,
)
from aclnn_cts.pages.facts import ParamFacts
from aclnn_cts.pages.measures import MEASURE, NUMBER, OPPOSITE, among, between, compared, measure
from aclnn_cts.pages.notes import params_in
from aclnn_cts.pages.tokens import JOIN, NAME, NAMES
from aclnn_cts.pages.words import unique
from aclnn_cts.spec.model import INTEGER_TYPES

_GROUP = r"(?:required )?(?:(?:input |output )+(?:tensor )?|attribute |tensor |pointers )"
_SUBJECTS = rf"(?:{NAME}|{_GROUP})(?:{JOIN}(?:{NAME}|{_GROUP}))*"
_ASPECT = r"(?:dtype|format|shape|rank|length) "
_ASPECTS = rf"{_ASPECT}(?:{JOIN}{_ASPECT})*"
_DIFFERS = r"not (?:same|=) "
_RESULT = rf"(?:(?P<of>{NAMES})(?:shape )?)?broadcast after (?:shape )?(?P<late>{NAMES})?(?:shape )?"
_PROMOTED = rf"(?:(?P<of>{NAMES})(?:dtype )?)?promote (?:after )?(?:(?P<late>{NAMES}))?(?:dtype )?"
_AMOUNT = rf"{NUMBER}(?:rank |value |tensor )*"

_BROADCASTS = re.compile(r"broadcast|广播", re.I)
_CONVERTS = re.compile(r"推导(?!出的?shape)|转[换化]|deduc|promot|conver", re.I)
_ONE_AXIS_MORE = re.compile(r"\+ ?1|(?:\(\)|数量|维度|维数) ?\]|- ?1 ?,")


@dataclass(frozen=True)
class Clause:
    form: re.Match[str]
    params: list[ParamFacts]

    def __getitem__(self, group: str) -> str:
        return (self.form.groupdict().get(group) or "").strip()

    def named(self, group: str) -> list[ParamFacts]:
        names = unique(re.findall(r"@(\w+)", self[group]))
        return [param for name in names for param in self.params if param.name == name]

    def one(self, group: str) -> ParamFacts:
        require(len(self.named(group)) == 1)
        return self.named(group)[0]

    def subjects(self, fits: Callable[[ParamFacts], bool]) -> list[ParamFacts]:
        """Those that it names, and those of a group such as "the inputs" that fit."""
        words = set(self["who"].split())
        roles = {"input": ("in", "inout"), "output": ("out", "inout")}
        wanted = [role for word in words & set(roles) for role in roles[word]]
        is_all = not wanted and bool(words & {"tensor", "pointers"})
        grouped = [
            param
            for param in self.params
            if (is_all or param.role in wanted)
            and fits(param)
            and (param.holds_tensors or "tensor" not in words)
        ]
        if "required" in words:
            require(all(param.optional is not None for param in grouped))
            grouped = [param for param in grouped if not param.optional]
        named = self.named("who")
        require(grouped or not (wanted or is_all))
        return named + [param for param in grouped if param not in named]

    def aspects(self) -> list[str]:
        return unique(re.findall(r"[a-z]{4,}", self["aspects"]))

    def inputs(self) -> list[ParamFacts]:
        return [param for param in self.params if param.role != "out" and param.holds_tensors]


@dataclass(frozen=True)
class Fault:
    rules: list[Condition]
    may_be_premise: bool = False  # "x is true, y is null" is one fault, and not two
    is_only_premise: bool = False


_Reader = Callable[[Clause], list[Condition] | Fault]
_KINDS: list[tuple[re.Pattern[str], _Reader]] = []


def _kind(*forms: str) -> Callable[[_Reader], _Reader]:
    def register(reader: _Reader) -> _Reader:
        _KINDS.extend((re.compile(form), reader) for form in forms)
        return reader

    return register


def read_fault(tokens: str, params: list[ParamFacts]) -> Fault | None:
    for form, reader in _KINDS:
        if match := form.fullmatch(tokens):
            try:
                found = reader(Clause(match, params))
            except UnreadError:
                continue
            fault = found if isinstance(found, Fault) else Fault(found)
            if fault.rules:
                return fault
    return None


def _mentions(wording: re.Pattern[str], params: list[ParamFacts]) -> bool:
    return any(wording.search(param.wording) for param in params)


def _relates(wording: re.Pattern[str], group: list[ParamFacts], params: list[ParamFacts]) -> bool:
    """The description of one has that wording, of another in the group or of no parameter by name."""
    for param in group:
        for part in filter(wording.search, re.split(r"[。;,\n]|\. ", param.wording)):
            others = [one for one in params_in(part, params) if one is not param]
            if not others or any(one in group for one in others):
                return True
    return False


def _is_required_pointer(param: ParamFacts) -> bool:
    return param.type is not None and param.c_type.endswith("*") and not param.optional


@_kind(
    rf"(?P<who>{_SUBJECTS})(?P<inside>in |member )?(?:some )*null (?P<member>tensor )?",
    rf"(?:when )?(?:= |input (?=required))?(?P<who>required {_SUBJECTS})(?:, )?(?:also |& )?null ",
)
def _null(clause: Clause) -> list[Condition]:
    subjects = clause.subjects(_is_required_pointer)
    require(all(param.type and param.c_type.endswith("*") for param in subjects))
    rules = []
    for param in subjects:
        if param.type == "tensor_list" and (clause["inside"] or clause["member"]):
            rules.append(implied(param, "member-null"))
        else:
            holds, is_implied = f"{variable(param)} is not null", param.optional is False
            rules.append(
                Condition(f"{param.name}-null", f"{param.name} is not null", holds, (), "", is_implied)
            )
    return rules


@_kind(rf"(?P<who>{NAME})(?:some input |not null |not (?P<void>void) |not (?P<empty>empty) )")
def _present(clause: Clause) -> Fault:
    param = clause.one("who")
    require(param.type and param.c_type.endswith("*"))
    tests = [f"{variable(param)} is null"]
    # "Not empty" is said both of a pointer and of a size, and a premise of both is right either way.
    if clause["void"] or clause["empty"]:
        require(param.type == "tensor" or has_aspect(param, "length"))
        tests.append(
            f"{variable(param)}.numel == 0" if param.type == "tensor" else f"len({variable(param)}) == 0"
        )
    return Fault(
        [Condition(f"{param.name}-absent", f"{param.name} is absent", " or ".join(tests))], True, True
    )


@_kind(rf"(?P<who>{NAME})(?:\[ (?P<item>\d) \] )?(?:value )?(?P<not>not )?(?:= )?(?P<truth>true|false) ")
def _flag(clause: Clause) -> Fault:
    param, item = clause.one("who"), clause["item"]
    require(param.type == ("bool_array" if item else "bool"))
    index = f"[{item}]" if item else ""
    wanted = (clause["truth"] == "true") == bool(clause["not"])
    holds = f"{'' if wanted else 'not '}{variable(param)}{index}"
    truth = str(wanted).lower()
    rule = Condition(f"{param.name}{item}-{truth}", f"{param.name}{index} is {truth}", holds, (param,))
    return Fault([rule], True)


@_kind(
    rf"(?P<who>{_SUBJECTS})(?:member )?(?P<aspects>{_ASPECTS})not supported ",
    rf"(?P<who>{_SUBJECTS})not supported (?P<aspects>dtype |format )(?:range )?",
    rf"(?P<who>{_SUBJECTS})not within supported (?P<aspects>dtype |format )range ",
)
def _unsupported(clause: Clause) -> list[Condition]:
    rules = []
    for aspect in clause.aspects():
        require(aspect in ("dtype", "format", "rank"))
        subjects = clause.subjects(lambda param: param.holds_tensors)
        require(any(has_aspect(param, aspect) for param in subjects))
        for param in subjects:
            if has_aspect(param, aspect):
                require(aspect != "rank" or param.rank)
                rules.append(implied(param, aspect))
            elif aspect == "dtype":
                require(param.type)
                says, why = f"{param.name} has a supported dtype", "the prototype fixes its type"
                rules.append(Condition(f"{param.name}-dtype", says, untestable=why))
    return rules


@_kind(rf"(?P<who>{NAMES})(?:dtype )?(?P<not>not )?(?:= )?(?P<dtypes>#\w+ (?:{JOIN}#\w+ )*)(?:dtype )?")
def _of_dtype(clause: Clause) -> Fault:
    dtypes = re.findall(r"#(\w+)", clause["dtypes"])
    rules = []
    require(clause["not"] or len(clause.named("who")) == 1)
    for param in clause.named("who"):
        require(param.is_typed and not is_list(param))
        sign, word = ("in", "one") if clause["not"] else ("not in", "none")
        holds = f"{aspect_of(param, 'dtype')} {sign} [{', '.join(dtypes)}]"
        says = f"{param.name} has {word} of the dtypes {', '.join(dtypes)}"
        rule = Condition(
            f"{param.name}-dtype-{'allowed' if clause['not'] else 'excluded'}", says, holds, (param,)
        )
        if clause["not"] and {frozenset(one.names) for one in param.dtypes.values()} == {frozenset(dtypes)}:
            rule = replace(rule, id=f"{param.name}-dtype", is_implied=True)
        rules.append(rule)
    return Fault(rules, True, not clause["not"])


@_kind(
    rf"(?P<who>{NAMES})(?P<members>member )?(?P<aspects>{_ASPECTS})(?:not same |(?P<loosely>not matching ))",
    rf"(?P<who>{NAMES})(?P<aspects>shape )not (?:= )?same shape ",
    rf"(?P<who>{NAMES})(?P<aspects>{_ASPECTS})& (?P<other>{NAMES})(?:(?P=aspects))?not same ",
    rf"(?P<who>{NAMES})(?P<aspects>{_ASPECTS}){_DIFFERS}(?P<other>{NAMES})(?:(?P=aspects))?",
)
def _differing(clause: Clause) -> list[Condition]:
    subjects, others = clause.named("who"), clause.named("other")
    group = in_order(subjects + others, clause.params)
    rules = []
    for aspect in clause.aspects():
        # Rows say "differ" loosely of operands that only have to broadcast, or to have a common dtype.
        looser = {"shape": _BROADCASTS, "rank": _BROADCASTS, "dtype": _CONVERTS}.get(aspect)
        require(not (looser and _relates(looser, group, clause.params)))
        # Dtypes that "do not match" may have to be a listed pair, unless the lists are alike.
        require(
            not clause["loosely"]
            or (aspect == "dtype" and all(one.dtypes == group[0].dtypes for one in group))
        )
        if clause["members"] or len(group) == 1:
            rules += [uniform(param, aspect) for param in group]
        else:
            # Whichever is compared with the rest, they all agree in the end.
            require(len(subjects) == 1 or len(others) <= 1)
            rules += [agreement(group[0], param, aspect) for param in group[1:]]
    return rules


def _shapes(operands: list[ParamFacts]) -> str:
    require(len(operands) > 1 and all(param.type == "tensor" for param in operands))
    return ", ".join(aspect_of(param, "shape") for param in operands)


@_kind(
    rf"(?P<who>{NAMES})(?:shape |rank )?not broadcast ",
    rf"broadcast not (?:within )?(?P<who>{NAMES})(?:shape )?",
    rf"(?P<who>{NAME})(?:shape )?not & (?P<other>{NAMES})(?:shape )?broadcast ",
    rf"(?P<who>{NAME})shape & (?P<other>{NAMES})(?:shape )?not broadcast ",
)
def _not_broadcasting(clause: Clause) -> list[Condition]:
    operands = clause.named("who") + clause.named("other")
    holds = f"broadcasts({_shapes(operands)})"
    return [Condition("broadcastable", f"{listed(operands)} broadcast", holds, tuple(operands))]


@_kind(rf"(?P<who>{NAMES})(?:shape )?not broadcast \.\. (?P<other>{NAME})(?:shape )?")
def _not_broadcasting_to(clause: Clause) -> list[Condition]:
    target, rules = clause.one("other"), []
    for param in clause.named("who"):
        shapes = _shapes([param, target])
        holds = f"broadcasts({shapes}) and broadcast({shapes}) == {aspect_of(target, 'shape')}"
        says = f"{param.name} broadcasts to the shape of {target.name}"
        rules.append(Condition(f"{param.name}-broadcasts", says, holds, (param, target)))
    return rules


@_kind(
    rf"{_RESULT}& (?P<who>{NAME})(?:shape )?not same ",
    rf"{_RESULT}{_DIFFERS}(?P<who>{NAME})(?:shape )?",
    rf"(?P<who>{NAME})(?:shape )?& {_RESULT}not same ",
    rf"(?P<who>{NAME})shape not (?:same |= )?{_RESULT}",
)
def _not_the_broadcast_shape(clause: Clause) -> list[Condition]:
    target = clause.one("who")
    operands = clause.named("of") + clause.named("late")
    if not operands:
        operands = clause.inputs()
        require(len(operands) == 2 or all(_mentions(_BROADCASTS, [param]) for param in operands))
    require(target.type == "tensor")
    shape = f"broadcast({_shapes(operands)})"
    is_key = target.role == "out" and all(one.role != "out" and one.optional is False for one in operands)
    says = f"{target.name} has the shape that {listed(operands)} broadcast to"
    holds, needs = f"{aspect_of(target, 'shape')} == {shape}", (target.name, "shape", shape)
    return [
        Condition(f"{target.name}-shape", says, holds, (target, *operands), needs=needs if is_key else None)
    ]


def _promotions(operands: list[ParamFacts]) -> tuple[str, bool]:
    """An expression, and whether it gives a list: with a scalar, either of two tables may be meant."""
    tensors = [param for param in operands if param.holds_tensors]
    scalars = [param for param in operands if param.type == "scalar"]
    require(tensors and len(tensors) + len(scalars) == len(operands))
    require(len(operands) > 1 or is_list(operands[0]))
    names = ", ".join(map(variable, tensors + scalars))
    if scalars:
        require(len(operands) == 2 and not is_list(tensors[0]))
    return (f"promotions({names}, false)", True) if scalars else (f"promote({names})", False)


def _operands(clause: Clause) -> list[ParamFacts]:
    """Of "the promoted dtype": the inputs, if the row leaves no doubt that it can only mean those."""
    if named := clause.named("of") + clause.named("late"):
        return named
    tensors = clause.inputs()
    scalars = [param for param in clause.params if param.type == "scalar" and param.name != "alpha"]
    if len(tensors) == 1:
        return tensors + scalars
    require(len(tensors) == 2 or all(_mentions(_CONVERTS, [param]) for param in tensors))
    return tensors


@_kind(
    rf"(?P<of>{NAMES})(?:dtype )?(?:not promote |promote failed )",
    rf"promote not (?P<of>{NAMES})(?:dtype )?",
    rf"(?P<of>{NAME})dtype & (?P<late>{NAMES})(?:dtype )?not promote ",
)
def _not_promoting(clause: Clause) -> list[Condition]:
    operands = _operands(clause)
    promoted, is_several = _promotions(operands)
    holds = f"len({promoted}) > 0" if is_several else f"{promoted} is not null"
    return [
        Condition("promotable", f"there is a promoted dtype for {listed(operands)}", holds, tuple(operands))
    ]


def _of_promoted(
    rule_id: str, says: str, test: str, operands: list[ParamFacts], *others: ParamFacts
) -> Condition:
    promoted, is_several = _promotions(operands)
    holds = f"any({test.format('common')} for common in {promoted})" if is_several else test.format(promoted)
    when = f"len({promoted}) > 0" if is_several else f"{promoted} is not null"
    says = says.format(f"the promoted dtype of {listed(operands)}")
    return Condition(rule_id, says, holds, (*operands, *others), when)


def _typed(param: ParamFacts) -> str:
    require(param.is_typed and not is_list(param))
    return variable(param)


@_kind(rf"{_PROMOTED}not cast (?P<who>{NAME})(?:dtype )?")
def _result_not_castable(clause: Clause) -> list[Condition]:
    target = clause.one("who")
    # A predicate's page may have this row too, though its result is BOOL whatever the operands are.
    require(not re.search(r"bool", target.cells.get("notes", ""), re.I))
    says, test = f"{{}} can be cast to that of {target.name}", f"castable({{}}, {_typed(target)})"
    return [_of_promoted(f"{target.name}-castable", says, test, _operands(clause), target)]


@_kind(rf"(?P<who>{NAMES})(?:dtype )?not cast {_PROMOTED}")
def _not_castable_to_result(clause: Clause) -> list[Condition]:
    operands = _operands(clause)
    return [
        _of_promoted(
            f"{one.name}-castable",
            f"{one.name} can be cast to {{}}",
            f"castable({_typed(one)}, {{}})",
            operands,
            one,
        )
        for one in clause.named("who")
    ]


@_kind(
    rf"(?P<who>{NAMES})(?:dtype )?not cast (?:(?P<other>{NAME})(?:dtype )?|#(?P<dtype>\w+) )",
    rf"(?P<other>{NAME})dtype not = (?P<who>{NAME})castable (?:dtype )?",
)
def _not_castable(clause: Clause) -> list[Condition]:
    others = clause.named("other")
    target = clause["dtype"] or _typed(others[0])
    words = clause["dtype"] or f"the dtype of {others[0].name}"
    return [
        Condition(
            f"{(others[0] if others and others[0].role == 'out' else param).name}-castable",
            f"{param.name} can be cast to {words}",
            f"castable({_typed(param)}, {target})",
            (param, *others),
        )
        for param in clause.named("who")
    ]


_OWN_RANK = r"(?:\( )?(?P=tensor)rank (?:\) )?"
_AXES = (
    rf"\[ - (?:\( )?(?P<tensor>{NAME})rank (?:\) )?, {_OWN_RANK}(?:(?:- 1|-1) \]|\)) ",
    rf"(?:(?P<tensor>{NAME})|(?:input )?tensor )(?P<loosely>axes |rank range )",
)


@_kind(
    *(
        rf"(?P<who>{NAME})(?:in )?(?:some )?(?:value |rank )?(?:range )?(?:not within |> )"
        rf"(?:range |(?:{NAME})?axes )?{axes}(?:range |in )?"
        for axes in _AXES
    )
)
def _no_such_axis(clause: Clause) -> list[Condition]:
    param, tensors = clause.one("who"), clause.named("tensor") or clause.inputs()
    require(param.type in (*INTEGER_TYPES, "int_array") and [one.type for one in tensors] == ["tensor"])
    # An operator that adds an axis counts that one too.
    require(not clause["loosely"] or not _mentions(_ONE_AXIS_MORE, [param]))
    holds = f"in_range({variable(param)}, {aspect_of(tensors[0], 'rank')})"
    says = f"{param.name} names only axes that {tensors[0].name} has"
    return [Condition(f"{param.name}-in-range", says, holds, (param, *tensors))]


@_kind(
    rf"(?P<who>{NAME})(?:in )?(?:value |rank )?(?:some )?repeats (?:value )?",
    rf"value in (?P<who>{NAME})repeats ",
)
def _repeating(clause: Clause) -> list[Condition]:
    param = clause.one("who")
    require(param.type == "int_array")
    holds, says = f"distinct({variable(param)})", f"no item of {param.name} repeats"
    return [Condition(f"{param.name}-distinct", says, holds, (param,))]


@_kind(rf"(?P<who>{NAMES})(?:not supported )?(?:some )?(?:(?P<empty>empty)|strided) ")
def _empty_or_strided(clause: Clause) -> Fault:
    require("&" not in clause["who"] and all(param.type == "tensor" for param in clause.named("who")))
    suffix, test, says = (
        ("not-empty", "numel > 0", "is not empty")
        if clause["empty"]
        else ("dense", "contiguous", "is contiguous")
    )
    rules = [
        Condition(f"{param.name}-{suffix}", f"{param.name} {says}", f"{variable(param)}.{test}", (param,))
        for param in clause.named("who")
    ]
    return Fault(rules, True)


_MEASURED = (
    rf"(?P<who>{_SUBJECTS})(?:member |in )?(?:some )?(?:value in some )?"
    rf"(?P<what>{MEASURE})?(?:in some |some )?"
)


def _word(clause: Clause) -> str:
    """In "the shape is not 4-dimensional", the unit says what is measured."""
    has_unit = "rank" in clause["limit"].split()
    require(clause["what"] in ("", "shape", "rank") or not has_unit)
    return "rank" if has_unit else clause["what"]


def _each_measured(clause: Clause) -> list[ParamFacts]:
    require(
        _word(clause) == "rank" or not re.search(r"(?<![@\w])(?:in|out)put|(?<![@\w])tensor", clause["who"])
    )
    return clause.subjects(lambda param: param.holds_tensors)


@_kind(rf"{_MEASURED}(?P<not>not )?(?P<sign>[<>]=?|=) (?P<limit>{_AMOUNT})")
def _beyond_a_number(clause: Clause) -> Fault:
    require(clause["sign"] != "=" or not clause["not"])
    sign = "==" if clause["sign"] == "=" else clause["sign"]
    sign = OPPOSITE[sign] if clause["not"] else sign
    word, limit = _word(clause), clause["limit"].split()[0]
    # No size is limited to 8, so here "shape" can only mean the rank.
    word = "rank" if (word, sign, limit) == ("shape", ">", "8") else word
    rules = [compared(measure(param, word, clause.params), sign, limit) for param in _each_measured(clause)]
    # Some tables list what must hold among the faults, and no operator refuses every positive number.
    is_demand = (sign == "==" and word in ("rank", "length", "size")) or (
        ">" in sign and limit == "0" and word != "rank"
    )
    return Fault(rules, sign == "==" or word != "rank", is_demand)


@_kind(rf"{_MEASURED}not (?:= |within |some )?(?P<limit>{_AMOUNT}(?:{JOIN}{_AMOUNT})*)(?P<range>range )?")
def _none_of_the_numbers(clause: Clause) -> Fault:
    values = re.findall(r"-?[\d.]+", clause["limit"])
    word = _word(clause) or ("count" if re.search(r"not some \S+ value $", clause.form.string) else "")
    measures = [measure(param, word, clause.params) for param in _each_measured(clause)]
    if "&" in clause["limit"] and "within" in clause.form.string:
        require(len(values) == 2)
        return Fault([between(one, "[", values[0], values[1], "]") for one in measures])
    return Fault([among(one, values) for one in measures], word in ("", "value"))


@_kind(
    rf"{_MEASURED}(?:range )?not within (?:range )?"
    rf"(?P<open>[\[(]) (?P<limit>{NUMBER}, {NUMBER})(?P<close>[\])]) (?:range |in )?",
    rf"{_MEASURED}(?:range )?not (?:within |= )?(?:range )?(?P<limit>{_AMOUNT}\.\. {_AMOUNT})(?:range |in )?",
)
def _outside_a_range(clause: Clause) -> list[Condition]:
    least, most = re.findall(r"-?\d[\d.]*", clause["limit"])
    measures = [measure(param, _word(clause), clause.params) for param in _each_measured(clause)]
    return [between(one, clause["open"] or "[", least, most, clause["close"] or "]") for one in measures]


@_kind(
    rf"(?P<who>{NAMES})(?P<what>{MEASURE})?(?P<sign>[<>]=?|not =|not same) "
    rf"(?P<other>{NAME})(?P<theirs>{MEASURE})?",
    rf"(?P<who>{NAMES})(?P<what>{MEASURE})?& (?P<other>{NAME})(?P<theirs>{MEASURE})?(?P<sign>not same) ",
    rf"(?P<who>{NAME})& (?P<other>{NAME})(?P<what>{MEASURE})(?P<sign>not same) ",
)
def _against_another(clause: Clause) -> list[Condition]:
    other = clause.one("other")
    word = clause["theirs"] or (clause["what"] if other.holds_tensors or has_aspect(other, "length") else "")
    right = measure(other, word, clause.params)
    lefts = [measure(param, clause["what"], clause.params) for param in clause.named("who")]
    # "The dimension of x" is a size as often as a rank, when it is set against a number.
    require(all((left.kind in ("rank", "length")) == (right.kind in ("rank", "length")) for left in lefts))
    require("not" not in clause["sign"] or not _mentions(_BROADCASTS, [other, *clause.named("who")]))
    return [compared(left, "!=" if "not" in clause["sign"] else clause["sign"], right) for left in lefts]


@_kind(rf"(?P<who>{NAME})(?:value )?(?P<not>not )?(?:= )?(?P<texts>'\S+' (?:{JOIN}'\S+' )*)")
def _of_text(clause: Clause) -> Fault:
    param, texts = clause.one("who"), re.findall(r"'(\S+)'", clause["texts"])
    require(param.type == "string")
    if clause["not"]:
        says, needs = f"{param.name} is one of {', '.join(texts)}", (param.name, "choices", texts)
        rule = Condition(f"{param.name}-choice", says, f"{variable(param)} in {texts}", (param,), needs=needs)
        return Fault([rule], True)
    says = f"{param.name} is none of {', '.join(texts)}"
    return Fault(
        [Condition(f"{param.name}-excluded", says, f"{variable(param)} not in {texts}", (param,))], True, True
    )
