"""What the device asks of its kernels, which run in a process of their own."""

from collections.abc import Callable
from typing import NamedTuple

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.slicing import Slicing
from aclnn_cts.tensor.codecs import Payload
from aclnn_cts.tensor.descriptors import Shape


class Order(NamedTuple):
    call: Call
    product: str  # on which the page gives the call a result
    is_valid: bool
    inputs: dict[str, list[Payload]]
    switches: frozenset[str]  # the legal variations, and this operator's faults
    # With it, the inputs are those of its block, and each order is for the next window of the outputs.
    piecewise: Slicing | None = None
    is_first: bool = True


class Result(NamedTuple):
    name: str
    member: int
    shape: Shape
    elements: Payload
    start: int = 0  # of a window, in row-major order


# An output for which there is no result is left as it was.
Kernels = Callable[[Order], list[Result]]
