"""Results that are nearly right, so that only a tolerance which follows the result tells them apart."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from aclnn_cts.reference.faults.fault import (
    FLOATS,
    HALVES,
    ROUNDING,
    Fault,
    Need,
    Subject,
    converted,
    lead_of,
)
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor.codecs import Array, float_limits, narrow, widen

_FRACTIONS = Need(
    "the oracle gives nothing between 0 and 1", lambda probe: probe.gives(lambda y: (y != 0) & (abs(y) < 1))
)
_KEEPS_ZERO = Need("the oracle does not take 0 to 0", lambda probe: probe.keeps_zero())


def _rounded_to(dtype: str) -> Callable[[Array, Launch], Array]:
    """Only within the dtype's normal range, since an overflow or an underflow is easy to see."""

    def change(y: Array, _: Launch) -> Array:
        limits = float_limits(dtype)
        return np.where((abs(y) > limits.smallest_normal) & (abs(y) < limits.largest), converted(y, dtype), y)

    return change


def _zeros_on_a_long_axis(y: Array, launch: Launch) -> Array:
    longest = max(size for tensor in launch.inputs + launch.outputs for size in (0, *tensor.shape))
    return np.where((longest > 4200) & np.isfinite(y), 0, y)


def _cancels_near_zero(y: Array, launch: Launch) -> Array:
    """As in exp(x) - 1, in float32."""
    lead = lead_of(launch)
    is_near = abs(widen(lead.raw, lead.dtype).reshape(-1)) < 0.125
    return np.where(is_near, converted(1 + y, "FLOAT") - 1, y)


# The id, the dtypes of the outputs that it affects, what happens to their elements, and what else it needs.
_ON_RESULTS: list[tuple[Any, ...]] = [
    ("result-through-float", ("DOUBLE",), _rounded_to("FLOAT")),
    ("result-through-half", ("FLOAT", "DOUBLE"), _rounded_to("FLOAT16")),
    ("small-results-zero", HALVES, lambda y, _: np.where(abs(y) < 2**-9, 0, y), _FRACTIONS),
    ("one-percent-high", HALVES, lambda y, _: np.where(abs(y) < 60000, y * 1.01, y)),
    ("zeros-past-4200", HALVES, _zeros_on_a_long_axis),
]


def _on_results(
    fault_id: str, dtypes: tuple[str, ...], change: Callable[[Array, Launch], Array], *needs: Need
) -> Fault:
    def act(launch: Launch) -> None:
        for tensor, result in launch.results:
            if tensor.dtype in dtypes:
                result[...] = narrow(change(widen(result, tensor.dtype), launch), tensor.dtype)

    return Fault(fault_id, FaultClass.PRECISION, "result", act, needs=(ROUNDING, *needs))


def faults(subject: Subject) -> Iterator[Fault]:
    contract, supported = subject.contract, set(subject.allowed("dtype"))
    read, written = (
        {dtype for name in names for dtype in contract.params[name].dtypes_on(contract.product) or supported}
        for names in ([subject.lead, *subject.inputs], contract.outputs)
    )
    # An output that is wider than every input need not have its own precision.
    yield from (_on_results(*fault) for fault in _ON_RESULTS if (read & written).intersection(fault[1]))
    shapes = {contract.params[name].shape or f"{name}.shape" for name in contract.outputs}
    is_unary = subject.reads and subject.inputs == [subject.lead] and shapes == {f"{subject.lead}.shape"}
    if is_unary and contract.params[subject.lead].type == "tensor" and supported.intersection(FLOATS):
        yield _on_results("cancels-near-zero", (*HALVES, "FLOAT"), _cancels_near_zero, _KEEPS_ZERO)
