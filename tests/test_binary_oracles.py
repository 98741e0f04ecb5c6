"""Elementwise oracles on calls that their mapping to ATen does not reach, against Python's own arithmetic."""

import math
from itertools import product

import numpy as np
import pytest
from answers import Launch, described

SIGNED = [-(2**63), -(2**53) - 1, -12, -7, -1, 0, 1, 6, 7, 2**53 + 1, 2**63 - 1]
DIVISORS = [-(2**53) - 1, -7, -2, 1, 3, 2**62]


def pairs(left, right, dtype=np.int64):
    return [np.array(side, dtype) for side in zip(*product(left, right))]


def launched(op, dtype, inputs, **others):
    shape = next(iter(inputs.values())).shape
    args = {name: described(shape, dtype) for name in (*inputs, "out")}
    return Launch(op, args | others, inputs)


def assert_only(launch, right, *wrong):
    assert not launch.wrong({"out": right})
    assert all(launch.wrong({"out": one}) for one in wrong)


def each(function, *arrays):
    return np.array([function(*map(int, items)) for items in zip(*arrays)], arrays[0].dtype)


def truncated_remainder(x, y):
    return abs(x) % abs(y) * (-1 if x < 0 else 1)


def test_fmod_of_integers_keeps_the_sign_of_the_dividend():
    x, y = pairs(SIGNED, DIVISORS)
    launch = launched("FmodTensor", "INT64", {"self": x, "other": y})
    assert_only(launch, each(truncated_remainder, x, y), x % y)


@pytest.mark.parametrize("number", DIVISORS)
def test_integers_divided_by_a_scalar_are_exact(number):
    x, scalar = np.array(SIGNED), {"value": number, "dtype": "INT64"}
    floored = each(lambda one: one // number, x)
    truncated = each(lambda one: (one - truncated_remainder(one, number)) // number, x)
    for op, others, right in [
        ("FloorDivides", {}, floored),
        ("DivMods", {"mode": 1}, truncated),
        ("RemainderTensorScalar", {}, each(lambda one: one % number, x)),
    ]:
        assert_only(launched(op, "INT64", {"self": x}, other=scalar, **others), right, right ^ 1)


def test_a_negative_shift_to_the_right_is_none():
    x, bits = pairs(SIGNED, [-64, -1, 0, 5, 63])
    launch = launched("RightShift", "INT64", {"input": x, "shiftBits": bits})
    assert_only(launch, each(lambda a, n: a >> max(n, 0), x, bits), x >> (bits & 63))


def test_shifts_of_uint64_treat_the_top_bit_as_any_other():
    x, bits = pairs([1, 2**53 + 1, 2**63, 2**64 - 1], [0, 1, 31, 63], np.uint64)
    signed = (x.view(np.int64) >> bits.view(np.int64)).view(np.uint64)
    launch = launched("RightShift", "UINT64", {"input": x, "shiftBits": bits})
    assert_only(launch, each(lambda a, n: a >> n, x, bits), signed)
    launch = launched("LeftShift", "UINT64", {"self": x, "shiftBits": bits})
    saturated = each(lambda a, n: min(a << n, 2**64 - 1), x, bits)
    assert_only(launch, each(lambda a, n: (a << n) % 2**64, x, bits), saturated)


def test_divisors_of_the_lowest_integer_are_positive():
    x, y = pairs([-(2**63)], [6, -6, 2**62, 7])
    right = each(math.gcd, x, y)
    assert_only(launched("Gcd", "INT64", {"self": x, "other": y}), right, -right)


def test_the_lower_bound_wins_where_tensor_bounds_cross():
    x, low, high = np.array([[0.0, 5.0, 9.0], [6.0, 6.0, 1.0], [2.0, 2.0, 8.0]])
    launch = launched("ClampTensor", "FLOAT", {"self": x, "clipValueMin": low, "clipValueMax": high})
    assert_only(launch, np.array([6, 6, 8]), np.array([2, 2, 8]))


def test_is_close_takes_a_tie_and_scales_by_the_second_input():
    inputs = {"self": np.array([7, 8, 4, 2]), "other": np.array([4, 4, 8, 8])}
    launch = launched(
        "IsClose", "INT32", inputs, rtol=0.5, atol=1, equalNan=False, out=described([4], "BOOL")
    )
    assert_only(launch, np.array([1, 0, 1, 0]), np.array([0, 0, 1, 0]), np.array([1, 1, 0, 0]))


def test_a_row_of_positions_from_linspace_is_exact():
    ends = {"start": {"value": 0, "dtype": "INT64"}, "end": {"value": 4, "dtype": "INT64"}}
    launch = Launch("Linspace", ends | {"steps": 5, "out": described([5], "INT32")}, {})
    assert_only(launch, np.arange(5), np.array([0, 1, 2, 2, 4]))
