"""A parameter's description in sentences, as older pages have it, sorted into the columns of a table."""

import re
from collections.abc import Iterator
from itertools import takewhile

from aclnn_cts.pages.words import is_bare_list, known_name, read_rank

MAX_SENTENCE = 1000

_CONDITION = re.compile(
    r"^(?:当(?!前)|若|否则)|如果|时$|场景下|情况下|模式下|\b(?:when|if|otherwise)\b", re.I
)
_VERB = r"(?:[仅只]?支持|[为是]|:| (?:can(?: only)? be|must be|(?:only )?supports?(?: only)?|is) )"
_LISTS = {
    "dtypes": re.compile(rf"(?:数据类型|\bdtype|data types?){_VERB}([\w、,/ ]+)", re.I),
    "formats": re.compile(rf"(?:格式|\bformats?){_VERB}([\w、,/ ]+)", re.I),
}
_RANK = re.compile(
    r"(?:数据|tensor的?|(?:the|its) )?(?:supported |data )?"
    r"(?:shape的?(?:维度|维数)?|维度数?|维数|(?=支持)|(?:number of )?dimensions?|tensor)(.*)",
    re.I,
)
_TENSOR = r"(?:的? ?tensor)?"
_OTHER_KIND = r"(?:空tensor[和、,]|empty(?: tensors?)? and )?"
_VIEWS = r"non-?conti[gn]uous(?: and empty)? tensors?(?: and empty tensors?)? (?:is|are)"
_STRIDED = {
    "√": re.compile(
        rf"支持{_OTHER_KIND}非连续{_TENSOR}(?:传入|[和、]空tensor)?|{_OTHER_KIND}{_VIEWS} supported"
        r"|(?:it )?supports non-contiguous tensors?",
        re.I,
    ),
    "×": re.compile(
        rf"不支持{_OTHER_KIND}非连续{_TENSOR}(?:传入)?|[仅只]支持连续{_TENSOR}"
        rf"|{_OTHER_KIND}{_VIEWS} not supported|only contiguous tensors? (?:is|are) supported",
        re.I,
    ),
}
_ABOUT_VIEWS = re.compile(r"支持非连续|non-?conti[gn]uous", re.I)


def sentences(text: str) -> list[str]:
    found = map(str.strip, re.split(r"[。;\n]|\.(?:\s|$)", text))
    return [sentence for sentence in found if 0 < len(sentence) <= MAX_SENTENCE]


def _clauses(sentence: str) -> list[str]:
    """Split at the commas that are neither in brackets nor in an English list of names."""
    comma = r",(?![^()\[\]]{0,80}[)\]]| (?:and )?(?:data )?[A-Za-z0-9_]+(?:,| and \w+$|$))"
    clauses: list[str] = []
    for clause in map(str.strip, re.split(rf"{comma}|[并而]?且", sentence)):
        if clauses and "," in clauses[-1] and re.match(r"and (?!the |its? |must |is )", clause):
            clauses[-1] += f", {clause}"
        elif clause:
            clauses.append(clause)
    return clauses


def is_conditional(sentence: str) -> bool:
    return any(map(_CONDITION.search, _clauses(sentence)))


def plain_clauses(text: str) -> Iterator[str]:
    """Those of each sentence up to its first condition."""
    for sentence in sentences(text):
        for clause in takewhile(lambda one: not _CONDITION.search(one), _clauses(sentence)):
            yield re.sub(r"^(?:and|but) ", "", clause)


def read_columns(text: str) -> dict[str, str]:
    columns = {column: _listed(text, column) for column in _LISTS}
    columns |= {"rank": _rank(text), "strided": _strided(text)}
    return {column: wording for column, wording in columns.items() if wording}


def _listed(text: str, column: str) -> str:
    for sentence in sentences(text):
        for match in _LISTS[column].finditer(sentence):
            names = _leading_names(match[1], column)
            near = sentence[: match.start()].split(",")[-2:]
            is_condition = match[1][len(names) :].startswith("时")
            if names and not is_condition and not any(_CONDITION.search(one.strip()) for one in near):
                return names
    return ""


def _leading_names(text: str, column: str) -> str:
    end = 0
    for word in re.finditer(r"\w+", text, re.A):
        if known_name(word[0], column) and is_bare_list(text[end : word.end()], column):
            end = word.end()
        elif word[0] not in ("and", "or"):
            break
    return text[:end]


def _rank(text: str) -> str:
    """Only if all that is said of it agrees."""
    found = {}
    for clause in plain_clauses(text):
        match = _RANK.fullmatch(re.sub(r"\([^()]*\)", "", clause))
        # "The shape is 3" and "the shape is [1, 8]" may give sizes.
        if match and re.search(r"维|dimension|\dD", match[0], re.I) and (rank := read_rank(match[1])):
            found[rank] = match[1]
    return next(iter(found.values())) if len(found) == 1 else ""


def _strided(text: str) -> str:
    """A word on views that is no plain yes or no, such as one for some dtypes, leaves it unread."""
    ticks = {
        next(
            (tick for tick, form in _STRIDED.items() if form.fullmatch(clause) and "转置" not in sentence), ""
        )
        for sentence in sentences(text)
        for clause in re.split(r"(?:[,)] ?|且)(?:and |but )?", sentence)
        if _ABOUT_VIEWS.search(clause) or _STRIDED["×"].fullmatch(clause)
    }
    return ticks.pop() if len(ticks) == 1 else ""
