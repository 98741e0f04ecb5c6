"""Arrays that repeat, and the slices into which a call falls apart."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.slicing import independent_axes, slicing_of
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.periodic import Period, Periodic, along, periodic_form, windows

CATALOG = Catalog()


@st.composite
def periodic_arrays(draw):
    shape = draw(st.lists(st.integers(1, 14), min_size=1, max_size=3))
    cut = [axis for axis, size in enumerate(shape) if size > 2 and draw(st.booleans())]
    periods = {axis: Period(shape[axis], draw(st.integers(1, (shape[axis] - 1) // 2))) for axis in cut}
    kept = [periods[axis].kept if axis in periods else size for axis, size in enumerate(shape)]
    return Periodic(np.arange(math.prod(kept), dtype=np.int32).reshape(kept), periods)


def test_an_axis_repeats_its_period_and_ends_in_its_own_tail():
    assert Periodic(np.arange(5), {0: Period(11, 3)}).whole().tolist() == [0, 1, 2, 0, 1, 2, 0, 1, 2, 3, 4]


@given(periodic_arrays())
def test_every_way_to_the_elements_agrees(array):
    whole = array.whole()
    places = [array.in_block(axis, np.arange(size)) for axis, size in enumerate(array.shape)]
    assert np.array_equal(whole, array.block[np.ix_(*places)])
    assembled = np.full(array.shape, -1)
    for axis, part, piece in array.pieces():
        assembled[along(axis, part)] = piece
    assert np.array_equal(assembled, whole)
    assert np.array_equal(periodic_form(whole, array.periods).block, array.block)
    if array.periods:
        whole.reshape(-1)[0] = -1
        assert periodic_form(whole, array.periods) is None


@given(st.lists(st.integers(1, 7), max_size=4), st.integers(1, 50))
def test_windows_follow_each_other_in_row_major_order(shape, most):
    numbers = np.arange(math.prod(shape)).reshape(shape)
    parts = [numbers[window].reshape(-1) for window in windows(tuple(shape), most)]
    assert np.concatenate(parts).tolist() == list(range(numbers.size))
    assert max(map(len, parts)) <= most


def call_of(op, **args):
    tensors = {name: Tensor(value, "FLOAT") for name, value in args.items() if isinstance(value, tuple)}
    return Contract(CATALOG.source(op), "a2"), Call(f"aclnn{op}", args | tensors)


@pytest.mark.parametrize(
    ("op", "args", "axes"),
    [
        (
            "Softmax",
            {"self": (2, 3, 5), "dim": 1, "out": (2, 3, 5)},
            [{"self": 0, "out": 0}, {"self": 2, "out": 2}],
        ),
        (
            "Mul",
            {"self": (2, 1), "other": (5,), "out": (2, 5)},
            [{"self": 0, "out": 0}, {"other": 0, "out": 1}],
        ),
        (
            "Matmul",
            {"self": (7,), "mat2": (2, 7, 3), "out": (2, 3), "cubeMathType": 0},
            [{"mat2": 0, "out": 0}, {"mat2": 2, "out": 1}],
        ),
        ("MseLoss", {"self": (2, 3), "target": (2, 3), "reduction": 1, "out": ()}, []),
        (
            "Scatter",
            {"self": (4, 3), "dim": 1, "index": (1, 3), "src": (1, 3), "reduce": 0, "out": (4, 3)},
            [],
        ),
    ],
)
def test_the_independent_axes_of_a_call(op, args, axes):
    found = independent_axes(*call_of(op, **args))
    assert [{name: axis for (name, _), axis in one.items()} for _, one in found] == axes


def test_a_models_product_leaves_the_oracle_a_small_one():
    contract, call = call_of("Mm", self=(4096, 4096), mat2=(4096, 11008), out=(4096, 11008), cubeMathType=0)
    slicing = slicing_of(contract, call)
    assert [cut.period for cut in slicing.cuts] == [Period(11008, 37), Period(4096, 37)]
    assert [tensor.shape for tensor in slicing.block.tensors()] == [(63, 4096), (4096, 56), (63, 56)]
