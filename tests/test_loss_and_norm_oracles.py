"""The parts of losses and norms that ATen has no CPU kernel for, against autograd and whole operators."""

import pytest
import torch
import torch.nn.functional as F
from test_indexing import operand, passes

from oracles import batch_statistics, channel_norm_backward, ctc, norm

EPS = 1e-3


def drawn(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


X, GRAD, WEIGHT = drawn(6, 3, 5) * 2 + 1, drawn(6, 3, 5, seed=1), drawn(3, seed=2)
VARIANCE, MEAN = torch.var_mean(X, (0, 2), correction=0)
RSTD = (VARIANCE + EPS).rsqrt()
SHARES = X.split([1, 2, 3])
COUNTS = torch.tensor([5.0, 10, 15])


def by_autograd():
    x, weight, bias = (one.double().requires_grad_() for one in (X, WEIGHT, torch.zeros(3)))
    total = (F.batch_norm(x, None, None, weight, bias, True, eps=EPS) * GRAD).sum()
    return [one.float() for one in torch.autograd.grad(total, (x, weight, bias))]


def test_the_two_halves_of_a_synchronised_gradient_give_that_of_autograd():
    of_input, of_weight, of_bias = by_autograd()
    given = [operand(one) for one in (GRAD, X, MEAN, RSTD)]
    sums = of_bias, of_weight / RSTD
    expected = channel_norm_backward.batch_sums(*given, (True, True, True), "FLOAT")
    assert all(map(passes, expected, (*sums, of_weight, of_bias)))
    (result,) = channel_norm_backward.batch_from_sums(
        *given, operand(WEIGHT), tuple(map(operand, sums)), operand(COUNTS)
    )
    assert passes(result, of_input) and not passes(result, GRAD * (RSTD * WEIGHT)[:, None])


@pytest.mark.parametrize("may_be_variance", [True, False])
def test_a_saved_variance_is_read_only_where_the_forward_operator_saves_one(may_be_variance):
    saved = operand(MEAN), operand(VARIANCE)
    expected = channel_norm_backward.batch(
        operand(GRAD), operand(X), 1, operand(WEIGHT), saved, True, EPS, (True,) * 3, may_be_variance
    )
    assert list(map(passes, expected, by_autograd())) == [may_be_variance, may_be_variance, True]


def test_the_statistics_of_devices_join_to_those_of_the_whole_batch():
    def each(statistic):
        return operand(torch.stack([statistic(share.double()) for share in SHARES]).float())

    running = [torch.full((3,), 2.0, dtype=torch.float64) for _ in range(2)]
    before = [operand(one.float()) for one in running]
    _, *saved = torch.native_batch_norm(X.double(), None, None, *running, True, 0.25, EPS)
    moments = each(lambda x: x.mean((0, 2))), each(lambda x: (x.var((0, 2), correction=0) + EPS).rsqrt())
    sums = each(lambda x: x.sum((0, 2))), each(lambda x: x.square().sum((0, 2)))
    for expected in (
        batch_statistics.from_moments(*moments, operand(COUNTS), *before, 0.25, EPS, "FLOAT"),
        batch_statistics.from_sums(*sums, operand(COUNTS), *before, 0.25, EPS),
    ):
        assert all(passes(one, result.float()) for one, result in zip(expected, running + saved, strict=True))


@pytest.mark.parametrize("in_one_pass", [True, False])
def test_only_the_coarse_modes_admit_a_layer_norm_that_rounds_each_step_to_float16(in_one_pass):
    x, weight, bias = (drawn(*shape, seed=len(shape)).half() for shape in ((200, 24), (24,), (1, 24)))
    mean = sum(x.T)[:, None] / 24
    variance = (
        sum((x * x).T)[:, None] / 24 - mean * mean if in_one_pass else sum(((x - mean) ** 2).T)[:, None] / 24
    )
    result = ((x - mean) / (variance + EPS).sqrt() * weight + bias).float()
    given = operand(x.float()), 1, operand(weight.float()), operand(bias.float()), EPS
    precise, coarse = (norm.layer_by_mode(*given, mode)[0] for mode in (0, 2))
    assert passes(coarse, result) and not passes(coarse, result * 1.1) and not passes(precise, result)


def test_the_ctc_gradient_may_be_the_derivative_of_the_sum_over_all_paths():
    logs, labels = drawn(4, 1, 3).log_softmax(2), torch.tensor([[2, 2]])
    every = torch.cartesian_prod(*[torch.arange(3)] * 4)
    paths = [one for one in every if [int(c) for c in one.unique_consecutive() if c] == [2, 2]]
    wide = logs.double().requires_grad_()
    loss = -torch.stack([wide[torch.arange(4), 0, path].sum() for path in paths]).logsumexp(0)
    problem = operand(logs), operand(labels), (4,), (2,)
    assert passes(ctc.loss(*problem, 0, False, 5)[0], loss.detach().float()[None])
    forward = map(operand, torch.ops.aten._ctc_loss(logs, labels, [4], [2]))
    expected = ctc.gradient(operand(torch.ones(1)), *problem, *forward, 0, False)
    derivative = torch.autograd.grad(loss, wide)[0].float()
    assert passes(expected, derivative) and not passes(expected, -derivative)
