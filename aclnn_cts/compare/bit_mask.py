"""The expectation for random bits that are packed into bytes."""

from collections.abc import Iterator

import numpy as np
import torch

from aclnn_cts.compare.draws import FINEST_GRAIN, LAST_TESTED, MOST_TESTED, Levels, Random, Support, spread
from aclnn_cts.compare.policies import Policy
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.descriptors import Tensor

_FEWEST_TO_BOUND = 128  # fewer bits may be anything


class BitMask(Random):
    """`count` independent bits in UINT8, each byte's lowest first. The bits after them are free.

    Each is 1 with this `chance`, which may be off by `slack` unless it is 0 or 1. `usual` is the mask that
    the usual answer for another output was made with; that output then judges every bit too.
    """

    draws_per_element = 8

    def __init__(
        self, count: int, chance: float, slack: float = 0.0, usual: torch.Tensor | None = None
    ) -> None:
        self.count, self.chance, self.slack, self.usual = count, chance, slack + FINEST_GRAIN, usual

    def tested_parts(self, out: Tensor) -> Iterator[slice]:
        used = -(-self.count // 8)
        yield slice(0, min(used, MOST_TESTED // 8))
        if self.count > MOST_TESTED:
            yield slice(used - LAST_TESTED // 8, used)

    def _numbers(self, got: Array, out: Tensor) -> Array:
        return got

    def _columns(self, out: Tensor) -> int:
        return self.count

    def _support(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Support:
        whole, odd = divmod(max(self.count - 8 * part.start, 0), 8)
        used = np.zeros(values.size, np.uint8)
        used[:whole], used[whole : whole + 1] = 255, 2**odd - 1
        is_certain, is_tied = self.chance in (0, 1), self.usual is not None
        return Support(
            values & used == used * int(self.chance) if is_certain else np.ones(values.size, bool),
            np.full(values.size, is_certain or is_tied),
            np.full(values.size, self.count >= _FEWEST_TO_BOUND),
            lambda _: f"has only bits that are {self.chance:.0f}",
        )

    def _levels(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        bits = np.unpackbits(values, bitorder="little")[: max(self.count - 8 * part.start, 0)]
        below, own = bits * (1 - self.chance), np.where(bits, self.chance, 1 - self.chance)
        yield spread(bits, below, own, self.slack, np.ones(bits.size, bool))

    def one_answer(self, out: Tensor) -> Array:
        return (self.drawn(out.numel, self.chance) if self.usual is None else self.usual).numpy()

    @staticmethod
    def drawn(size: int, chance: float) -> torch.Tensor:
        """So many bytes, from PyTorch's generator. Each is drawn whole, which is eight times quicker."""
        ones = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).sum(axis=1).astype(np.int64)
        ends = torch.from_numpy((chance**ones * (1 - chance) ** (8 - ones)).cumsum()[:-1]).float()
        return torch.searchsorted(ends, torch.rand(size), right=True, out_int32=True).byte()
