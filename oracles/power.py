"""Powers, and the angle of a point."""

from collections.abc import Sequence

import torch

from aclnn_cts.compare import (
    EachOf,
    Expected,
    OneOf,
    Operand,
    Scalar,
    is_complex,
    is_floating,
    roundoff,
)

from .promoted import Input, Reading, Step, by_any_reading, close, integer_result, reading

_FUNCTION_ROUNDOFFS = 8  # four ulp for each library function


def _integer_power(_: Step, base: torch.Tensor, exponent: torch.Tensor) -> torch.Tensor:
    """A negative exponent gives a fraction, which truncates to 0 unless the base is 1 or -1."""
    return torch.where((exponent < 0) & (base.abs() != 1), 0, base ** exponent.abs())


def _floating_power(r: Reading, by_scalar: bool, out: Operand) -> Expected:
    base, exponent = r.values
    values = base**exponent
    # As exp(y log x): the error of the product becomes a relative error of the result.
    logarithm = (base.log().abs() + 1 if is_complex(r.dtype) else base.abs().log().abs()) * exponent.abs()
    relative = _FUNCTION_ROUNDOFFS * roundoff(r.dtype) * (1 + logarithm.nan_to_num(0, 0))
    free, absolute = [], 0.0
    if is_complex(r.dtype):
        absolute = r.tiny  # a subnormal modulus is rounded, or flushed, before it is turned by the angle
        relative = relative + r.unit * (1 + logarithm)
        free += [base == 0, relative > 0.5, r.overflows(values)]
        # A negative power may be the reciprocal of a product that overflows.
        free.append((exponent.real < 0) & (values.abs() < r.tiny))
    elif by_scalar:
        # Small exponents are products and square roots in the promoted dtype, and sqrt(-inf) is NaN.
        relative = relative + r.unit * ((exponent == 3) | (exponent == -2) | (exponent == -0.5))
        free.append((exponent.abs() == 0.5) & ((base == -torch.inf) | ((base == 0) & base.signbit())))
        free.append((exponent == -2) & (r.overflows(base * base) | (base * base < r.tiny)))
    return close(r, values, relative.expm1() * values.abs() + absolute, out, *free)


def power(
    x: Input, y: Input, dtypes: Sequence[str], out: Operand, saturates: bool, exact_up_to: int | None = None
) -> Expected:
    def expect(r: Reading) -> Expected:
        if is_floating(r.dtype):
            return _floating_power(r, isinstance(y, Scalar), out)
        base, exponent = r.values
        r = r._replace(lost=(base == 0) & (exponent < 0))
        # The page does not say whose limits are meant where the output has another dtype.
        return integer_result(r, _integer_power, out, exact_up_to, saturates and out.dtype == r.dtype)

    return by_any_reading(dtypes, (x, y), expect)


def atan2(y: Operand, x: Operand, dtype: str, out: Operand) -> Expected:
    def expect(r: Reading) -> Expected:
        rise, run = r.values
        usual = torch.atan2(rise, run)
        # The page gives zero no sign, and its formula has no value for 0 / 0 or for two infinities.
        angles = (
            usual,
            torch.atan2(rise + 0.0, run + 0.0),
            usual.masked_fill((rise / run).isnan(), torch.nan),
        )
        # A quotient, its arctangent, and a step into the quadrant.
        relative = (_FUNCTION_ROUNDOFFS + 6) * roundoff(r.dtype)
        return EachOf(*(close(r, angle, relative * angle.abs().nan_to_num(0), out) for angle in angles))

    # The page names no promotion, so a half with an integer may also meet in float32.
    dtypes = dict.fromkeys((dtype, "DOUBLE" if dtype == "DOUBLE" else "FLOAT"))
    return OneOf(expect(reading(one, y, x)) for one in dtypes)
