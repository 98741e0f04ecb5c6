"""Attention of one new token over a cache of keys and values: calls, their data, and their results."""

import math
from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Chooser, Close, Operand

from . import attention, attention_kernel
from .attention_batch import Batch
from .attention_data import LARGEST_SCORES, scramble_ramp, sharpen, uncover
from .attention_layout import Place, shape_in
from .cube import Estimate

_MOST_MEMBERS = 256
_MOST_LENGTHS = 1024  # more would make a call too long to write down
_MOST_SCORES = 1 << 23  # that sharing a key may make


def decoding_step(
    choose: Chooser, rank: int, large: bool, fixed: Sequence[tuple[str, int]]
) -> dict[str, Any]:
    """`large` is for a product with grouped heads, batches past 256 and caches past 65,536."""
    given = dict(fixed)

    def drawn(name: str, least: int, most: int | None) -> int:
        return given.get(name) or choose.naming(name).size(least, most)

    layout = "BSH" if rank == 3 else choose.pick(("BNSD", "BSND"))
    batch = drawn("batch", 1, 65536 if large else 256)
    key_heads = drawn("heads", 1, 256)
    group = drawn("group", 1, 256) if "group" in given or (large and choose.chance(0.6)) else 1
    size = drawn("head_size", choose.pick((1, 1, 1, 16, 64, 128)), 512)
    longest = drawn("length", choose.pick((1, 1, 1, 17, 130)), None if large else 65536)
    group = given.get("group") or min(group, max(_MOST_SCORES // (batch * key_heads * longest), 1))
    heads, held = key_heads * group, [longest] * batch
    if "members" in given or (1 < batch <= _MOST_MEMBERS and choose.chance(0.3)):
        held = list(choose.shuffled([longest, *(choose.between(1, longest) for _ in range(batch - 1))]))
        key = [shape_in(layout, 1, key_heads, length, size) for length in held]
    else:
        key = [shape_in(layout, batch, key_heads, longest, size)]
    mask = choose.pick(((batch, 1), (batch, 1), (batch, heads), (1, heads)))
    has_lengths = batch <= _MOST_LENGTHS and choose.maybe(True)
    return {
        "query": shape_in(layout, batch, heads, 1, size),
        "key": key,
        "pseShift": choose.maybe(choose.maybe((1, heads, 1, longest))),
        "attenMask": choose.maybe((*mask, 1, longest)),
        "actualSeqLengths": [choose.between(1, length) for length in held] if has_lengths else None,
        "numHeads": heads,
        "scaleValue": choose.pick((1, 1, 1, 0.5, 1.7)) / math.sqrt(size),
        "inputLayout": layout,
        "numKeyValueHeads": key_heads if group > 1 or (large and choose.chance(0.5)) else 0,
    }


class _Step(NamedTuple):
    """The spec's `step`."""

    query: Operand
    key: Sequence[Operand]
    value: Sequence[Operand]
    mask: Operand | None
    lengths: Sequence[int] | None
    heads: int
    key_heads: int
    scale: float
    layout: str

    def tensors(self) -> tuple[torch.Tensor, list[torch.Tensor], torch.Tensor | None]:
        """Copies of the query, the keys and the mask."""
        hidden = self.mask.wide != 0 if self.mask is not None and self.mask.numel else None
        return self.query.wide, [one.wide for one in self.key], hidden

    def batches(
        self, query: torch.Tensor, keys: list[torch.Tensor], hidden: torch.Tensor | None
    ) -> Iterator[Batch]:
        """One for each member of the list of keys, with views of the tensors."""
        of_keys = Place(self.layout, self.key_heads)
        for member, (key, value) in enumerate(zip(map(of_keys.take, keys), self.value)):
            rows = slice(member, member + len(key))
            yield Batch(
                Place(self.layout, self.heads, rows).take(query),
                key,
                of_keys.take(value.wide),
                self.scale,
                self.query.dtype,
                None
                if hidden is None
                else hidden[rows if len(hidden) > 1 else slice(None), ..., : key.shape[2]],
                None if self.lengths is None else torch.tensor(self.lengths[rows]),
            )

    def joined(self, parts: Sequence[torch.Tensor]) -> torch.Tensor:
        return torch.cat(list(parts)).reshape(self.query.shape)  # one token lies alike in every layout


def telling_inputs(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, Any]:
    step, most = _Step(*arguments), rng.choice(LARGEST_SCORES)
    query, keys, hidden = step.tensors()
    values = [one.wide for one in step.value]
    for one in (query, *keys, *values):
        scramble_ramp(rng, one)
    for batch in step.batches(query, keys, hidden):
        sharpen(rng, batch, most)
        uncover(rng, batch)
    return {"query": query, "key": keys, "value": values} | ({} if hidden is None else {"attenMask": hidden})


def decode(arguments: Sequence[Any]) -> Close:
    step = _Step(*arguments)
    outputs = [attention.attend(batch).output for batch in step.batches(*step.tensors())]
    return Estimate(*map(step.joined, zip(*outputs))).expected(None)


def kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    step = _Step(*arguments)
    return step.joined(
        [attention_kernel.attend(planted, one).output for one in step.batches(*step.tensors())]
    )
