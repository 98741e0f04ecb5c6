"""Scatters, slices, scans and uniques that ATen does not check, against PyTorch's own compositions."""

import pytest
import torch
import torch.nn.functional as F
from answers import Launch, contract_of, described

DTYPES = {torch.float32: "FLOAT", torch.int32: "INT32", torch.int64: "INT64"}
X = torch.randn(3, 4, 5, generator=torch.Generator().manual_seed(0))
ROWS, UPDATES = torch.tensor([[2, 0], [2, 2]]), X[0].reshape(1, 1, 4, 5) + X[1, :, 0].reshape(2, 2, 1, 1)
POINTS = torch.tensor([[2, 1], [0, 3], [2, 1]])


def launch(op, product, **args):
    """An output's elements are not read."""
    params = contract_of(op, product).params
    tensors = {name: one.contiguous() for name, one in args.items() if isinstance(one, torch.Tensor)}
    descriptors = {name: described(one.shape, DTYPES[one.dtype]) for name, one in tensors.items()}
    data = {name: one.numpy() for name, one in tensors.items() if params[name].is_read}
    return Launch(op, args | descriptors, data, product)


def assert_gives(op, output, result, product="950", **args):
    """The result passes, and fails with one element off."""
    call = launch(op, product, **{output: result} | args)
    off = result.clone(memory_format=torch.contiguous_format)
    off.view(-1)[-1] += 1
    assert not call.wrong({output: result}) and call.wrong({output: off}) == [output]


def gradient(function, x):
    """An incoming gradient, and what autograd makes of it."""
    leaf = x.clone().requires_grad_()
    result = function(leaf)
    incoming = torch.arange(float(result.numel())).reshape(result.shape).cos()
    return incoming, torch.autograd.grad(result, leaf, incoming)[0]


def test_gathers_take_what_a_loop_takes():
    points = POINTS - torch.tensor([3, 0])
    slices = torch.stack([X[i][j] for i, j in points])
    assert_gives("aclnnGatherNd", "out", slices, self=X, indices=points, negativeIndexSupport=True)
    batches = torch.stack([one.index_select(1, own) for one, own in zip(X, POINTS)])
    assert_gives("aclnnGatherV3", "out", batches, self=X, dim=2, index=POINTS, batchDims=1, mode=1)


def test_a_fill_skips_indices_outside_the_axis():
    filled, value = X.index_fill(1, torch.tensor([0, 3]), 7), {"value": 7, "dtype": "FLOAT"}
    index = torch.tensor([-4, 4, 3, -5, 2**32 + 1])
    assert_gives("aclnnIndexFill", "out", filled, self=X, dim=1, index=index, value=value)


@pytest.mark.parametrize(
    ("name", "step"), [("Max", torch.maximum), ("Min", torch.minimum), ("Mul", torch.mul), ("Div", torch.div)]
)
def test_rows_meet_their_updates_in_turn(name, step):
    result = X.clone()
    for row, update in zip(ROWS.flatten(), UPDATES.flatten(0, 1)):
        result[row] = step(result[row], update)
    args = {"varRef": X, "indices": ROWS, "updates": UPDATES, "useLocking": False}
    assert_gives(f"aclnnScatter{name}", "varRef", result, **args)


def test_integer_quotients_are_cut_towards_zero():
    x, updates = torch.tensor([-47, 47, 2**30 + 1]).int(), torch.tensor([2, -3, 5, 1]).int()
    args = {"varRef": x, "indices": torch.tensor([0, 0, 1, 2]), "updates": updates, "useLocking": False}
    assert_gives("aclnnScatterDiv", "varRef", torch.tensor([7, 9, 2**30 + 1]).int(), **args)


def test_coordinates_add_up():
    result = X.index_put(POINTS.unbind(-1), X[0, :3], accumulate=True)
    assert_gives("aclnnTfScatterAdd", "varRef", result, varRef=X, indices=POINTS, updates=X[0, :3])


def test_tables_keep_their_elements_in_order():
    permute, before, after = (torch.tensor(one).int() for one in ([2, 0, 1], [0, 1, 4, 6], [0, 2, 3, 6]))
    tables = torch.arange(6).int().split([1, 3, 2])
    args = {"permute": permute, "inputOffset": before, "outputOffset": after, "outputSize": 6}
    result = torch.cat([tables[number] for number in permute])
    assert_gives("aclnnExpandIntoJaggedPermute", "outputPermuteOut", result, "a2", **args)


def test_positions_are_columns():
    x = X.relu()
    call, found = launch("aclnnNonzeroV2", "a2", self=x, out=torch.zeros(3, 60).long()), x.nonzero().T
    assert not call.wrong({"out": found}) and call.wrong({"out": found.flip(0)})


def test_a_reshape_and_a_transposition_come_in_either_order():
    args = {"x": X, "perm": [2, 0, 1], "shape": [6, 2, 5]}
    later = X.reshape(6, 2, 5).movedim(2, 0)
    assert_gives("aclnnConfusionTranspose", "out", later, transpose_first=False, **args)
    first = X.movedim(2, 0).reshape(15, 2, 2)
    assert_gives(
        "aclnnConfusionTranspose", "out", first, **args | {"shape": [15, 2, 2], "transpose_first": True}
    )


def test_slices_of_several_axes():
    lists = {"starts": [-9, 1], "ends": [-1, 99], "axes": [-1, 0], "steps": [3, 1]}
    assert_gives("aclnnSliceV2", "out", X[1:, :, :4:3], self=X, **lists)
    result = X.clone()
    result[::2, :, 1:3] = part = -X[:2, :, :2]
    lists = {"begin": [1, -3], "end": [-2, 9], "strides": [1, 2], "axesOptional": [2, 0]}
    assert_gives("aclnnStridedSliceAssignV2", "varRef", result, "a2", varRef=X, inputValue=part, **lists)
    lists = {"begin": [2, 0, 0, 1], "end": [2, 0, 0, 2], "strides": [1, 1, 1, 2]}
    masks = {"beginMask": 1, "endMask": 8, "ellipsisMask": 4, "newAxisMask": 2, "shrinkAxisMask": 0}
    assert_gives("aclnnStridedSlice", "out", X[:2, None, :, 1::2], self=X, **lists, **masks)


@pytest.mark.parametrize("counts", [torch.tensor([2, 0, 1, 3]), torch.tensor([3])])
def test_the_gradient_of_repeats_is_that_of_autograd(counts):
    incoming, wanted = gradient(lambda x: x.repeat_interleave(counts, 1), X)
    assert_gives("aclnnRepeatInterleaveGrad", "out", wanted, yGrad=incoming, repeats=counts, axis=-2)


@pytest.mark.parametrize("padding", [[4, 2, 0, 3], [1, 0, 2, 3, 2, 1]])
def test_the_gradient_of_circular_padding_is_that_of_autograd(padding):
    incoming, wanted = gradient(lambda x: F.pad(x, padding, mode="circular"), X[None])
    op = f"aclnnCircularPad{len(padding) // 2}dBackward"
    assert_gives(op, "gradInput", wanted, gradOutput=incoming, self=X[None], padding=padding)


@pytest.mark.parametrize(("exclusive", "reverse"), [(True, False), (False, True), (True, True)])
def test_a_running_sum_is_a_product_with_a_triangle(exclusive, reverse):
    triangle = torch.ones(4, 4).tril(-exclusive)
    sums = (triangle.T if reverse else triangle) @ X
    assert_gives("aclnnCumsumV2", "out", sums, self=X, dim=1, exclusive=exclusive, reverse=reverse)


@pytest.mark.parametrize("ordered", [False, True])
def test_unsorted_uniques_must_agree_with_each_other(ordered):
    x, room = torch.tensor([[5.0, 1], [2, 9], [5, 1], [2, 3]]), torch.zeros(4).long()
    args = {"self": x, "sorted": ordered, "returnInverse": True, "dim": 0}
    call = launch("aclnnUniqueDim", "a2", **args, valueOut=x, inverseOut=room, countsOut=room)
    as_met = {"valueOut": x[[0, 1, 3]], "inverseOut": (0, 1, 0, 2), "countsOut": (2, 1, 1)}
    assert call.wrong(as_met) == ["valueOut"] * ordered
    assert "countsOut" in call.wrong(as_met | {"countsOut": (1, 1, 2)})
    assert "inverseOut" in call.wrong(as_met | {"inverseOut": (2, 1, 2, 0)})
    assert "valueOut" in call.wrong(as_met | {"valueOut": x[[0, 1, 2]]})


def test_a_maximum_comes_from_a_row_of_its_own_bag():
    weight, two = torch.tensor([[1.0, 4], [3, 4], [3, 0], [9, 9]]), torch.tensor([0, 3])
    args = {
        "weight": weight,
        "indices": torch.tensor([0, 1, 3, 2]),
        "offsets": two,
        "mode": 2,
        "paddingIdx": 3,
    }
    flags = dict.fromkeys(("scaleGradByFreq", "sparse", "includeLastOffset"), False)
    right = {
        "output": weight[1:3],
        "offset2bag": torch.tensor([0, 0, 0, 1]),
        "bagSize": torch.tensor([2, 1]),
        "maxIndices": torch.tensor([[1, 0], [2, 2]]),
    }
    call = launch("aclnnEmbeddingBag", "a2", **args, **flags, **right, perSampleWeights=None)
    assert not call.wrong(right)
    assert call.wrong(right | {"maxIndices": torch.tensor([[2, 0], [2, 2]])}) == ["maxIndices"]
