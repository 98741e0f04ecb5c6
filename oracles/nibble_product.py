"""Products with INT4 weights, whose scaled groups add up in FLOAT16. An INT8 factor is split in two."""

import torch

from aclnn_cts.compare import float_limits

from .scaled_product import ScaledProduct, Side

# An INT8 is 16 * high + low + 8 for two INT4. The caller passes what that 8 adds to the product.
NIBBLE_SHIFT = 8


def shift_correction(weights: Side) -> torch.Tensor:
    assert weights.scale is not None
    return NIBBLE_SHIFT * (weights.codes * weights.spread(weights.scale)).sum(-1)


def correction_miss(given: torch.Tensor, weights: Side) -> torch.Tensor | None:
    """How far a caller's correction is off, or None if rounding does not explain that."""
    assert weights.scale is not None
    reach = shift_correction(weights._replace(codes=weights.codes.abs(), scale=weights.scale.abs()))
    miss = (given - shift_correction(weights)).abs()
    return None if (miss > reach * 2.0**-9).any() else miss


def nibble_error(product: ScaledProduct) -> torch.Tensor:
    """Each nibble of the left side may have a product, in any order of groups. An INT8 has been shifted."""
    left, right, (largest, normal, epsilon) = product.left, product.right, float_limits("FLOAT16")
    assert right.scale is not None
    nibbles = {1: left.codes}
    if left.dtype == "INT8":
        high = ((left.codes + NIBBLE_SHIFT) / 16).floor()
        nibbles = {16: high, 1: left.codes - 16 * high}
    weights = (right.codes * right.spread(right.scale)).split(right.group, -1)
    reach = torch.as_tensor(
        sum(
            worth * (x @ y.mT).abs()
            for worth, codes in nibbles.items()
            for x, y in zip(codes.split(right.group, -1), weights)
        )
    )
    error = (len(weights) + 1) * (reach * epsilon / 2 + sum(nibbles) * normal)
    return error.masked_fill(reach > largest, torch.inf) * (1 if left.scale is None else left.scale.abs())
