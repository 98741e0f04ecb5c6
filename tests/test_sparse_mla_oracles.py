"""The oracles of attention over original and compressed keys, against PyTorch's attention and autograd."""

import numpy as np
import pytest
import torch
from torch.nn.functional import pad, scaled_dot_product_attention

from aclnn_cts.compare import Operand, Tensor, Unsafe
from oracles import mla

HEADS, QUERIES, KEYS, RATIO, WINDOW, SCALE = 2, 5, 14, 4, (3, 1), 0.05
# The first query sees two compressed keys and the others up to three. One key is taken twice.
INDICES = [[1, 2], [0, -1], [2, 1], [2, 2], [-1, 0]]


def operand(values, dtype="FLOAT"):
    values = torch.as_tensor(values)
    held = values.detach().int() if dtype == "INT32" else values.detach().float()
    return Operand(Tensor(tuple(held.shape), dtype), np.ascontiguousarray(held.numpy()))


def inputs():
    generator = torch.Generator().manual_seed(0)
    shapes = (QUERIES, HEADS, 512), (KEYS, 1, 512), (KEYS // RATIO, 1, 512), (HEADS,)
    return [torch.randn(shape, generator=generator).double().requires_grad_() for shape in shapes]


def operands(query, original, compressed, sinks, indices):
    def side(keys, lines, mask):
        return operand(keys), lines, None, operand([0, len(keys)], "INT32"), None, None, None, mask

    lines = indices and operand(torch.tensor(indices)[:, None], "INT32")
    sides = side(original, None, 4), side(compressed, lines, 3)
    ends, residual = operand([0, QUERIES], "INT32"), operand([KEYS % RATIO], "INT32")
    return operand(query), ends, None, *sides, residual, operand(sinks), SCALE, RATIO, WINDOW, None, 0


def composed(query, original, compressed, sinks, indices):
    """The sink is a key of zeros with a bias."""
    outputs, logarithms = [], []
    for step in range(QUERIES):
        through = KEYS - QUERIES + step + 1
        taken = [one for one in (indices[step] if indices else range(3)) if 0 <= one < through // RATIO]
        keys = torch.cat([original[through - 1 - WINDOW[0] : through + WINDOW[1], 0], compressed[taken, 0]])
        keys, bias = pad(keys, (0, 0, 0, 1)), pad(sinks[:, None], (len(keys), 0))
        outputs.append(scaled_dot_product_attention(query[step], keys, keys, bias, scale=SCALE))
        logarithms.append((query[step] @ keys.T * SCALE + bias).logsumexp(-1))
    return torch.stack(outputs), torch.stack(logarithms)[None]


@pytest.mark.parametrize("indices", [None, INDICES])
def test_the_output_and_the_gradients_are_pytorchs(indices):
    leaves = inputs()
    output, lse = composed(*leaves, indices)
    gradient = output.detach().flip(0).float().double()
    call = operands(*leaves, indices)
    forward = mla.forward(call, operand(lse), gives_lse=True)
    backward = mla.backward(call, operand(gradient), operand(output), operand(lse), None)
    wanted = output, lse, *torch.autograd.grad(output, leaves, gradient)
    for expected, values in zip((*forward, *backward[:4]), wanted, strict=True):
        torch.testing.assert_close(expected.values, values.detach(), rtol=1e-5, atol=1e-5)


def test_an_index_past_the_sequence_is_not_run():
    answers = mla.forward(operands(*inputs(), [[3, 0]] * QUERIES), None, gives_lse=False)
    assert all(isinstance(answer, Unsafe) for answer in answers)


def test_the_split_of_the_pages_72_queries_over_36_cores():
    usual = next(mla.strided_split(None, None, 72).expected.options)
    assert usual.values[:5].tolist() == [72, 2, 2, 0, 36]
