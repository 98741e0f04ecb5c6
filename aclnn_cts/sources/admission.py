"""Whether elements that nobody fitted to a spec are among those that it allows."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from aclnn_cts.cases.data import Inputs, out_of_range
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.domain import domain_of
from aclnn_cts.tensor.codecs import Array, widen
from aclnn_cts.tensor.descriptors import tensors_in


def _values(call: Call, inputs: Inputs) -> Iterator[tuple[str, Array]]:
    for name, arrays in inputs.items():
        for tensor, array in zip(tensors_in(call.args[name]), arrays):
            with np.errstate(invalid="ignore"):  # of a signalling NaN
                values = array if tensor.dtype == "UINT64" else widen(array, tensor.dtype)
            yield name, values


def is_finite(call: Call, inputs: Inputs) -> bool:
    return all(np.isfinite(values).all() for _, values in _values(call, inputs))


def why_not_allowed(contract: Contract, call: Call, inputs: Inputs) -> str | None:
    """By the spec's `values`, as the generator reads them."""
    for name, values in _values(call, inputs):
        domain = domain_of(contract, name, call.args)
        if why := out_of_range(name, [values], domain):
            return why
        if what := (_repeated_index if "index_below" in domain else _stray_number)(values, domain):
            return f"{name} holds {what}"
    return None


def _stray_number(values: Array, domain: dict[str, Any]) -> str | None:
    """NaN is in every range."""
    low, high = domain.get("min", -math.inf), domain.get("max", math.inf)
    for part in (values.real, values.imag) if values.dtype.kind == "c" else (values,):
        numbers = part.astype(np.float64)
        if ((numbers < low) | (numbers > high)).any():
            return f"a number that is not between {low} and {high}"
    if domain.get("finite") and not np.isfinite(values).all():
        return "NaN or an infinity"
    return "a zero" if domain.get("nonzero") and (values == 0).any() else None


def _repeated_index(values: Array, domain: dict[str, Any]) -> str | None:
    axes = [axis % values.ndim for axis in domain.get("unique_over", ()) if values.ndim]
    if domain.get("duplicates", True) or not axes or not values.size:
        return None
    together = math.prod(values.shape[axis] for axis in axes)
    rows = np.moveaxis(values, axes, range(-len(axes), 0)).reshape(-1, together)
    places = np.sort(np.where(rows < 0, rows + domain["index_below"], rows))
    return "an index twice" if (places[:, 1:] == places[:, :-1]).any() else None
