"""Chinese or English wording as one small vocabulary, in one word order.

"The shapes of self and out differ" and its Chinese twin both become `@self & @out shape not same `.
Every token is followed by a space. A word that the lexicon lacks becomes `?`, which no grammar accepts.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from aclnn_cts.pages.facts import ParamFacts
from aclnn_cts.pages.notes import spellings
from aclnn_cts.pages.words import NUMBER_WORDS, WORD, known_name

MAX_TEXT = 400
MAX_READINGS = 16

_NUMERALS = dict(zip("零一二两三四五六七八九", "01223456789")) | {
    word: str(number) for number, word in enumerate(NUMBER_WORDS)
}
_ORDINALS = {"第一": 0, "第二": 1, "第三": 2, "第四": 3, "first": 0, "second": 1, "third": 2, "fourth": 3}
_AXIS = r"(?:个?维度?|轴| dimension| axis)(?:的?(?:大小|长度|值|size)| (?:size|value))?"
_RANGE = r"(?:范围|区间)之?内?"

# Tokens, and the wordings that give them. The first match at a place wins, so longer wordings come first.
_LEXICON = [
    ("", r"\(?(?:详见|参见|详情请见)参数说明\)?|,则返回161001|\((?:非空时|non-empty|not empty)\)"),
    ("required", r"必选的?|required|mandatory"),
    ("pointers", r"指针类型的?入?参数?"),
    ("axis-2", rf"倒数第二{_AXIS}|(?:penultimate|second[ -]to[ -]last){_AXIS}"),
    ("axis-1", rf"最后一{_AXIS}|尾{_AXIS}|last{_AXIS}"),
    *((f"nth{axis}", word + _AXIS) for word, axis in _ORDINALS.items()),
    ("null", r"空指针|null ?pointers?|nullptr|null"),
    ("empty", r"空的? ?(?:tensor|张量)|empty tensors?"),
    ("strided", r"非连续的? ?(?:tensor)?|non-contiguous(?: tensors?)?"),
    ("not void", r"非空(?!指针| ?tensor)|non-empty|specified(?= and)"),
    ("void", r"空|empty"),
    ("dtype", r"数据类型|类型|data ?types?|dtypes?|types?"),
    ("format", r"数据格式|格式|(?:data )?formats?"),
    ("shape", r"(?:数据|data )?(?:形状|shapes?)"),
    ("axes", r"维度的?范围之?内?|dimension range"),
    (
        "rank",
        r"(?:数据)?(?:维度的?(?:数量|个数|数)?|维数|维)|\.dim\(\)|(?:numbers? of )?dimensions?|dims?|ranks?",
    ),
    ("rank", r"-?dimensional|(?<=\d)-?d"),
    ("count", r"元素的?(?:个数|数量)|numbers? of elements"),
    ("count of", r"numbers? of"),
    ("length", r"(?:tensor(?:list)?的?)(?:数量|个数|长度)|长度|lengths?"),
    ("size", r"size的?大小|大小|sizes?"),
    ("member", r"(?:列表)?[中里内]的?(?:每个|某个)? ?tensor(?:的?元素(?!的?个数))?"),
    ("tensor", r"tensors?|张量"),
    ("value", r"元素的?(?:[取数]?值)?|[取数]?值(?!范围)|values?|elements?"),
    ("not supported", rf"(?:超出|不在)支持的?{_RANGE}|在支持的?范围之?外|不在支持之?内|unsupported"),
    ("not supported", r"(?:not (?:with)?in|out of|beyond) the supported range|不属于支持的?"),
    ("supported", r"支持的?|supported"),
    ("not within", r"不在|超出了?|out of|beyond|outside"),
    ("within", r"within|in(?= (?:the )?(?:value )?range|\s?[\[(])|between"),
    ("range", rf"(?:[取数]?值|有效|合法|合理)?的?{_RANGE}|之[间内]|(?:value |valid )?range"),
    ("<=", r"小于或?者?等于|等于或小于|≤|<=|(?:less|smaller) than or equal to"),
    (">=", r"大于或?者?等于|≥|>=|(?:greater|larger) than or equal to"),
    ("not =", r"!=|≠"),
    (">", r"大于|超过了?|高于|>|(?:greater|more|larger) than|exceeds?"),
    ("<", r"小于|低于|少于|<|(?:less|fewer|smaller) than"),
    ("< 0", r"负[数值]|negative"),
    ("not same", r"不同(?!时)|(?:inconsistent|different|differs?)(?: with| from)?"),
    (
        "same",
        r"(?:保持|完全)?(?:一致|相同|一样|相等)|(?:consistent|identical)(?: with| to)?|same|equal(?! to)",
    ),
    ("matching", r"匹配|match(?:es)?"),
    ("=", r"等于|==?|equal to|equals"),
    ("broadcast after", r"(?:broadcast|广播)的?结果|broadcasted|after (?:being )?broadcast(?:ing)?"),
    (
        "broadcast",
        r"(?:broadcast(?:ing)?|广播)(?: ?推导)?"
        r"(?: ?(?:规则|关系|操作|条件| conditions?| relationships?| rules?| operation))?",
    ),
    ("promote after", r"推导(?:出来?|得到)|deduced|promoted"),
    ("promote", r"互?推导(?:规则|关系)?|(?:deduction|promotion)(?: rules?| relationships?)?"),
    ("after", r"[之以]?后(?:得到)?"),
    ("cast", r"转[换化]?[为成到]|(?:converted|cast) (?:in)?to"),
    ("castable", r"可转[换化]"),
    ("repeats", r"重复|duplicated?|duplicates|repeated"),
    ("failed", r"失败|fails"),
    ("when", r"当(?!前)|如果|若|when|if"),
    ("then", r"时,?则?|的?情况下,?"),
    ("not", r"不能|无法|不可以?|不|非|cannot|not"),
    ("meets", r"满足|符合|meets?|satisfy|compl(?:y|ies) with"),
    ("must", r"需要?|必须|要求?|应该?|须|must|should|needs? to"),
    ("some", r"存在|含有|有|(?:其中|任何|任意)一个|某一?个|contains?|any"),
    ("in", r"(?:数组|列表)?[中里]|内|in"),
    ("input", r"输入|入参|inputs?"),
    ("output", r"输出|出参|outputs?"),
    ("attribute", r"属性|attributes?"),
    ("also", r"[并而]?且|but"),
    ("or", r"或者?|or"),
    ("&", r"以及|[和与及跟]|and"),
    ("like", r"同"),
    ("|", r"[、/]"),
    ("..", r"[~到至]|to"),
    ("of", r"of|for|from"),
    ("as", r"as"),
    ("true", r"true"),
    ("false", r"false"),
    ("=", r"[是为]"),
    (";", r"[;。\n]|\.(?= |$)"),
    ("", r"[\s`$的做]|传入|参数|指定|进行|经过|数组|列表|均|都|其|数据|两者|二者"),
    (
        "",
        r"the|an?|is|are|be|passed|parameters?|ha(?:s|ve)|do(?:es)?|each|exactly|th(?:at|ose)|performed|its?|their",
    ),
]


def _whole_words(wording: str) -> str:
    return rf"(?:{wording})(?:(?<![a-z])|(?![a-z0-9_]))"


_SCANNER = re.compile("|".join(f"({_whole_words(wording)})" for _, wording in _LEXICON), re.I)
_NUMBER = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]{1,12})?")
_QUOTED = re.compile(r"[\"“”]([\w-]{1,30})[\"“”]", re.A)

NAME = r"@\w+ "
JOIN = r"(?:(?:, )?(?:&|or) |[|,] )"
NAMES = rf"{NAME}(?:{JOIN}{NAME})*"
_ASPECT = r"(?:dtype|format|shape|rank|axes|length|size|count|value|axis-\d|nth\d) "
_ASPECTS = rf"{_ASPECT}(?:{JOIN}{_ASPECT})*"

# From either language's word order to one. Each is applied once, in this order.
_REWRITES = [
    (r"(?:input |output )(?:tensor )?(?=@|\( @)|tensor (?=@)", ""),
    (rf"\( ({NAMES})\) ", r"\1"),
    (rf"({NAME})(?:tensor )(?!null)", r"\1"),
    (rf"(?:value (?=dtype ))?((?:{_ASPECTS}of )?)tensor in ({NAMES})", r"\1\2member "),
    (rf"value of value (?:of|in) (?={NAME})", "value of "),
    (
        rf"({_ASPECTS})of ({NAMES}(?:member )?|(?:input |output )(?:{JOIN}output )?(?:tensor )?)",
        r"\2\1",
    ),
    (r"(?<!\S)(?:of|as) ", ""),
    (r"shape rank (?!>= )|rank size (?=> 8 )", "rank "),
    (r"dtype (?=promote )|(?<=count )value ", ""),
    (rf"({NAME}(?:value |rank )?)(?=-?\d[\d.]* (?:$|[,;] |then ))", r"\1= "),
    (r"= (?=null |empty |void |strided |< 0 |supported )", ""),
    (r"not meets (?=broadcast |promote )|not supported (?=promote |broadcast )", "not "),
    (r"(?<=\d )- (?=\d)", ".. "),
    (r"^(?:; )+|(?:[;,] |then )+$", ""),
]


def readings(text: str, params: list[ParamFacts]) -> Iterator[str]:
    """A parameter may be called `dim` or `input`, so such a word is tried as one and then as a plain word."""
    if len(text) > MAX_TEXT:
        return
    names = {spelling: param.name for param in params for spelling in spellings(param)}
    names |= {param.name.lower(): param.name for param in params} | {one.name: one.name for one in params}
    text = _QUOTED.sub(lambda match: f" {match[1]} " if match[1] in names else match[0], text)
    choices = list(_scan(text.replace("–", "-").replace("−", "-"), names))
    if ["?"] in choices:
        return
    for chosen in islice(product(*choices), MAX_READINGS):
        line = "".join(f"{token} " for token in chosen if token)
        for pattern, replacement in _REWRITES:
            line = re.sub(pattern, replacement, line)
        yield line


def _scan(text: str, names: dict[str, str]) -> Iterator[list[str]]:
    place = 0
    while place < len(text):
        word, known = WORD.match(text, place), _SCANNER.match(text, place)
        plain = [_LEXICON[known.lastindex - 1][0]] if known and known.lastindex else []
        name = word and (names.get(word[0]) or names.get(word[0].lower()))
        if word and name and (not known or known.end() <= word.end()):
            yield [f"@{name}", *plain]
            place = word.end()
        elif known:
            yield plain
            place = known.end()
        else:
            token, place = _literal(text, place)
            yield [token]


def _literal(text: str, place: int) -> tuple[str, int]:
    is_minus = text[place] == "-" and re.search(r"[\w)] ?$", text[:place], re.A) and text[place - 1] != " "
    if not is_minus and (number := _NUMBER.match(text, place)):
        return str(float(number[0]) if "." in number[0] else int(number[0])), number.end()
    if quoted := _QUOTED.match(text, place):
        return f"'{quoted[1]}'", quoted.end()
    word = match[0] if (match := WORD.match(text, place)) else text[place]
    if dtype := known_name(word, "dtypes"):
        return f"#{dtype}", place + len(word)
    return _NUMERALS.get(word.lower()) or (word if word in ",-[]()" else "?"), place + len(word)
