"""Oracles that ATen does not check in every mode, against PyTorch's own compositions."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from aclnn_cts.compare import Operand, Scalar, Tensor, Undefined
from aclnn_cts.compare.policies import Policy
from oracles import index_list, indexing, sign_bits, sliding_pool, triangular

DTYPES = {torch.float32: "FLOAT", torch.int64: "INT64", torch.bool: "BOOL", torch.uint8: "UINT8"}
SKIPPED = torch.empty(0)
X = torch.arange(120.0).reshape(2, 3, 4, 5)
ROWS, COLUMNS, MASK = torch.tensor([[1], [-2], [1]]), torch.tensor([0, -1]), torch.tensor([True, False])


def operand(values):
    return Operand(Tensor(tuple(values.shape), DTYPES[values.dtype]), values.contiguous().numpy())


def passes(expected, result):
    got = operand(result)
    return expected.judge(got.array.reshape(-1), got, Policy("strict", saturating=False)).wrong is None


@pytest.mark.parametrize(
    "indices",
    [
        (ROWS, COLUMNS),
        (SKIPPED, ROWS, COLUMNS),
        (ROWS, SKIPPED, COLUMNS),
        (MASK, COLUMNS),
        (X[..., 0, 0] > 30, torch.tensor([-4])),
    ],
)
def test_index_lists_mean_what_pytorch_means(indices):
    members, listed = tuple(map(operand, indices)), [None if one is SKIPPED else one for one in indices]
    taken = torch.ops.aten.index(X, listed)
    assert passes(index_list.take(operand(X), members, operand(taken)), taken)
    added, written = (torch.ops.aten.index_put(X, listed, taken + 1, adds) for adds in (True, False))
    for adds, right, wrong in ((True, added, written), (False, written, added)):
        expected = index_list.put(operand(X), members, operand(taken + 1), adds)
        assert passes(expected, right) and not passes(expected, wrong)


def test_contents_outside_the_page_have_no_result():
    x, out = operand(X), operand(X[:1])
    assert isinstance(index_list.take(x, [operand(torch.tensor([2]))], out), Undefined)
    assert isinstance(index_list.take(x, [operand(torch.tensor([True, True]))], out), Undefined)
    assert isinstance(indexing.update(x, operand(torch.tensor([[2, 0]])), operand(X[0, :1])), Undefined)
    assert isinstance(indexing.masked_select(x, operand(torch.tensor([2], dtype=torch.uint8))), Undefined)


def test_an_update_at_coordinates_is_index_put():
    points, updates = torch.tensor([[[1, 2], [0, 1]]]), -X[:1, :2]
    expected = indexing.update(operand(X), operand(points), operand(updates))
    assert passes(expected, X.index_put(points.unbind(-1), updates)) and not passes(expected, X)


def test_a_fill_at_listed_indices_is_index_fill():
    expected = indexing.fill(operand(X), -2, (3, 0, 3), Scalar(-2.5, "FLOAT"))
    assert passes(expected, X.index_fill(-2, torch.tensor([3, 0]), -2.5))


def test_four_paddings_are_top_left_bottom_right():
    x = X.sin()
    pooled = F.max_pool2d(F.pad(x, (0, 2, 1, 0), value=-torch.inf), (2, 3), (2, 1))
    assert passes(sliding_pool.padded_maximum(operand(x), (2, 3), (2, 1), (1, 0), pooled.shape[-2:]), pooled)


@pytest.mark.parametrize("rows", [5, 300])
@pytest.mark.parametrize("upper", [False, True])
def test_a_transposed_system_passes_by_its_inverse_too(rows, upper):
    rng = np.random.default_rng(0)
    a = triangular.well_conditioned(rng, Tensor((rows, rows), "FLOAT"), upper, False)["A"].float()
    b, t = torch.from_numpy(rng.normal(size=(rows, 2))).float(), a.triu() if upper else a.tril()
    x, copy = triangular.solve(operand(b), operand(a), upper, True, False, operand(a))
    assert passes(x, torch.linalg.solve(t.T, b)) and passes(x, t.T.inverse() @ b)
    assert not passes(x, torch.linalg.solve(t, b)) and not passes(x, torch.linalg.solve(a.T, b))
    assert passes(copy, a) and passes(copy, t) and not passes(copy, t.T)


def test_signs_are_packed_in_one_way_throughout():
    x = operand(torch.tensor([5.0, 4, 3, 2, 0, -1, -2, 4, 3, 2, 1, 0, -1, -2]))
    expected = sign_bits.pack(x, Tensor((2, 1), "UINT8"))
    verdicts = [
        passes(expected, torch.tensor(octets, dtype=torch.uint8).reshape(2, 1))
        for octets in ([0b10011111, 0b00001111], [0b00000110, 0b00001111], [0b10011111, 0b11110000])
    ]
    assert verdicts == [True, True, False]
