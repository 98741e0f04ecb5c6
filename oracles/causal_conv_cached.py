"""A causal convolution of packed sequences, each of which continues from a line of a cache and updates it."""

from itertools import pairwise

import numpy as np
import torch

from aclnn_cts.compare import Bits, Close, Expected, Filled, OneOf, Operand, Question, Undefined, Unsafe

from .estimate import Estimate, exact, summed, times
from .hyper_pre import sigmoid


def consistent(
    rng: np.random.Generator,
    x: Operand,
    weight: Operand,
    cache: Operand,
    starts: Operand | None,
    lines: Operand | None,
    accepted: Operand | None,
    skip: int,
) -> dict[str, torch.Tensor]:
    made, room = {}, cache.shape[1] - weight.shape[0] + 1
    if starts is not None:
        batch = starts.numel - 1
        if len(x.shape) == 3:
            counts = np.full(batch, x.shape[1])
        elif accepted is None:
            counts = 1 + rng.multinomial(x.shape[0] - batch, rng.dirichlet(np.ones(batch)))
        else:
            most = -(-x.shape[0] // batch)
            spare = rng.permutation(batch * (most - 1))[: x.shape[0] - batch]
            counts = 1 + np.bincount(spare // max(most - 1, 1), minlength=batch)
        made["queryStartLocOptional"] = np.concatenate([[0], counts.cumsum()])
    if lines is not None:
        chosen = np.resize(rng.permutation(cache.shape[0]), lines.numel)
        skipped = (rng.random(lines.numel) < 0.1) & (lines.numel > 2)
        made["cacheIndicesOptional"] = np.where(skipped, skip, chosen)
    if accepted is not None:
        made["numAcceptedTokensOptional"] = rng.integers(0, room + 1, accepted.numel)
    return {name: torch.from_numpy(values) for name, values in made.items()}


def cached(
    x: Operand,
    weight: Operand,
    cache: Operand,
    bias: Operand | None,
    starts: Operand | None,
    lines: Operand | None,
    continues: Operand | bool,
    accepted: Operand | None,
    activation: str,
    skip: int,
) -> tuple[Expected | Undefined | Unsafe, ...]:
    past, (line_count, rows, channels) = weight.shape[0] - 1, cache.shape
    tokens = x.numel // channels
    edges = list(range(0, tokens + 1, x.shape[1])) if starts is None else starts.wide.tolist()
    batch = len(edges) - 1
    places = range(batch) if lines is None else lines.wide.tolist()
    live = [(one, line) for one, line in enumerate(places) if lines is None or line != skip]
    taken = [0] * batch if accepted is None else accepted.wide.tolist()
    resumes = [continues] * batch if isinstance(continues, bool) else continues.wide.tolist()
    if (
        (edges[0], edges[-1]) != (0, tokens)
        or any(start > end for start, end in pairwise(edges))
        or not all(0 <= line < line_count and 0 <= taken[one] <= rows - past for one, line in live)
    ):
        unsafe = Unsafe("a start, a line of the cache or a count of accepted tokens is out of range")
        return unsafe, unsafe
    if len({line for _, line in live}) < len(live) or not set(resumes) <= {0, 1}:
        unknown = Undefined("two sequences share a line of the cache, or a mode is neither 0 nor 1")
        return unknown, unknown

    # Rows are numbered through x, then the cache, and then one row of zeros.
    zero = tokens + line_count * rows
    windows = torch.full((past + 1, tokens), zero)
    sources = torch.arange(tokens, zero).reshape(line_count, rows)
    known = torch.ones(line_count, rows, dtype=torch.bool)
    skipped, early = torch.ones(tokens, 1, dtype=torch.bool), torch.zeros(tokens, 1, dtype=torch.bool)
    for one, line in live:
        start, end = edges[one : one + 2]
        known[line] = False
        if start == end:
            continue
        first = tokens + line * rows + max(taken[one] - 1, 0)
        history = torch.arange(first, first + past) if resumes[one] else torch.full((past,), zero)
        joined = torch.cat([history, torch.arange(start, end)])
        windows[:, start:end] = joined.unfold(0, past + 1, 1).T
        skipped[start:end] = False
        early[start : min(start + past, end)] = not resumes[one]
        # Only the rows that the next call may read have a content.
        stored = joined[-past:] if accepted is None else joined[1:]
        if len(stored) <= rows:
            sources[line, : len(stored)], known[line, : len(stored)] = stored, True

    def table(of_x: torch.Tensor, of_cache: torch.Tensor) -> torch.Tensor:
        return torch.cat([of_x.flatten(0, -2), of_cache.flatten(0, 1), of_x.new_zeros(1, channels)])

    def output(taps: torch.Tensor, zeroed: torch.Tensor) -> Close:
        terms = table(x.wide, cache.wide)[windows] * taps[:, None]
        if bias is not None:
            terms = torch.cat([terms, bias.wide.expand(1, tokens, channels)])
        total = summed(exact(terms), 0)
        result = times(total, sigmoid(total)) if activation == "silu" else total
        return Estimate(*(part.masked_fill(zeroed, 0).reshape(x.shape) for part in result)).expected()

    orders = {"the last tap": weight.wide, "the first tap": weight.wide.flip(0)}
    blanks = {"": skipped} | (
        {", and outputs without a full window are 0": skipped | early} if early.any() else {}
    )
    question = Question(
        "Which tap meets the newest token?", [order + blank for order in orders for blank in blanks]
    )
    return (
        Filled(Bits(table(x.bits, cache.bits)[sources]), known[..., None].expand(cache.shape)),
        OneOf((output(taps, zeroed) for taps in orders.values() for zeroed in blanks.values()), question),
    )
