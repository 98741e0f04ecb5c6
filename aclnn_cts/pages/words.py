"""The names that pages use, in Chinese and English, for products, dtypes, formats and ranks."""

import re
from collections.abc import Iterable
from functools import cache

from aclnn_cts.spec.products import products
from aclnn_cts.tensor import spellings
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMATS

_PRODUCTS = {
    "950": r"(?:Ascend|昇腾) ?950|910_95",
    "a3": r"Atlas ?(?:800[IT] )?A3",
    "a2": r"Atlas ?(?:800[IT] )?A2",
    "310b": r"Atlas ?200I",
    "310p": r"Atlas ?(?:推理|inference)|Ascend ?310P",
    "910": r"Atlas ?(?:训练|training)",
}
_SCOPE = r"(?:- )?\|?(?:对于|针对|For |On )?(?:the )?(?:Atlas|Ascend|昇腾)"
WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
SEPARATOR = r"(?:[\s、,/&和与或及]|以及|\band\b|\bor\b)+"
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGITS = str.maketrans("零一二两三四五六七八九–—~至到", "01223456789-----")
_RANK_FILLER = re.compile(
    r"-?dimension(?:s|al)?|(?<=\d)(?:-?d\b|d(?=[^a-z])|-(?= ))|[。.]$|维度?|(?<!不)[仅只]?支持"
    r"|^只?能?[为是]|需要?|范围[为是]?|\b(?:dims?|can|must|be|is|are|has|have|supports?|contain|an?|of|tensor|ranges?|from)\b"
)


def products_in(text: str) -> list[str]:
    return [key for key in products() if key in _PRODUCTS and re.search(_PRODUCTS[key], text, re.I)]


def split_scope(line: str) -> tuple[list[str], str]:
    """The products that a line starts with, and the rest of the line."""
    head, _, rest = line.partition(":")
    if re.match(_SCOPE, head, re.I) and not names_in(head, "dtypes"):
        return products_in(head), rest.strip()
    # English pages also write "For Atlas training products, the data type cannot be ...".
    if (match := re.match(r"(?:For|On) (.{1,300}products), (?!and |Atlas)(.*)", line)) and re.match(
        _SCOPE, line, re.I
    ):
        return products_in(match[1]), match[2]
    return [], line


@cache
def known_name(word: str, column: str) -> str | None:
    """The canonical name, if the word is one of the column `dtypes` or `formats`."""
    # In lower case, these are ordinary words.
    if word in ("half", "string", "undefined"):
        return None
    if column == "dtypes":  # not PyTorch's names: a page's `long` and `Int` are C types
        return name if (name := spellings.vendor_dtype(word)) in DTYPES else None
    return name if (name := spellings.tensor_format(word)) in FORMATS else None


def names_in(text: str, column: str) -> list[str]:
    return unique(name for word in WORD.findall(text) if (name := known_name(word, column)))


def unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def is_bare_list(text: str, column: str) -> bool:
    rest = WORD.sub(lambda word: "" if known_name(word[0], column) else word[0], text)
    return not re.sub(rf"{SEPARATOR}|[。.;]", "", rest)


def is_blank(text: str) -> bool:
    return not text.strip(" -–—/")


def read_rank(text: str) -> tuple[int | None, int] | None:
    text = WORD.sub(lambda word: _as_digit(word[0]), text.lower().translate(_DIGITS))
    text = "".join(_RANK_FILLER.sub("", text).split())
    number = r"([0-9]{1,2})"
    if match := re.fullmatch(rf"\[{number},{number}\]|{number}(?:-|to){number}", text):
        least, most = (int(group) for group in match.groups() if group)
        return (least, most) if least <= most else None
    if re.fullmatch(r"[0-9](?:(?:[、,/或]|or)[0-9])*", text):
        ranks = sorted(set(map(int, re.findall("[0-9]", text))))
        return (ranks[0], ranks[-1]) if ranks[-1] - ranks[0] == len(ranks) - 1 else None
    at_most = (
        "不能?(?:超过|大于|高于)|小于等于|最[大多高]|≤|<=|atmost|upto|maximum"
        "|(?:no|not|cannot)(?:(?:more|greater)than|exceed)"
    )
    if match := re.fullmatch(rf"(?:{at_most}){number}|不支持{number}以上", text):
        return None, int(match[1] or match[2])
    if match := re.fullmatch(r"(?:小于|lessthan)([1-9])|不支持([1-9])及以上", text):
        return None, int(match[1] or match[2]) - 1
    return None


def _as_digit(word: str) -> str:
    return str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else word
