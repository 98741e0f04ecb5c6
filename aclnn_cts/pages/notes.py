"""Notes such as "Atlas training products: out does not support BFLOAT16", applied to the parameters.

A clause is reduced to a pattern, with P for parameters and T for dtypes or formats. Only a pattern that is
known in full changes a list. Any other that speaks of support casts doubt on the names it could affect.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aclnn_cts.pages.facts import ParamFacts, Support
from aclnn_cts.pages.words import SEPARATOR, WORD, known_name, names_in, unique

_FILLER = re.compile(
    r"数据类型|数据格式|类型|格式|参数|入参|出参|输入|输出|目前|当前|暂时?|并且|[的且均都:`]|"
    r"\b(?:the|its|data|types?|dtypes?|formats?|of|for|parameters?|inputs?|outputs?|currently|and)\b|\s",
    re.I | re.A,
)
_VERBS = {
    "lacks": r"P?(?:不支持|cannotbe|(?:does|do)notsupport)T|T(?:is|are)notsupported(?:by)?P?",
    "adds": r"P?(?:额外支持|还支持|(?:also|additionally)supports?|canalsobe)T|T(?:is|are)alsosupported",
    "only": r"P?(?:[仅只]支持|mustbe|canonlybe|onlysupports?|supports?only)T|onlyT(?:is|are)supported",
    "has": r"P?(?:支持|canbe|supports?)T|T(?:is|are)supported",
    "exclusive": r"TP?仅支持该产品|T(?:is|are)(?:supportedonly|onlysupported)(?:by|on)thisproduct",
}
_CONDITION = re.compile(
    r"^当(?!前)|如果|^若|(?<![同暂])时$|(?<![同暂])时[^间]|场景|情况下|\b(?:when|if)\b", re.I
)
_OPENS_WITH_MODE = re.compile(r"[^,。;]*量化(?:模式|场景)下?,")  # all its sentences are about that mode
_SUPPORT = re.compile(r"支持|support|can(?:not)? be|must be", re.I)
_NEGATION = re.compile(r"不|\bnot\b|cannot", re.I)
_ABOUT_PAIRS = re.compile(r"推导|同时为|分别为|转[换化]|输入数据范围|deduc|promot|convert", re.I)
_INDEX_TYPES = {"INT32", "INT64"}


@dataclass(frozen=True)
class Note:
    text: str
    products: list[str]
    subjects: list[ParamFacts]  # those of the list item that it is nested in
    sure: bool = True  # otherwise it can only cast doubt


@dataclass(frozen=True)
class _Claim:
    verb: str
    names: list[str]
    subjects: list[ParamFacts]
    wording: str


def params_in(text: str, params: list[ParamFacts]) -> list[ParamFacts]:
    words = {word.lower() for word in WORD.findall(text)}
    return [param for param in params if words & spellings(param)]


def spellings(param: ParamFacts) -> set[str]:
    """Pages drop the suffix of `selfRef` and `biasOptional`, and vary the letter case."""
    names = {param.name.lower(), param.cells.get("name", param.name).lower()}
    return names | {re.sub(r"(?<=.)(?:ref|optional)$", "", name) for name in names}


def apply_notes(notes: list[Note], params: list[ParamFacts], products: list[str], column: str) -> None:
    for note in notes:
        for claim in _claims(note, params, column):
            named = {param.name for param in claim.subjects}
            for param in params:
                is_named = param.name in named or param.same_as.get(column) in named
                if (named and not is_named) or not (
                    param.holds_tensors if column == "formats" else param.is_typed
                ):
                    continue
                by_product = param.support(column)
                for product in products:
                    if claim.verb == "exclusive":
                        if product not in note.products and product in by_product:
                            _remove(by_product[product], claim)
                    elif product in note.products and product in by_product:
                        _apply(by_product[product], claim)
                    elif product in note.products and is_named and claim.verb in ("has", "only"):
                        by_product[product] = Support(list(claim.names))


def _remove(support: Support, claim: _Claim) -> None:
    left = [name for name in support.names if name not in claim.names]
    # A note that names no parameter is about the data, and hardly about indices or a fixed result type.
    if left and (claim.subjects or not set(support.names) <= _INDEX_TYPES):
        support.names = left
        support.doubts = {name: why for name, why in support.doubts.items() if name not in claim.names}
    else:
        support.doubt([name for name in support.names if name in claim.names], claim.wording)


def _apply(support: Support, claim: _Claim) -> None:
    had, said = set(support.names), set(claim.names)
    if claim.verb == "lacks":
        _remove(support, claim)
    elif claim.verb == "adds" and claim.subjects:
        support.names = unique(support.names + claim.names)
    elif claim.verb == "adds":
        support.doubt(sorted(said - had), claim.wording)
    elif claim.verb == "may-lack":
        support.doubt(sorted(said & had), claim.wording)
    elif not had & said:
        support.doubt(claim.names if claim.subjects else [], claim.wording)
    elif (claim.verb == "only" and claim.subjects) or (claim.verb == "has" and said >= had and len(had) > 1):
        support.names = list(claim.names)
    elif claim.verb != "may-have" and said <= had and (claim.verb == "only" or len(said) > 1):
        support.names = [name for name in support.names if name in said]
    else:
        support.doubt(sorted(had ^ said), claim.wording)


def _claims(note: Note, params: list[ParamFacts], column: str) -> Iterator[_Claim]:
    for sentence in re.split(r"[。;]|\.(?:\s|$)", note.text):
        subjects = note.subjects
        conditional = bool(_OPENS_WITH_MODE.match(note.text))
        for clause in _clauses(sentence, params):
            names = names_in(clause, column)
            is_condition = bool(_CONDITION.search(clause))
            conditional |= is_condition
            if not is_condition and (names or not note.subjects):  # an item only mentions the others
                subjects = params_in(clause, params) or subjects
            if not names:
                continue
            pattern = _pattern(clause, params)
            verb = next((verb for verb, form in _VERBS.items() if re.fullmatch(form, pattern, re.I)), None)
            if pattern == "T" and clause == note.text.rstrip("。."):
                verb = "has"
            if conditional:
                # A limit on some calls is a rule. A list for some calls may still narrow the whole list.
                verb = "may-have" if verb in ("has", "only") and subjects else None
            elif not verb and _SUPPORT.search(clause) and not _ABOUT_PAIRS.search(sentence):
                verb = "may-lack" if _NEGATION.search(clause) else "may-have"
            if verb and not note.sure:
                verb = "may-have" if verb in ("has", "only", "may-have") else "may-lack"
            if verb:
                yield _Claim(verb, names, subjects, sentence.strip())


def _clauses(sentence: str, params: list[ParamFacts]) -> list[str]:
    """Split at the commas that are not inside a list of dtypes, formats or parameters."""
    clauses: list[str] = []
    for part in map(str.strip, sentence.split(",")):
        before = _tokens(clauses[-1], params)[-1:] if clauses else ""
        after = _tokens(re.sub(r"^(?:and|or) ", "", part), params)[:1]
        if before == after and after in ("\1", "\2"):
            clauses[-1] += f",{part}"
        else:
            clauses.append(part)
    return clauses


def _tokens(text: str, params: list[ParamFacts]) -> str:
    def token(match: re.Match[str]) -> str:
        if params_in(match[0], params):
            return "\1"
        return "\2" if known_name(match[0], "dtypes") or known_name(match[0], "formats") else match[0]

    return WORD.sub(token, text)


def _pattern(clause: str, params: list[ParamFacts]) -> str:
    text = _FILLER.sub("", _tokens(clause, params))
    for token, letter in (("\1", "P"), ("\2", "T")):
        text = re.sub(rf"{token}(?:(?:{SEPARATOR})?{token})*", letter, text)
    return text
