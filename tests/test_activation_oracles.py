"""Oracles of activations that have no counterpart in ATen, held against autograd and whole numbers."""

import math

import numpy as np
import pytest
import torch
from torch.nn import functional

from aclnn_cts.compare import Operand, Tensor
from aclnn_cts.compare.policies import Policy
from oracles import activation, activation_backward, gamma, gated, gated_backward, prelu, unary


def operand(values, dtype="FLOAT"):
    array = torch.as_tensor(values).detach().numpy()
    return Operand(Tensor(array.shape, dtype), array)


def drawn(*shape):
    return 3 * torch.randn(shape, generator=torch.Generator().manual_seed(math.prod(shape)))


def passes(expected, values, dtype="FLOAT"):
    got = operand(values, dtype)
    return expected.judge(got.array.reshape(-1), got, Policy("strict", False)).wrong is None


def autograd(forward, grad, *inputs):
    leaves = [one.double().requires_grad_() for one in inputs]
    return [one.float() for one in torch.autograd.grad((forward(*leaves) * grad).sum(), leaves)]


def assert_gradient(expected, gradient):
    assert passes(expected, gradient) and not passes(expected, gradient * 1.001)


X, GRAD, HALF = drawn(5, 4, 6), drawn(5, 4, 6).flip(0), drawn(5, 2, 6)


@pytest.mark.parametrize(
    ("oracle", "forward"),
    [
        (lambda *pair: activation_backward.hardswish(*pair, ends_on_ramp=True), functional.hardswish),
        (activation_backward.log_sigmoid, functional.logsigmoid),
        (lambda *pair: activation_backward.swish(*pair, -1.5), lambda x: x * (-1.5 * x).sigmoid()),
    ],
)
def test_elementwise_gradients(oracle, forward):
    assert_gradient(oracle(operand(GRAD), operand(X)), *autograd(forward, GRAD, X))


@pytest.mark.parametrize("slopes", [1, 4])
def test_both_gradients_of_prelu(slopes):
    weight = drawn(slopes)
    expected = prelu.gradients(operand(GRAD), operand(X), operand(weight))
    for one, gradient in zip(expected, autograd(functional.prelu, GRAD, X, weight)):
        assert_gradient(one, gradient)


@pytest.mark.parametrize(("form", "left"), [("none", True), ("tanh", False)])
def test_the_gradient_of_geglu(form, left):
    def forward(x):
        gate, linear = x.chunk(2, 1)[:: 1 if left else -1]
        return functional.gelu(gate, approximate=form) * linear

    saved = functional.gelu(X.double().chunk(2, 1)[0 if left else 1], approximate=form).float()
    expected = gated_backward.geglu(operand(HALF), operand(X), operand(saved), 1, form == "tanh", left)
    assert_gradient(expected, *autograd(forward, HALF, X))


@pytest.mark.parametrize(("linear_beta", "left"), [(-1, True), (2.5, False)])
def test_the_gradient_of_situ(linear_beta, left):
    def forward(x):
        gate, up = x.chunk(2, 1)[:: 1 if left else -1]
        up = linear_beta * (up / linear_beta).tanh() if linear_beta > 0 else up
        return 4 * (gate / 4).tanh() * gate.sigmoid() * up

    expected = gated_backward.situ_glu(operand(HALF), operand(X), 1, 4, linear_beta, left)
    assert_gradient(expected, *autograd(forward, HALF, X))


@pytest.mark.parametrize("interleaved", [False, True])
def test_the_gradient_of_clipped_swiglu_ends_with_its_groups(interleaved):
    def forward(x):
        rows = x.flatten(1)
        gate, up = (rows[:, 0::2], rows[:, 1::2]) if interleaved else rows.chunk(2, 1)
        gate = gate.clamp(max=2)
        return (gate * (1.75 * gate).sigmoid() * (up.clamp(-2, 2) + 0.5))[:3]

    groups = operand([1, 0, 2], "INT64")
    expected = gated_backward.clipped_swiglu(operand(HALF), operand(X), groups, 1, 1.75, 2, 0.5, interleaved)
    assert_gradient(expected, *autograd(forward, HALF.flatten(1)[:3], X))


def test_the_weighted_gradient_sums_a_result_that_holds_the_weight():
    def forward(x, weight):
        gate, up = x.chunk(2, -1)
        return functional.silu(gate.clamp(max=2)) * up.clamp(-2, 2) * weight

    grad, weight = drawn(5, 4, 3), drawn(5, 4, 1)
    y = forward(X.double(), weight.double()).float()
    expected = gated_backward.weighted_swiglu(*map(operand, (grad, X, weight, y)), None, 2)
    of_x, of_weight = autograd(forward, grad, X, weight)
    assert_gradient(expected[0], of_x)
    assert_gradient(expected[1], of_weight * weight)


def test_glu_and_its_gradient_may_round_each_step_where_the_header_chains_them():
    x, grad = 2 * drawn(400, 2).half(), drawn(400, 1).half()
    (linear, gate), given = x.chunk(2, 1), (operand(grad, "FLOAT16"), operand(x, "FLOAT16"))
    share = gate.sigmoid()
    stepwise = torch.cat([grad * share, grad * share * (linear - linear * share)], 1)
    assert passes(gated.glu(given[1], 1), linear * share, "FLOAT16")
    assert passes(gated_backward.glu(*given, 1, in_steps=True), stepwise, "FLOAT16")
    assert not passes(gated_backward.glu(*given, 1, in_steps=False), stepwise, "FLOAT16")


def test_lgamma_admits_a_recurrence_and_a_series_in_float32():
    x = torch.linspace(0.01, 8, 800)
    far = x + 8
    series = (far - 0.5) * far.log() - far + math.log(2 * math.pi) / 2 + 1 / (12 * far) - 1 / (360 * far**3)
    result = series - (x[:, None] + torch.arange(8)).prod(1).log()
    assert passes(gamma.lgamma(operand(x)), result) and not passes(gamma.lgamma(operand(x)), result + 1e-4)


def test_an_integer_is_rounded_to_tens_with_a_tie_either_way():
    expected = unary.round_to_decimals(operand(np.int32([14, 16, -25, 25]), "INT32"), -1, 347000)
    assert passes(expected, np.int32([10, 20, -20, 30]), "INT32")
    assert not passes(expected, np.int32([10, 10, -20, 30]), "INT32")


def test_selu_of_an_integer_is_truncated_or_rounded():
    expected = activation.selu(operand(np.int8([-5, 0, 15, 127]), "INT8"))
    assert all(passes(expected, np.int8(one), "INT8") for one in ([-1, 0, 15, -123], [-2, 0, 16, 127]))
    assert not passes(expected, np.int8([0, 0, 15, 127]), "INT8")
