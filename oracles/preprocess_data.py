"""Inputs for the quantised prolog of latent attention, on which each reading of its page can be judged.

The scales are near 1 and the gammas large, so the codes are spread whether a scale multiplies or divides.
"""

from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Array, Operand

from .cache_slots import drawn_slots
from .preprocess_call import BLOCK_SIZE, CODED, Stage, call_of
from .quant_storage import packed_scales

_CODE_SPREAD, _WEIGHT = 45, 85
_SMALL_TOKEN = 2.0**-8  # beside which the usual epsilon counts


def _signed(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    values = rng.uniform(-1, 1, shape)
    return np.asarray(values + np.copysign(0.5, values))


def _sparse(rng: np.random.Generator, lines: int, depth: int, terms: int, size: float, dtype: type) -> Array:
    """Half the lines have one term. The first has the last place, and the last line the first."""
    places = rng.integers(depth, size=(lines, terms))
    places[0, 0], places[-1, 0] = depth - 1, 0
    places = np.where(rng.random((lines, 1)) < 0.5, places[:, :1], places)
    matrix: Array = np.zeros((lines, depth), dtype)
    np.put_along_axis(matrix, places, (_signed(rng, places.shape) * size).astype(dtype), 1)
    return matrix


def _near_1(rng: np.random.Generator, scale: Operand) -> Array:
    return np.asarray(rng.uniform(1.15, 1.35, scale.shape) ** rng.choice((-1, 1), scale.shape))


def _stage(rng: np.random.Generator, stage: Stage, number: int, name: str, terms: int) -> dict[str, Any]:
    """The bias takes the offset out again, as a model's does, and adds a little."""
    lines, depth = stage.weight.shape
    weight, offset = _sparse(rng, lines, depth, terms, _WEIGHT, np.int8), rng.integers(-20, 21, 1)
    descale = torch.from_numpy(rng.uniform(0.7, 1.3, stage.descale.shape) / (_CODE_SPREAD * _WEIGHT))
    bias = rng.integers(-2000, 2001, len(weight)) - offset * weight.sum(1, np.int32)
    return {
        name: weight,
        f"gamma{number}": _signed(rng, stage.gamma.shape) * _CODE_SPREAD,
        f"beta{number}": _signed(rng, stage.beta.shape) * 10,
        f"quantScale{number}": _near_1(rng, stage.scale),
        f"quantOffset{number}": offset,
        f"deScale{number}": packed_scales(descale) if stage.descale.dtype == "INT64" else descale,
        f"bias{number}": bias[: stage.bias.numel],
    }


def telling_inputs(rng: np.random.Generator, operands: tuple[Any, ...]) -> dict[str, torch.Tensor]:
    """The last token keeps those of its generated elements that are not finite. A few codes saturate."""
    call = call_of(operands)
    (heads, size, width), generated = call.key_up.shape, call.x.wide.numpy()
    sizes = (
        np.where(rng.random((len(generated), 1)) < 0.25, _SMALL_TOKEN, 2) if call.normalises else _CODE_SPREAD
    )
    is_replaced = np.isfinite(generated)
    is_replaced[:-1] = True
    key_up = _sparse(rng, heads * width, size, 2, _CODE_SPREAD if call.mode == CODED else 1, np.float32)
    given = _stage(rng, call.down, 0, "wdqkv", 4) | _stage(rng, call.up, 1, "wuq", 2)
    given |= {
        "input": np.where(is_replaced, rng.standard_normal(generated.shape) * sizes, generated),
        "gamma2": _signed(rng, call.key_gamma.shape) * (_CODE_SPREAD if call.mode == CODED else 1),
        "wuk": key_up.reshape(heads, width, size).transpose(0, 2, 1).copy(),
        "slotMapping": drawn_slots(rng, len(generated), call.latent_cache.shape[0], BLOCK_SIZE),
    }
    scales = {"ctkvScale": call.latent_scale, "qNopeScale": call.query_scale}
    given |= {name: _near_1(rng, one) for name, one in scales.items() if one}
    return {name: torch.as_tensor(values) for name, values in given.items()}
