"""A generator that counts, as a device's does, with the mistakes of sharing its stream between cores."""

from collections.abc import Sequence, Set

import numpy as np
import torch

from aclnn_cts.compare import Array, Operand, ceil_div

Stream = Sequence[Operand | int]  # the seed, and what adds up to the offset
_BLOCK = 128  # draws, of which a core takes a whole number
_ROUND = 1 << 21


def _drawn(seed: int, offset: int, count: int) -> Array:
    """A step of the offset shifts the stream by eight draws."""
    generator = np.random.Generator(np.random.Philox(key=seed % 2**64, counter=offset % 2**64))
    return generator.random(count, np.float32)


def _share(count: int, cores: int) -> int:
    return max(ceil_div(count, cores * _BLOCK), 1) * _BLOCK


def uniforms(planted: Set[str], count: int, stream: Stream) -> torch.Tensor:
    """In float32, from 0 up to but without 1."""
    seed, *offsets = (int(one.wide.sum()) if isinstance(one, Operand) else one for one in stream)
    offset = sum(offsets) + (offsets[0] if "offset-tensor-counted-twice" in planted else 0)
    if "offset-rounded-to-a-block" in planted:
        offset -= offset % _BLOCK
    if "seed-only-shifts-the-stream" in planted:
        seed, offset = 0, seed + offset
    draws = _drawn(seed, offset, count)
    if "stream-repeats-on-each-core" in planted:
        draws = np.resize(draws[: _share(count, 40)], count)
    if "last-core-repeats-the-first" in planted:
        last = draws[max(count - 1, 0) // _share(count, 48) * _share(count, 48) :]
        last[:] = draws[: last.size]
    if "cores-take-neighbouring-seeds" in planted:
        draws = np.concatenate([_drawn(seed + core, offset, _share(count, 24)) for core in range(24)])[:count]
    if "stream-restarts-in-a-long-call" in planted:
        draws = np.resize(draws[:_ROUND], count)
    return torch.from_numpy(draws)


def coarse(draws: torch.Tensor, bits: int) -> torch.Tensor:
    return (draws * 2**bits).floor() / 2**bits
