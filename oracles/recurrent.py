"""LSTM and GRU networks. Each step's error is carried through the weights to the next."""

from collections.abc import Sequence
from typing import Any

import torch

from aclnn_cts.compare import Close, Expected, Operand, Question, Tensor, Undefined, Unsafe, sum_bound

from . import recurrent_cells as cells
from .estimate import Estimate, exact, plus
from .readings import by_any, only_where
from .recurrent_call import Network
from .recurrent_cells import Estimates, each, held

DISORDERED = Unsafe("the batch sizes do not fall from the whole batch, or do not fit the input")
# Where a weight has i, f, g and o: as in PyTorch, in aclnnThnnFusedLstmCell and in the pages' formulas.
_GATE_ORDERS = {"i, f, g, o": (0, 1, 2, 3), "i, g, f, o": (0, 2, 1, 3), "f, i, o, g": (1, 0, 3, 2)}


def converted(values: torch.Tensor, net: Network) -> Estimate:
    """An argument as it reaches a product."""
    return exact(values) if net.precision == net.sequence.dtype else held(exact(values), net.precision)


def chosen(where: torch.Tensor, new: Estimate, old: Estimate) -> Estimate:
    return new if where.all() else each(lambda one, other: torch.where(where, one, other), new, old)


def stacked(parts: Sequence[Estimate]) -> Estimate:
    return each(lambda *all_of: torch.stack(all_of), *parts)


def _linear(x: Estimate, weight: Estimate, bias: torch.Tensor, terms: int, precision: str) -> Estimate:
    """It may be part of one sum of `terms`, with the other product and both biases."""
    sizes = weight.value.abs().T
    widest = x.most @ weight.most.T
    error = widest - x.value.abs() @ sizes + sum_bound(widest + bias.abs(), terms, "FLOAT")
    product = Estimate(x.value @ weight.value.T, error)
    return plus(held(product, precision), held(exact(bias), precision))


def _run(net: Network, run: int, x: Estimate, is_lstm: bool) -> tuple[Estimates, Estimates]:
    """What the cell gives at each step, and the last states. A sequence that has ended keeps its states."""
    of_input, of_state, input_bias, state_bias = net.weights_of(run)
    terms, precision, active = of_input.shape[1] + net.hidden + 2, net.precision, net.active()
    inputs = held(_linear(x, converted(of_input, net), input_bias, terms, precision), precision)
    weight = converted(of_state, net)
    states = [converted(one, net) for one in net.first_states(run, 1 + is_lstm)]
    steps = {}
    for step in net.order(run):
        own = Estimate(inputs.value[step], inputs.error[step])
        fed_back = _linear(states[0], weight, state_bias, terms, precision)
        if is_lstm:
            parts = cells.lstm(cells.split(held(plus(own, fed_back), precision), 4), states[1], precision)
        else:
            parts = cells.gru(own, held(fed_back, precision), states[0], precision)
        states = [chosen(active[step], new, old) for new, old in zip(parts[4:], states)]
        steps[step] = parts[:4] + states + parts[6:]
    return list(map(stacked, zip(*(steps[step] for step in sorted(steps))))), states


def _forward(net: Network, is_lstm: bool, saves: bool) -> tuple[list[Expected], list[Any]]:
    """The last layer's output and the last states, and a list for each thing that a cell gives."""
    x, saved, last = converted(net.by_step(net.sequence.wide), net), [], []
    for first in range(0, net.runs, net.directions):
        for run in range(first, first + net.directions):
            parts, states = _run(net, run, x, is_lstm)
            saved.append(parts)
            last.append(states)
        x = cells.joined([parts[4] for parts in saved[first:]])
    # Infinity times a gate that has all but closed is infinite or NaN, and only NaN spreads.
    is_infinite = any(one.wide.isinf().any() for one in (net.sequence, *net.weights, *(net.states or ())))

    def expected(result: Estimate) -> Close:
        return (
            Close(result.value, result.error, free=~result.error.isfinite())
            if is_infinite
            else result.expected()
        )

    active = net.active()
    output = only_where(expected(each(net.as_called, x)), net.as_called(active))
    lists = [
        [only_where(expected(one), active) for one in kind] if saves else Undefined("only training saves it")
        for kind in zip(*saved)
    ]
    return [output, *(expected(stacked(kind)) for kind in zip(*last))], lists


def lstm(network: Sequence[Any], saves: bool) -> tuple[Any, ...]:
    if not (net := Network(*network)).is_ordered():
        return (DISORDERED,) * 10
    results, (i, f, g, *rest) = _forward(net, True, saves)
    return *results, i, g, f, *rest


def lstm_inference(network: Sequence[Any]) -> tuple[Any, ...]:
    """Neither the pages nor an ATen counterpart order the gates."""
    if not (net := Network(*network)).is_ordered():
        return (DISORDERED,) * 3

    def reading(order: tuple[int, ...]) -> tuple[Expected, ...]:
        weights = [
            Operand(
                Tensor(one.shape, one.dtype),
                one.array.reshape(4, net.hidden, *one.shape[1:])[list(order)].reshape(one.shape),
            )
            for one in net.weights
        ]
        return tuple(_forward(net._replace(weights=weights), True, False)[0])

    question = Question("the order of the gates in an LSTM's weights", list(_GATE_ORDERS))
    return by_any(map(reading, _GATE_ORDERS.values()), question)


def gru(network: Sequence[Any], saves: bool) -> tuple[Any, ...]:
    results, lists = _forward(Network(*network), False, saves)
    return *results, *lists
