"""A pin: one line of a baseline, which names a case and how badly it failed."""

import re
from collections.abc import Mapping
from typing import Any

from aclnn_cts.results.failure import Failure, case_key

_NUMBERS = {"seed": "seed", "status": "status", "wrong": "wrong_elements", "stray": "stray_bytes"}
_FLAGS = {"intermittent": "intermittent", "held-back": "held_back", "format-1": "coarse"}

_CALL = re.compile(r"call=([0-9a-f]{8})")
_NUMBER = re.compile(rf"({'|'.join(_NUMBERS)})=(-?[0-9]{{1,40}})")
_DISTANCE = re.compile(r"by=(inf|[0-9]+(\.[0-9]*)?(e[+-]?[0-9]+)?)")


def pinned_name(record: Mapping[str, Any]) -> str:
    """The case's id without its operator, on one line of printable text."""
    name = " ".join(case_key(record).partition("/")[2].split())
    return name if name.isprintable() else ascii(name)[1:-1]


def pin_of(record: Mapping[str, Any], kind: str, coarse: bool) -> str:
    """For a waiver of `kind`."""
    failure = Failure.of(record, coarse)
    words = [pinned_name(record), f"call={failure.call}"]
    words += [f"{word}={value}" for word, field in _NUMBERS.items() if (value := getattr(failure, field))]
    words += [f"by={failure.wrong_by:g}"] if failure.wrong_by else []
    words += [failure.kind] if failure.kind != kind else []
    return " ".join(words + [word for word, field in _FLAGS.items() if getattr(failure, field)])


def read_pin(pin: str, kind: str) -> tuple[str, Failure]:
    """The case's name in lower case, and its failure. Raises ValueError."""
    words = pin.lower().split()
    fields: dict[str, Any] = {}
    while len(words) > 1:
        word = words.pop()
        if call := _CALL.fullmatch(word):
            return " ".join(words), Failure(kind, call[1], **fields)
        if number := _NUMBER.fullmatch(word):
            fields[_NUMBERS[number[1]]] = int(number[2])
        elif distance := _DISTANCE.fullmatch(word):
            fields["wrong_by"] = float(distance[1])
        elif word in _FLAGS:
            fields[_FLAGS[word]] = True
        elif word == "imprecise":  # in a waiver of wrong results
            kind = word
        else:
            raise ValueError(f"a pin cannot hold `{word}`; `aclnn-cts baseline` writes pins")
    raise ValueError("a pin is a case and then `call=...`; `aclnn-cts baseline` writes pins")
