"""Floyd attention as a device computes it, over tiles of keys, its mistakes, and data on which they show."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .attention import finite
from .attention_data import any_mask, scramble_ramp, shrink
from .attention_kernel import TILE, narrowed
from .floyd_attention import LANES, Call
from .nsa_data import Inputs, tamed

_NAMES = "query", "key1", "value1", "key2", "value2"
_LARGEST_SLOPE = 16384  # of dy . value, so that the scores' gradient fits FLOAT16


def _turned(values: torch.Tensor) -> torch.Tensor:
    """M becomes the batch of a product, in place of N or K."""
    return values.transpose(2, 3)


def _tiles(planted: Set[str], call: Call) -> Iterator[tuple[slice, torch.Tensor, list[torch.Tensor]]]:
    """The keys, their scores, and their part of key1, value1, key2 and value2, the last two turned."""
    query, *others = (one.wide.float() for one in call[:5])
    others[2:] = map(_turned, others[2:])
    for start in range(0, others[0].shape[3], TILE):
        keys = slice(start, start + TILE)
        own = [one[:, :, :, keys] for one in others]
        second = _turned(_turned(query) @ own[2].mT)
        if "scores-in-16-bits" in planted:
            second = narrowed(second, call.query.dtype)
        scores = query @ own[0].mT * call.scale
        scores += second * (1 if "second-scores-not-scaled" in planted else call.scale)
        if call.mask is not None:
            hidden = call.mask.wide[..., keys] != 0
            scores.masked_fill_(hidden[:, :, :1] if "mask-of-first-row" in planted else hidden, -torch.inf)
        yield keys, scores, own


def forward(planted: Set[str], arguments: Sequence[Any]) -> tuple[torch.Tensor, ...]:
    call = Call(*arguments)
    maximum, total, output = torch.tensor(torch.finfo().min), torch.zeros(()), torch.zeros(())
    for _, scores, (_, first, _, second) in _tiles(planted, call):
        new = maximum.maximum(scores.amax(-1, keepdim=True))
        weights, fade, maximum = (scores - new).exp_(), (maximum - new).exp_(), new
        total = total * fade + weights.sum(-1, keepdim=True)
        weights = narrowed(weights, call.query.dtype)
        output = output * (1 if "output-not-rescaled" in planted else fade)
        output = output + weights @ first + _turned(_turned(weights) @ second)
    return maximum.repeat_interleave(LANES, -1), total.repeat_interleave(LANES, -1), output / total


def backward(
    planted: Set[str], arguments: Sequence[Any], saved: Sequence[Operand]
) -> tuple[torch.Tensor, ...]:
    call = Call(*arguments)
    query, gradient, output, maximum, total = (one.wide.float() for one in (call.query, *saved))
    mean = (gradient * output).sum(-1, keepdim=True)
    dq, dk1, dv1, dk2, dv2 = results = tuple(torch.zeros(one.shape) for one in call[:5])
    for keys, scores, (key1, value1, key2, value2) in _tiles(planted, call):
        weights = (scores - maximum[..., :1]).exp_() / total[..., :1]
        slopes = weights * (gradient @ value1.mT + _turned(_turned(gradient) @ value2.mT) - mean)
        weights, slopes = (narrowed(one, call.query.dtype) for one in (weights, slopes))
        if "dq-of-last-tile-only" in planted:
            dq.zero_()
        dq += (slopes @ key1 + _turned(_turned(slopes) @ key2)) * call.scale
        dk1[:, :, :, keys], dv1[:, :, :, keys] = slopes.mT @ query * call.scale, weights.mT @ gradient
        scale = 1 if "second-dk-not-scaled" in planted else call.scale
        dk2[:, :, keys] = _turned(_turned(slopes).mT @ _turned(query)) * scale
        dv2[:, :, keys] = _turned(_turned(weights).mT @ _turned(gradient))
    return results


def _telling(rng: np.random.Generator, call: Call, made: Inputs, spreads: Sequence[float]) -> Inputs:
    """The second key and value get the size of the first. Scores get one of the standard deviations."""
    for first, second in (("key1", "key2"), ("value1", "value2")):
        size = finite(made[first]).abs().flatten()[:4096].median().clamp(2.0**-8, 2.0**8)
        made[second] = torch.from_numpy(rng.standard_normal(call.key2.shape, np.float32)) * float(size)
    key = (finite(made["key1"]).square().mean((3, 4), keepdim=True) + made["key2"].square().mean()).sqrt()
    spread = finite(made["query"]).norm(dim=-1, keepdim=True) * key * abs(call.scale)
    made["query"] *= (float(rng.choice(spreads)) / spread).log2().round().clamp(max=4).exp2().nan_to_num(1)
    if call.mask is not None:
        count, _, rows, _, keys = call.mask.shape
        hidden = any_mask(rng, (count, rows, keys))
        hidden[..., int(rng.integers(keys))] &= ~hidden.all(-1)
        made["attenMaskOptional"] = hidden.view(call.mask.shape)
    return made


def forward_data(rng: np.random.Generator, arguments: Sequence[Any]) -> Inputs:
    call = Call(*arguments)
    made = {name: scramble_ramp(rng, one.wide) for name, one in zip(_NAMES, call[:3])}
    return _telling(rng, call, made, (2, 3, 3, 40))


def backward_data(rng: np.random.Generator, arguments: Sequence[Any], dy: Operand) -> Inputs:
    """The saved output and statistics are those of the forward kernel, on the very elements of this call."""
    call = Call(*arguments)
    made = {name: scramble_ramp(rng, tamed(one.wide, dy.dtype)) for name, one in zip(_NAMES, call[:3])}
    made = _telling(rng, call, made, (1, 1.5))
    made |= {name: tamed(made[name], dy.dtype) for name in _NAMES}
    operands = [one.holding(made[name]) for name, one in zip(_NAMES, call[:5])]
    mask = call.mask and call.mask.holding(made["attenMaskOptional"])
    maximum, total, output = forward(frozenset(), [*operands, mask, call.scale])
    # As loss scaling does, or many gradients would be subnormal in FLOAT16.
    gradient = scramble_ramp(rng, tamed(dy.wide, dy.dtype)) * 64
    value = sum(made[name].norm(dim=-1).max() for name in ("value1", "value2"))
    shrink(gradient, gradient.norm(dim=-1).max() * value * max(abs(call.scale), 1), _LARGEST_SLOPE)
    return made | {"dy": gradient, "attentionIn": output, "softmaxMax": maximum, "softmaxSum": total}
