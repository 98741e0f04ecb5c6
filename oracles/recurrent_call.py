"""The arguments of a recurrent network, with time as the first axis whatever the call's layout."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from aclnn_cts.compare import Operand


class Network(NamedTuple):
    """Each layer has a run over the sequence for each direction. Lists have a member for each run."""

    sequence: Operand
    weights: Sequence[Operand]
    states: Sequence[Operand] | None  # the first hidden state, and an LSTM's first cell state
    batch_sizes: Operand | None  # how many sequences reach each step
    batch: int
    directions: int
    biased: bool
    layout: str  # steps-first, batch-first, padded (steps and batch merged) or compact (without the padding)
    precision: str  # the dtype in which operands and states may be held

    @property
    def hidden(self) -> int:
        return self.weights[1].shape[1]

    @property
    def per_run(self) -> int:
        return 4 if self.biased else 2

    @property
    def runs(self) -> int:
        return len(self.weights) // self.per_run

    @property
    def steps(self) -> int:
        if self.batch_sizes is not None:
            return self.batch_sizes.numel
        return self.sequence.shape[self.layout == "batch-first"]

    def active(self) -> torch.Tensor:
        """[steps, batch, 1]: where a sequence has not ended."""
        sizes = torch.full((self.steps,), self.batch) if self.batch_sizes is None else self.batch_sizes.wide
        return (torch.arange(self.batch) < sizes[:, None])[..., None]

    def is_ordered(self) -> bool:
        if self.batch_sizes is None:
            return True
        sizes = self.batch_sizes.wide
        fills = self.layout != "compact" or sizes.sum() == self.sequence.shape[0]
        return bool(fills and sizes[0] == self.batch and sizes[-1] >= 0 and (sizes.diff() <= 0).all())

    def weights_of(self, run: int) -> list[torch.Tensor]:
        """Those of the input and of the hidden state, and then their biases."""
        own = [one.wide for one in self.weights[run * self.per_run : (run + 1) * self.per_run]]
        return own if self.biased else own + [own[0].new_zeros(len(own[0]))] * 2

    def first_states(self, run: int, count: int) -> list[torch.Tensor]:
        if self.states is None:
            return [torch.zeros(self.batch, self.hidden, dtype=torch.float64)] * count
        return [one.wide[run] for one in self.states]

    def order(self, run: int) -> range:
        return range(self.steps)[:: -1 if run % self.directions else 1]

    def by_step(self, values: torch.Tensor) -> torch.Tensor:
        """From the call's layout, with zeros for padding."""
        if self.layout == "batch-first":
            return values.transpose(0, 1)
        shape = self.steps, self.batch, values.shape[-1]
        if self.layout == "compact":
            return values.new_zeros(shape).masked_scatter(self.active(), values)
        return values.reshape(shape).masked_fill(~self.active(), 0)

    def as_called(self, values: torch.Tensor) -> torch.Tensor:
        if self.layout == "compact":
            return values[self.active()[..., 0]]
        return values.transpose(0, 1) if self.layout == "batch-first" else values
