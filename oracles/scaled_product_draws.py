"""Sizes and data for products of quantised matrices, on which a scale from the wrong place shows."""

import math

import numpy as np
import torch

from aclnn_cts.compare import Chooser, Operand, ceil_div

from .cube import finite_sizes
from .quant_storage import PACKED_SCALES, packed_scales
from .scaled_product import INTEGER_CODES

# The oracle cannot cut a weight whose words lie along n into slices, and holds all its codes in float64.
MOST_CODES_IN_WORDS = 1 << 23
LONG_SUM = 256  # from here on, roundings add up to more than a lost term
_MOST_DENSE, _SPARSE_TERMS = 50000, 4096
_SAMPLED_LINES = 8
_LONGEST_STEP = 64  # that an ordinary call can afford on two axes


def aligned(size: int, step: int, most: int | None = None) -> int:
    return min(ceil_div(size, step), (most or size + step) // step) * step


def product_sizes(
    choose: Chooser, steps: tuple[int, int] = (1, 1), most: int | None = None, block: int = 0
) -> tuple[int, int, int]:
    """m, and k and n in multiples of `steps`. Small ones often grow past a tile, a group or a `block`."""
    depths = (block + 1, block + 8, 200, 2 * block) if block else (33, 64, 65, 96, 100, 128, 160, 300)
    counts = (17, block + 1, block + 8) if block else (16, 17, 32, 33, 40, 64, 65, 80)
    grown = [
        choose.pick(sizes) * choose.chance(share)
        for sizes, share in ((counts, 0.3), (depths, 0.7), (counts, 0.5))
    ]
    m = choose.naming("m").size()
    k, n = (
        choose.naming(name).size(step if step > _LONGEST_STEP else 1, most) for name, step in zip("kn", steps)
    )
    if max(m, k, n) < 130:
        m, k, n = (max(size, larger) if size < 10 else size for size, larger in zip((m, k, n), grown))
    return m, aligned(k, steps[0], most), aligned(n, steps[1], most)


def exactly_summable(codes: torch.Tensor, dtype: str, thinned: bool) -> torch.Tensor:
    """Codes (..., lines, k) whose long sums neither round nor overflow, if one factor is `thinned`."""
    depth = codes.shape[-1]
    if depth >= LONG_SUM and dtype not in INTEGER_CODES:
        codes = (codes * 4).round() / 4 if dtype != "FLOAT4_E2M1" else codes
    if thinned and depth > _MOST_DENSE and dtype != "INT4":
        is_kept = torch.arange(depth - 1, -1, -1) % (depth // _SPARSE_TERMS | 1) == 0
        codes = codes.masked_fill(~is_kept, 0)
    return codes


def typical_sum(left: torch.Tensor, right: torch.Tensor) -> float:
    """The size of an element of the product of two (..., lines, k), whether or not its terms cancel."""
    x, y = (one[..., :_SAMPLED_LINES, :].nan_to_num(0, 0, 0) for one in (left, right))
    squares = max(float((x @ y.mT).square().mean()), float((x.square() @ y.square().mT).mean()))
    return math.sqrt(squares) or 1.0


def varied_scales(rng: np.random.Generator, scale: Operand, size: float) -> torch.Tensor:
    """Within a factor of four of `size`, and now and then negative. A generated 0 stays."""
    if scale.dtype == "FLOAT8_E8M0":
        return torch.from_numpy(np.exp2(rng.integers(-2, 3, scale.shape) + float(round(math.log2(size)))))
    signs = np.where(rng.random(scale.shape) < 0.1, -1, 1)
    values = torch.from_numpy(np.asarray(np.exp2(rng.uniform(-1.5, 1.5, scale.shape)) * signs * size))
    # Other data is made from the scales, so a broadcast view must repeat them already.
    once = tuple(slice(None if stride else 1) for stride in scale.strides or ())
    values = values[once].expand(scale.shape)
    return packed_scales(values) if scale.dtype in PACKED_SCALES else values.masked_fill(scale.wide == 0, 0)


def paired_scales(
    rng: np.random.Generator, left: Operand | None, right: Operand, size: float
) -> tuple[torch.Tensor | None, torch.Tensor]:
    """Two whose product is about `size`. Powers of two may lie far apart, as those of gradients do."""
    if left is None:
        return None, varied_scales(rng, right, size)
    shift = 2.0 ** int(rng.choice([0, 0, -20, 20])) if left.dtype == "FLOAT8_E8M0" else 1
    return varied_scales(rng, left, math.sqrt(size) * shift), varied_scales(
        rng, right, math.sqrt(size) / shift
    )


def requantising(
    rng: np.random.Generator, scale: Operand, offset: Operand | None, typical: float
) -> tuple[torch.Tensor, torch.Tensor | None]:
    """A packed scale under which some INT8 results saturate, and its offset, if one is passed."""
    words = varied_scales(rng, scale, 40 / typical)
    if offset is None:
        return words, None
    offsets = torch.from_numpy(rng.integers(-20, 21, min(scale.numel, offset.numel)))
    words |= packed_scales(torch.zeros(()), offsets.expand(scale.numel).reshape(scale.shape))
    return words, offsets.expand(offset.numel)


def bias_like(rng: np.random.Generator, bias: Operand, typical: float) -> torch.Tensor:
    """One that matters beside a sum that has not been scaled."""
    values = torch.from_numpy(rng.standard_normal(bias.shape)) * min(typical, 2.0**27)
    return values.round() if bias.dtype == "INT32" else values


def typical_size(values: torch.Tensor) -> float:
    return float(finite_sizes(values).square().mean().sqrt()) or 1.0
