"""Layer and group norms with a step before or after them: a sum, a modulation or a swish."""

from collections.abc import Iterator
from functools import reduce

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Shape, Undefined, rounded

from . import gated
from .add_norm import SUM_NORMALISED
from .estimate import UNIT, Estimate, as_stored, exact, held_in, reshaped, times, unknown_where
from .modulation import modulated
from .moments import moments
from .norm import inverse_root, normalised_with
from .not_finite import or_not_finite
from .readings import Results, by_any

_NORM_HELD = Question("the norm's result is held", ["in float32", "in 16 bits"])
_NO_STATISTICS = Undefined("an empty input has no statistics")
_NOT_GIVEN = Undefined("this product does not give it")


def _total(*terms: Estimate) -> Estimate:
    """In any order."""
    sizes = reduce(torch.add, (one.most for one in terms))
    slip = held_in(exact(sizes), "FLOAT").error * (len(terms) - 1)
    value = reduce(torch.add, (one.value for one in terms))
    return Estimate(value, reduce(torch.add, (one.error for one in terms), slip))


def sums(dtype: str, *terms: Operand | None) -> Iterator[Estimate]:
    """As it is stored in `dtype`, and in float32. Of three terms, the first two may be stored too."""
    parts = [exact(one.wide) for one in terms if one is not None]
    total = _total(*parts)
    if dtype == "FLOAT":
        yield total
        return
    yield as_stored(total, dtype)
    yield total
    if len(parts) > 2:
        yield as_stored(_total(as_stored(_total(*parts[:2]), dtype), parts[2]), dtype)


def deep_sums(x: Operand, gx: Operand, alpha: float) -> Iterator[tuple[Estimate, Estimate]]:
    """With alpha, which a kernel may hold in float32 or in the tensors' dtype."""
    given = torch.tensor(alpha, dtype=torch.float64)
    for held in dict.fromkeys(float(rounded(given, dtype)) for dtype in ("FLOAT", x.dtype)):
        yield _total(times(exact(x.wide), exact(held)), exact(gx.wide)), exact(held)


def affine(tensor: Operand | None, default: float, *shape: int) -> torch.Tensor:
    return exact(default).value if tensor is None else tensor.wide.reshape(shape)


def centred(
    x: Estimate, axes: tuple[int, ...], weight: torch.Tensor, bias: torch.Tensor, eps: float
) -> tuple[Estimate, Estimate, Estimate]:
    """The result, the mean and the inverse deviation.

    The errors of x move the root of the sum of squared deviations by no more than their own length.
    """
    found, errors = moments(x.value, axes), x.error.expand_as(x.value)
    count, length = x.value.numel() // found.mean.numel(), errors.square().sum(axes, keepdim=True).sqrt()
    moved = length * (2 * (found.squares + found.above).sqrt() + length)
    mean = Estimate(found.mean, found.mean_bound + errors.mean(axes, keepdim=True))
    variance = Estimate(found.squares / count, (found.above + moved) / count)
    rstd = inverse_root(variance, eps, (found.below + moved) / count)
    result = normalised_with(x.value, Estimate(mean.value, mean.error + x.error), rstd, weight, bias)
    # Whether infinities average to infinity or to NaN depends on the method.
    infinite = x.value.isinf().any(axes, keepdim=True)
    return result, unknown_where(mean, infinite), unknown_where(rstd, infinite)


def _of_sum(total: Estimate, gamma: Operand, beta: Operand, eps: float, gives_statistics: bool) -> Results:
    """The pages say that infinity gives infinity, where their formula turns the row into NaN."""
    axes = tuple(range(-gamma.rank, 0))
    result, mean, rstd = centred(total, axes, gamma.wide, beta.wide, eps)
    rows = total.value.isinf().any(axes, keepdim=True)
    # A sum that overflows on one device saturates on another.
    result = unknown_where(result, (total.error.isinf() & ~total.value.isnan()).any(axes, keepdim=True))
    statistics = (mean.expected(), rstd.expected()) if gives_statistics else (_NOT_GIVEN, _NOT_GIVEN)
    return or_not_finite(result.expected(), rows), *statistics


def add_layer(
    terms: list[Operand | None],
    gamma: Operand,
    beta: Operand,
    eps: float,
    dtype: str,
    gives_sum: bool,
    gives_statistics: bool,
) -> Results:
    normalised = by_any(
        (_of_sum(total, gamma, beta, eps, gives_statistics) for total in sums(dtype, *terms)),
        SUM_NORMALISED if dtype != "FLOAT" else None,
    )
    saved = OneOf(total.expected() for total in sums(dtype, *terms))
    return *normalised, saved if gives_sum else Undefined("it is not asked for")


def deep(x: Operand, gx: Operand, beta: Operand, gamma: Operand, alpha: float, eps: float) -> Results:
    if not x.numel:
        return (_NO_STATISTICS,) * 3
    result, mean, rstd = by_any(_of_sum(one, gamma, beta, eps, True) for one, _ in deep_sums(x, gx, alpha))
    return mean, rstd, result


def _held(x: Estimate, dtype: str) -> Iterator[tuple[Estimate, str]]:
    yield x, "FLOAT"
    if dtype != "FLOAT":
        yield held_in(x, dtype), dtype


def adaptive(
    x: Operand, scale: Operand, shift: Operand, weight: Operand | None, bias: Operand | None, eps: float
) -> tuple[Expected, Expected, Expected]:
    normalised, mean, rstd = centred(exact(x.wide), (-1,), affine(weight, 1, -1), affine(bias, 0, -1), eps)
    results = (modulated(one, scale, shift, dtype).expected() for one, dtype in _held(normalised, x.dtype))
    return OneOf(results, _NORM_HELD), mean.expected(), rstd.expected()


def adaptive_result(
    x: Operand, scale: Operand, shift: Operand, weight: Operand | None, bias: Operand | None, eps: float
) -> Expected:
    return adaptive(x, scale, shift, weight, bias, eps)[0]


def _swish(x: Estimate, scale: float) -> Estimate:
    """Its slope is below 1.1, and below (1 + |t|) * sigmoid(t) at t = scale * x."""
    own, power, slip = gated.swish(x.value, scale), scale * x.value, abs(scale) * x.error
    slope = ((1 + power.abs() + slip) * (power + slip).sigmoid()).clamp_(max=1.1)
    error = own.error + slope * x.error * (1 + 32 * UNIT)
    return unknown_where(Estimate(own.value, error), x.value.isinf())


def in_groups(x: Operand, groups: int) -> Shape:
    """Samples, groups, the channels of a group, and places."""
    return x.shape[0], groups, x.shape[1] // groups, -1


def group_swish(
    x: Operand, groups: int, gamma: Operand | None, beta: Operand | None, eps: float, scale: float | None
) -> Results:
    """Without a `scale` there is no swish."""
    if not x.numel:
        return (_NO_STATISTICS,) * 3
    weight, bias = affine(gamma, 1, groups, -1, 1), affine(beta, 0, groups, -1, 1)
    normalised, mean, rstd = centred(exact(x.wide.reshape(in_groups(x, groups))), (2, 3), weight, bias, eps)
    result = reshaped(normalised, *x.shape)
    if scale is None:
        return result.expected(), mean.expected(), rstd.expected()
    results = (_swish(one, scale).expected() for one, _ in _held(result, x.dtype))
    return OneOf(results, _NORM_HELD), mean.expected(), rstd.expected()
