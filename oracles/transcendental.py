"""Elementwise functions whose results are rounded."""

import math
from collections.abc import Callable, Iterator

import torch
from torch import Tensor

from aclnn_cts.compare import (
    PART_OF_COMPLEX,
    Close,
    EachOf,
    Expected,
    FloatLimits,
    OneOf,
    Operand,
    Question,
    float_limits,
    is_complex,
    is_float,
    roundoff,
)

Function = Callable[[Tensor], Tensor]
# From the argument and the result: the magnitude that a float32 implementation's roundoffs apply to.
Scale = Callable[[Tensor, Tensor], Tensor]

# Vector maths libraries keep within 4 ulp, which is 8 roundoffs. As many again cover a short formula.
ROUNDOFFS = 16
_INTEGERS_IN = Question("integers are computed", ["as FLOAT", "as the output"])


def _working_limits(dtype: str) -> FloatLimits:
    return float_limits("DOUBLE" if dtype in ("DOUBLE", "COMPLEX128") else "FLOAT")


def within(values: Tensor, scale: Tensor, dtype: str, free: Tensor | None = None) -> Close:
    """A result computed for `dtype`, off by a few roundoffs of `scale`. Subnormal steps keep no precision."""
    bound = scale * (ROUNDOFFS * roundoff(dtype)) + _working_limits(dtype).smallest_normal
    return Close(values, bound, via=dtype, free=free)


def largest_intermediate(dtype: str) -> float:
    return _working_limits(dtype).largest


def square_out_of_range(z: Tensor, dtype: str) -> Tensor:
    """Complex formulas square the parts, which may overflow or vanish. NaN and infinity count too."""
    size, limit = z.abs(), math.sqrt(largest_intermediate(dtype)) / 2
    return ~(size < limit) | ((size > 0) & (size < 1 / limit))


def _relative(x: Tensor, y: Tensor) -> Tensor:
    return y.abs()


def _absolute(x: Tensor, y: Tensor) -> Tensor:
    """The usual formula adds terms near 1, so a small result keeps their error."""
    return y.abs() + 1


def _logarithmic(x: Tensor, y: Tensor) -> Tensor:
    """A complex logarithm starts from a rounded modulus."""
    return _absolute(x, y) if x.is_complex() else y.abs()


def exponential(x: Tensor, y: Tensor) -> Tensor:
    """A change of base rounds the argument, and the result grows with it until it is 0 or infinite."""
    return y.abs() * (1 + x.real.abs().clamp(max=1100) / 8)


def _hyperbolic(x: Tensor, y: Tensor) -> Tensor:
    """Two exponentials, which for a complex argument may cancel anywhere but near 0."""
    return exponential(x, y) + (x.abs().clamp(max=1) if x.is_complex() else 0)


def _gaussian_tail(x: Tensor, y: Tensor) -> Tensor:
    return exponential(x.clamp(min=0) ** 2, y)


def _circular(x: Tensor, y: Tensor) -> Tensor:
    """Range reduction leaves an absolute error in an angle of about 1."""
    return y.abs() + x.abs().clamp(max=1)


def _tangent(x: Tensor, y: Tensor) -> Tensor:
    """The error in the reduced angle, times the slope."""
    return y.abs() + x.abs().clamp(max=1) * (1 + y * y).abs() / 4


def _near_branch_point(x: Tensor, y: Tensor) -> Tensor:
    """acosh takes the root of x * x - 1, which cancels near 1."""
    root = (x * x - 1).abs().sqrt()
    return _absolute(x, y) + torch.where(root > 0, 1 / (8 * root), 0)


def _steep_at_one(x: Tensor, y: Tensor) -> Tensor:
    """erfinv starts from 1 - x * x or from erf, whose rounding is multiplied by its slope."""
    return y.abs() + x.abs() * (y * y).exp() / 8


def _over_its_angle(x: Tensor, y: Tensor) -> Tensor:
    """The angle pi * x is rounded, and the sine is then divided by it. The angle may overflow."""
    return (y.abs() + 0.25).masked_fill(x.abs() > largest_intermediate("FLOAT") / 4, math.inf)


def _other_sides(z: Tensor) -> list[Tensor]:
    """No page says which side of a branch cut a zero part stands for."""
    if not ((z.real == 0) | (z.imag == 0)).any():
        return []
    real, imag = (torch.where(part == 0, -part, part) for part in (z.real, z.imag))
    return [torch.complex(real, z.imag), torch.complex(z.real, imag)]


def _elementwise(
    function: Function, scale: Scale, integers_as_float: bool = False, has_cut: bool = False
) -> Callable[..., Expected]:
    """The oracle of a function. Integers are computed as FLOAT or, unless the page says so, as the output."""

    def reading(x: Tensor, dtype: str, out: Operand, accurate_to: float) -> Close:
        y = function(x)
        if x.is_complex():
            free = square_out_of_range(x, dtype)
        else:
            # A real argument outside the domain has a value if it is made complex first.
            free = y.isnan() if is_complex(out) else torch.tensor(False)
            if dtype != "DOUBLE" and accurate_to < math.inf:
                free = free | (x.abs() > accurate_to)
        return within(y, scale(x, y), dtype, free)

    def readings(x: Operand, out: Operand, accurate_to: float) -> Iterator[Expected]:
        if is_complex(x):
            sides = [x.wide, *(_other_sides(x.wide) if has_cut else [])]
            yield EachOf(*(reading(z, x.dtype, out, accurate_to) for z in sides))
        elif is_float(x):
            yield reading(x.wide, x.dtype, out, accurate_to)
        else:
            promoted = [] if integers_as_float else [PART_OF_COMPLEX.get(out.dtype, out.dtype)]
            for dtype in dict.fromkeys(["FLOAT", *promoted]):
                yield reading(x.to(dtype), dtype, out, accurate_to)

    def oracle(x: Operand, out: Operand, accurate_to: float = math.inf) -> Expected:
        ways = None if is_float(x) or is_complex(x) else _INTEGERS_IN
        return OneOf(readings(x, out, accurate_to), ways)

    return oracle


def _up_to_overflow(function: Function) -> Function:
    """PyTorch's sinh and cosh may overflow with exp, a little before their result does."""

    def mended(x: Tensor) -> Tensor:
        if x.is_complex():
            return function(x)
        return function(x.clamp(-700, 700)) * (x.abs() - 700).clamp(min=0).exp()

    return mended


def _sinc(x: Tensor) -> Tensor:
    """Exactly 0 at whole numbers, which a rounded pi misses."""
    return torch.sinc(x).masked_fill((x.frac() == 0) & (x != 0), 0)


acos = _elementwise(torch.acos, _absolute, integers_as_float=True)
acosh = _elementwise(torch.acosh, _near_branch_point, has_cut=True)
asinh = _elementwise(torch.asinh, _relative, integers_as_float=True, has_cut=True)
atan = _elementwise(torch.atan, _relative, integers_as_float=True)
atanh = _elementwise(torch.atanh, _relative, has_cut=True)
cos = _elementwise(torch.cos, _circular, integers_as_float=True)
cosh = _elementwise(_up_to_overflow(torch.cosh), _hyperbolic)
erf = _elementwise(torch.erf, _relative)
erfc = _elementwise(torch.erfc, _gaussian_tail)
erfinv = _elementwise(torch.erfinv, _steep_at_one, integers_as_float=True)
exp = _elementwise(torch.exp, exponential)
exp2 = _elementwise(torch.exp2, exponential)
expm1 = _elementwise(torch.expm1, lambda x, y: exponential(x.clamp(min=0), y))
log = _elementwise(torch.log, _logarithmic, has_cut=True)
log10 = _elementwise(torch.log10, _logarithmic, has_cut=True)
log1p = _elementwise(torch.log1p, _relative)
log2 = _elementwise(torch.log2, _logarithmic, has_cut=True)
reciprocal = _elementwise(torch.reciprocal, _relative)
rsqrt = _elementwise(torch.rsqrt, _relative, has_cut=True)
sin = _elementwise(torch.sin, _circular, integers_as_float=True)
sinc = _elementwise(_sinc, _over_its_angle, integers_as_float=True)
sinh = _elementwise(_up_to_overflow(torch.sinh), _hyperbolic)
sqrt = _elementwise(torch.sqrt, _relative, has_cut=True)
tan = _elementwise(torch.tan, _tangent)
tanh = _elementwise(torch.tanh, _relative)

_asin = _elementwise(torch.asin, _relative, integers_as_float=True)


def asin(x: Operand, out: Operand) -> Expected:
    if x.dtype != "BF16":
        return _asin(x, out)
    # The page says that BF16 is computed in FLOAT16, so the result may be rounded to both.
    y = torch.asin(x.to("FLOAT16"))
    half = float_limits("FLOAT16")
    bound = y.abs() * half.epsilon + half.smallest_normal
    return OneOf(
        [_asin(x, out), Close(y, bound, via="BF16")], Question("BF16 is computed", ["in FLOAT", "in FLOAT16"])
    )


def sigmoid(x: Operand, out: Operand) -> Expected:
    if is_float(x) or is_complex(x):
        return _sigmoid(x.wide, x.dtype)
    dtypes = dict.fromkeys(["FLOAT", PART_OF_COMPLEX.get(out.dtype, out.dtype)])
    return OneOf((_sigmoid(x.to(dtype), dtype) for dtype in dtypes), _INTEGERS_IN)


def _sigmoid(wide: Tensor, dtype: str) -> Close:
    y = 1 / (1 + torch.exp(-wide))
    if not wide.is_complex():
        return within(y, exponential(wide.clamp(max=0), y), dtype)
    # The denominator cancels at the poles, and a complex division by infinity gives NaN.
    overflows = -wide.real > math.log(largest_intermediate(dtype)) / 2 - 1
    scale = exponential(wide, y) + y.abs() ** 2
    return within(y, scale, dtype, square_out_of_range(wide, dtype) | overflows)
