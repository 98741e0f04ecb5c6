"""PyTorch's OpInfo samples, and the ATen calls that they make.

Loading them sets seeds, flags and Hypothesis's profile, so `sampler` keeps this in a process of its own.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, partial
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import torch

from aclnn_cts.sources.recording import AtenCall, Recorder, copied, name_of

_MAX_PARTS = 3  # an OpInfo whose first sample needs more operators is a test of none of them
_OF_BOOKKEEPING = ("empty", "clone", "contiguous", "_unsafe_view", "_local_scalar_dense", "lift_fresh")


class Way(Enum):
    """How a sample is run. An operator takes the first way that reaches it."""

    FORWARD = "forward"
    IN_PLACE = "in-place"
    WHOLE = "whole"  # with no operator taken apart
    BACKWARD = "backward"


class Origin(NamedTuple):
    info: Any  # an OpInfo
    way: Way

    def __str__(self) -> str:
        name = ".".join(filter(None, [self.info.name, self.info.variant_test_name]))
        return name if self.way in (Way.FORWARD, Way.WHOLE) else f"{name},{self.way.value}"


class Ran(NamedTuple):
    """One sample."""

    calls: list[AtenCall]
    failure: str = ""


@cache
def database() -> list[Any]:
    """Raises whatever PyTorch's test package does."""
    import expecttest  # noqa: F401  # PyTorch needs it there, and does not install it
    from torch.testing._internal import common_methods_invocations as tables

    torch.set_num_threads(1)
    torch.use_deterministic_algorithms(True, warn_only=True)  # which also fills the tensors of `empty`
    foreach = [
        table for name, table in vars(tables).items() if name.startswith("foreach_") and name.endswith("_db")
    ]
    return [info for table in (tables.op_db, *foreach) for info in table]


def described(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]:.120}"


def _samples(origin: Origin, dtype: torch.dtype, seed: int, thorough: bool) -> Iterable[Any]:
    """The thorough ones are a superset, with views, extreme values and mixed dtypes."""
    info, number = origin.info, crc32(f"{origin}/{dtype}/{seed}".encode())
    torch.default_generator.manual_seed(number)
    random.seed(number)
    np.random.seed(number)
    make = (thorough and info.reference_inputs_func) or info.sample_inputs_func
    return make(info, "cpu", dtype, False)


def _in_place_form(info: Any) -> Any:
    return info.inplace_variant or getattr(torch.Tensor, f"{info.aten_name}_", None)


def _run(origin: Origin, sample: Any, recorder: Recorder) -> None:
    info, way = origin
    if way is Way.BACKWARD:
        leaf = sample.input.detach().requires_grad_()
        result = info.op(leaf, *sample.args, **sample.kwargs)
        first = result[0] if isinstance(result, tuple | list) else result
        gradient = torch.empty_like(first, memory_format=torch.contiguous_format).uniform_(-9, 9)
        with recorder:
            torch.autograd.grad(first, leaf, gradient)
        return
    function = _in_place_form(info) if way is Way.IN_PLACE else info.op
    first = copied(sample.input) if way is Way.IN_PLACE else sample.input  # samples share tensors
    with torch.inference_mode(way is Way.WHOLE), recorder:
        function(first, *sample.args, **sample.kwargs)


def _supports(origin: Origin, dtype: torch.dtype) -> bool:
    info, way = origin
    if way is Way.BACKWARD:
        return bool(info.supports_autograd and dtype in info.supported_backward_dtypes("cpu"))
    return dtype in info.supported_dtypes("cpu") and (way is not Way.IN_PLACE or bool(_in_place_form(info)))


def ran(origin: Origin, dtype: torch.dtype, seed: int, name: str) -> Iterator[Ran]:
    """Each sample's calls of one operator. A failure to make them counts as one sample."""
    if not _supports(origin, dtype):
        yield Ran([], "its OpInfo has no samples in this dtype")
        return
    try:
        for sample in _samples(origin, dtype, seed, thorough=True):
            recorder = Recorder(lambda operator: name_of(operator) == name)
            try:
                _run(origin, sample, recorder)
            except Exception as error:  # ATen refuses with errors of many classes
                yield Ran([], f"PyTorch refuses it with {described(error)}")
            else:
                yield Ran(recorder.calls)
    except Exception as error:
        yield Ran([], f"its OpInfo fails with {described(error)}")


def _outline(value: Any) -> Any:
    """What decides, more often than not, which operators a sample reaches."""
    if isinstance(value, list | tuple):
        return tuple(dict.fromkeys(map(_outline, value)))
    if isinstance(value, torch.Tensor):
        return value.dim(), value.numel() > 1
    return value if isinstance(value, str | bool) else type(value)


def _note(names: set[str], operator: Any) -> bool:
    if not (operator.is_view or any(word in name_of(operator) for word in _OF_BOOKKEEPING)):
        names.add(name_of(operator))
    return False


def _reached(origin: Origin) -> Iterator[set[str]]:
    """The operators that compute, for one sample of each outline."""
    dtype = next((one for one in (torch.float32, torch.int64) if _supports(origin, one)), None)
    seen = set()
    with suppress(Exception):  # then it is not known to reach any
        for sample in _samples(origin, dtype, 0, thorough=False) if dtype else ():
            outline = tuple(map(_outline, (sample.input, *sample.args, *sample.kwargs.values())))
            if outline not in seen:
                seen.add(outline)
                names: set[str] = set()
                with suppress(Exception):
                    _run(origin, sample, Recorder(partial(_note, names)))
                    if len(names) > _MAX_PARTS and len(seen) == 1:
                        return
                    yield names


@cache
def _survey(way: Way) -> dict[str, dict[int, int]]:
    """By operator and OpInfo, the fewest operators in a sample that reaches it."""
    parts: dict[str, dict[int, int]] = defaultdict(dict)
    for place, info in enumerate(database()):
        for names in _reached(Origin(info, way)):
            for name in names:
                parts[name][place] = min(len(names), parts[name].get(place, len(names)))
    return parts


def origins_of(name: str) -> list[Origin]:
    """The OpInfos that test an ATen operator: those that reach it with the fewest others.

    Their names would not tell, since `pad` tests six operators and a gradient has no OpInfo.
    """
    best: list[Origin] = []
    fewest = _MAX_PARTS + 1
    for way in Way:
        parts = _survey(way).get(name, {})
        if (least := min(parts.values(), default=fewest)) < fewest:
            best, fewest = [Origin(database()[place], way) for place in parts if parts[place] == least], least
        if fewest == 1:
            break
    return best
