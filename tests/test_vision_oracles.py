"""Oracles of pooling and sampling that no mapping to ATen reaches, against PyTorch and plain loops."""

import math
from itertools import pairwise

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from aclnn_cts.compare import Operand, Tensor, Undefined, Unsafe
from aclnn_cts.compare.policies import Policy
from aclnn_cts.tensor.codecs import narrow
from oracles import antialias, grid, interpolate, roi_pool, sliding_pool, stencil, unpool

STRICT = Policy("strict", False)


def operand(values, dtype="FLOAT", layout="ND"):
    return Operand(
        Tensor(tuple(values.shape), dtype, layout), narrow(values.detach().contiguous().numpy(), dtype)
    )


def normal(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


def last(values):
    return values.movedim(1, -1)


def passes(expected, values, dtype="FLOAT"):
    got = operand(values, dtype)
    return expected.judge(got.array.reshape(-1), got, STRICT).wrong is None


def is_held_to(expected, values):
    return passes(expected, values) and not passes(expected, values * 1.001)


@pytest.mark.parametrize("axes", [2, 3])
def test_the_gradient_of_unpooling_is_autograds(axes):
    pool, undo = {2: (F.max_pool2d, F.max_unpool2d), 3: (F.max_pool3d, F.max_unpool3d)}[axes]
    grad = normal(2, 3, *[4, 6, 8][:axes])
    x, indices = pool(grad.sin(), 2, return_indices=True)
    undo(x.requires_grad_(), indices, 2).backward(grad)
    assert is_held_to(unpool.gradient(operand(grad), operand(indices, "INT64"), axes, "FLOAT"), x.grad)


def test_the_gradient_of_a_maximum_with_channels_last_is_autograds():
    x, grad = normal(2, 3, 7, 8).requires_grad_(), normal(2, 3, 4, 4)
    maxima, indices = F.max_pool2d(x, 3, 2, 1, return_indices=True)
    maxima.backward(grad)

    def expected(named):
        tensors = [
            operand(last(one), dtype, "NHWC")
            for one, dtype in ((grad, "FLOAT"), (x, "FLOAT"), (named, "INT32"))
        ]
        return sliding_pool.maximum_backward(*tensors, (4, 4), (3, 3), (2, 2), (1, 1), (1, 1))

    assert is_held_to(expected(indices), last(x.grad))
    assert type(expected(indices * 0)) is Undefined
    assert type(expected(indices + 56)) is Unsafe


def test_the_gradient_of_resizing_with_channels_last_is_autograds():
    x, grad = normal(2, 3, 4, 5, 6).requires_grad_(), normal(2, 3, 7, 3, 9)
    F.interpolate(x, (7, 3, 9), mode="trilinear").backward(grad)
    tensors = (operand(last(one), layout="NDHWC") for one in (grad, x))
    assert is_held_to(interpolate.linear_gradient(*tensors, False, (0, 0, 0)), last(x.grad))


@pytest.mark.parametrize("antialiased", [False, True])
def test_antialiased_growth_may_align_its_corners_or_follow_pytorch(antialiased):
    x = normal(1, 2, 4, 5)
    result = F.interpolate(x, (9, 7), mode="bilinear", align_corners=True, antialias=antialiased)
    assert is_held_to(antialias.linear(operand(x), operand(result), True, (0, 0)), result)
    assert not passes(antialias.linear(operand(x), operand(result), False, (0, 0)), result)


@pytest.mark.parametrize("most_at_once", [0, 1 << 21])
def test_grid_sampling_with_channels_last_is_pytorchs_whole_and_in_parts(most_at_once, monkeypatch):
    monkeypatch.setattr(stencil, "_MOST_AT_ONCE", most_at_once)
    x, points = normal(2, 4, 3, 5, 6).requires_grad_(), normal(2, 2, 3, 4, 3).requires_grad_()
    grad = normal(2, 4, 2, 3, 4)
    result = F.grid_sample(x, points, padding_mode="reflection", align_corners=False)
    result.backward(grad)
    call = (operand(last(x), layout="NDHWC"), operand(points), (3, 5, 6), 0, 2, False)
    of_input, of_grid = grid.gradients(operand(last(grad), layout="NDHWC"), *call, (True, True))
    assert is_held_to(grid.sample(*call), last(result))
    assert is_held_to(of_input, last(x.grad)) and is_held_to(of_grid, points.grad)


def pooled_regions(x, rois, bins, scales):
    """The page's formulas, in float32."""
    indices = torch.full((len(rois), x.shape[1], *bins), -1)
    for number, (image, left, top, right, bottom) in enumerate(rois.numpy()):
        spans = []
        for low, high, scale, count in zip((top, left), (bottom, right), np.float32(scales), bins):
            start, end = low * scale, (high + np.float32(1)) * scale
            edges = np.arange(count + 1, dtype=np.float32) * ((end - start) / np.float32(count)) + start
            spans.append([slice(math.floor(a), math.ceil(b) * (end > start)) for a, b in pairwise(edges)])
        for row, column in np.ndindex(*bins):
            places = (
                torch.arange(x[0, 0].numel()).reshape(x.shape[2:])[spans[0][row], spans[1][column]].flatten()
            )
            if len(places):
                indices[number, :, row, column] = places[x[int(image)].flatten(1)[:, places].argmax(1)]
    found = x[rois[:, 0].long()].flatten(2).gather(2, indices.flatten(2).clamp(min=0))
    return found.reshape(indices.shape) * (indices >= 0), indices


@pytest.mark.parametrize("scales", [(1, 1), (0.5, 0.1)])
def test_the_maxima_of_regions_and_their_gradient_follow_the_formulas(scales):
    x, bins = normal(3, 2, 9, 11).round().requires_grad_(), (3, 7)
    rois = roi_pool.regions(np.random.default_rng(0), operand(torch.zeros(40, 5)), x.shape, scales)[
        "rois"
    ].float()
    maxima, indices = pooled_regions(x, rois, bins, scales)
    of_maxima, of_indices = roi_pool.maxima(operand(x), operand(rois), bins, scales)
    of_indices = of_indices.given({"y": maxima.detach().double()})
    assert is_held_to(of_maxima, maxima) and passes(of_indices, indices, "INT32")
    assert not passes(of_indices, indices.clamp(min=0), "INT32")
    maxima.backward(grad := normal(*maxima.shape))
    assert is_held_to(
        roi_pool.gradient(operand(grad), operand(rois), operand(indices, "INT32"), x.shape), x.grad
    )
