"""The input data of a case: a pattern, kept within what the spec's `values` allow."""

import hashlib
import math
from typing import Any

import numpy as np

from aclnn_cts.cases.case import Case
from aclnn_cts.cases.ordinary import MANY_FACTORS, fitted
from aclnn_cts.cases.patterns import PATTERNS, Canvas, applies
from aclnn_cts.cases.streams import stream_elements
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.domain import FITTING_KEYS, domain_of
from aclnn_cts.spec.functions.dtypes import fits
from aclnn_cts.tensor.code_tables import values_of
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, float_limits, narrow
from aclnn_cts.tensor.descriptors import Tensor, is_sound_view, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES, PART_OF_COMPLEX, integer_range
from aclnn_cts.tensor.views import view_of

# For each input, an array of each of its tensors.
Inputs = dict[str, list[Array]]

ONLY_FOR = ":"  # after a class of data, before the one input that gets it, or `all`

# Every input gets these. Of the other classes, a further input gets ordinary data half the time.
_FOR_ALL_INPUTS = (
    "random",
    "position",
    "landmarks",
    "ties",
    "positive",
    "ones",
    "wide-integers",
    "fine-doubles",
    "points",
    "coarse",
)
_ORDINARY = ("random", "position", "landmarks")
_DUPLICATING = ("ties", "equal")

_RNG = np.random.Generator(np.random.PCG64(0))
_FIRST_STATE = _RNG.bit_generator.state


class NoDataError(Exception):
    """No data meets the spec for this call, so it must not be launched."""


def _reseeded(key: str) -> np.random.Generator:
    """The one generator, since making a new one costs more than a small tensor's data."""
    state = int.from_bytes(hashlib.blake2b(key.encode(), digest_size=16).digest(), "little")
    _RNG.bit_generator.state = {**_FIRST_STATE, "state": {**_FIRST_STATE["state"], "state": state}}
    return _RNG


def data_source(case: Case, step: int, seed: int) -> np.random.Generator:
    """For one call of a case. It is valid until the next is asked for."""
    return _reseeded(f"{case.data_key or case.id}|{step}|{seed}")


def make_inputs(
    contract: Contract,
    case: Case,
    step: int,
    rng: np.random.Generator,
    finite_only: bool,
    whole: Call | None = None,
) -> Inputs:
    """`whole` is the call that the data must fit, where the case has only the blocks that it repeats."""
    call, lead = case.calls[step], contract.spec.lead_name
    data, _, only = case.data.partition(ONLY_FOR)
    inputs: Inputs = {}
    for name, param in contract.params.items():
        if not (param.is_read and (tensors := tensors_in(call.args[name]))):
            continue
        domain = domain_of(contract, name, (whole or call).args)
        if name in case.given:
            arrays = case.given[name]
            if why := out_of_range(name, arrays, domain):
                raise NoDataError(why)
        elif param.is_table(call.args[name]):  # the spec's `data` fills it
            arrays = [np.zeros(one.shape, NUMPY_TYPES[one.dtype]) for one in tensors]
        elif name in contract.spec.random:
            arrays = [stream_elements(rng, one, is_seed=name == contract.spec.random[0]) for one in tensors]
        else:
            follows = (
                only in (name, "all") if only else name == lead or data in _FOR_ALL_INPUTS or rng.integers(2)
            )
            pattern = data if follows else "random"
            arrays = [None] * len(tensors)
            domain["finite"] = finite_only or domain.get("finite")
            if not domain.keys().isdisjoint(FITTING_KEYS):
                domain["ceiling"] = _ceiling(contract, call)
        inputs[name] = [
            as_stored(tensor, _elements(rng, tensor, pattern, domain) if array is None else array)
            for tensor, array in zip(tensors, arrays)
        ]
    return inputs


def _ceiling(contract: Contract, call: Call) -> float:
    """The largest result that the integers of a call hold."""
    dtypes = [tensor.dtype for name in contract.outputs for tensor in tensors_in(call.args[name])]
    dtypes += [call.args[name] for name, param in contract.params.items() if param.type == "dtype"]
    return min(
        (integer_range(one)[1] for one in dtypes if DTYPES[one].kind in ("int", "uint")), default=math.inf
    )


def out_of_range(name: str, arrays: list[Array], domain: dict[str, Any]) -> str | None:
    for array in arrays if "index_below" in domain else ():
        low, end = domain.get("min", 0), domain["index_below"]
        plain = array[~np.isin(array, domain.get("points", ()))]
        if (outside := plain[~((low <= plain) & (plain < end))]).size:
            return f"{name} holds an index out of range: {outside[0]} is not in [{low}, {end - 1}]"
    return None


def why_unsafe(contract: Contract, case: Case) -> str | None:
    """Of the elements that it was given. A launch could read or write anywhere."""
    domains = {name: domain_of(contract, name, case.call.args) for name in case.given}
    return next(filter(None, (out_of_range(name, case.given[name], domains[name]) for name in domains)), None)


def as_stored(tensor: Tensor, array: Array) -> Array:
    """Where a view overlaps itself, elements that share an address must share a value."""
    if tensor.strides is None or is_sound_view(tensor, written=True):
        return array
    view = view_of(np.zeros(tensor.extent, array.dtype), tensor)
    view[...] = array
    return view.copy()


def _elements(rng: np.random.Generator, tensor: Tensor, pattern: str, domain: dict[str, Any]) -> Array:
    if not tensor.numel:
        return np.empty(tensor.shape, NUMPY_TYPES[tensor.dtype])
    if "index_below" in domain:
        return narrow(_indices(rng, tensor, pattern, domain), tensor.dtype)
    if tensor.dtype not in PART_OF_COMPLEX:
        return _real(Canvas(rng, tensor.shape, tensor.dtype, domain.get("points", ())), pattern, domain)
    canvas = Canvas(rng, tensor.shape, PART_OF_COMPLEX[tensor.dtype], domain.get("points", ()))
    # A pattern that keeps long products in range must stay on the real axis.
    on_axis = pattern in ("ones", "unit") or (
        pattern in _ORDINARY and domain.get("multiplied", 1) > MANY_FACTORS
    )
    imaginary = _real(canvas, "zeros", {}) if on_axis else _real(canvas, pattern, domain)
    parts = np.stack([_real(canvas, pattern, domain), imaginary], axis=-1)
    return parts.view(NUMPY_TYPES[tensor.dtype]).reshape(tensor.shape)


def _real(canvas: Canvas, pattern: str, domain: dict[str, Any]) -> Array:
    if not applies(pattern, canvas.dtype) or (pattern == "points" and not canvas.points):
        pattern = "random"
    if canvas.kind == "coded":
        return _codes(canvas, PATTERNS[pattern][1](canvas), domain)
    drawn = fitted(canvas, domain) if pattern in _ORDINARY and "ceiling" in domain else None
    array = narrow(np.asarray(PATTERNS[pattern][1](canvas) if drawn is None else drawn), canvas.dtype)
    if "often" in domain and pattern in _ORDINARY:
        array = _with_often(canvas, array, domain["often"])
    if "min" in domain or "max" in domain:
        array = _within(canvas, array, domain.get("min", -math.inf), domain.get("max", math.inf))
    if domain.get("finite") and canvas.kind == "float":
        with np.errstate(invalid="ignore"):
            array[~np.isfinite(array)] = min(max(1, domain.get("min", 1)), domain.get("max", 1))
    if domain.get("nonzero"):
        with np.errstate(invalid="ignore"):
            array[array == 0] = 1 if domain.get("max", 1) >= 1 else domain["max"] or -1
    return array


def _codes(canvas: Canvas, drawn: Array, domain: dict[str, Any]) -> Array:
    """Those whose values the domain leaves out are drawn again."""
    values = values_of(canvas.dtype)
    allowed = ~((values < domain.get("min", -math.inf)) | (values > domain.get("max", math.inf)))
    if domain.get("finite"):
        allowed &= np.isfinite(values)
    if domain.get("nonzero"):
        allowed &= values != 0
    if not allowed.any():
        raise NoDataError(f"no {canvas.dtype} is among the values allowed")
    codes = np.asarray(drawn % values.size, np.uint8)
    if allowed.all():
        return codes
    return np.where(allowed[codes], codes, canvas.choose(np.flatnonzero(allowed), np.uint8))


def _with_often(canvas: Canvas, array: Array, values: tuple[float, ...]) -> Array:
    if held := [value for value in values if fits(value, canvas.dtype)]:
        chosen = np.asarray(canvas.rng.random(canvas.shape) < 1 / 3)
        array[chosen] = narrow(canvas.choose(held), canvas.dtype)[chosen]
    return array


def _within(canvas: Canvas, array: Array, low: float, high: float) -> Array:
    """Elements out of range are drawn again inside it. NaN is in every range."""
    is_float = canvas.kind == "float"
    with np.errstate(invalid="ignore"):
        numbers = array.astype(np.float64)
        outside = (numbers < low) | (numbers > high)
    if not outside.any():
        return array
    largest = float_limits(canvas.dtype).largest if is_float else 0
    least, most = (-largest, largest) if is_float else integer_range(canvas.dtype)
    low, high = max(low, least), min(high, most)
    start = max(low, min(high, 4) - 8)
    end = min(high, start + 8)
    if start > end or (not is_float and math.ceil(start) > math.floor(end)):
        raise NoDataError(f"no {canvas.dtype} lies between {low} and {high}")
    count = int(outside.sum())
    if is_float:
        margin = (end - start) / 16  # so that rounding stays inside
        fresh: Array = canvas.rng.uniform(start + margin, end - margin, count)
    else:
        fresh = canvas.rng.integers(math.ceil(start), math.floor(end), count, endpoint=True)
    array[outside] = narrow(fresh, canvas.dtype)
    return array


def _indices(rng: np.random.Generator, tensor: Tensor, pattern: str, domain: dict[str, Any]) -> Array:
    least, most = integer_range(tensor.dtype) if DTYPES[tensor.dtype].kind != "float" else (-256, 256)
    low, end = max(domain.get("min", 0), least), min(domain["index_below"], most + 1)
    if end <= low:
        raise NoDataError("no index is in range")
    axes = [axis % tensor.rank for axis in domain.get("unique_over", ()) if tensor.rank]
    together = math.prod(tensor.shape[axis] for axis in axes)
    may_repeat = domain.get("duplicates", True)
    if pattern == "negative" and low < 0 and may_repeat:
        indices = rng.integers(low, 0, tensor.shape)
    elif pattern in _DUPLICATING and may_repeat:
        indices = rng.choice(rng.integers(low, end, 1 if pattern == "equal" else 3), tensor.shape)
    elif axes and together <= end:
        # One set of distinct indices, shifted and shuffled for each slice. The first reaches the last index.
        others = [axis for axis in range(tensor.rank) if axis not in axes]
        chosen = rng.choice(end, together, replace=False)
        shifts = rng.integers(0, end, (tensor.numel // together, 1))
        shifts[0] = end - 1 - chosen[0]
        slices = rng.permuted((chosen + shifts) % end, axis=1)
        order = others + axes
        indices = slices.reshape([tensor.shape[axis] for axis in order]).transpose(np.argsort(order))
    elif axes and not may_repeat:
        raise NoDataError("there are more indices than places, and none may repeat")
    else:
        indices = np.asarray(rng.integers(low, end, tensor.shape))
        indices.reshape(-1)[rng.integers(0, tensor.numel, 2)] = (low, end - 1)
    if points := [point for point in domain.get("points", ()) if least <= point <= most]:
        indices = np.where(rng.random(tensor.shape) < 0.2, rng.choice(points), indices)
    return np.array(indices, order="C")
