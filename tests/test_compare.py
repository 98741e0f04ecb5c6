"""Which results count as right."""

import math

import numpy as np
import pytest
import torch

from aclnn_cts.cases.arrays import narrow
from aclnn_cts.compare import Bits, Close, EachOf, Exact, OneOf, sum_bound
from aclnn_cts.compare.tolerance import Policy
from aclnn_cts.spec.call import Tensor

STRICT, VENDOR, SATURATING = Policy("strict", False), Policy("vendor", False), Policy("strict", True)


def wide(*values):
    return torch.tensor(values, dtype=torch.float64)


def is_right(expected, got, dtype="FLOAT", policy=STRICT):
    with np.errstate(all="ignore"):
        return expected.judge(narrow(np.array(got), dtype), Tensor((len(got),), dtype), policy).wrong is None


@pytest.mark.parametrize(
    ("wanted", "got", "dtype", "policy", "right"),
    [
        (1 / 3, 1 / 3, "FLOAT16", STRICT, True),
        (1, 1 + 2**-10, "FLOAT16", STRICT, False),
        (1 + 2**-8 + 2**-40, 1, "BF16", STRICT, True),
        (1 + 2**-8 + 2**-22, 1, "BF16", STRICT, False),
        (1, 1 + 2**-10, "FLOAT16", VENDOR, True),
        (1, 1 + 2**-7, "FLOAT16", VENDOR, False),
        (1, math.nan, "FLOAT", VENDOR, False),
        (1, math.inf, "FLOAT", VENDOR, False),
        (math.nan, math.nan, "FLOAT", STRICT, True),
        (math.nan, 0, "FLOAT", VENDOR, False),
        (math.nan, 0, "FLOAT", SATURATING, True),
        (math.inf, -math.inf, "FLOAT", VENDOR, False),
        (70000, math.inf, "FLOAT16", STRICT, True),
        (70000, 65504, "FLOAT16", STRICT, False),
        (70000, 65504, "FLOAT16", SATURATING, True),
        (1e-40, 0, "FLOAT", STRICT, True),
        (1e-30, 0, "FLOAT", STRICT, False),
    ],
)
def test_rounded_results(wanted, got, dtype, policy, right):
    assert is_right(Close(wide(wanted), 0.0), [got], dtype, policy) is right


def test_what_moves_or_is_selected_has_no_tolerance():
    bits = Bits(torch.tensor([1.0, -0.0]).view(torch.int32))
    assert is_right(bits, [1, -0.0], policy=VENDOR)
    assert not is_right(bits, [1, 0.0], policy=VENDOR)
    assert is_right(Exact(wide(1, -0.0)), [1, 0.0])
    assert not is_right(Exact(wide(65504), arithmetic=True), [math.inf], "FLOAT16")
    assert not is_right(Exact(wide(1)), [1 + 2**-23], policy=VENDOR)
    assert not is_right(Exact(torch.tensor([2**53 + 1])), [2**53], "INT64", VENDOR)


def test_poison_is_not_true():
    got = np.array([0x7B], np.uint8).view(bool)
    assert Exact(torch.tensor([True])).judge(got, Tensor((1,), "BOOL"), VENDOR).wrong.all()


def test_one_reading_holds_for_the_whole_result():
    readings = Exact(wide(1, 2)), Exact(wide(3, 4))
    assert is_right(OneOf(readings), [3, 4]) and not is_right(OneOf(readings), [1, 4])
    assert is_right(EachOf(*readings), [1, 4]) and not is_right(EachOf(*readings), [1, 5])


@pytest.mark.parametrize("terms", [515, 4099, 65537])
def test_the_sum_bound_passes_float32_and_catches_a_half_accumulator(terms):
    values = np.random.default_rng(0).uniform(0.5, 1.5, terms).astype(np.float16)
    total = wide(values.sum(dtype=np.float64))
    expected = Close(total, sum_bound(total, terms, "FLOAT"))
    assert is_right(expected, [values.cumsum(dtype=np.float32)[-1]])
    assert is_right(expected, [values.sum(dtype=np.float32)])
    assert not is_right(expected, [values.cumsum(dtype=np.float16)[-1]])
