"""What a page says that one parameter shares with another: "the same shape and dtype as x"."""

import re
from collections.abc import Iterator

from aclnn_cts.pages.conditions import has_aspect, in_order
from aclnn_cts.pages.facts import MAX_WORDING, ParamFacts, Support, Tie
from aclnn_cts.pages.prose import is_conditional, plain_clauses, sentences
from aclnn_cts.pages.tokens import JOIN, NAMES, readings
from aclnn_cts.pages.words import products_in

_ASPECT = r"(?:dtype|format|shape|rank) "
_ASPECTS = rf"(?P<aspects>{_ASPECT}(?:{JOIN}{_ASPECT})*)"
_AGAIN = rf"(?:{_ASPECT}(?:{JOIN}{_ASPECT})*)?"
_WHO, _OTHER = rf"(?P<who>{NAMES})?", rf"(?P<other>{NAMES})"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_WHO}{_ASPECTS}(?:&|like) {_OTHER}(?P<again>{_AGAIN})same ",
        rf"{_WHO}{_ASPECTS}(?:same|like) {_OTHER}(?P<again>{_AGAIN})",
        rf"{_WHO}& {_OTHER}(?:some )?(?:same {_ASPECTS})",
        rf"{_WHO}& {_OTHER}{_ASPECTS}same ",
        rf"{_WHO}same {_ASPECTS}{_OTHER}",
        rf"{_WHO}same {_OTHER}{_ASPECTS}",
        rf"(?P<who>{NAMES})(?:{_ASPECTS}same )",
        rf"(?P<who>{NAMES})same {_ASPECTS}",
    )
]
# In the column of dtypes, formats or shapes, the aspect goes without saying.
_BARE = re.compile(rf"(?:like |same |& (?=.*same )){_OTHER}(?:same )?")
_EXCEPTION = re.compile(r"除[^数法]|其[他余它]|, ?(?:或|or )|也可|except|unless|otherwise", re.I)
_SUBJECTS = {
    "dtype": "数据类型(?:支持|为)|(?:the|its) data type can",
    "format": "数据格式(?:支持|为)|(?:the|its) data format can",
}
_WORDS = {"dtype": "类型|type", "format": "格式|format", "shape": "shape|形状|维|轴|size|dimension|axis"}


def read_ties(params: list[ParamFacts]) -> list[Tie]:
    ties = []
    for param in params:
        # The column holds ranks as well as shapes, and means the rank where the notes have more to say.
        has_more = re.search(_WORDS["shape"], param.cells.get("notes", ""), re.I)
        columns = {
            "notes": "",
            "dtypes": "dtype",
            "formats": "format",
            "rank": "rank" if has_more else "shape",
        }
        for column, default in columns.items():
            for group, aspect in _statements(param, column, default, params):
                first, *others = in_order(group, params)
                if all(has_aspect(one, aspect) for one in group) and not _is_qualified(group, aspect):
                    ties += [Tie(other.name, aspect, first.name) for other in others]
    found = dict.fromkeys(ties)
    return [tie for tie in found if tie.aspect != "rank" or tie._replace(aspect="shape") not in found]


def _statements(
    param: ParamFacts, column: str, default: str, params: list[ParamFacts]
) -> Iterator[tuple[list[ParamFacts], str]]:
    for sentence in _unconditional(param.cells.get(column, "")[:MAX_WORDING]):
        going_on = default
        for clause in plain_clauses(sentence):
            # "The format is ND, and must be that of x" leaves out what it has said already.
            aspect, going_on = (
                going_on,
                next((key for key, words in _SUBJECTS.items() if re.match(words, clause, re.I)), default),
            )
            for tokens in readings(clause, params):
                tokens = re.sub(r"\bmust |(?<!\S)= ", "", tokens).replace("matching ", "same ")
                forms = [*_FORMS, _BARE] if aspect else _FORMS
                if match := next(filter(None, (form.fullmatch(tokens) for form in forms)), None):
                    yield from _groups(match.groupdict(""), param, aspect, params)
                    break


def _groups(
    parts: dict[str, str], param: ParamFacts, default: str, params: list[ParamFacts]
) -> Iterator[tuple[list[ParamFacts], str]]:
    names = f"{parts.get('who') or f'@{param.name}'} {parts.get('other', '')}".split()
    group = [one for one in params if f"@{one.name}" in names]
    aspects = re.findall(r"[a-z]{4,}", parts.get("aspects", default))
    if (
        len(group) > 1
        and "or" not in names
        and set(re.findall(r"[a-z]{4,}", parts.get("again", ""))) <= set(aspects)
    ):
        yield from ((group, aspect) for aspect in aspects)


def _unconditional(text: str) -> Iterator[str]:
    for line in text.splitlines():
        # The lines that follow "when ...:" or a product's name are its items.
        if line.endswith(":") and (products_in(line) or is_conditional(line.rstrip(":"))):
            return
        if not products_in(line):
            yield from (sentence for sentence in sentences(line) if not _EXCEPTION.search(sentence))


def _is_qualified(group: list[ParamFacts], aspect: str) -> bool:
    """An output's description also gives that aspect another way, for some calls."""
    return any(
        is_conditional(sentence) and re.search(_WORDS.get(aspect, "$^"), sentence, re.I)
        for param in group
        if param.role == "out"
        for sentence in sentences(param.wording)
    )


def fill_from_ties(params: list[ParamFacts], ties: list[Tie]) -> None:
    """A description in sentences often gives a tie in place of a list or a rank."""
    by_name = {param.name: param for param in params}
    for tie in ties:
        pair = by_name[tie.name], by_name[tie.source]
        for own, other in (pair, pair[::-1]):
            if not own.is_in_prose:
                continue
            if tie.aspect in ("shape", "rank"):
                own.rank = own.rank or other.rank
                continue
            column = f"{tie.aspect}s"
            if not own.support(column):
                lists = other.support(column).items()
                own.support(column).update(
                    {key: Support(list(one.names), dict(one.doubts)) for key, one in lists}
                )
