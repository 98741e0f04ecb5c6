"""LSTM and GRU networks and their gradients in float32, with the mistakes of their kernels."""

from collections.abc import Sequence, Set
from typing import Any

import torch
from torch import Tensor

from aclnn_cts.compare import Operand, rounded

from .recurrent_call import Network

_TILE = 16


def _product(planted: Set[str], left: Tensor, right: Tensor) -> Tensor:
    depth = len(right)
    if "recurrent-product-misses-tail" in planted and depth > _TILE:
        depth -= depth % _TILE
    if "recurrent-product-in-bf16" in planted:
        left = left.bfloat16().float()
    return left[..., :depth] @ right[:depth]


def _stored(net: Network, values: Tensor) -> Tensor:
    return values if net.precision == "FLOAT" else rounded(values.double(), net.precision).float()


def _lstm_step(planted: Set[str], before: Sequence[Tensor], c: Tensor) -> list[Tensor]:
    i, f, g, o = before
    i, f, g, o = i.sigmoid(), (f + ("forget-gate-biased" in planted)).sigmoid(), g.tanh(), o.sigmoid()
    c = f * c + i * g
    grown = (2 * c).exp()
    squashed = (grown - 1) / (grown + 1) if "cell-tanh-overflows" in planted else c.tanh()
    return [i, f, g, o, o * squashed, c, squashed]


def _gru_step(planted: Set[str], own: Tensor, fed_back: Tensor, bias: Tensor, h: Tensor) -> list[Tensor]:
    r, z, _ = (own + fed_back).sigmoid().tensor_split(3, -1)
    input_n, state_n, bias_n = (one.tensor_split(3, -1)[2] for one in (own, fed_back, bias))
    n = (input_n + r * state_n + ((1 - r) * bias_n if "bias-escapes-reset-gate" in planted else 0)).tanh()
    return [r, z, n, state_n, n + z * (h - n)]


def unrolled(planted: Set[str], net: Network, is_lstm: bool) -> tuple[list[Tensor], list[list[Tensor]]]:
    """The last layer's output and the last states, and a list for each thing that a cell gives."""
    x, active = net.by_step(net.sequence.wide).float(), net.active()
    saved: list[list[Tensor]] = []
    last = []
    for run in range(net.runs):
        of_input, of_state, input_bias, state_bias = (one.float() for one in net.weights_of(run))
        if "state-bias-ignored" in planted:
            state_bias = torch.zeros_like(state_bias)
        source = run % net.directions if "first-layers-state-for-all" in planted else run
        states = [one.float() for one in net.first_states(source, 1 + is_lstm)]
        inputs, steps = _product(planted, x, of_input.T) + input_bias, {}
        for step in range(net.steps) if "reverse-runs-forwards" in planted else net.order(run):
            fed_back = _product(planted, _stored(net, states[0]), of_state.T) + state_bias
            if is_lstm:
                parts = _lstm_step(planted, (inputs[step] + fed_back).tensor_split(4, -1), states[1])
            else:
                parts = _gru_step(planted, inputs[step], fed_back, state_bias, states[0])
            goes_on = active[step] | ("ended-sequence-goes-on" in planted)
            states = [new.where(goes_on, old) for new, old in zip(parts[4:], states)]
            steps[step] = parts[:4] + states + [c.tanh() for c in states[1:]]
        saved.append([torch.stack(kind) for kind in zip(*(steps[step] for step in range(net.steps)))])
        last.append(states)
        if (run + 1) % net.directions == 0:
            x = _stored(net, torch.cat([parts[4] for parts in saved[-net.directions :]], -1))
    return [net.as_called(x), *map(torch.stack, zip(*last))], list(map(list, zip(*saved)))


def lstm(planted: Set[str], network: Sequence[Any], saves: bool) -> tuple[Any, ...] | None:
    if not (net := Network(*network)).is_ordered():
        return None
    results, (i, f, g, *rest) = unrolled(planted, net, True)
    return *results, *((i, g, f, *rest) if saves else [None] * 7)


def lstm_inference(planted: Set[str], network: Sequence[Any]) -> tuple[Any, ...] | None:
    return (results := lstm(planted, network, False)) and results[:3]


def gru(planted: Set[str], network: Sequence[Any], saves: bool) -> tuple[Any, ...]:
    results, lists = unrolled(planted, Network(*network), False)
    return *results, *(lists if saves else [None] * 5)


def _lstm_step_back(
    planted: Set[str], of_h: Tensor, of_c: Tensor, gates: Sequence[Tensor], squashed: Tensor, before: Tensor
) -> tuple[Tensor, Tensor]:
    i, f, g, o = gates
    total = of_h * o * (1 - squashed**2) + (0 if "cell-gradient-dropped" in planted else of_c)
    parts = total * g * (i - i * i), total * before * (f - f * f), total * i * (1 - g * g)
    return torch.cat([*parts, of_h * squashed * (o - o * o)], -1), total * f


def _run_back(
    planted: Set[str],
    net: Network,
    run: int,
    x: Tensor,
    saved: list[Tensor],
    above: Tensor,
    of_last: list[Tensor],
) -> tuple[Tensor, list[Tensor], list[Tensor]]:
    """The gradients of a run's input, first states and weights."""
    weights, active, order = [one.float() for one in net.weights_of(run)], net.active(), net.order(run)
    first = [one.float() * ("first-state-taken-as-zero" not in planted) for one in net.first_states(run, 2)]
    totals, of_x, carried = [torch.zeros_like(one) for one in weights], torch.zeros_like(x), of_last
    for place in reversed(range(net.steps)):
        step, previous = order[place], order[place - 1]
        before = [
            own[previous].where(active[previous] & (place > 0), one) for own, one in zip(saved[4:], first)
        ]
        of_h, gates = above[step] + carried[0], [one[step] for one in saved[:4]]
        if len(carried) == 2:
            of_input, of_c = _lstm_step_back(planted, of_h, carried[1], gates, saved[6][step], before[1])
            of_state, passed, others = of_input, torch.zeros(()), [of_c]
        else:
            r, z, n, state_n = gates
            of_n, passed, others = (of_h - of_h * z) * (1 - n * n), of_h * z, []
            both = of_n * state_n * (r - r * r), of_h * (before[0] - n) * (z - z * z)
            of_input = torch.cat([*both, of_n], -1)
            of_state = of_input if "reset-gate-skipped" in planted else torch.cat([*both, of_n * r], -1)
        goes_on = active[step] | ("ended-sequence-goes-on" in planted)
        of_input, of_state = (_stored(net, one).where(goes_on, 0) for one in (of_input, of_state))
        new = [_product(planted, of_state, weights[1]) + passed, *others]
        carried = [one.where(goes_on, old) for one, old in zip(new, carried)]
        of_x[step] = _product(planted, of_input, weights[0])
        factors = x[step].where(goes_on, 0), before[0].where(goes_on, 0)
        terms = of_input.T @ factors[0], of_state.T @ factors[1], of_input.sum(0), of_state.sum(0)
        totals = list(terms if "weight-gradient-of-one-step" in planted else map(torch.add, totals, terms))
    return of_x, carried, totals[: net.per_run]


def gradients(
    planted: Set[str],
    network: Sequence[Any],
    of_output: Operand,
    of_last: Sequence[Operand],
    saved: Sequence[Sequence[Operand]],
) -> tuple[Any, ...] | None:
    if not (net := Network(*network)).is_ordered():
        return None
    above = net.by_step(of_output.wide).float()
    of_first: list[list[Tensor]] = []
    of_weights: list[Tensor] = []
    for first in range(net.runs - net.directions, -1, -net.directions):
        below = [one.wide for one in saved[4][first - net.directions : first]] if first else []
        x = torch.cat(below or [net.by_step(net.sequence.wide)], -1).float()
        parts, above = above.tensor_split(net.directions, -1), torch.zeros_like(x)
        for run in reversed(range(first, first + net.directions)):
            own, last = [kind[run].wide.float() for kind in saved], [one.wide[run].float() for one in of_last]
            of_x, states, weights = _run_back(planted, net, run, x, own, parts[run - first], last)
            above = of_x if "directions-not-added" in planted else above + of_x
            of_first, of_weights = [states, *of_first], weights + of_weights
    return net.as_called(above).reshape(net.sequence.shape), *map(torch.stack, zip(*of_first)), of_weights


def cell(planted: Set[str], terms: list[Operand | None], before: Operand) -> tuple[Tensor, ...]:
    used = terms[: 3 if "state-bias-ignored" in planted else 4]
    total = sum((one.wide.float() for one in used if one is not None), torch.zeros(()))
    i, g, f, o = total.tensor_split(4, -1)
    i, f, g, o, h, c, _ = _lstm_step(planted, (i, f, g, o), before.wide.float())
    return h, c, torch.cat([i, g, f, o], -1)


def cell_backward(
    planted: Set[str],
    above: list[Operand | None],
    before: Operand,
    after: Operand,
    gates: Operand,
    biased: bool,
) -> tuple[Tensor | None, ...]:
    of_h, of_c = (torch.zeros(after.shape) if one is None else one.wide.float() for one in above)
    own, squashed = gates.wide.float().tensor_split(4, -1), after.wide.float().tanh()
    of_gates, of_cell = _lstm_step_back(planted, of_h, of_c, own, squashed, before.wide.float())
    rows = len(of_gates)
    if "bias-gradient-misses-tail" in planted and rows > _TILE:
        rows -= rows % _TILE
    return of_gates, of_cell, of_gates[:rows].sum(0) if biased else None
