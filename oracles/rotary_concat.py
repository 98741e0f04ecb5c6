"""The queries, keys and values of two streams, which are normalised, joined and rotated, and the gradients.

Each argument that is a list has the query, the key, the encoder's query and the encoder's key.
"""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import Bits, Close, Expected, OneOf, Operand, Question, Undefined

from .estimate import Estimate, exact, held_in, in_any_arrangement, negated, plus, reshaped, summed, times
from .norm import by_root_mean_square, centred_and_normalised
from .rotation import rotated_back, rotated_estimate

_Some = Sequence[Operand | None]
_Result = Expected | Undefined

_MODES = ("", "interleave", "half")
_ROWS = Question("tables shorter than the sequence", ["rotate its start", "rotate its end"])
_UNUSED = Undefined("this call does not compute it")


def _estimate(result: Close) -> Estimate:
    assert result.free is not None
    return Estimate(result.values, torch.as_tensor(result.bound).masked_fill(result.free, torch.inf))


def _spans(length: int, table: Operand) -> list[slice]:
    """The page does not say which rows a short table rotates."""
    return [slice(start, start + table.shape[0]) for start in sorted({0, length - table.shape[0]})]


def _with_rows(x: Estimate, span: slice, rows: Close) -> Estimate:
    result = Estimate(x.value.clone(), x.error.expand_as(x.value).clone())
    result.value[:, :, span], result.error[:, :, span] = _estimate(rows)
    return result


def _either(options: Sequence[_Result]) -> _Result:
    known = [one for one in options if isinstance(one, Expected)]
    return OneOf(known, _ROWS) if len(known) > 1 else options[0]


def _joined(parts: Sequence[torch.Tensor], order: int) -> torch.Tensor:
    return torch.cat(list(parts[::-1] if order else parts), 1).transpose(1, 2)


def _normalised(
    x: Operand, kind: int, weight: Operand | None, bias: Operand | None, eps: float
) -> tuple[Estimate, list[_Result]]:
    """And the statistics, which the page describes only for LayerNorm."""
    if not kind:
        return reshaped(exact(x.wide), *x.shape), [_UNUSED] * 2
    gamma = weight.wide if weight and kind % 2 == 0 else torch.ones(x.shape[-1]).double()
    if kind > 2:
        return held_in(by_root_mean_square(x.wide, gamma, eps, x.dtype)[0], x.dtype), [_UNUSED] * 2
    beta = bias.wide if bias and kind == 2 else torch.zeros_like(gamma)
    result, mean, _, rstd = centred_and_normalised(x, x.shape, (-1,), gamma, beta, eps)
    return held_in(_estimate(result), x.dtype), [mean.expected(), rstd.expected()]


def forward(
    inputs: _Some,
    values: _Some,
    weights: _Some,
    biases: _Some,
    kinds: Sequence[int],
    cos: Operand | None,
    sin: Operand | None,
    rope: int,
    order: int,
    eps: float,
    training: bool,
) -> tuple[_Result, ...]:
    steps = [
        x and _normalised(x, kind, weight, bias, eps)
        for x, kind, weight, bias in zip(inputs, kinds, weights, biases)
    ]

    def output(part: int) -> _Result:
        x = Estimate(*(_joined(two, order) for two in zip(*(one[0] for one in steps[part::2] if one))))
        if not (rope and cos and sin):
            return x.expected()
        options = []
        for span in _spans(x.value.shape[2], cos):
            rows = Estimate(x.value[:, :, span], x.error[:, :, span])
            turned = rotated_estimate(rows, cos.wide, sin.wide, _MODES[rope], "FLOAT")
            options.append(_with_rows(x, span, turned).expected())
        return _either(options)

    statistics = [each for one in steps for each in (one[1] if one and training else [_UNUSED] * 2)]
    return output(0), output(1), Bits(_joined([one.bits for one in values if one], order)), *statistics


def telling_statistics(_: np.random.Generator, inputs: _Some, means: _Some) -> dict[str, torch.Tensor]:
    given = {}
    for name, x, mean in zip(("Query", "Key", "AddedQuery", "AddedKey"), inputs, means):
        if x and mean:
            variance, given[f"norm{name}Mean"] = torch.var_mean(x.wide, -1, correction=0, keepdim=True)
            given[f"norm{name}Rstd"] = (variance + 1e-5).rsqrt()
    return given


def _split(x: torch.Tensor, length: int, order: int) -> Sequence[torch.Tensor]:
    """The first stream, which has that length, and the encoder's."""
    sizes = [length, x.shape[2] - length]
    return x.transpose(1, 2).split(sizes[::-1], 1)[::-1] if order else x.transpose(1, 2).split(sizes, 1)


def _through_norm(dy: Estimate, x: Operand | None, kind: int, saved: _Some) -> list[_Result]:
    """The gradients of x, of the weight and of the bias."""
    weight, mean, rstd = saved
    if x is None:
        return [_UNUSED] * 3
    if not (kind and mean and rstd):
        return [dy.expected(), _UNUSED, _UNUSED]
    size = x.shape[-1]

    def less_mean(terms: Estimate) -> Estimate:
        return negated(times(reshaped(summed(terms, -1), *x.shape[:-1], 1), exact(1 / size), exact(1)))

    normal = times(plus(exact(x.wide), exact(-mean.wide)), exact(rstd.wide))
    inner = times(dy, exact(weight.wide)) if kind == 2 and weight else dy
    centred = plus(plus(inner, less_mean(inner)), times(normal, less_mean(times(inner, normal))))
    sums = (summed(reshaped(terms, -1, size), 0) for terms in (times(dy, normal), dy))
    return [
        in_any_arrangement(times(centred, exact(rstd.wide)), x.shape),
        *((in_any_arrangement(one, (size,)) for one in sums) if kind == 2 else [_UNUSED] * 2),
    ]


def backward(
    upstream: Sequence[Operand],
    inputs: _Some,
    saved: Sequence[_Some],
    kinds: Sequence[int],
    cos: Operand | None,
    sin: Operand | None,
    rope: int,
    order: int,
) -> tuple[_Result, ...]:
    """`saved` has the weight, the mean and the inverse root of each input."""
    lengths = [one.shape[1] for one in inputs[:2] if one]
    results = []
    for at, (x, kind, own) in enumerate(zip(inputs, kinds, saved)):
        dy = upstream[at % 2].wide
        readings = [reshaped(exact(dy), *dy.shape)]
        if rope and cos and sin:
            readings = [
                _with_rows(
                    exact(dy), span, rotated_back(dy[:, :, span], cos.wide, sin.wide, _MODES[rope], "FLOAT")
                )
                for span in _spans(dy.shape[2], cos)
            ]
        parts = (Estimate(*(_split(one, lengths[at % 2], order)[at // 2] for one in two)) for two in readings)
        results.append([_either(one) for one in zip(*(_through_norm(part, x, kind, own) for part in parts))])
    value, added = map(Bits, _split(upstream[2].bits, lengths[1], order))
    dx = [one[0] for one in results]
    return (
        *dx[:2],
        value,
        *dx[2:],
        added if inputs[3] else _UNUSED,
        *(each for one in results for each in one[1:]),
    )
