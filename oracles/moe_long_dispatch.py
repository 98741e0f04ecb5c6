"""Piecewise oracles of dispatching: the slots are sorted at once, and each window of copies is gathered."""

import math

import numpy as np
import torch

from aclnn_cts.compare import Bits, Exact, Expected, InWindows, LongOperand, Window

from .moe_dispatch import CUMULATIVE, Routing


def _in_windows(values: torch.Tensor) -> InWindows:
    return lambda window: Exact(values[window])


def _copies(tokens: LongOperand, experts: LongOperand, routing: Routing, out: LongOperand) -> InWindows:
    slots = routing.slot_of_each_row(math.prod(out.shape[:-1])).view(out.shape[:-1])

    def expect(window: Window) -> Expected:
        own = slots[window[:-1]]
        sources = np.maximum(own.flatten().numpy(), 0) // (experts.numel // tokens.shape[0])
        rows = tokens.taken(sources, window[-1]).bits.reshape(*own.shape, -1)
        return Bits(rows.masked_fill(own[..., None] < 0, 0))

    return expect


def permute(tokens: LongOperand, experts: LongOperand, out: LongOperand) -> tuple[InWindows, InWindows]:
    routing = Routing.of(experts.taken().wide)
    return _copies(tokens, experts, routing, out), _in_windows(routing.row_of_each_slot(experts.numel))


def init_routing(
    x: LongOperand,
    experts: LongOperand,
    counted: int,
    capacity: int | None,
    kind_of_counts: int,
    out: LongOperand,
) -> tuple[InWindows, ...]:
    """For calls that have a tensor only for the counts that they ask for, of `counted` experts."""
    routing = Routing.of(experts.taken().wide, capacity=capacity)
    counts = routing.counts(counted) if counted else torch.zeros(0)
    return (
        _copies(x, experts, routing, out),
        _in_windows(routing.row_of_each_slot(experts.numel)),
        _in_windows(counts.cumsum(0) if kind_of_counts == CUMULATIVE else counts),
        _in_windows(counts),
    )
