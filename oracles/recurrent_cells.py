"""One step of an LSTM or a GRU and of its gradient, with the error that it hands to the next."""

from collections.abc import Callable, Sequence

import torch

from aclnn_cts.compare import FLOAT32_TINY

from .estimate import UNIT, Estimate, exact, held_in, plus, times
from .gated import sigmoid as sigmoid_of_exact
from .transcendental import ROUNDOFFS

Estimates = list[Estimate]


def each(change: Callable[..., torch.Tensor], *parts: Estimate) -> Estimate:
    """Moves values and their errors alike."""
    errors = (one.error.expand_as(one.value) for one in parts)
    return Estimate(change(*(one.value for one in parts)), change(*errors))


def split(x: Estimate, count: int) -> Estimates:
    errors = x.error.expand_as(x.value).tensor_split(count, -1)
    return list(map(Estimate, x.value.tensor_split(count, -1), errors))


def joined(parts: Sequence[Estimate]) -> Estimate:
    return each(lambda *all_of: torch.cat(all_of, -1), *parts)


def held(x: Estimate, precision: str) -> Estimate:
    return x if precision == "FLOAT" else held_in(x, precision)


def _rising(function: Callable[[torch.Tensor], torch.Tensor], x: Estimate, own: torch.Tensor) -> Estimate:
    """Of a function that is steepest at 0 and symmetric about it. An overflow before it may have left NaN."""
    low = -x.value.abs()
    error = function(low + x.error) - function(low) + own
    return Estimate(function(x.value), error.masked_fill_(~x.error.isfinite(), torch.inf))


def sigmoid(x: Estimate) -> Estimate:
    return _rising(torch.sigmoid, x, sigmoid_of_exact(x.value + x.error).error + FLOAT32_TINY)


def tanh(x: Estimate) -> Estimate:
    """A fused cell may take it as 2 * sigmoid(2 x) - 1, so its error is absolute."""
    return _rising(torch.tanh, x, torch.tensor(ROUNDOFFS * UNIT))


def _rest(share: Estimate) -> Estimate:
    """1 - share, with an absolute error, since a product with it may be multiplied out."""
    return Estimate(1 - share.value, share.error + (1 + share.most) * (2 * UNIT))


def lstm(before: Sequence[Estimate], cell: Estimate, precision: str) -> Estimates:
    """From i, f, g and o before their activations, to i, f, g, o, h, c and tanh(c)."""
    i, f, g, o = (held(gate(one), precision) for gate, one in zip((sigmoid, sigmoid, tanh, sigmoid), before))
    c = held(plus(times(f, cell), times(i, g)), precision)
    squashed = held(tanh(c), precision)
    return [i, f, g, o, held(times(o, squashed), precision), c, squashed]


def gru(of_input: Estimate, of_state: Estimate, state: Estimate, precision: str) -> Estimates:
    """To r, z, n, the state's part of n, and h."""
    (input_r, input_z, input_n), (state_r, state_z, state_n) = split(of_input, 3), split(of_state, 3)
    r, z = (held(sigmoid(plus(*parts)), precision) for parts in ((input_r, state_r), (input_z, state_z)))
    n = held(tanh(plus(input_n, times(r, state_n))), precision)
    # An error in z moves h only by its share of the gap between the two that it mixes.
    share = exact(z.value)
    h = plus(times(_rest(share), n), times(share, state))
    gap = (state.value - n.value).abs() + state.error + n.error
    return [r, z, n, state_n, held(Estimate(h.value, h.error + z.error * gap), precision)]


def lstm_backward(
    of_h: Estimate, of_c: Estimate, gates: Sequence[Estimate], squashed: Estimate, cell_before: Estimate
) -> tuple[Estimate, Estimate]:
    """The gradients of i, f, g and o before their activations, and of the cell state before the step."""
    i, f, g, o = gates
    total = plus(times(of_h, o, _rest(times(squashed, squashed))), of_c)
    parts = (
        times(total, g, i, _rest(i)),
        times(total, cell_before, f, _rest(f)),
        times(total, i, _rest(times(g, g))),
        times(of_h, squashed, o, _rest(o)),
    )
    return joined(parts), times(total, f)


def gru_backward(of_h: Estimate, gates: Sequence[Estimate], state_before: Estimate) -> Estimates:
    """The gradients of the input's product, of the state's, and of the state that passes the gates by."""
    r, z, n, state_n = gates
    gap = Estimate(state_before.value - n.value, (state_before.most + n.most) * (2 * UNIT))
    of_n = times(of_h, _rest(z), _rest(times(n, n)))
    of_r, of_z = times(of_n, state_n, r, _rest(r)), times(of_h, gap, z, _rest(z))
    return [joined([of_r, of_z, of_n]), joined([of_r, of_z, times(of_n, r)]), times(of_h, z)]
