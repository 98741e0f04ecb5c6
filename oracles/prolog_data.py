"""Inputs for the prolog of latent attention that are cheap to make, and keep its bound far below its results.

The first products have many terms. Those after the norm have one to three, since each brings its own error.
"""

import math
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Array, Operand

from .cache_slots import drawn_slots
from .prolog_call import Prolog

_FIRST_TERMS, _LATER_TERMS = 128, 3
_CODE_SPREAD = 74  # the deviation of uniform codes
_SMALL_TOKEN = 2.0**-9  # beside which the usual epsilon counts
_HEAVY_END = 16  # columns, whose loss from a norm must show


def _signed(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Between a half and one and a half in size, with every bit of the fraction in use."""
    values = rng.random(shape, np.float32) * 2 - 1
    return np.asarray(values + np.copysign(np.float32(0.5), values))


def _sparse(rng: np.random.Generator, weight: Operand, terms: int) -> Array:
    """At most so many terms in each column. Some column has the first row, and some the last."""
    depth, width = weight.shape[-2:]
    count, is_coded = weight.numel // (depth * width), weight.dtype == "INT8"
    rows = rng.integers(depth, size=(count, terms, width))
    if terms == _LATER_TERMS:
        rows[:, 1:] = np.where(rng.random(rows[:, 1:].shape) < 0.6, rows[:, :1], rows[:, 1:])
    rows[:, 0, 0], rows[:, 0, -1] = depth - 1, 0
    matrix = np.zeros((count, depth, width), np.int8 if is_coded else np.float32)
    values = _signed(rng, rows.shape) * (85 if is_coded else terms**-0.5)
    np.put_along_axis(matrix, rows, values.astype(matrix.dtype), 1)
    return matrix


def _first_weight(rng: np.random.Generator, weight: Operand, normalised: int) -> Array:
    if weight.dtype == "INT8":
        return np.frombuffer(bytearray(rng.bytes(weight.numel)), np.int8)
    matrix = _sparse(rng, weight, _FIRST_TERMS)
    matrix[..., normalised - _HEAVY_END : normalised] *= 4
    return matrix


def _ends(rng: np.random.Generator, sequences: int, tokens: int, blocks: int, block_size: int) -> Array:
    """Of sequences that begin so many blocks in all. Only the last block of each may have room left."""
    if not tokens:
        return np.zeros(sequences, np.int64)
    counts = 1 + rng.multinomial(blocks - sequences, np.full(sequences, 1 / sequences))
    room = rng.multivariate_hypergeometric([block_size - 1] * sequences, blocks * block_size - tokens)
    return np.cumsum(counts * block_size - room)


def _addresses(rng: np.random.Generator, call: Prolog, index_name: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    if call.slots and call.blocks:
        rows = 1 if "BLK" in call.mode else call.block_size
        given[index_name] = drawn_slots(rng, call.slots.numel, call.blocks, rows).numpy()
    if call.slots and call.ends:
        given["actualSeqLenOptional"] = _ends(
            rng, call.ends.numel, call.tokens, call.slots.numel, call.block_size
        )
    return given


def telling_inputs(
    rng: np.random.Generator, operands: tuple[Any, ...], index_name: str
) -> dict[str, torch.Tensor]:
    """The tokens keep their class of data, but some become small. The scales saturate a few codes."""
    call = Prolog(*operands)
    sizes = np.where(rng.random((call.tokens, 1)) < 0.25, _SMALL_TOKEN, 1)
    given = _addresses(rng, call, index_name) | {
        "weightDq": _first_weight(rng, call.query_down, call.query_gamma.numel),
        "weightDkvKr": _first_weight(rng, call.key_down, call.key_gamma.numel),
        "weightUqQr": _sparse(rng, call.query_up, _LATER_TERMS),
        "weightUk": _sparse(rng, call.key_up, _LATER_TERMS),
        "rmsnormGammaCq": _signed(rng, call.query_gamma.shape),
        "rmsnormGammaCkv": _signed(rng, call.key_gamma.shape),
    }
    if not call.x_scale:
        given["tokenX"] = call.x.wide.numpy().reshape(call.tokens, call.x.shape[-1]) * sizes
    by_channel = 1 / (_CODE_SPREAD * math.sqrt(call.x.shape[-1]))
    scales: dict[str, tuple[Operand | None, Any]] = {
        "dequantScaleXOptional": (call.x_scale, sizes / _CODE_SPREAD),
        "dequantScaleWDqOptional": (call.query_down_scale, by_channel),
        "dequantScaleWDkvKrOptional": (call.key_down_scale, by_channel),
        "dequantScaleWUqQrOptional": (call.query_up_scale, 1 / _CODE_SPREAD),
        "quantScaleCkvOptional": (call.latent_scale, 40),
        "quantScaleCkrOptional": (call.rope_scale, 30),
        "smoothScalesCqOptional": (call.smoothing, 1),
    }
    given |= {name: rng.uniform(0.5, 1.5, one.shape) * size for name, (one, size) in scales.items() if one}
    if call.quantises_query:
        given["quantScaleCkvOptional"][...] = given["quantScaleCkvOptional"].flat[0]
    if call.clip:
        given["kNopeClipAlphaOptional"] = np.ones(1)
    return {name: torch.from_numpy(values) for name, values in given.items()}
