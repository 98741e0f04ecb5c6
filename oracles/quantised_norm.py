"""An RMS norm, perhaps of a residual sum, whose result is quantised.

The pages do not say which steps of the norm are rounded to the input's dtype. A bound that covered such a
rounding would be half a code wide in BF16, so each way of rounding is a reading of its own.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Close, Operand, Undefined, float_limits, rounded

from . import quant_mx
from .add_norm import residual, residual_sums
from .cube import Estimate
from .norm import by_root_mean_square, of_root_mean_square
from .quant import smoothed
from .quant_codes import codes, over, plus, times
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


def _stored(x: Estimate, dtype: str) -> Estimate:
    """Rounded to the dtype, which leaves no error unless the bound reaches a boundary. It may be flushed."""
    value, low, high = (rounded(one, dtype) for one in (x.values, x.values - x.bound, x.values + x.bound))
    bound = torch.maximum(high - value, value - low).nan_to_num_(math.inf, math.inf)
    is_small = value.abs() - bound < float_limits(dtype).smallest_normal
    return Estimate(value, torch.where(is_small, bound.maximum(value.abs()), bound))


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
        yield _stored(plus(product, beta), dtype)
        if beta is not None:
            total = plus(_stored(product, dtype), beta)
            yield from (total, _stored(total, dtype))

    weighted = _weighted(values, gamma, norm.eps)
    if gamma.numel() > _LONG_ROW:
        yield plus(weighted, beta) if dtype == "FLOAT" else _however_rounded(weighted, gamma, beta, dtype)
        return
    yield from endings(weighted)
    if dtype != "FLOAT":
        quotient = _stored(_weighted(values, torch.ones_like(gamma), norm.eps), dtype)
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
        def by(scale: Operand, zero_point: Operand | None) -> Estimate:
            scaled = (over if divides else times)(y, scale.wide)
            return plus(scaled, None if zero_point is None else zero_point.wide.double())

        return tuple(
            _UNUSED if scale is None else codes(by(scale, zero_point), dtype, may_overflow=True)
            for scale, zero_point in zip(scales, zero_points)
        )

    results = norm.with_sum(_by_any_reading(norm, quantised), 2)
    if not gives_norm:
        return results if gives_norm is None else (*results, _UNUSED)
    plain = (of_root_mean_square(one, norm.weight, norm.eps, norm.x1.dtype) for one in norm.inputs())
    return *results, by_any(plain)[0]


def _path(y: Estimate, smooth: Operand | None, dtype: str, name: str, scale: Operand) -> Results:
    """The scales may have the rows along one axis."""
    y = smoothed(y, None if smooth is None else smooth.wide)
    found, scales = symmetric(y, dtype, name)
    if scale.shape != y.values.shape[:-1]:
        scales = symmetric(Estimate(*(part.flatten(0, -2) for part in y)), dtype, name)[1]
    return found, scales


def dynamic(
    arguments: Sequence[Any],
    smooths: Sequence[Operand | None],
    dtypes: Sequence[str | None],
    scale_names: Sequence[str],
    scales: Sequence[Operand],
    takes_zeros: bool = True,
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
            paths.append(_path(y, smooth, dtype, name, scale) if dtype else (_UNUSED, _UNUSED))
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
