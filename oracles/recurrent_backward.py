"""The gradients of LSTM and GRU networks, from what their forward pass has saved."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import torch

from aclnn_cts.compare import Expected, Operand

from . import recurrent_cells as cells
from .estimate import Estimate, contracted, exact, in_any_arrangement, plus, summed
from .readings import only_where
from .recurrent import DISORDERED, chosen, stacked
from .recurrent_call import Network
from .recurrent_cells import Estimates, each, held


def _before(net: Network, run: int, states: torch.Tensor, first: torch.Tensor) -> torch.Tensor:
    """The state from which each step has started."""
    if run % net.directions:
        return torch.cat([torch.where(net.active(), states, first)[1:], first[None]])
    return torch.cat([first[None], states[:-1]])


def _through_time(
    net: Network, run: int, saved: list[torch.Tensor], of_output: Estimate, carried: Estimates
) -> tuple[Estimate, Estimate, Estimates]:
    """The gradients of the input's and the state's product at each step, and of the first states."""
    weight, active, precision = net.weights_of(run)[1], net.active(), net.precision
    is_lstm, nothing = len(carried) == 2, exact(0.0)
    before = _before(net, run, saved[4 + is_lstm], net.first_states(run, len(carried))[-1])
    if is_lstm:  # tanh(c) may be read, or computed again
        again = cells.tanh(exact(saved[5]))
        slack = (again.value - saved[6]).abs() + again.error
    steps = {}
    for step in reversed(net.order(run)):
        of_h = held(plus(Estimate(of_output.value[step], of_output.error[step]), carried[0]), precision)
        gates, earlier = [exact(one[step]) for one in saved[:4]], exact(before[step])
        if is_lstm:
            squashed = Estimate(saved[6][step], slack[step])
            of_gates, of_c = cells.lstm_backward(of_h, carried[1], gates, squashed, earlier)
            of_input = of_state = held(of_gates, precision)
            new = [contracted(of_state, weight), of_c]
        else:
            of_input, of_state, passed = (
                held(one, precision) for one in cells.gru_backward(of_h, gates, earlier)
            )
            new = [plus(held(contracted(of_state, weight), precision), passed)]
        carried = [chosen(active[step], held(one, precision), old) for one, old in zip(new, carried)]
        steps[step] = of_input, of_state
    inputs, states = (
        chosen(active, stacked(kind), nothing) for kind in zip(*(steps[step] for step in sorted(steps)))
    )
    return inputs, states, carried


def _of_weights(of_product: Estimate, factor: torch.Tensor) -> tuple[Estimate, Estimate]:
    """Of a weight and its bias, added over all steps in float32."""
    rows = each(lambda values: values.flatten(0, 1).T, of_product)
    return contracted(rows, factor.flatten(0, 1)), summed(rows, 1)


def _expected(x: Estimate) -> Expected:
    return in_any_arrangement(x, tuple(x.value.shape))


def gradients(
    network: Sequence[Any], of_output: Operand, of_last: Sequence[Operand], saved: Sequence[Sequence[Operand]]
) -> tuple[Any, ...]:
    """`saved` has i, f, g, o, h, c and tanh(c), or r, z, n, the state's part of n, and h."""
    if not (net := Network(*network)).is_ordered():
        return (DISORDERED,) * (2 + len(of_last))
    above, active = exact(net.by_step(of_output.wide)), net.active()
    of_first: dict[int, Estimates] = {}
    of_weights: dict[int, Estimates] = {}
    for first in reversed(range(0, net.runs, net.directions)):
        if first:
            x = torch.cat([one.wide for one in saved[4][first - net.directions : first]], -1)
        else:
            x = net.by_step(net.sequence.wide)
        below = []
        for run, part in enumerate(cells.split(above, net.directions), first):
            own, last = [kind[run].wide for kind in saved], [exact(one.wide[run]) for one in of_last]
            inputs, states, of_first[run] = _through_time(net, run, own, part, last)
            h = _before(net, run, own[4], net.first_states(run, len(last))[0])
            factors = (one.masked_fill(~active, 0) for one in (x, h))
            weights, biases = zip(*map(_of_weights, (inputs, states), factors))
            of_weights[run] = [*weights, *biases][: net.per_run]
            below.append(held(contracted(inputs, net.weights_of(run)[0]), net.precision))
        above = held(reduce(plus, below), net.precision) if len(below) > 1 else below[0]
    shape = net.sequence.shape
    of_input = each(lambda values: net.as_called(values).reshape(shape), above)
    return (
        only_where(_expected(of_input), net.as_called(active).reshape(*shape[:-1], 1)),
        *(_expected(stacked(kind)) for kind in zip(*(of_first[run] for run in range(net.runs)))),
        [_expected(one) for run in range(net.runs) for one in of_weights[run]],
    )
