"""Routing by a map of tokens and experts. The rows go expert by expert, and an expert's tokens in order.

With padding, every expert has as many rows: its first tokens, and then the first of the others.
"""

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Bits, Exact, Expected, Operand, Satisfies, Undefined

from . import estimate
from .moe_slots import NO_WEIGHTS, Links, Results, outside, rows_gradient, token_sums, weights_gradient
from .readings import in_rows

Cells = tuple[torch.Tensor, torch.Tensor]  # the token and the expert of each row
_MISFIT = Undefined("the indices do not fit the map")


def _chosen(routes: torch.Tensor) -> Cells:
    experts, tokens = routes.T.nonzero(as_tuple=True)
    return tokens, experts


def _in_equal_shares(tokens: torch.Tensor, experts: int) -> Cells:
    return tokens, torch.arange(experts).repeat_interleave(len(tokens) // experts)


def _cells(routes: torch.Tensor, rows: int, is_padded: bool) -> Cells:
    if not is_padded:
        return _chosen(routes)
    experts = routes.shape[1]
    order = (routes.T == 0).long().argsort(dim=1, stable=True)
    return _in_equal_shares(order[:, : rows // experts].flatten(), experts)


def _on_the_map(values: torch.Tensor, cells: Cells, shape: tuple[int, ...]) -> torch.Tensor:
    return values.new_zeros(shape).index_put_(cells, values[: len(cells[0])])


def _repeat(cells: Cells) -> bool:
    return len(torch.stack(cells, 1).unique(dim=0)) < len(cells[0])


def _links(places: Operand, tokens: int, is_padded: bool) -> Links | Undefined:
    """The indices are the token of each row with padding, and the row of each slot without."""
    if is_padded:
        return outside(places, 0, tokens) or Links(places.wide, torch.arange(places.numel))
    return outside(places, -1, places.numel) or Links.of(places, places.numel // tokens, (0, places.numel))


def permute(x: Operand, routes: Operand, weights: Operand | None, is_padded: bool, out: Operand) -> Results:
    marks, rows = routes.wide.long(), out.shape[0]
    if not routes.numel or not rows:
        return Undefined("no token is routed")
    if ((marks < 0) | (marks > 1)).any():
        return Undefined("the map holds more than 0 and 1")
    if not is_padded and (marks.sum(1) != rows // x.shape[0]).any():
        return Undefined("a token has not exactly topK experts")
    cells = _cells(marks, rows, is_padded)
    return (
        Bits(x.bits[cells[0]]),
        Bits(weights.bits[cells]) if weights else NO_WEIGHTS,
        Exact(cells[0] if is_padded else cells[0].argsort(stable=True)),
    )


def permute_backward(
    rows: Operand,
    weights: Operand | None,
    places: Operand,
    routes: Operand | None,
    tokens: int,
    experts: int,
    is_padded: bool,
) -> Results:
    links = _links(places, tokens, is_padded)
    if isinstance(links, Undefined):
        return links
    sums = token_sums(rows, links, None, tokens)
    if not weights:
        return sums, NO_WEIGHTS
    cells = _chosen(routes.wide) if routes and not is_padded else _in_equal_shares(places.wide, experts)
    if len(cells[0]) > weights.numel or _repeat(cells):
        return sums, _MISFIT
    return sums, Exact(_on_the_map(weights.wide, cells, (tokens, experts)), arithmetic=True)


def _sorting(keys: torch.Tensor) -> tuple[Expected, Expected]:
    """The order, in which ties may go either way, and the sorted keys."""
    values, order = keys.sort(stable=True)

    def sorts(got: torch.Tensor) -> torch.Tensor:
        known = got.clamp(0, len(keys) - 1)
        return (got == known) & (keys[known] == values) & (known.bincount()[known] == 1)

    return Satisfies(Exact(order), sorts), Exact(values)


def unpermute(
    rows: Operand,
    places: Operand,
    routes: Operand | None,
    weights: Operand | None,
    tokens: int,
    is_padded: bool,
) -> Results:
    links = _links(places, tokens, is_padded)
    if isinstance(links, Undefined):
        return links
    unsorted = Undefined("the page sorts the indices only with padding")
    order = _sorting(places.wide) if is_padded else (unsorted, unsorted)
    if not weights or not routes:
        return token_sums(rows, links, None, tokens), *order, NO_WEIGHTS
    cells = _in_equal_shares(places.wide, weights.shape[1]) if is_padded else _chosen(routes.wide)
    count, used = len(cells[0]), links.used
    if (
        count != used.sum()
        or links.rows.max() >= count
        or (cells[0][links.rows[used]] != links.tokens[used]).any()
    ):
        return _MISFIT
    of_rows = pad(weights.wide[cells], (0, places.numel - count))
    return (
        token_sums(rows, links, of_rows[links.rows].where(used, 0), tokens, rounds_terms=True),
        *order,
        in_rows(Exact(of_rows, arithmetic=True), torch.arange(places.numel) < count, 1),
    )


def unpermute_backward(
    grad: Operand,
    places: Operand,
    owners: Operand,
    routes: Operand | None,
    rows: Operand | None,
    weights: Operand | None,
    is_padded: bool,
    out: Operand,
) -> Results:
    if undefined := outside(places, 0, places.numel) or outside(owners, 0, grad.shape[0]):
        return undefined
    if Links(owners.wide, places.wide).repeat_a_row():
        return Undefined("two slots have the same row")
    links = Links(owners.wide[places.wide.argsort()], torch.arange(places.numel))
    if not weights or not routes or not rows:
        return rows_gradient(grad, links, None, out), NO_WEIGHTS
    cells = _in_equal_shares(links.tokens, weights.shape[1]) if is_padded else _chosen(routes.wide)
    if not torch.equal(cells[0], links.tokens) or _repeat(cells):
        return _MISFIT
    value, error = (_on_the_map(one, cells, weights.shape) for one in weights_gradient(grad, links, rows))
    return (
        rows_gradient(grad, links, weights.wide[cells], out),
        estimate.in_any_arrangement(estimate.Estimate(value, error), weights.shape),
    )


def telling_routes(
    rng: np.random.Generator,
    names: tuple[str | None, ...],
    tokens: int,
    experts: int,
    rows: int,
    is_padded: bool,
    may_skip: bool = False,
) -> dict[str, torch.Tensor]:
    """The map, its indices, their order and their tokens, each under its name if it has one.

    Some experts are busier than others. With `may_skip`, the last slots of a token are sometimes empty.
    """
    if not tokens * experts * rows:
        return {}
    k = max(-(-rows // tokens), 1)
    counts = np.full((tokens, 1), k)
    if is_padded or (may_skip and rng.random() < 0.3):
        counts[1:] = rng.integers(0, k + 1 + is_padded * k, (tokens - 1, 1))
    scores = rng.random((tokens, experts)) + rng.random(experts) * rng.choice((0, 1, 3))
    routes = torch.from_numpy(scores.argsort(1).argsort(1) < counts)
    places = _cells(routes, rows, is_padded)[0]
    owners, order = places.sort(stable=True)
    if not is_padded:
        places = torch.full((tokens, k), -1).masked_scatter_(torch.from_numpy(np.arange(k) < counts), order)
    return {name: one for name, one in zip(names, (routes, places.flatten(), order, owners)) if name}
