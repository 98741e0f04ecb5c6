"""Writing, adding and multiplying at the places that an index names."""

from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Scalar,
    Tensor,
    float_limits,
    grain_of,
    integer_range,
    is_bool,
    is_complex,
    is_floating,
    is_integer,
    roundoff,
    sum_bound,
)

from .reduce import moved_whole


class _Route(NamedTuple):
    """Where the updates go."""

    dim: int
    places: torch.Tensor

    def used(self, updates: torch.Tensor) -> torch.Tensor:
        return updates[tuple(slice(size) for size in self.places.shape)]

    def sum(self, start: torch.Tensor, updates: torch.Tensor) -> torch.Tensor:
        return start.scatter_add(self.dim, self.places, updates)

    def reduced(self, start: torch.Tensor, updates: torch.Tensor, how: str) -> torch.Tensor:
        return start.scatter_reduce(self.dim, self.places, updates, how)

    def product(self, start: torch.Tensor, updates: torch.Tensor) -> torch.Tensor:
        return self.reduced(start, updates, "prod")

    def arrivals(self, x: Operand) -> torch.Tensor:
        ones = torch.ones(self.places.shape, dtype=torch.float64)
        return self.sum(ones.new_zeros(x.shape), ones)


class _FlatRoute(_Route):
    """Its places number the elements of the whole tensor."""

    def sum(self, start: torch.Tensor, updates: torch.Tensor) -> torch.Tensor:
        return super().sum(start.reshape(-1), updates).reshape(start.shape)


def _replaced(x: Operand, route: _Route, src: Operand) -> Satisfies:
    def any_candidate_won(result: torch.Tensor) -> torch.Tensor:
        won = moved_whole(result.gather(*route), route.used(src.wide))
        # A place that no index names keeps the first operand: whether it is unchanged.
        kept = moved_whole(result, x.wide).long()
        return kept.scatter_reduce(*route, won.long(), "amax", include_self=False).bool()

    return Satisfies(Bits(x.bits.scatter(*route, src.bits)), any_candidate_won)


def _added(x: Operand, route: _Route, updates: torch.Tensor, alpha: float) -> Expected:
    if is_bool(x):
        return Exact(route.sum(x.wide.long(), updates.long() * int(alpha)) != 0)
    start = x.wide
    if is_integer(x):
        # No page says whether an integer sum wraps or saturates, in whichever order it runs.
        low, high = integer_range(x.dtype)
        terms = updates.double() * alpha
        most, least = (
            route.sum(side(start.double(), 0), side(terms, 0)) for side in (torch.clamp_min, torch.clamp_max)
        )
        overflows = ((most >= float(high + 1)) | (least < float(low))) & (route.arrivals(x) > 0)
        return Exact(route.sum(start, updates * int(alpha)), free=overflows)
    largest, smallest_normal, epsilon = float_limits(x.dtype)
    terms = updates if alpha == 1 else updates * alpha
    # A product of finite DOUBLEs may overflow here too, and that is no infinity of the input.
    arrivals, sizes = route.arrivals(x), torch.where(updates.isfinite(), terms.abs(), 0)
    magnitude = route.sum(start.abs().nan_to_num(posinf=0), sizes)
    # Halves add up in float32, as in every other sum. One that rounds after each update stalls at 256.
    bound = sum_bound(magnitude, arrivals, x.dtype, min(grain_of(start), grain_of(terms))) * (arrivals > 0)
    if alpha != 1:  # alpha and each product may be rounded to the dtype
        bound = bound + route.sum(torch.zeros_like(magnitude), sizes) * (epsilon + 2 * roundoff(x.dtype))
    # An update or a product may be flushed, and so may the element that they are added to.
    flushable = [(part.abs() < smallest_normal) & (part != 0) for part in (start, updates, terms)]
    flushes = route.sum(flushable[0].double(), (flushable[1] | flushable[2]).double())
    bound = bound + flushes * (2 * smallest_normal * max(abs(alpha), 1)) * (arrivals > 0)
    return Close(route.sum(start, terms), bound, free=(arrivals > 0) & (magnitude + bound >= largest))


def _multiplied(x: Operand, route: _Route, updates: torch.Tensor, roundings: int = 1) -> Expected:
    start = x.wide
    if is_bool(x):
        return Exact(route.product(start.long(), updates.long()) != 0)
    sizes = [(part if part.is_complex() else part.double()).abs() for part in (start, updates)]
    # In some order, a partial product is as large as `most`, or as small as `least`.
    most = route.product(*(size.clamp_min(1) for size in sizes))
    arrivals, values = route.arrivals(x), route.product(start, updates)
    if is_integer(x):
        return Exact(values, free=(arrivals > 0) & (most >= float(integer_range(x.dtype)[1] + 1)))
    least = route.product(*(size.clamp_max(1).masked_fill(size == 0, 1) for size in sizes))
    largest, smallest_normal, _ = float_limits(x.dtype)
    # A complex product errs by less than three real roundings.
    relative = torch.expm1(arrivals * (3 if is_complex(x) else roundings) * roundoff(x.dtype))
    in_range = (most * (1 + relative) < largest) & (least > 2 * smallest_normal * (1 + relative))
    free = (arrivals > 0) & ~in_range & ~values.isnan()
    return Close(values, values.abs() * relative, free=free | (values.isnan() & most.isinf()))


def _divided(x: Operand, route: _Route, divisors: torch.Tensor) -> Expected:
    if not is_integer(x):  # a device may round a reciprocal, and then the product
        return _multiplied(x, route, 1 / divisors, roundings=2)
    # Quotients that are cut towards 0 give that by the product, in any order. Float64 is exact for 32 bits.
    start = x.wide
    product = route.product(torch.ones(x.shape, dtype=torch.float64), divisors.double())
    negated = route.sum(torch.zeros_like(start), (divisors == -1).long()) > 0
    free = ~(product.abs() > 0) | (negated & (start == integer_range(x.dtype)[0]))
    return Exact((start / product).masked_fill(free, 0).long(), free=free)


def _extreme(x: Operand, route: _Route, updates: torch.Tensor, how: str) -> Expected:
    """No page says whether a NaN wins or loses."""
    start = x.wide
    winning = route.reduced(start, updates, how)
    if not winning.isnan().any():
        return Exact(winning)
    loser = -torch.inf if how == "amax" else torch.inf
    losing = route.reduced(start.where(~start.isnan(), loser), updates.where(~updates.isnan(), loser), how)
    has_number = route.sum((~start.isnan()).long(), (~updates.isnan()).long()) > 0
    question = Question("a NaN among the candidates", ["wins", "loses"])
    return EachOf(Exact(winning), Exact(losing.where(has_number, torch.nan)), question=question)


def scatter(x: Operand, dim: int, index: Operand, src: Operand, reduce: int) -> Expected:
    if not index.numel:
        return Exact(x.wide, arithmetic=True) if reduce else Bits(x.bits)
    route = _Route(dim, index.wide)
    if reduce == 0:
        return _replaced(x, route, src)
    updates = route.used(src.wide)
    return _added(x, route, updates, 1) if reduce == 1 else _multiplied(x, route, updates)


def index_add(x: Operand, dim: int, index: Operand, source: Operand, alpha: float) -> Expected:
    if not source.numel:
        return Exact(x.wide, arithmetic=True)
    along = [-1 if axis == dim % x.rank else 1 for axis in range(x.rank)]
    return _added(x, _Route(dim, index.wide.reshape(along).expand(source.shape)), source.wide, alpha)


def index_add_in_mode(
    x: Operand, dim: int, index: Operand, source: Operand, alpha: float, mode: int
) -> Expected:
    """Mode 0 drops alpha, but not under the deterministic switch, which an oracle does not see."""
    if mode or alpha == 1:
        return index_add(x, dim, index, source, alpha)
    return OneOf(
        (index_add(x, dim, index, source, factor) for factor in (1, alpha)),
        Question("alpha in mode 0", ["is ignored", "is applied"]),
    )


def scatter_value(x: Operand, dim: int, index: Operand, value: Scalar, reduce: int) -> Expected:
    """Arithmetic may take the value as the dtype of x holds it, or as it is."""
    given = torch.from_numpy(np.full(index.shape, value.value))
    src = Operand(Tensor(index.shape, x.dtype), None).holding(given)
    usual = scatter(x, dim, index, src, reduce)
    if not (reduce and index.numel and is_floating(x)) or (src.wide == given).all():
        return usual
    route, updates = _Route(dim, index.wide), given.to(src.wide.dtype)
    # Float32 rounds the value once more. The bound of a sum has room for that.
    unrounded = _added(x, route, updates, 1) if reduce == 1 else _multiplied(x, route, updates, roundings=2)
    return OneOf((usual, unrounded))


def into_rows(x: Operand, indices: Operand, updates: Operand, how: str) -> Expected:
    """Each index names a slice of the first axis. `how` is sum, prod, div, amax or amin."""
    if not updates.numel:
        return Exact(x.wide, arithmetic=True)
    rows = updates.wide.reshape(indices.numel, *x.shape[1:])
    route = _Route(0, indices.wide.reshape(-1, *[1] * (x.rank - 1)).expand(rows.shape))
    if how == "sum":
        return _added(x, route, rows, 1)
    if how in ("amax", "amin"):
        return _extreme(x, route, rows, how)
    return (_divided if how == "div" else _multiplied)(x, route, rows)


def put(x: Operand, index: Operand, source: Operand, accumulate: bool) -> Expected:
    return at_positions(x, index.wide, source, accumulate)


def at_positions(x: Operand, positions: torch.Tensor, updates: Operand, accumulate: bool = False) -> Expected:
    """Each update goes to the element of x whose number stands in its place."""
    if not positions.numel():
        return Exact(x.wide, arithmetic=True) if accumulate else Bits(x.bits)
    route = _FlatRoute(0, positions.reshape(-1))
    line, source = (Operand(Tensor((one.numel,), one.dtype), one.array.reshape(-1)) for one in (x, updates))
    if accumulate:
        return _added(x, route, source.wide, 1)
    any_won = _replaced(line, route, source).test
    usual = Bits(line.bits.scatter(*route, source.bits).reshape(x.shape))
    return Satisfies(usual, lambda result: any_won(result.reshape(-1)).reshape(x.shape))
