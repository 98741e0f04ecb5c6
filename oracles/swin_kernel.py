"""The quantised steps of a Swin transformer as a device computes them, its mistakes, and data for them."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .attention import finite
from .attention_data import scramble_ramp
from .quant_steps import by_channel, converted
from .quant_storage import packed_scales, scales
from .swin import Attention, Projection

_CODE_SIZE = 74  # the standard deviation of uniform INT8 codes


def _dequantised(planted: Set[str], sums: torch.Tensor, bias: Operand, scale: Operand) -> torch.Tensor:
    factors = scales(scale).float().flatten()
    factors = factors[:1] if "scale-of-first-column" in planted else factors
    if "bias-added-after-scale" in planted:
        return (sums.float() * factors + bias.wide.flatten()).half()
    return ((sums + bias.wide.flatten()).float() * factors).half()


def _codes(planted: Set[str], values: torch.Tensor, scale: Operand, offset: Operand) -> torch.Tensor:
    values = values.half() * by_channel(planted, scale.wide.flatten()).half()
    if "offset-left-out" not in planted:
        values = values + offset.wide.flatten().half()
    return converted(planted, values, "INT8").double()


def attention(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = Attention(*arguments)
    query, key, value = (one.wide.double() for one in call[:3])
    scores = _dequantised(planted, query @ key.mT, call.first_bias, call.first_scale)
    if call.mask is not None:
        scores += (call.mask.wide[:, :1] if "bias-of-first-head" in planted else call.mask.wide).half()
    shares = (scores - scores.amax(-1, keepdim=True)).float().exp().half().float()
    codes = _codes(planted, shares / shares.sum(-1, keepdim=True).half(), call.scale, call.offset)
    return _dequantised(planted, codes @ value, call.second_bias, call.second_scale).float()


def projection(planted: Set[str], arguments: Sequence[Any]) -> tuple[torch.Tensor, ...]:
    call = Projection(*arguments)
    x, (height, width), (rows, columns) = call.x.wide.float(), call.image, call.window
    centred = x - x.mean(-1, keepdim=True)
    normalised = (centred / (centred.square().mean(-1, keepdim=True) + call.epsilon).sqrt()).half()
    codes = _codes(
        planted, normalised * call.gamma.wide.half() + call.beta.wide.half(), call.scale, call.offset
    )
    corners = [top * width + left for top in range(0, height, rows) for left in range(0, width, columns)]
    within = torch.tensor([row * width + column for row in range(rows) for column in range(columns)])
    tokens = torch.tensor(corners)[:, None] + within
    if "windows-of-consecutive-tokens" in planted:
        tokens = torch.arange(height * width).view_as(tokens)
    sums = codes[:, tokens].flatten(0, 1) @ call.weight.wide.double().T
    result = _dequantised(planted, sums, call.bias, call.result_scale).float()
    return tuple(result.unflatten(-1, (3, call.heads, -1)).permute(2, 0, 3, 1, 4))


def _between(rng: np.random.Generator, low: float, high: float, like: Operand) -> torch.Tensor:
    return torch.from_numpy(rng.uniform(low, high, like.shape))


def _any_codes(rng: np.random.Generator, like: Operand) -> torch.Tensor:
    return torch.from_numpy(rng.integers(-128, 128, like.shape))


def attention_data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    """A few keys share each query's weight, since small weights have no code. The largest may saturate."""
    call = Attention(*arguments)
    size = _CODE_SIZE**2 * call.query.shape[3] ** 0.5
    made = {name: _any_codes(rng, call.query) for name in ("query", "key", "value")}
    if call.mask is not None:
        # A shifted window hides the tokens of another with -100.
        hidden = _between(rng, 0, 1, call.mask) < rng.choice((0, 0.3))
        hidden.diagonal(0, 2, 3).fill_(False)
        made["paddingMask1Optional"] = _between(rng, -2, 2, call.mask) - 100 * hidden
    return made | {
        "scaleDequant1": packed_scales(_between(rng, 2, 3, call.first_scale) / size),
        "biasDequant1Optional": _between(rng, -size / 2, size / 2, call.first_bias).long(),
        "scaleQuant": _between(rng, 100, 250, call.scale),
        "biasQuantOptional": _between(rng, -3, 3, call.offset).round()
        + _between(rng, -0.3, 0.3, call.offset),
        "scaleDequant2": packed_scales(_between(rng, 1, 4, call.second_scale) / _CODE_SIZE**2),
        "biasDequant2Optional": _between(rng, -4000, 4000, call.second_bias).long(),
    }


def projection_data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    """The codes fill their range, and a few saturate."""
    call = Projection(*arguments)
    size = _CODE_SIZE**2 * call.x.shape[2] ** 0.5
    signs = _between(rng, -1, 3, call.gamma).sign()
    return {
        "x": scramble_ramp(rng, finite(call.x.wide)),
        "gamma": _between(rng, 0.5, 1.5, call.gamma) * signs,
        "beta": _between(rng, -0.5, 0.5, call.beta),
        "quantScale": _between(rng, 15, 50, call.scale),
        "quantOffset": _between(rng, -10, 10, call.offset),
        "weight": _any_codes(rng, call.weight),
        "bias": _between(rng, -size / 2, size / 2, call.bias).long(),
        "dequantScale": packed_scales(_between(rng, 1, 4, call.result_scale) / size),
    }
