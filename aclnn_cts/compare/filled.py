"""The expectation for an output that a launch fills only as far as its data reaches."""

import numpy as np
import torch

from aclnn_cts.compare.alternatives import OneOf
from aclnn_cts.compare.expected import Expected, Judgement, flat
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.related import Jointly
from aclnn_cts.tensor.codecs import Array, narrow
from aclnn_cts.tensor.descriptors import Tensor


class Filled(Expected):
    """The elements `where` follow `expected`, and the page gives the others no content.

    Those differ from free elements in that no better bound or data could judge them.
    """

    def __init__(self, expected: Expected, where: torch.Tensor) -> None:
        self.expected, self.where, self.arithmetic = expected, where, expected.arithmetic

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        rest, completed = ~flat(self.where, out, broadcast=True), got.copy()
        completed[rest] = narrow(self.one_answer(out)[rest], out.dtype)
        judgement, count = self.expected.judge(completed, out, policy), with_content(self, out)
        blank = rest if judgement.blank is None else rest | judgement.blank
        return judgement._replace(
            judged=min(judgement.judged, count),
            bounded=min(judgement.bounded, count),
            blank=blank if blank.any() else None,
        )

    def one_answer(self, out: Tensor) -> Array:
        return self.expected.one_answer(out)


def with_content(expected: Expected, out: Tensor) -> int:
    """How many elements could be judged."""
    usual = expected.usual if isinstance(expected, Jointly) else expected
    usual = next(usual.options) if isinstance(usual, OneOf) else usual
    if isinstance(usual, Filled):
        return int(np.count_nonzero(flat(usual.where, out, broadcast=True)))
    return out.numel
