"""A product with a weight that keeps two of every four elements, by an index whose encoding no page gives.

Where x is constant over each four, it does not matter which two were kept.
"""

from collections.abc import Set

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Expected, Operand, Undefined

from . import scaled_product_draws as draws
from .scaled_product import ScaledProduct, Side, estimate
from .scaled_product_kernel import computed


def _scaled(
    x: torch.Tensor, weight: torch.Tensor, x_scale: Operand, weight_scale: Operand, bias: Operand | None
) -> ScaledProduct:
    return ScaledProduct(
        Side(x.double(), "INT8", x_scale.wide[:, None]),
        Side(weight.double(), "INT8", weight_scale.wide[:, None]),
        outer_bias=bias.wide if bias else None,
    )


def _in_fours(x: Operand, weight: Operand) -> torch.Tensor:
    return pad(x.wide, (0, 2 * weight.shape[1] - x.shape[1])).unflatten(1, (-1, 4))


def product(
    x: Operand, weight: Operand, x_scale: Operand, weight_scale: Operand, bias: Operand | None
) -> Expected | Undefined:
    fours = _in_fours(x, weight)
    if (fours != fours[..., :1]).any():
        return Undefined("x varies within four elements, and no page says which of them the index selects")
    pairs = weight.wide.unflatten(1, (-1, 2)).sum(-1)
    return estimate(_scaled(fours[..., 0], pairs, x_scale, weight_scale, bias)).expected(None)


def kernel(
    planted: Set[str],
    x: Operand,
    weight: Operand,
    x_scale: Operand,
    weight_scale: Operand,
    bias: Operand | None,
) -> torch.Tensor:
    selected = _in_fours(x, weight)[..., 1:3].flatten(1)
    return computed(planted, _scaled(selected, weight.wide, x_scale, weight_scale, bias))


def data(
    rng: np.random.Generator, x: Operand, weight: Operand, x_scale: Operand, weight_scale: Operand
) -> dict[str, torch.Tensor | None]:
    places, depth = torch.arange(x.shape[1]), x.shape[1]
    codes = x.wide[:, places // 4 * 4].masked_fill(places >= depth - depth % 4, 0)
    weights = weight.wide.masked_fill(torch.arange(weight.shape[1]) >= (depth + 3) // 4 * 2, 0)
    size = 2 / (draws.typical_size(codes.double()) * draws.typical_size(weights.double()) * depth**0.5)
    scales = draws.paired_scales(rng, x_scale, weight_scale, size)
    return dict(zip(("x", "sparseWeight", "xScale", "sparseWeightScale"), (codes, weights, *scales)))
