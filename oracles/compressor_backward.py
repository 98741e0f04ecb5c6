"""The compressor's gradients, from the softmax and the values that it exported."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined, Unsafe, sum_bound

from .compressor_call import Batch, drawn_lengths, holding, normal
from .estimate import Estimate, contracted, exact, held_in, negated, plus, reshaped, summed, times
from .readings import in_rows


def consistent(rng: np.random.Generator, operands: Sequence[Any], shares: Operand) -> dict[str, torch.Tensor]:
    """A softmax as the forward gives it. Heavy tails keep long sums well above their 16-bit roundings."""
    batch = Batch(*operands)
    made = drawn_lengths(rng, batch, 0, batch.tokens, None)
    scores = normal(rng, shares.shape).flatten(0, -3)
    softmax = torch.zeros_like(scores)
    for span in holding(batch, made).spans() or []:
        rows, is_missing = slice(span.row, span.row + len(span.groups)), batch.positions(span)[..., None] < 0
        softmax[rows] = scores[rows].masked_fill(is_missing, -torch.inf).softmax(1)
    made |= {name: normal(rng, batch.wkv.shape).pow(3) / 32 for name in ("wkv", "wgate")}
    return made | {
        "x": normal(rng, batch.x.shape),
        "softmaxScore": softmax.reshape(shares.shape),
        "kv": normal(rng, shares.shape),
        "dCmpKv": normal(rng, (*batch.group_axes, batch.head), batch.ratio),
    }


def gradients(
    operands: Sequence[Any], grad: Operand, shares: Operand, kv: Operand
) -> tuple[Expected | Undefined, ...]:
    batch = Batch(*operands)
    if (spans := batch.spans()) is None:
        return (Unsafe("a length or a position is out of range"),) * 4
    rows = torch.cat([span.row + torch.arange(len(span.groups)) for span in spans])
    offsets = torch.cat([batch.positions(span) - span.start for span in spans])
    tokens = (
        offsets
        + torch.tensor([span.first for span in spans for _ in span.groups], dtype=torch.int64)[:, None]
    )
    is_new, count = offsets >= 0, prod(batch.group_axes)
    upstream, weights, values = (
        exact(one.wide.reshape(count, -1, batch.head)[rows]) for one in (grad, shares, kv)
    )

    of_shares = times(upstream, values)
    mean = Estimate(*(part[:, None] for part in summed(times(weights, of_shares), 1)))
    # The weight may be applied before or after the subtraction.
    before = plus(times(weights, of_shares), negated(times(weights, mean)))
    after = times(weights, plus(of_shares, negated(mean)))
    of_scores = Estimate(after.value, torch.maximum(before.error, after.error))
    parts = (torch.arange(batch.parts * batch.ratio) // batch.ratio).expand_as(tokens)

    def by_token(x: Estimate) -> Estimate:
        """As an operand of a matrix product. Each half of a token's row belongs to one group at most."""
        whole = torch.zeros(2, batch.tokens, batch.parts, batch.head, dtype=torch.float64)
        whole[:, tokens[is_new], parts[is_new]] = torch.stack(held_in(x, batch.x.dtype))[:, is_new]
        return Estimate(*whole.flatten(2))

    def of_ape(counts: torch.Tensor) -> Expected:
        value, error = (part * counts[..., None] for part in of_scores)
        total = Estimate(
            value.sum(0), error.sum(0) + sum_bound((value.abs() + error).sum(0), len(value), "FLOAT")
        )
        return Estimate(
            *(one.unflatten(0, (batch.parts, -1)).transpose(0, 1).flatten(1) for one in total)
        ).expected()

    new = by_token(times(upstream, weights)), by_token(of_scores)
    both = Estimate(*(torch.cat(pair, 1) for pair in zip(*new)))
    of_x = reshaped(contracted(both, torch.cat([batch.wkv.wide, batch.wgate.wide])), *batch.x.shape)
    is_used = torch.cat([torch.arange(span.length) < span.end - span.start for span in spans])
    x = batch.x.wide.flatten(0, -2)
    question = Question("Do the tokens before startPos count in dApe?", ["no", "yes"])
    return (
        in_rows(of_x.expected(), is_used.reshape(batch.x.shape[:-1]), batch.x.rank),
        *(contracted(Estimate(one.value.T, one.error.T), x).expected() for one in new),
        OneOf(map(of_ape, (is_new, torch.ones_like(is_new))), question),
    )
