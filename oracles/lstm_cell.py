"""What is left of one LSTM step after its matrix products, and the gradient of that."""

import torch

from aclnn_cts.compare import Close, Expected, Operand, Question, Undefined

from . import recurrent_cells as cells
from .estimate import exact, in_any_arrangement, summed
from .readings import Results, by_any

_ORDER = Question("the order of an LSTM cell's gates", ["i, g, f, o", "i, f, g, o"])


def forward(terms: list[Operand | None], cell: Operand) -> Results:
    """`terms` are the two products and the two biases."""
    given = torch.stack(torch.broadcast_tensors(*(one.wide for one in terms if one is not None)))
    before = cells.split(summed(exact(given), 0), 4)

    def reading(order: tuple[int, ...]) -> Results:
        *gates, h, c, _ = cells.lstm([before[place] for place in order], exact(cell.wide), "FLOAT")
        is_infinite = cell.wide.isinf()  # times a gate that has all but closed, it may give NaN
        states = (
            Close(one.value, one.error, free=~one.error.isfinite() & ~one.value.isnan() | is_infinite)
            for one in (h, c)
        )
        return *states, cells.joined([gates[place] for place in order]).expected()

    return by_any(map(reading, ((0, 2, 1, 3), (0, 1, 2, 3))), _ORDER)


def backward(
    of_h: Operand | None, of_c: Operand | None, before: Operand, after: Operand, gates: Operand, biased: bool
) -> tuple[Expected | Undefined, ...]:
    above = [exact(torch.zeros(after.shape) if one is None else one.wide) for one in (of_h, of_c)]
    cell = exact(after.wide)
    # The page promises NaN for an infinite input, and its formula a finite tanh.
    squashed = cells.tanh(cell._replace(error=torch.where(cell.value.isinf(), torch.inf, cell.error)))
    of_gates, of_cell = cells.lstm_backward(
        above[0], above[1], cells.split(exact(gates.wide), 4), squashed, exact(before.wide)
    )
    # The bias may be summed from the gates' gradient as it was stored.
    of_bias = summed(cells.held(of_gates, gates.dtype), 0)
    return (
        in_any_arrangement(of_gates, gates.shape),
        in_any_arrangement(of_cell, after.shape),
        in_any_arrangement(of_bias, gates.shape[1:]) if biased else Undefined("hasBias is false"),
    )
