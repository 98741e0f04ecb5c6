"""Native sparse, Floyd and Swin attention, held against compositions of PyTorch and its autograd."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from aclnn_cts.compare import Operand, Tensor, Unsafe
from aclnn_cts.compare.policies import Policy
from aclnn_cts.tensor.codecs import narrow
from oracles import floyd_attention, nsa_compress, nsa_importance, nsa_selected, swin
from oracles.quant_storage import packed_scales

STRICT = Policy("strict", saturating=False)


def operand(values, dtype="FLOAT16"):
    return Operand(Tensor(tuple(values.shape), dtype), narrow(values.detach().numpy(), dtype))


def passes(expected, values, dtype="FLOAT16"):
    got = operand(values, dtype)
    return expected.judge(got.array.reshape(-1), Tensor(got.shape, dtype), STRICT).wrong is None


def tells(expected, values, dtype="FLOAT16"):
    return passes(expected, values, dtype) and not passes(expected, values * 1.05, dtype)


def halves(*shapes):
    generator = torch.Generator().manual_seed(0)
    return [torch.randn(shape, generator=generator).half().double().requires_grad_() for shape in shapes]


def statistics(scores):
    top = scores.amax(-1, keepdim=True)
    return [one.repeat_interleave(8, -1) for one in (top, (scores - top).exp().sum(-1, keepdim=True))]


def test_compression_is_a_strided_convolution_of_each_sequence():
    x, weight, dy = halves((130, 2, 16), (32, 2), (5, 2, 16))
    ends, long = [70, 80, 130], (x[:70], x[80:])
    parts = [functional.conv1d(one.permute(2, 1, 0), weight.T[:, None], stride=16, groups=2) for one in long]
    y = torch.cat(parts, -1).permute(2, 1, 0)
    assert tells(nsa_compress.forward(operand(x), operand(weight), ends, 16), y)
    expected = nsa_compress.backward(operand(dy), operand(x), operand(weight), ends, 16)
    assert all(map(tells, expected, torch.autograd.grad(y, (x, weight), dy)))


def test_a_window_that_crosses_pages_goes_to_its_slot_alone():
    x, weight, cache = halves((2, 64, 1, 16), (32, 1), (8, 1, 16))
    table, slots = operand(torch.tensor([[1, 0], [0, 1]]), "INT32"), operand(torch.tensor([5, 2]), "INT32")
    expected = nsa_compress.into_cache(
        operand(x), operand(weight), slots, [80, 31], table, 16, operand(cache)
    )
    row = (torch.cat([x[1, 48:], x[0, :16]]) * weight[..., None]).sum(0)
    assert passes(expected, cache.index_put((torch.tensor(5),), row))
    assert not passes(expected, cache.index_put((torch.tensor([5, 2]),), row))


def test_selected_attention_and_its_gradient_follow_a_gather():
    q, k, v, dy = halves((3, 4, 32), (112, 2, 32), (112, 2, 16), (3, 4, 16))
    indices = torch.tensor([[[2, 0], [1, 2]], [[3, 1], [0, 3]], [[0, 2], [2, 1]]])
    tokens = (indices[..., None] * 16 + torch.arange(16)).flatten(2) + torch.tensor([0, 48, 48])[
        :, None, None
    ]
    keys, values = (one[tokens, torch.arange(2)[:, None]].repeat_interleave(2, 1) for one in (k, v))
    scores = torch.einsum("tnd,tnkd->tnk", q, keys) * 0.25
    y = torch.einsum("tnk,tnkd->tnd", scores.softmax(-1), values)
    call, chosen = [*map(operand, (q, k, v)), 0.25, 4, 2, [1, 2], [48, 64]], operand(indices, "INT32")
    found = nsa_selected.forward(call, chosen, 16)
    assert all(map(tells, found, (*statistics(scores), y), ("FLOAT", "FLOAT", "FLOAT16")))
    saved = [operand(dy), operand(y), *(operand(one, "FLOAT") for one in statistics(scores))]
    assert all(
        map(tells, nsa_selected.backward(call, chosen, 16, saved), torch.autograd.grad(y, (q, k, v), dy))
    )
    assert isinstance(nsa_selected.forward(call, operand(indices + 1, "INT32"), 16), Unsafe)


def test_blocks_are_ranked_by_the_formula_in_any_order():
    q, k, v = halves((2, 2, 16), (30, 1, 16), (30, 1, 16))
    weights = (q @ k[:, 0].T * 0.25).softmax(-1).sum(1)
    places = [[4 * j - m - n for m in range(4) for n in range(2) if 4 * j >= m + n] for j in range(8)]
    order = torch.stack([weights[:, one].sum(-1) for one in places], -1).argsort(descending=True)[:, None]
    call = [*map(operand, (q, k, v)), 0.25, 2, 1, [2], [30]]
    indices = nsa_importance.forward(call, (32, 16, 64, 3), None, None)[3]
    assert passes(indices, order[..., :3], "INT32") and passes(indices, order[..., [2, 0, 1]], "INT32")
    for wrong in ([0, 1, 7], [0, 1, 1]):
        assert not passes(indices, order[..., wrong], "INT32")


def test_floyd_attention_and_its_gradient_follow_broadcast_keys():
    rows, first, second = (1, 2, 3, 4, 8), (1, 2, 3, 5, 8), (1, 2, 5, 4, 8)
    q, k1, v1, k2, v2, dy = halves(rows, first, first, second, second, rows)
    mask = torch.eye(3, 5, dtype=torch.bool)[None, None, :, None]
    keys, values = (a[:, :, :, None] + b.transpose(2, 3)[:, :, None] for a, b in ((k1, k2), (v1, v2)))
    scores = ((q[..., None, :] * keys).sum(-1) * 0.25).masked_fill(mask, -torch.inf)
    y = (scores.softmax(-1)[..., None] * values).sum(-2)
    call = [*map(operand, (q, k1, v1, k2, v2)), operand(mask, "BOOL"), 0.25]
    assert all(
        map(tells, floyd_attention.forward(call), (*statistics(scores), y), ("FLOAT", "FLOAT", "FLOAT16"))
    )
    saved = [operand(dy), operand(y), *(operand(one, "FLOAT") for one in statistics(scores))]
    assert all(
        map(tells, floyd_attention.backward(call, saved), torch.autograd.grad(y, (q, k1, v1, k2, v2), dy))
    )


@pytest.mark.parametrize("rounding", [torch.round, torch.floor])
def test_swin_projects_windows_of_rounded_codes(rounding):
    (x,), rng = halves((2, 14 * 16, 64)), np.random.default_rng(0)
    weight, bias = torch.from_numpy(rng.integers(-128, 128, (192, 64))), torch.arange(192) * 50
    ones = torch.ones(64)
    codes = rounding(functional.layer_norm(x, (64,), eps=1e-5) * 20 + 3).clamp(-128, 127)
    image = ((codes @ weight.double().T + bias) / 1024).mT.reshape(2, 192, 14, 16)
    windows = functional.unfold(image, (7, 8), stride=(7, 8)).view(2, 3, 2, 32, 56, 4)
    call = [operand(x), operand(ones), operand(0 * ones), 1e-5, operand(20 * ones), operand(3 * ones)]
    call += [operand(weight, "INT8"), operand(bias, "INT32")]
    call += [operand(packed_scales(torch.full((192,), 1 / 1024)), "UINT64"), 2, (14, 16), (7, 8)]
    for expected, third in zip(swin.projection(call), windows.permute(1, 0, 5, 2, 4, 3).flatten(1, 2)):
        assert passes(expected, third) == (rounding is torch.round)
