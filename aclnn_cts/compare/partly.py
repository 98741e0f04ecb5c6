"""The expectation for an output of which only some elements are computed."""

import numpy as np
import torch

from aclnn_cts.compare.expected import Bits, Expected, Judgement
from aclnn_cts.compare.policies import Policy
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.descriptors import Tensor


class Partly(Expected):
    """The elements at `places` follow `computed`, and all others have `bits`, as the rest of a cache does.

    `places` are distinct flat indices of the output, in the shape that `computed` has.
    """

    def __init__(self, bits: torch.Tensor, places: torch.Tensor, computed: Expected) -> None:
        self.kept, self.computed, self.arithmetic = Bits(bits), computed, computed.arithmetic
        self.places, self._shape = places.reshape(-1).numpy(), tuple(places.shape)

    def part_of(self, out: Tensor) -> Tensor:
        """What `computed` takes for its output."""
        return Tensor(self._shape, out.dtype)

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        others = got.copy()
        others[self.places] = self.kept.bits.numpy().reshape(-1)[self.places].view(got.dtype)
        kept = self.kept.judge(others, out, policy)
        if not self.places.size:
            return kept
        part = self.computed.judge(got[self.places], self.part_of(out), policy)
        wrong = kept.wrong
        if part.wrong is not None:
            wrong = np.zeros(got.size, bool) if wrong is None else wrong
            wrong[self.places] = part.wrong
        rest = max(kept.judged - self.places.size, 0)
        error = part.error.worst(kept.error)
        return Judgement(wrong, error, rest + part.judged, rest + part.bounded, part.readings)

    def one_answer(self, out: Tensor) -> Array:
        answer = self.kept.one_answer(out)
        answer[self.places] = self.computed.one_answer(self.part_of(out))
        return answer
