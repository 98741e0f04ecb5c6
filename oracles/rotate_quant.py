"""RotateQuant: each stretch of a row is multiplied by a square matrix, perhaps limited, and quantised."""

from collections.abc import Iterator

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand

from . import quant_mx
from .cube import Estimate, exactly
from .flat_quant import product_of
from .quant_codes import stored, times
from .quant_data import Inputs
from .quant_scales import for_each_element, largest, symmetric
from .quantised_data import typical
from .readings import Results, by_any

_GROUP = (32,)


def _rotated(x: Operand, rotation: Operand) -> Estimate:
    side = rotation.shape[-1]

    def apply(rows: torch.Tensor, matrices: torch.Tensor) -> torch.Tensor:
        if matrices.shape[1] == 1:
            return (rows.unflatten(-1, (-1, side)) @ matrices[:, 0]).flatten(-2)
        return torch.einsum("...bk,kbn->...bn", rows.unflatten(-1, (-1, side)), matrices).flatten(-2)

    return product_of(apply, exactly(x.wide), rotation.wide.reshape(-1, side, side).transpose(0, 1))


def _limits(y: Estimate, share: torch.Tensor) -> Estimate:
    return times(largest(Estimate(y.values.abs(), y.bound), _GROUP), share)


def _limited(y: Estimate, limits: Estimate) -> Estimate:
    limit, doubt = (for_each_element(part, _GROUP, y.values.shape) for part in limits)
    excess, margin = y.values.abs() - limit, y.bound + doubt
    bound = torch.where(
        excess > margin, doubt, torch.where(excess < -margin, y.bound, y.bound.maximum(doubt))
    )
    return Estimate(y.values.clamp(-limit, limit), bound)


def _readings(y: Estimate, share: torch.Tensor | None, dtypes: list[str]) -> Iterator[Estimate]:
    """The cube unit may hand over its product in 16 bits, and the limit may be held so."""
    plain = y if share is None else _limited(y, _limits(y, share))
    yield plain
    for dtype in dict.fromkeys(dtypes):
        yield stored(plain, dtype)
        if share is not None:
            held = stored(y, dtype)
            limits = _limits(held, share)
            yield from (_limited(held, limits), _limited(held, stored(limits, dtype)))


def quantised(
    x: Operand, rotation: Operand, alpha: Operand | None, mode: str, algorithm: int, most: float, dtype: str
) -> Results:
    """Integers have a scale for each row, and floats are MX. The conversion to FLOAT4 starts from BF16."""
    share = alpha.wide if alpha is not None and 0 < float(alpha.wide) < 1 else None
    if dtype.startswith("INT"):
        each = _readings(_rotated(x, rotation), share, [x.dtype])
        return by_any(symmetric(y, dtype, "scaleOut", rounding=mode) for y in each)
    each = _readings(_rotated(x, rotation), share, [x.dtype, "BF16"])
    found, scales = by_any(
        quant_mx.quantised(y, dtype, "scaleOut", -1, 32, mode, algorithm, most) for y in each
    )
    return found, quant_mx.unpadded(scales, x.shape[-1]) if isinstance(scales, Expected) else scales


def data(rng: np.random.Generator, x: Operand, rotation: Operand, alpha: Operand | None) -> Inputs:
    """A matrix that keeps sizes, as a rotation does. A signed permutation also keeps values, and ties."""
    side, way = rotation.shape[-1], rng.integers(4)
    fitted = {"rotation": rotation.wide / 2 ** round(np.log2(typical(rotation.wide) * side**0.5))}
    if way == 0:
        places = torch.from_numpy(rng.random(rotation.shape[:-1])).argsort()
        signs = torch.from_numpy(rng.choice([-1.0, 1.0], (*rotation.shape[:-1], 1)))
        fitted["rotation"] = torch.eye(side, dtype=torch.float64)[places] * signs
    if alpha is not None:
        fitted["alpha"] = torch.tensor([rng.choice([0.9, 0.75, 0.5, 0.3, 0.9, 0.6, 0, 1, 1.5, -0.5])])
    return fitted
