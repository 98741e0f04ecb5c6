"""The seed and the offset of a call that draws random numbers, whether they are numbers or tensors."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.tensor.codecs import Array, narrow
from aclnn_cts.tensor.descriptors import Tensor

ALIGNMENT = 4  # of offsets, where a page asks for one


class Stream(NamedTuple):
    seed: int
    offset: int


def stream_arguments(contract: Contract, call: Call, inputs: Mapping[str, Any]) -> dict[str, int]:
    """What each parameter under `random` holds. An absent one holds 0."""
    return {
        name: sum(map(int, np.ravel(inputs[name][0]))) if name in inputs else int(call.args[name] or 0)
        for name in contract.spec.random
    }


def stream_of(contract: Contract, call: Call, inputs: Mapping[str, Any]) -> Stream:
    """The parameters after the seed add up to the offset."""
    seed, *offsets = stream_arguments(contract, call, inputs).values()
    return Stream(seed, sum(offsets))


def stream_elements(rng: np.random.Generator, tensor: Tensor, is_seed: bool) -> Array:
    """0, or of a few digits, or of more than 32 bits. Each leaves room for a step up."""
    most = 2 ** int(rng.choice([0, 13, 32, 62] if is_seed else [0, 10, 40]))
    return narrow(
        np.asarray(rng.integers(0, most, tensor.shape) * (1 if is_seed else ALIGNMENT)), tensor.dtype
    )
