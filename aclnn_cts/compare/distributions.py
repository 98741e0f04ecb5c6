"""Expectations for outputs whose elements are independent draws."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch

from aclnn_cts.compare.bounds import roundoff
from aclnn_cts.compare.draws import FINEST_GRAIN, Levels, Random, Support, spread, uniform
from aclnn_cts.compare.expected import flat
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.tolerance import ulp
from aclnn_cts.tensor.codecs import Array, float_limits
from aclnn_cts.tensor.descriptors import Tensor

Numbers = torch.Tensor | float  # one for all elements, or a tensor that broadcasts to the output
Function = Callable[..., torch.Tensor]


def _of_part(numbers: Numbers, part: slice, out: Tensor) -> Array:
    if isinstance(numbers, torch.Tensor):
        return np.array(flat(numbers, out, broadcast=True)[part], np.float64)
    return np.full(len(range(out.numel)[part]), numbers, np.float64)


def _applied(function: Function, *arrays: Array) -> Array:
    return np.asarray(function(*map(torch.from_numpy, arrays)).numpy(), np.float64)


def _between(low: Array, high: Array, inside: Array, what: str, free: Array) -> Support:
    room = high - low
    return Support(
        inside | free,
        (room <= np.minimum(abs(low), abs(high))) & np.isfinite(room) & ~free,
        np.isfinite(low) & np.isfinite(high) & ~free,
        lambda place: f"is {what} from {low[place]:.17g} to {high[place]:.17g}",
    )


class Continuous(Random):
    """Independent floats `location + scale * z`, where z has this `cdf`, and `quantile` is its inverse.

    Each lies from `low` to `high`, or is an end rounded either way. The generator may have as few bits as
    the output's mantissa, or float32's. If `nonzero`, 0 is no draw even where it is an end.
    """

    arithmetic = True

    def __init__(
        self,
        cdf: Function,
        quantile: Function,
        location: Numbers = 0.0,
        scale: Numbers = 1.0,
        low: Numbers = -math.inf,
        high: Numbers = math.inf,
        nonzero: bool = False,
    ) -> None:
        self.cdf, self.quantile, self.location, self.scale = cdf, quantile, location, scale
        self.low, self.high, self.nonzero = low, high, nonzero

    def _errors(self, values: Array, part: slice, out: Tensor) -> tuple[Array, Array]:
        """The size of the terms of each value, and how far off it may be before it is rounded."""
        size = np.maximum(abs(values), abs(_of_part(self.location, part, out)))
        flushed = float_limits("DOUBLE" if out.dtype == "DOUBLE" else "FLOAT").smallest_normal
        # Eight roundings cover the parameters, a difference of them, two products and their sum.
        bound = 8 * roundoff(out.dtype) * size + flushed
        return size, bound + (values == 0) * float_limits(out.dtype).smallest_normal

    def _support(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Support:
        low, high = _of_part(self.low, part, out), _of_part(self.high, part, out)
        if not (inside := (low < values) & (values < high)).all():
            largest = float_limits(out.dtype).largest
            finite = values.clip(-largest, largest)
            size, bound = self._errors(finite, part, out)
            if policy.accuracy == "vendor":  # the few ulps of an honest kernel are no leave to step outside
                bound = policy.widened(bound, size, (out.dtype,))
            beyond = np.maximum(low - finite, finite - high)
            inside = (beyond <= bound) | (beyond < ulp(abs(finite), out.dtype))
            inside &= np.isfinite(values) | (np.where(values > 0, high, -low) > largest)
        if self.nonzero:
            inside &= values != 0
        what = "a number other than 0" if self.nonzero else "a number"
        return _between(low, high, inside, what, np.zeros(values.size, bool))

    def _levels(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        largest, _, epsilon = float_limits(out.dtype)
        finite, grain = values.clip(-largest, largest), max(epsilon, FINEST_GRAIN)
        size, bound = self._errors(finite, part, out)
        reach = policy.widened(bound + ulp(abs(finite), out.dtype), size, (out.dtype,))
        centred, scale = finite - _of_part(self.location, part, out), _of_part(self.scale, part, out)
        least, most = (_applied(self.cdf, (centred + side * reach) / scale) for side in (-1, 1))
        # The largest value stands for all that overflow.
        least = np.where(finite == -largest, 0, np.nan_to_num(least, nan=0)) - grain
        most = np.where(finite == largest, 1, np.nan_to_num(most, nan=1)) + grain
        yield Levels(least, most, most - least, np.ones(values.size, bool))

    def one_answer(self, out: Tensor) -> Array:
        location, scale = (_of_part(one, slice(None), out) for one in (self.location, self.scale))
        return np.asarray(location + scale * _applied(self.quantile, uniform(out.numel)))


class Discrete(Random):
    """Independent whole numbers from `low` to `high`, in any dtype. Nothing is demanded where `free`.

    `cdf(x, *parameters)` is the chance of x or less, and may be off by `slack`. `quantile(level,
    *parameters)` is the least x whose `cdf` is above the level. All of them count from `origin`, which keeps
    integers past 2^53 exact.
    """

    def __init__(
        self,
        cdf: Function,
        quantile: Function,
        low: Numbers,
        high: Numbers,
        parameters: Sequence[Numbers] = (),
        slack: float = 0.0,
        free: torch.Tensor | None = None,
        origin: int = 0,
    ) -> None:
        self.cdf, self.quantile, self.low, self.high = cdf, quantile, low, high
        self.parameters, self.slack, self.free = parameters, slack + FINEST_GRAIN, free
        self.origin = origin

    def _numbers(self, got: Array, out: Tensor) -> Array:
        if self.origin and out.dtype == "INT64":
            return (got - np.int64(self.origin)).astype(np.float64)
        return super()._numbers(got, out) - self.origin

    def _support(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Support:
        low, high = _of_part(self.low, part, out), _of_part(self.high, part, out)
        inside = (low <= values) & (values <= high) & (values % 1 == 0)
        return _between(
            low + self.origin, high + self.origin, inside, "a whole number", self.free_mask(out)[part]
        )

    def _levels(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        known = ~self.free_mask(out)[part]
        low = _of_part(self.low, part, out)
        values = np.where(known, values, low)
        parameters = [_of_part(one, part, out) for one in self.parameters]
        below, up_to = (_applied(self.cdf, x, *parameters) for x in (np.maximum(values - 1, low), values))
        below = np.where(values > low, below, 0)
        yield spread(values, below, up_to - below, self.slack, known)

    def one_answer(self, out: Tensor) -> Array:
        parameters = [_of_part(one, slice(None), out) for one in self.parameters]
        draws = _applied(self.quantile, uniform(out.numel), *parameters)
        return draws.astype(np.int64) + self.origin if self.origin else draws
