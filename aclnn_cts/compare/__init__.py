"""Comparing results with PyTorch. What an oracle needs is exported here."""

import os

# Otherwise importing torch loads an installed torch_npu, which takes the device.
os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"

from aclnn_cts.compare.alternatives import EachOf, OneOf, Question, Satisfies
from aclnn_cts.compare.bounds import FLOAT32_MAX, FLOAT32_TINY, grain_of, roundoff, sum_bound
from aclnn_cts.compare.close import Close
from aclnn_cts.compare.expected import Bits, Exact, Expected, Undefined
from aclnn_cts.compare.operand import Operand, rounded

__all__ = [
    "FLOAT32_MAX",
    "FLOAT32_TINY",
    "Bits",
    "Close",
    "EachOf",
    "Exact",
    "Expected",
    "OneOf",
    "Operand",
    "Question",
    "Satisfies",
    "Undefined",
    "grain_of",
    "rounded",
    "roundoff",
    "sum_bound",
]
