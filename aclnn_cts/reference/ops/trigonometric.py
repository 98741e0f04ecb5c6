"""Circular and hyperbolic functions, and their inverses."""

import math
from collections.abc import Mapping

import numpy as np

from aclnn_cts.reference.checks import must, should, unstated
from aclnn_cts.reference.parts.immunities import NEVER_EMPTY
from aclnn_cts.reference.parts.unary import (
    ANY,
    ANY_REAL,
    CASTS,
    COMPLEX,
    COMPLEX_OPEN,
    EVERY,
    ND,
    NEWER_BF16,
    NOT_EMPTY,
    RANK,
    REALS,
    SHAPE,
    SINGLES,
    STAYS_COMPLEX,
    WHOLE,
    Function,
    define_function,
    ends_in_time,
    floating_dtypes,
    out_unstated,
)
from aclnn_cts.reference.types import Array, common_type


def _reduced_in_float32(function: Function) -> Mapping[str, Function]:
    def formula(x: Array) -> Array:
        return function(np.fmod(x, np.float32(2 * math.pi)) if x.dtype == np.float32 else x)

    return {"short-range-reduction": formula}


_NOT_950 = "a3 a2 310p 910"
_WITH_950 = "950 a3 a2 310p 910"
_EVEN = {"largest-as-negative": "the function is even"}
_BOUNDED = {"largest-as-negative": "both are outside the domain"}
_TO_FLOAT = should(
    "integers-to-float", lambda a: a.self.dtype not in WHOLE.split() or a.out.dtype == "FLOAT", computes=True
)
_A3_COMPLEX = floating_dtypes(ANY_REAL, {"a3": f"BF16 {COMPLEX}"}, {"a2": "BF16", "a2 310p 910": COMPLEX})
_A3_ANY = floating_dtypes(
    REALS, {"a3": f"BF16 {COMPLEX} {WHOLE}"}, {"a2": "BF16", "a2 310p 910": f"{COMPLEX} {WHOLE}"}
)

define_function(
    "aclnnAcos",
    _NOT_950,
    np.arccos,
    floating_dtypes(ANY_REAL, {"a3": "BF16"}, {"a2": "BF16"}),
    SHAPE,
    RANK,
    unstated(ND),
    _TO_FLOAT,
    immune=_BOUNDED,
)
define_function(
    "aclnnAsin",
    _WITH_950,
    np.arcsin,
    floating_dtypes(ANY_REAL, {"a3": "BF16"}, {"950 a2": "BF16"}),
    SHAPE,
    RANK,
    unstated(ND),
    _TO_FLOAT,
    immune=_BOUNDED | {"bf16-through-half": "the page computes BF16 in FLOAT16"},
)
define_function(
    "aclnnAtan",
    _WITH_950,
    np.arctan,
    floating_dtypes(f"{SINGLES} {WHOLE}", NEWER_BF16 | {_NOT_950: "DOUBLE"}),
    SHAPE,
    RANK,
    unstated(ND),
    _TO_FLOAT,
)
define_function(
    "aclnnAcosh",
    _NOT_950,
    np.arccosh,
    _A3_ANY,
    SHAPE,
    STAYS_COMPLEX,
    unstated(ND, RANK),
    wrong={"square-overflows": lambda x: np.where(abs(x) > 2.0**64, np.inf, np.arccosh(x))},
    immune={"all-negative-as-zero nan-as-zero": "everything below 1 gives NaN"},
)
define_function(
    "aclnnAsinh",
    _NOT_950,
    np.arcsinh,
    _A3_COMPLEX,
    SHAPE,
    RANK,
    unstated(ND),
    COMPLEX_OPEN,
    _TO_FLOAT,
    wrong={"negatives-cancel": lambda x: np.log(x + np.sqrt(x * x + 1))},
)
define_function(
    "aclnnAtanh",
    _NOT_950,
    np.arctanh,
    _A3_COMPLEX,
    SHAPE,
    RANK,
    unstated(ND),
    COMPLEX_OPEN,
    wrong={
        "pole-clamped": lambda x: np.arctanh(np.where(abs(x) == 1, x * 0.999999, x)),
        "cancels-near-zero": lambda x: np.where(abs(x) < 0.125, np.log((1 + x) / (1 - x)) / 2, np.arctanh(x)),
    },
    immune=_BOUNDED,
)

define_function(
    "aclnnCos",
    "a3 a2 310b 310p 910",
    np.cos,
    floating_dtypes(ANY, NEWER_BF16),
    SHAPE,
    RANK,
    unstated(ND),
    COMPLEX_OPEN,
    wrong=_reduced_in_float32(np.cos),
    immune=_EVEN | {"int64-through-int32": "the page promises nothing past 10^7"},
)
define_function(
    "aclnnSin",
    EVERY,
    np.sin,
    floating_dtypes(ANY, NEWER_BF16),
    ND,
    RANK,
    SHAPE,
    COMPLEX_OPEN,
    NOT_EMPTY,
    wrong=_reduced_in_float32(np.sin),
    immune=NEVER_EMPTY,
)
_TAN_DTYPES = floating_dtypes(f"{ANY_REAL} COMPLEX128", {"a3 a2": "BF16 COMPLEX64"})


define_function(
    "aclnnTan",
    _NOT_950,
    np.tan,
    out_unstated(_TAN_DTYPES),
    CASTS,
    must("out-promotes", lambda a: common_type(a.self.dtype, a.out.dtype)),
    RANK,
    SHAPE,
    unstated(ND),
    COMPLEX_OPEN,
    ends_in_time("a3"),
    wrong=_reduced_in_float32(np.tan),
)
define_function(
    "aclnnCosh",
    _NOT_950,
    np.cosh,
    _A3_ANY,
    ND,
    SHAPE,
    RANK,
    COMPLEX_OPEN,
    wrong={"exp-overflows-first": lambda x: (np.exp(x) + np.exp(-x)) / 2},
    immune=_EVEN | {"zeros-unwritten small-results-zero": "no real result is below 1"},
)
define_function(
    "aclnnSinh",
    _NOT_950,
    np.sinh,
    floating_dtypes(ANY, NEWER_BF16),
    RANK,
    SHAPE,
    unstated(ND),
    COMPLEX_OPEN,
    NOT_EMPTY,
    wrong={
        "exp-overflows-first": lambda x: (np.exp(x) - np.exp(-x)) / 2,
        "cancels-near-zero": lambda x: np.where(abs(x) < 1, (np.exp(x) - np.exp(-x)) / 2, np.sinh(x)),
    },
    immune=NEVER_EMPTY,
)
