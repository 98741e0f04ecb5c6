"""Which results count as right."""

import math

import numpy as np
import pytest
import torch

from aclnn_cts.compare import Bits, Close, EachOf, Exact, OneOf, grain_of, sum_bound
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.tolerance import ulp
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.descriptors import Tensor

STANDARD = Policy("standard", False)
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
        (1, 1 + 4 * 2**-10, "FLOAT16", STANDARD, True),
        (1, 1 + 6 * 2**-10, "FLOAT16", STANDARD, False),
        (1, 1 + 16 * 2**-23, "FLOAT", STANDARD, True),
        (1, 1 + 18 * 2**-23, "FLOAT", STANDARD, False),
        (1e-20, 0, "BF16", STANDARD, False),
        (1 / 3, np.float32(1 / 3), "DOUBLE", STANDARD, False),
        (2049, 2048, "FLOAT", VENDOR, False),
        (2049, 2049.009, "FLOAT", VENDOR, True),
        (2**20, 2**20 + 4, "FLOAT", VENDOR, True),
        (2**20, 2**20 + 5, "FLOAT", VENDOR, False),
    ],
)
def test_rounded_results(wanted, got, dtype, policy, right):
    assert is_right(Close(wide(wanted), 0.0), [got], dtype, policy) is right


@pytest.mark.parametrize(("wanted", "bound", "right"), [(-1, 1e30, True), (-60000, 70000, False)])
def test_a_bound_that_reaches_past_zero_may_overflow_on_the_other_side(wanted, bound, right):
    assert is_right(Close(wide(wanted), bound), [-math.inf], "FLOAT16")
    assert is_right(Close(wide(wanted), bound), [math.inf], "FLOAT16") == right
    assert not is_right(Close(wide(wanted), bound), [math.nan], "FLOAT16")


def test_what_moves_or_is_selected_has_no_tolerance():
    bits = Bits(torch.tensor([1.0, -0.0]).view(torch.int32))
    assert is_right(bits, [1, -0.0], policy=VENDOR)
    assert not is_right(bits, [1, 0.0], policy=VENDOR)
    assert is_right(Exact(wide(1, -0.0)), [1, 0.0])
    assert not is_right(Exact(wide(65504), arithmetic=True), [math.inf], "FLOAT16")
    assert not is_right(Exact(wide(1)), [1 + 2**-23], policy=VENDOR)
    assert not is_right(Exact(torch.tensor([2**53 + 1])), [2**53], "INT64", VENDOR)


@pytest.mark.parametrize(
    ("outliers", "off", "right"), [(2, 0.009, True), (3, 0.009, False), (1, 0.011, False)]
)
def test_the_vendor_forgives_one_element_in_a_hundred_up_to_its_cap(outliers, off, right):
    got = [1 + off] * outliers + [1] * (200 - outliers)
    assert is_right(Close(wide(*[1] * 200), 0.0), got, policy=VENDOR) is right


@pytest.mark.parametrize("dtype", ["FLOAT16", "BF16"])
def test_a_few_ulps_may_scatter_but_not_drift(dtype):
    rng = np.random.default_rng(0)
    values = rng.uniform(1, 100, 500)
    expected, ulps = Close(torch.from_numpy(values), 0.0), ulp(values, dtype)
    assert is_right(expected, values + ulps * rng.integers(-4, 5, 500), dtype, STANDARD)
    assert is_right(expected, values - ulps / 2, dtype, STANDARD)
    assert not is_right(expected, values + 2 * ulps, dtype, STANDARD)
    assert is_right(Close(wide(*[3] * 500), 0.0), [3 + 3 * ulp(np.array(3.0), dtype)] * 500, dtype, STANDARD)


def test_a_bound_that_outgrows_its_result_judges_nothing():
    expected = Close(wide(1, 1, 1e-3, 0, 1), wide(0.1, 2, 2e-3, 0, 0), free=torch.arange(5) == 4)
    judgement = expected.judge(np.ones(5, np.float32), Tensor((5,), "FLOAT"), STANDARD)
    assert (judgement.judged, judgement.bounded) == (2, 3)
    assert judgement.wrong.tolist() == [False, False, True, True, False]


def test_a_sum_of_coarse_terms_is_exact_while_it_fits():
    assert (grain_of(wide(3, -1)), grain_of(wide(3, 0.75)), grain_of(wide(*[1] * 20, 0.1))) == (1, 0.25, 0)
    fits, too_large = sum_bound(wide(2**16, 2**23), 2**16, "FLOAT", 0.25)
    assert fits < 0.01 and too_large > 2**14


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
