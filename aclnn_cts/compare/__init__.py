"""Comparing results with PyTorch. All that an oracle may import of the engine is exported here."""

import os

# Otherwise importing torch loads an installed torch_npu, which takes the device.
os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"

from aclnn_cts.cases.chooser import Chooser
from aclnn_cts.cases.data import NoDataError
from aclnn_cts.compare.alternatives import EachOf, OneOf, Question, Satisfies
from aclnn_cts.compare.bit_mask import BitMask
from aclnn_cts.compare.bounds import FLOAT32_MAX, FLOAT32_TINY, counted, grain_of, roundoff, sum_bound
from aclnn_cts.compare.categorical import Categorical, Permutation
from aclnn_cts.compare.close import Close
from aclnn_cts.compare.distributions import Continuous, Discrete
from aclnn_cts.compare.expected import Bits, Exact, Expected, Undefined, Unsafe
from aclnn_cts.compare.filled import Filled
from aclnn_cts.compare.operand import LongOperand, Operand, bits_of, rounded
from aclnn_cts.compare.partly import Partly
from aclnn_cts.compare.piecewise import InWindows
from aclnn_cts.compare.related import Jointly, Shaped
from aclnn_cts.spec.functions.basic import ceil_div
from aclnn_cts.spec.functions.dtypes import (
    fits,
    floated,
    is_bool,
    is_complex,
    is_float,
    is_floating,
    is_integer,
    is_opaque,
    item_size,
    promote,
)
from aclnn_cts.spec.functions.shapes import reduced_axes
from aclnn_cts.tensor.codecs import Array, FloatLimits, float_limits
from aclnn_cts.tensor.descriptors import Scalar, Shape, Tensor
from aclnn_cts.tensor.dtypes import PART_OF_COMPLEX, integer_range
from aclnn_cts.tensor.periodic import Window

__all__ = [
    "FLOAT32_MAX",
    "FLOAT32_TINY",
    "PART_OF_COMPLEX",
    "Array",
    "BitMask",
    "Bits",
    "Categorical",
    "Chooser",
    "Close",
    "Continuous",
    "Discrete",
    "EachOf",
    "Exact",
    "Expected",
    "Filled",
    "FloatLimits",
    "InWindows",
    "Jointly",
    "LongOperand",
    "NoDataError",
    "OneOf",
    "Operand",
    "Partly",
    "Permutation",
    "Question",
    "Satisfies",
    "Scalar",
    "Shape",
    "Shaped",
    "Tensor",
    "Undefined",
    "Unsafe",
    "Window",
    "bits_of",
    "ceil_div",
    "counted",
    "fits",
    "float_limits",
    "floated",
    "grain_of",
    "integer_range",
    "is_bool",
    "is_complex",
    "is_float",
    "is_floating",
    "is_integer",
    "is_opaque",
    "item_size",
    "promote",
    "reduced_axes",
    "rounded",
    "roundoff",
    "sum_bound",
]
