"""The recurrent oracles, held against PyTorch's networks and their autograd."""

import numpy as np
import pytest
import torch
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from aclnn_cts.compare import Filled, Operand, Tensor
from oracles import lstm_cell, recurrent, recurrent_backward

STEPS, BATCH, WIDTH, HIDDEN = 4, 3, 5, 2
LENGTHS, BATCH_SIZES = [4, 2, 1], [3, 2, 1, 1]


def operand(values, dtype="DOUBLE"):
    return Operand(Tensor(tuple(values.shape), dtype), np.ascontiguousarray(values.detach().numpy()))


def values_of(expected):
    if isinstance(expected, Filled):
        return expected.expected.values * expected.where
    return expected.values


def assert_agree(expectations, tensors):
    for expected, tensor in zip(expectations, tensors, strict=True):
        torch.testing.assert_close(values_of(expected).reshape(tensor.shape), tensor)


def drawn(*shape):
    return torch.randn(shape, dtype=torch.float64, requires_grad=True)


@pytest.mark.parametrize(
    ("is_lstm", "layout", "directions", "biased"),
    [
        (True, "steps-first", 1, False),
        (True, "batch-first", 2, True),
        (True, "padded", 2, True),
        (True, "compact", 2, True),
        (False, "steps-first", 2, True),
        (False, "batch-first", 1, False),
    ],
)
def test_a_network_and_its_gradient_are_pytorchs(is_lstm, layout, directions, biased):
    torch.manual_seed(0)
    kind, batch_first = torch.nn.LSTM if is_lstm else torch.nn.GRU, layout == "batch-first"
    model = kind(WIDTH, HIDDEN, 2, biased, batch_first, bidirectional=directions == 2).double()
    x = drawn(BATCH, STEPS, WIDTH) if batch_first else drawn(STEPS, BATCH, WIDTH)
    first = [drawn(2 * directions, BATCH, HIDDEN) for _ in range(1 + is_lstm)]
    sizes = operand(torch.tensor(BATCH_SIZES), "INT64") if layout in ("padded", "compact") else None
    given = x if sizes is None else pack_padded_sequence(x, LENGTHS)
    y, last = model(given, tuple(first) if is_lstm else first[0])
    last = list(last) if is_lstm else [last]
    if layout == "compact":
        x, y = given.data, y.data
    elif layout == "padded":
        y = pad_packed_sequence(y)[0]
    sequence, weights = operand(x.flatten(0, 1) if layout == "padded" else x), list(model.parameters())
    tensors = sequence, list(map(operand, weights)), list(map(operand, first)), sizes
    network = *tensors, BATCH, directions, biased, layout, "FLOAT"
    results = (recurrent.lstm if is_lstm else recurrent.gru)(network, True)
    assert_agree(results[: 1 + len(last)], [y, *last])

    saved = [[operand(values_of(one)) for one in kind] for kind in results[1 + len(last) :]]
    if is_lstm:  # the API has g before f
        saved[1:3] = saved[2], saved[1]
    above = [torch.randn_like(one) for one in (y, *last)]
    of_output, *of_last = map(operand, above)
    *of_inputs, of_weights = recurrent_backward.gradients(network, of_output, of_last, saved)
    assert_agree([*of_inputs, *of_weights], torch.autograd.grad([y, *last], [x, *first, *weights], above))


def test_a_cell_and_its_gradient_are_pytorchs():
    torch.manual_seed(0)
    gates, before, bias = drawn(BATCH, 4 * HIDDEN), drawn(BATCH, HIDDEN), drawn(4 * HIDDEN)
    identity, zeros = torch.eye(4 * HIDDEN).double(), torch.zeros(4 * HIDDEN, HIDDEN).double()
    h, c = torch.lstm_cell(gates, [torch.zeros_like(before), before], identity, zeros, bias, bias.detach())
    results = lstm_cell.forward([operand(gates), None, operand(bias), operand(bias)], operand(before))
    *states, storage = (list(one.options)[1] for one in results)  # in PyTorch's order of gates
    assert_agree(states, [h, c])

    above = [torch.randn_like(h), torch.randn_like(c)]
    gradients = lstm_cell.backward(*map(operand, (*above, before, c, storage.values)), True)
    assert_agree(gradients, torch.autograd.grad([h, c], [gates, before, bias], above))
