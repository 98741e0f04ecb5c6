"""The arguments of the call in a page's C++ example, in the form of a spec's `example`."""

import math
import re
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from aclnn_cts.pages.conditions import UnreadError, require
from aclnn_cts.pages.cpp import Variables, as_c_type, as_call, closing, split_arguments, without_comments
from aclnn_cts.pages.document import Block
from aclnn_cts.pages.facts import ParamFacts
from aclnn_cts.pages.marks import mark
from aclnn_cts.pages.words import known_name
from aclnn_cts.spec.model import C_TYPES

MAX_CODE = 100_000
MAX_MEMBERS = 64

# The dtypes whose elements a C type holds as they are written.
_DTYPES_OF = {
    "float": ["FLOAT"],
    "double": ["DOUBLE"],
    "int": ["INT32"],
    "long": ["INT64"],
    "bool": ["BOOL"],
    "char": ["INT8", "BOOL"],
    "unsigned char": ["UINT8", "BOOL"],
    **{f"{sign}int{bits}_t": [f"{sign}int{bits}".upper()] for sign in ("", "u") for bits in (16, 32, 64)},
    "int8_t": ["INT8", "BOOL"],
    "uint8_t": ["UINT8", "BOOL"],
}
_CONTIGUOUS = re.compile(r"strides\[i\]=(?:(\w+)\[i\+1\]\*strides\[i\+1\]|strides\[i\+1\]\*(\w+)\[i\+1\]);")


@dataclass(frozen=True)
class _Maker:
    """A function of the page that makes a contiguous tensor from host data."""

    names: list[str]
    defaults: dict[str, str]
    body: str


def read_example(
    op: str, params: list[ParamFacts], blocks: list[Block], apis: list[str]
) -> dict[str, Any] | None:
    """None if the page has no example that calls the API. What its text does not settle is a mark."""
    for block in blocks:
        if block.is_code and "main" in block.text and len(block.text) <= MAX_CODE:
            code = without_comments(block.text)
            if call := re.search(rf"= ?\s*{re.escape(op)}GetWorkspaceSize\s*\(", code):
                with suppress(UnreadError):
                    return _Example(code, call.start(), apis).arguments(call.end() - 1, params)
    return None


def _or_mark(what: str, read: Callable[[], Any]) -> Any:
    try:
        return read()
    except (UnreadError, RecursionError):
        return mark("as the example has it", what[:80])


class _Example:
    def __init__(self, code: str, place: int, apis: list[str]) -> None:
        self.code, self.apis = code, apis
        self.makers: dict[str, _Maker] = {}
        visible, start = "", 0
        # Of the functions before it, only the one that makes the call has variables that the call can see.
        while head := re.compile(r"\b(\w+)\s*\(([^(){};]{0,600})\)\s*\{").search(code, start, place):
            visible += code[start : head.start()].rpartition(";")[0] + ";"
            start, end = head.end(), closing(code, head.end() - 1)
            if end > place:
                break
            if "aclCreateTensor(" in (body := "".join(code[start:end].split())):
                declared = [part.partition("=") for part in split_arguments(head[2])]
                names = [re.split(r"\W", left.strip())[-1] for left, _, _ in declared]
                defaults = {name: right.strip() for name, (_, _, right) in zip(names, declared) if right}
                # An overloaded function is none that can be followed.
                self.makers[head[1]] = _Maker([] if head[1] in self.makers else names, defaults, body)
            start = end + 1
        self.variables = Variables(visible + code[start:place].rpartition(";")[0], set(self.makers))

    def arguments(self, start: int, params: list[ParamFacts]) -> dict[str, Any]:
        texts = split_arguments(" ".join(self.code[start + 1 : closing(self.code, start)].split()))[:-2]
        require(len(texts) == len(params))
        return {param.name: self._argument(text, param) for text, param in zip(texts, params)}

    def _argument(self, text: str, param: ParamFacts) -> Any:
        return _or_mark(text, lambda: self._value(text, str(param.type), param.role != "out"))

    def _value(self, text: str, kind: str, has_data: bool) -> Any:
        require(kind in C_TYPES)
        if kind == "tensor" and (made := self._making(text)):
            return self._tensor(text, made, has_data)
        if not C_TYPES[kind].endswith("*") and kind != "dtype":
            number = as_c_type(self.variables.number(text), C_TYPES[kind])
            return bool(number) if kind == "bool" else number
        value, _ = self.variables.resolved(text)
        if kind == "dtype":
            return self._constant(value, "dtypes")
        if value in ("nullptr", "NULL"):
            require(not any(f"&{text}" in statement for statement in self.variables.uses(text)))
            return None
        if kind == "string":
            require(re.fullmatch(r'"[\w .-]{0,80}"', value) and not value.startswith('"TODO'))
            return value[1:-1]
        function, arguments = as_call(value)
        require(function == "aclCreate" + C_TYPES[kind][3:-1] and len(arguments) == 2)
        if kind == "scalar":
            return self._scalar(*arguments)
        items, c_type = self.variables.items(arguments[0])
        count = self.variables.count(arguments[1])
        require(count <= len(items))
        if kind.endswith("_list"):
            require(count <= MAX_MEMBERS)
            return [self._value(item, kind.removesuffix("_list"), has_data) for item in items[:count]]
        numbers = [as_c_type(self.variables.number(item), c_type) for item in items[:count]]
        return list(map(bool, numbers)) if kind == "bool_array" else numbers

    def _constant(self, text: str, column: str) -> str:
        word = self.variables.resolved(text)[0].rpartition("::")[2]
        name = known_name(word, column) if word.startswith("ACL_") else None
        require(name)
        return str(name)

    def _scalar(self, address: str, dtype_text: str) -> dict[str, Any]:
        dtype, name = self._constant(dtype_text, "dtypes"), address.removeprefix("&")
        require(address.startswith("&") and name.isidentifier())

        def value() -> Any:
            return _elements([self.variables.number(name)], self.variables.definition(name).type, dtype)[0]

        return {"value": _or_mark(name, value), "dtype": dtype}

    def _making(self, name: str) -> tuple[_Maker, dict[str, str]] | None:
        """The one call that makes a tensor, with its arguments by name."""
        found = []
        for statement in self.variables.uses(name):
            if re.search(rf"& ?{name}\b", statement):
                function, arguments = as_call(re.sub(r"^(?:\w+ )?\w+ ?= ?", "", statement))
                require(function in self.makers and f"&{name}" in arguments)
                maker = self.makers[function]
                require(len(arguments) <= len(maker.names))
                found.append((maker, maker.defaults | dict(zip(maker.names, arguments))))
        if found:
            require(len(found) == 1 and self.variables.definition(name).value in ("= nullptr", "= NULL"))
        return found[0] if found else None

    def _tensor(self, name: str, made: tuple[_Maker, dict[str, str]], has_data: bool) -> dict[str, Any]:
        maker, given = made
        starts = [match.end() - 1 for match in re.finditer(r"aclCreateTensor\(", maker.body)]
        require(len(starts) <= 4)
        calls = [split_arguments(maker.body[start + 1 : closing(maker.body, start)]) for start in starts]
        require(all(len(call) == 9 and call[:5] + call[6:] == calls[0][:5] + calls[0][6:] for call in calls))
        view, rank, dtype_text, strides, offset, _, storage, storage_rank, _ = calls[0]
        shape_name = view.removesuffix(".data()")
        require(shape_name in given and (offset, storage, storage_rank) == ("0", view, rank))
        require(
            strides == "nullptr"
            or (
                _CONTIGUOUS.search(maker.body)
                and len(re.findall(r"strides\[[^\]]{0,40}\]=", maker.body)) == 1
            )
        )
        require(not re.search(rf"swap\(|\b{shape_name}\[[^\]]{{0,40}}\]=[^=]", maker.body))
        is_changed = self._is_changed(name)
        shape = [self.variables.number(item) for item in self.variables.items(given[shape_name])[0]]
        require(len(shape) <= MAX_MEMBERS and all(isinstance(size, int) and size >= 0 for size in shape))
        dtype = self._constant(given.get(dtype_text, dtype_text), "dtypes")

        def format_() -> str:
            texts = {call[5] for call in calls}
            require(len(texts) == 1 and not re.search(rf"\b{re.escape(calls[0][5])}=[^=]", maker.body))
            return self._constant(given.get(calls[0][5], calls[0][5]), "formats")

        def data() -> list[Any]:
            host = re.search(r"aclrtMemcpy\([^,]{0,80},\w+,(\w+)\.data\(\)", maker.body)
            require(host and host[1] in given and not is_changed)
            numbers, c_type = self.variables.numbers(given[host[1] if host else ""])
            require(math.prod(shape) <= len(numbers))
            return _elements(numbers[: int(math.prod(shape))], c_type, dtype)

        tensor: dict[str, Any] = {"shape": shape, "dtype": dtype}
        if (layout := _or_mark(name, format_)) != "ND":
            tensor["format"] = layout
        return tensor | ({"data": _or_mark(name, data)} if has_data else {})

    def _is_changed(self, name: str) -> bool:
        """An earlier call of the page's APIs may write it. Another API may even change its layout."""
        is_changed = False
        for statement in self.variables.uses(name):
            if earlier := re.search(
                r"\b(aclnn(?!Status)\w+?)(?:GetWorkspaceSize)? ?\((.{0,2000})\)", statement
            ):
                require(earlier[1] in self.apis)
                arguments = split_arguments(earlier[2])[:-2]
                is_changed |= name in (arguments[:1] if "Inplace" in earlier[1] else arguments[-1:])
        return is_changed


def _elements(numbers: list[int | float], c_type: str, dtype: str) -> list[Any]:
    """The host's bytes are copied as they are, so they are the numbers only if the two types agree."""
    if c_type in ("uint16_t", "int16_t", "aclFloat16") and dtype in ("FLOAT16", "BF16"):
        require(all(isinstance(bits, int) and 0 <= bits < 1 << 16 for bits in numbers))
        code, shift = ("<e", 0) if dtype == "FLOAT16" else ("<f", 2)
        values = [struct.unpack(code, bytes(shift) + int(bits).to_bytes(2, "little"))[0] for bits in numbers]
        require(all(map(math.isfinite, values)))
    else:
        require(dtype in _DTYPES_OF.get(c_type, ()))
        values = [as_c_type(number, c_type) for number in numbers]
    if dtype == "BOOL":
        return list(map(bool, values))
    return [
        int(value) if value == int(value) and abs(value) < 1e15 and str(value) != "-0.0" else value
        for value in values
    ]
