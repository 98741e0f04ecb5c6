"""Second opinions on oracles of lists, optimisers and reductions that ATen does not compute."""

import decimal

import numpy as np
import pytest
import torch

from aclnn_cts.compare import Operand, Scalar, Tensor
from oracles import histogram, loss_scale, members, totals

DTYPES = {torch.float32: "FLOAT", torch.float16: "FLOAT16", torch.int32: "INT32", torch.int16: "INT16"}


def operand(values):
    return Operand(Tensor(tuple(values.shape), DTYPES[values.dtype]), values.numpy().copy())


def answer(expected, like):
    return torch.from_numpy(np.array(expected.one_answer(operand(like)))).reshape(like.shape)


@pytest.mark.parametrize(
    ("mode", "rounding"),
    [(1, "HALF_EVEN"), (2, "FLOOR"), (3, "CEILING"), (4, "HALF_UP"), (5, "DOWN")],
)
def test_rounding_modes_are_those_of_decimal(mode, rounding):
    x = torch.cat([torch.arange(-16, 17) / 4, torch.tensor([0.49999997, 8388607.5, -8388606.5])])
    wanted = [float(decimal.Decimal(one).to_integral_value(f"ROUND_{rounding}")) for one in x.tolist()]
    assert answer(members.round_by_mode(operand(x), Scalar(mode, "INT8")), x).tolist() == wanted


def test_rounding_to_odd_keeps_whole_numbers():
    x = torch.tensor([-2.25, -2, -1.5, -0.25, 0, 0.25, 1.75, 2, 2.25])
    rounded = answer(members.round_by_mode(operand(x), Scalar(6, "INT8")), x)
    assert rounded.tolist() == [-3, -2, -1, -1, 0, 1, 1, 2, 3]


def test_integers_are_negated_as_pytorch_does():
    x = torch.tensor([-32768, -1, 0, 32767], dtype=torch.int16)
    assert torch.equal(answer(members.negative(operand(x), operand(x), True), x), torch._foreach_neg([x])[0])


@pytest.mark.parametrize("found", [0.0, 1.0, torch.nan])
@pytest.mark.parametrize("count", [0, 8, 9, 10])
@pytest.mark.parametrize("start", [1024.0, 3e38])
def test_the_loss_scale_moves_as_pytorchs(start, count, found):
    tensors = torch.tensor([start]), torch.tensor([count], dtype=torch.int32), torch.tensor([found])
    expected = loss_scale.updated(*map(operand, tensors), 2.0, 0.25, 10)
    torch._amp_update_scale_(*tensors, 2.0, 0.25, 10)
    assert [answer(one, like).item() for one, like in zip(expected, tensors)] == [
        one.item() for one in tensors[:2]
    ]


def test_the_logarithm_of_a_sum_admits_float32():
    x = torch.rand(50, 3, 40, generator=torch.Generator().manual_seed(0)) - 0.4
    expected, got = totals.logarithm_or_same(operand(x), (2, 1), False), x.sum((1, 2)).log()
    assert not expected.free.any() and ((got - expected.values).abs() <= expected.bound).all()
    assert expected.bound.max() < 1e-3


def test_a_histogram_may_move_an_element_across_an_edge_but_not_lose_it():
    x, out = operand(torch.tensor([0.05, 0.3, 0.55, 1])), operand(torch.zeros(10))
    passes = histogram.histc(x, 10, 0, 1, out).test

    def with_bins(*bins):
        return bool(passes(torch.tensor(bins).bincount(minlength=10).double()).all())

    assert with_bins(0, 2, 5, 9) and with_bins(0, 3, 5, 9)
    assert not any([with_bins(0, 5, 9), with_bins(0, 2, 3, 5, 9), with_bins(0, 3, 6, 9), with_bins(0, 3, 5)])
