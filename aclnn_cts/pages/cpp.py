"""The values of variables in a page's C++ example, as far as its text settles them. Nothing is run."""

import ast
import keyword
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aclnn_cts.pages.conditions import UnreadError, require

MAX_ITEMS = 4096
MAX_STATEMENTS = 4000
MAX_FORMULA = 200
MAX_STEPS = 100_000  # which also bounds the elements of one example

_COMMENT_OR_TEXT = re.compile(
    r'"(?:[^"\\\n]|\\.){0,400}"|//[^\n]*|/\*(?:.*?\*/|.*)|^[ \t]*#(?:.*?[^\\]$)', re.S | re.M
)
_DEFINITION = re.compile(
    r"(?P<type>[\w:<>*&, ]{0,80}?[\s*&>])?(?P<name>\w+) ?(?P<size>\[[^\]]*\] ?)?(?P<value>[={(].*)?", re.S
)
_CALL = re.compile(r"([\w:]{1,80}) ?\((.*)\)", re.S)
_CAST = re.compile(r"(?:static|const)_cast ?<[\w: ]+\*> ?\((.*)\)|\((?:const )?\w+ ?\*\) ?(.*)", re.S)
_HARMLESS = re.compile(
    r"aclCreate(?:Scalar|\w+Array|\w+List)|aclDestroy\w+|GetShapeSize|CHECK\w*|LOG_PRINT|size|data|c_str|get|sizeof|for|if|ceil|floor|static_cast"
)
_SIGNS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}


def without_comments(code: str) -> str:
    """Also without the preprocessor's lines."""
    return _COMMENT_OR_TEXT.sub(lambda match: match[0] if match[0].startswith('"') else " ", code)


def closing(text: str, start: int) -> int:
    """Where the bracket at `start` is closed."""
    depth = 0
    for match in re.compile(r"[(){}]").finditer(text, start):
        depth += 1 if match[0] in "({" else -1
        if not depth:
            return match.start()
    raise UnreadError


def split_arguments(text: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for match in re.finditer(r'"[^"]*"|[(){}\[\],]', text):
        depth += (match[0] in "({[") - (match[0] in ")}]")
        if match[0] == "," and not depth:
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()] if text[start:].strip() else parts


def as_call(text: str) -> tuple[str, list[str]]:
    match = _CALL.fullmatch(re.sub(r"^(\w+)<[\w:]+>", r"\1", text))
    if not match or closing(match.string, match.start(2) - 1) != len(match.string) - 1:
        raise UnreadError
    return match[1], split_arguments(match[2])


@dataclass(frozen=True)
class Definition:
    type: str
    value: str  # "= 1", "{1, 2}" or "(4, 0)"
    size: str = ""  # of a C array, with its brackets


class Variables:
    """Those of the statements before a call. One that is set twice, or may have changed, is unread."""

    def __init__(self, code: str, makers: set[str]) -> None:
        self._makers = makers  # the page's own functions that make a tensor
        self._steps = 0
        self._uses: dict[str, list[str]] = {}
        statements = code.split(";")
        require(len(statements) <= MAX_STATEMENTS)
        for statement in statements:
            statement = _bare(statement)
            for word in set(re.findall(r"[A-Za-z_]\w*", re.sub(r'"[^"]*"', "", statement))):
                self._uses.setdefault(word, []).append(statement)

    def uses(self, name: str) -> list[str]:
        self.step(sum(1 + len(statement) // 20 for statement in self._uses.get(name, [])))
        return self._uses.get(name, [])

    def step(self, count: int = 1) -> None:
        self._steps += count
        require(self._steps <= MAX_STEPS)

    def definition(self, name: str) -> Definition:
        kind, values = "", []
        for statement in self.uses(name):
            match = _DEFINITION.fullmatch(statement)
            if match and match["name"] == name and (match["type"] or not match["size"]):
                require(not (kind and match["type"]))
                kind = kind or (match["type"] or "").strip()
                values += [(match["value"], match["size"] or "")] if match["value"] else []
            else:
                require(not self._may_change(name, statement))
        if len(values) == 2 and values[0][0] in ("= nullptr", "= NULL"):
            del values[0]
        require(kind and len(values) == 1)
        return Definition(
            re.sub(r"\b(?:const|constexpr|static) |std::", "", kind), values[0][0], values[0][1].strip()
        )

    def _may_change(self, name: str, statement: str) -> bool:
        # These only free it, at the end or after a failure.
        if statement.startswith(("std::unique_ptr", "CHECK_RET(ret == ACL_SUCCESS,")):
            return False
        written = (
            rf"\b{name} ?(?:\[[^=]{{0,200}}\] ?)?(?:[-+*/|&]?=(?!=)|\+\+|--|\.(?!data\(|size\(|c_str\())"
            rf"|(?:: |\+\+|--){name}\b"
        )
        is_lent = re.search(rf"(?<![\w&)\]] )(?<![\w&>])& ?{name}\b(?!\[0\])", statement) and not any(
            f"{maker}(" in statement or f"{maker}<" in statement
            for maker in (*self._makers, "aclCreateScalar")
        )
        if is_lent or re.search(written, statement):
            return True
        if (match := _DEFINITION.fullmatch(statement)) and match["type"] and "&" not in match["type"]:
            statement = match["value"] or ""
        called = re.findall(r"\b(\w+)(?:<[\w:]+>)? ?\(", statement)
        return not all(
            _HARMLESS.fullmatch(one) or one in self._makers or one.startswith("aclnn") for one in called
        )

    def resolved(self, text: str) -> tuple[str, str]:
        """What an argument stands for, once casts and plain copies are followed, and its declared type."""
        kind = ""
        for _ in range(8):
            if cast := _CAST.fullmatch(text):
                text = cast[1] or cast[2]
            elif (
                (match := re.fullmatch(r"(\w+)(?:\.c_str\(\)|\.data\(\))?", text))
                and match[1] in self._uses
                and not _is_constant(match[1])
            ):
                definition = self.definition(match[1])
                kind = kind or definition.type
                text = definition.value.removeprefix("=").strip()
            else:
                return text, kind
        raise UnreadError

    def items(self, text: str) -> tuple[list[str], str]:
        """Of a vector or an array, as text, and their C type."""
        if text.startswith("{"):
            value, kind, size = text, "", ""
        else:
            name = re.sub(r"^&\(?(\w+)\[0\]\)?$", r"\1", text).removesuffix(".data()")
            require(name.isidentifier())
            definition = self.definition(name)
            value, size = definition.value.removeprefix("=").strip(), definition.size.strip("[] ")
            kind = re.sub(r"^(?:vector|array) ?<([^,]*).*>$", r"\1", definition.type).strip()
            require(definition.size or kind != definition.type)
            value = re.sub(r"^std::vector ?<[\w:* ]+> ?", "", value)
        if value.isidentifier():
            return self.items(value)[0], kind
        require(value[:1] in ("{", "(") and closing(value, 0) == len(value) - 1)
        items = split_arguments(value[1:-1])
        if value[0] == "(" and len(items) == 1 and items[0].startswith("{"):
            items = split_arguments(items[0][1:-1])
        elif value[0] == "(":
            require(len(items) in (1, 2))
            items = [items[1] if len(items) == 2 else "0"] * self.count(items[0])
        elif size:
            items += ["0"] * (self.count(size) - len(items))
        require(len(items) <= MAX_ITEMS)
        self.step(len(items))
        return items, kind

    def numbers(self, text: str) -> tuple[list[int | float], str]:
        items, kind = self.items(text)
        values = {item: self.number(item) for item in set(items)}
        return [values[item] for item in items], kind

    def count(self, text: str) -> int:
        value = self.number(text)
        require(isinstance(value, int) and 0 <= value <= MAX_ITEMS)
        return int(value)

    def number(self, text: str) -> int | float:
        require(len(text) <= MAX_FORMULA)
        if keyword.iskeyword(text):  # of Python, as `from` is
            return self._value(ast.Name(text))
        text = re.sub(r"(?<![\w.])(\d+\.\d*(?:e[-+]?\d+)?|\.\d+|\d+e[-+]?\d+)f\b", r"\1", text, flags=re.I)
        try:
            value = self._value(
                ast.parse(re.sub(r"\b(\d+)(?:u?ll?|u)\b", r"\1", text, flags=re.I), mode="eval").body
            )
        except (SyntaxError, ValueError, ArithmeticError, IndexError, RecursionError):
            raise UnreadError from None
        require(abs(value) < 2**64 if isinstance(value, int) else math.isfinite(value))
        return value

    def _value(self, node: ast.expr) -> Any:
        self.step()
        match node:
            case ast.Constant(value=int() | float() as value):
                return value
            case ast.Name(id="true" | "false" as truth):
                return int(truth == "true")
            case ast.Name(id=name):
                definition = self.definition(name)
                require(not definition.size and "<" not in definition.type)
                return as_c_type(
                    self.number(definition.value.removeprefix("=").strip(" {}")), definition.type
                )
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self._value(operand)
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                a, b = self._value(left), self._value(right)
                return a / b if float in (type(a), type(b)) else abs(a) // abs(b) * (1 if a * b >= 0 else -1)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _SIGNS:
                return _SIGNS[type(sign)](self._value(left), self._value(right))
            case ast.Subscript(value=ast.Name(id=name), slice=index):
                return self.number(self.items(name)[0][self.count(ast.unparse(index))])
            case ast.Call(func=ast.Name(id="GetShapeSize"), args=[ast.Name(id=name)]):
                return math.prod(self.numbers(name)[0])
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="size"), args=[]):
                return len(self.items(name)[0])
        raise UnreadError


def _is_constant(word: str) -> bool:
    return word in ("nullptr", "NULL", "true", "false") or word.startswith("ACL_")


def _bare(statement: str) -> str:
    """Without what is left of the blocks that end or begin before it."""
    text = " ".join(statement.split()).lstrip("{} ")
    head, brace, rest = text.partition(") {")
    is_header = (
        brace and re.fullmatch(r"[\w:<>*& ]+\([^=]*", head) and not re.match(r"(?:if|for|while) ?\(", head)
    )
    return rest.strip() if is_header else text


def as_c_type(value: int | float, c_type: str) -> int | float:
    """The number as a variable of that type holds it. Floats are kept as they are written."""
    if c_type == "bool":
        return int(bool(value))
    if integer := re.fullmatch(r"(u?)int(\d+)_t|int|long(?: long)?|size_t|(?:unsigned )?char", c_type):
        bits = int(integer[2] or (8 if "char" in c_type else 32 if c_type == "int" else 64))
        least = 0 if c_type.startswith(("u", "size")) else -(1 << bits - 1)
        require(least <= int(value) < least + (1 << bits))
        return int(value)
    require(c_type in ("float", "double", "auto", ""))
    return value if c_type in ("auto", "") else float(value)
