"""An RMS norm, perhaps of a residual sum, whose result is quantised.

The pages do not say which steps of the norm are rounded to the input's dtype. A bound that covered such a
rounding would be half a code wide in BF16, so each way of rounding is a reading of its own.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Close, Operand, Undefined, float_limits

from . import quant_mx
from .add_norm import residual, residual_sums
from .cube import Estimate
from .norm import by_root_mean_square, of_root_mean_square
from .quant import shifted, smoothed
from .quant_codes import codes, plus, stored, times
from .quant_scales import symmetric
from .readings import Results, by_any

_UNUSED = Undefined("the call does not ask for it")
_LONG_ROW = 1 << 17  # past this, the bound of the mean is as wide as a rounding to BF16
_EMPTY = Undefined("an empty input has no statistics")


class Norm(NamedTuple):
    """The arguments of (x1 + x2) / rms * gamma + beta."""

    x1: Operand
    x2: Operand | None
    gamma: Operand
    beta: Operand | None
    eps: float

    def inputs(self) -> Iterator[torch.Tensor]:
        return iter([self.x1.wide]) if self.x2 is None else residual_sums(self.x1, self.x2)

    @property
    def weight(self) -> torch.Tensor:
        """Without its leading axes of 1, which take in no axis of x1."""
        weight = self.gamma.wide
        while weight.ndim > 1 and len(weight) == 1:
            weight = weight[0]
        return weight

    def with_sum(self, results: Results, place: int) -> Results:
        if self.x2 is None:
            return results
        return *results[:place], residual(self.x1, self.x2), *results[place:]


def _weighted(values: torch.Tensor, weight: torch.Tensor, eps: float) -> Estimate:
    """A weight of 0 gives 0 exactly, and leaves beta to stand on a tie."""
    value, error = by_root_mean_square(values, weight, eps, "FLOAT")[0]
    return Estimate(value, error.masked_fill_((weight == 0) & error.isfinite(), 0))


def _however_rounded(
    product: Estimate, gamma: torch.Tensor, beta: torch.Tensor | None, dtype: str
) -> Estimate:
    """One bound for the roundings of the quotient, of its product and of their sum."""
    largest, normal, epsilon = float_limits(dtype)
    value, bound = plus(product, beta)
    reach = product.values.abs().add_(bound).mul_(2).add_(value.abs())
    bound = (reach * (epsilon / 2 + epsilon**2)).add_(bound).add_(normal * (gamma.abs() + 2))
    return Estimate(value, bound.masked_fill_(reach > largest, math.inf))


def _results(norm: Norm, values: torch.Tensor) -> Iterator[Estimate]:
    """In float32 throughout, and then with the quotient, its product and their sum rounded or not."""
    gamma, dtype = norm.weight, norm.x1.dtype
    beta = None if norm.beta is None else norm.beta.wide

    def endings(product: Estimate) -> Iterator[Estimate]:
        yield plus(product, beta)
        if dtype == "FLOAT":
            return
        yield stored(plus(product, beta), dtype)
        if beta is not None:
            total = plus(stored(product, dtype), beta)
            yield from (total, stored(total, dtype))

    weighted = _weighted(values, gamma, norm.eps)
    if gamma.numel() > _LONG_ROW:
        yield plus(weighted, beta) if dtype == "FLOAT" else _however_rounded(weighted, gamma, beta, dtype)
        return
    yield from endings(weighted)
    if dtype != "FLOAT":
        quotient = stored(_weighted(values, torch.ones_like(gamma), norm.eps), dtype)
        yield from endings(times(quotient, gamma))


def _by_any_reading(norm: Norm, quantised: Callable[[Estimate, torch.Tensor], Results]) -> Results:
    """`quantised` gets the norm's result and its input. The readings in float32 come first."""

    def readings() -> Iterator[Results]:
        later = []
        for values in norm.inputs():
            results = _results(norm, values)
            yield quantised(next(results), values)
            later.append((results, values))
        yield from (quantised(one, values) for results, values in later for one in results)

    return by_any(readings())


def static(
    arguments: Sequence[Any],
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    divides: bool,
    dtype: str,
    gives_norm: bool | None = None,
) -> Results | Undefined:
    """Two sets of codes and the sum. Unless `gives_norm` is None, the norm without beta follows."""
    norm = Norm(*arguments)
    if not norm.x1.numel:
        return _EMPTY

    def quantised(y: Estimate, _: torch.Tensor) -> Results:
        return tuple(
            _UNUSED
            if scale is None
            else codes(shifted(y, scale, zero_point, divides), dtype, may_overflow=True)
            for scale, zero_point in zip(scales, zero_points)
        )

    results = norm.with_sum(_by_any_reading(norm, quantised), 2)
    if not gives_norm:
        return results if gives_norm is None else (*results, _UNUSED)
    plain = (of_root_mean_square(one, norm.weight, norm.eps, norm.x1.dtype) for one in norm.inputs())
    return *results, by_any(plain)[0]


def single(
    arguments: Sequence[Any],
    scale: Operand,
    offset: Operand | None,
    divides: bool,
    dtype: str,
    zeroes_nan: bool = False,
    gives_rstd: bool | None = None,
) -> Results:
    """One set of codes. Unless `gives_rstd` is None, the inverse root follows."""
    norm = Norm(*arguments)
    is_nan = norm.x1.wide.isnan().any(-1, keepdim=True)
    for one in (norm.gamma, norm.beta, scale, offset):
        is_nan = is_nan if one is None else is_nan | one.wide.isnan()

    def quantised(y: Estimate, _: torch.Tensor) -> Results:
        y = shifted(y, scale, offset, divides)
        if zeroes_nan:
            y = Estimate(*(torch.where(is_nan, 0, part) for part in y))
        return (codes(y, dtype, may_overflow=True),)

    results = _by_any_reading(norm, quantised)
    if not gives_rstd:
        return results if gives_rstd is None else (*results, _UNUSED)
    return *results, of_root_mean_square(norm.x1.wide, norm.weight, norm.eps, "FLOAT")[1]


def _path(
    y: Estimate, smooth: Operand | None, dtype: str, name: str, scale: Operand, flat_codes: bool
) -> Results:
    """The scales, and the codes too, may have the rows along one axis."""
    y = smoothed(y, None if smooth is None else smooth.wide)
    found, flat_scales = symmetric(y, dtype, name), scale.shape != y.values.shape[:-1]
    if not (flat_codes or flat_scales):
        return found
    flat = symmetric(Estimate(*(part.flatten(0, -2) for part in y)), dtype, name)
    return (flat if flat_codes else found)[0], (flat if flat_scales else found)[1]


def dynamic(
    arguments: Sequence[Any],
    smooths: Sequence[Operand | None],
    dtypes: Sequence[str | None],
    scale_names: Sequence[str],
    scales: Sequence[Operand],
    takes_zeros: bool = True,
    flat_codes: bool = False,
) -> Results | Undefined:
    """The codes of each path, the sum if any, and each path's scales. A path without a dtype is unused.

    A row of zeros is free unless the page `takes_zeros`.
    """
    norm = Norm(*arguments)
    if not norm.x1.numel:
        return _EMPTY

    def quantised(y: Estimate, values: torch.Tensor) -> Results:
        if not takes_zeros:
            y = Estimate(y.values, y.bound.masked_fill(~values.any(-1, keepdim=True), math.inf))
        paths: list[Results] = []
        for smooth, dtype, name, scale in zip(smooths, dtypes, scale_names, scales):
            paths.append(_path(y, smooth, dtype, name, scale, flat_codes) if dtype else (_UNUSED, _UNUSED))
        return tuple(path[part] for part in (0, 1) for path in paths)

    return norm.with_sum(_by_any_reading(norm, quantised), len(smooths))


def _inverse_root(norm: Norm, values: torch.Tensor) -> Results:
    """The page gives 0 for a row with an infinity."""
    value, error = by_root_mean_square(values, norm.weight, norm.eps, "FLOAT")[1]
    error = error.masked_fill(values.isinf().any(-1, keepdim=True), 0)
    return (Close(value, error, free=~error.isfinite() & ~value.isnan()),)


def microscaled(
    arguments: Sequence[Any], algorithm: int, rounding: str, dtype: str, gives_rstd: bool
) -> Results | Undefined:
    """The codes, the sum if any, the scales and the inverse root."""
    norm = Norm(*arguments)
    if not norm.x1.numel:
        return _EMPTY

    def quantised(y: Estimate, values: torch.Tensor) -> Results:
        # NaN spreads over its row. An infinity makes the inverse root 0, and only itself NaN.
        spoilt = values.isinf() | values.isnan().any(-1, keepdim=True)
        return quant_mx.quantised(y, dtype, "mxscaleOut", -1, 32, rounding, algorithm, spoilt=spoilt)

    rstd = by_any(_inverse_root(norm, one) for one in norm.inputs())[0] if gives_rstd else _UNUSED
    return *norm.with_sum(_by_any_reading(norm, quantised), 1), rstd
