"""The arguments of the quantised prolog of latent attention, for its oracle, its data and its kernel."""

from typing import Any, NamedTuple

from aclnn_cts.compare import Operand

JOINED, CODED = 0, 2  # modes of the cache; from CODED on it is in NZ
BLOCK_SIZE = 128


class Stage(NamedTuple):
    """A norm, its quantisation, and the product with a weight that has a row for each result."""

    gamma: Operand
    beta: Operand
    scale: Operand
    offset: Operand
    weight: Operand
    descale: Operand
    bias: Operand


class Preprocess(NamedTuple):
    x: Operand
    down: Stage
    up: Stage  # for each head, the rows that are absorbed and then those that are rotated
    key_gamma: Operand
    cos: Operand | None  # without tables nothing is rotated
    sin: Operand | None
    key_up: Operand
    latent_cache: Operand
    rope_cache: Operand | None
    slots: Operand
    latent_scale: Operand | None
    query_scale: Operand | None
    epsilon: float
    mode: int
    normalises: bool
    gives_latent: bool


def call_of(operands: tuple[Any, ...]) -> Preprocess:
    x, down, up, *rest = operands
    return Preprocess(x, Stage(*down), Stage(*up), *rest)
