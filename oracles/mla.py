"""Attention over original and compressed keys, its gradients, and the mean of its weights over the heads."""

from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec

import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Exact,
    Expected,
    Filled,
    Jointly,
    OneOf,
    Operand,
    Question,
    Undefined,
    Unsafe,
    float_limits,
    rounded,
    sum_bound,
)

from .attention import UNIT, attend, finite, settled, unknown
from .attention_batch import Batch
from .attention_gradient import OtherForwardError, Saved, gradients
from .cube import Estimate
from .mla_call import (
    BY_BLOCK,
    BY_ROW,
    WIDTH,
    Call,
    OtherLengthError,
    OutsideError,
    Sequence,
    call_of,
    joined_rows,
    keys_of,
    queries_of,
    sequences,
)

_Answers = tuple[Expected | Undefined, ...]
_Arguments = ParamSpec("_Arguments")
_MOST_CORES = 36
_DEQUANTISED = Question("A dequantised key is", ("rounded to BF16", "exact"))
_SCALES = Question("In quantMode 2, the scales follow", ("all the keys of a block", "each key"))
_COLUMNS = Question("In TND, the weights of a sequence start", ("at the first column", "at its first key's"))
# The relative error of a weight in HIFLOAT8, from each size on. Below the last it may be lost.
_EIGHT_BIT_ERRORS = ((2.0**-15, 2.0**-2), (2.0**-7, 2.0**-3), (2.0**-3, 2.0**-4))


def _guarded(outputs: int) -> Callable[[Callable[_Arguments, _Answers]], Callable[_Arguments, _Answers]]:
    def decorate(oracle: Callable[_Arguments, _Answers]) -> Callable[_Arguments, _Answers]:
        @wraps(oracle)
        def guarded(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Answers:
            try:
                return oracle(*arguments, **named)
            except OutsideError:
                return (Unsafe("a length, a block or an index lies outside its tensor"),) * outputs
            except OtherLengthError:
                why = "the page takes the compressed keys' limit from either side's length, and these differ"
                return (Undefined(why),) * outputs

        return guarded

    return decorate


class _Gathered(NamedTuple):
    tokens: slice
    rows: torch.Tensor  # of both sides, those that some query takes
    batch: Batch


def all_keys(call: Call) -> torch.Tensor:
    return torch.cat([keys_of(call, side) for side in call.sides])


def _by_head(of_tokens: torch.Tensor) -> torch.Tensor:
    return of_tokens.transpose(0, 1)[None]


def _gathered(call: Call, keys: torch.Tensor) -> Iterator[_Gathered]:
    """A key that a query takes several times has the logarithm of that count as a bias."""
    queries = queries_of(call)
    sink = call.sinks.wide.reshape(1, -1, 1, 1) if call.sinks else None
    dtype = "BF16" if call.descale else call.query.dtype
    for sequence in sequences(call):
        places = joined_rows(call, sequence)
        rows = places[places >= 0].unique()
        if not len(rows):
            continue
        counts = torch.zeros(len(places), len(rows), dtype=torch.float64)
        counts = counts.scatter_add_(1, torch.searchsorted(rows, places), (places >= 0).double())[None, None]
        key, bias = keys[rows][None, None], counts.clamp(min=1).log() if counts.max() > 1 else None
        batch = Batch(_by_head(queries[sequence.tokens]), key, key, call.scale, dtype, counts == 0)
        yield _Gathered(sequence.tokens, rows, batch._replace(bias=bias, sink=sink))


def _put(whole: Estimate, tokens: slice, part: Estimate) -> None:
    for target, source in zip(whole, part):
        target[tokens] = source[0].transpose(0, 1)


def _in_use(call: Call) -> torch.Tensor:
    where = torch.zeros(call.tokens, 1, 1, dtype=torch.bool)
    for sequence in sequences(call):
        where[sequence.tokens] = True
    return where


def _expected(x: Estimate, where: torch.Tensor, shape: tuple[int, ...]) -> Expected:
    close = Estimate(x.values.reshape(shape), x.bound.reshape(shape)).expected(None)
    return close if where.all() else Filled(close, where.expand_as(x.values).reshape(shape))


def _eight_bit_error(batch: Batch, maximum: Estimate, total: Estimate) -> torch.Tensor:
    """What the output gains if the weights reach the second product in HIFLOAT8, times 1 to 16."""
    assert batch.hidden is not None
    key = finite(batch.key[0, 0])
    sizes = (finite(batch.query) @ key.T * batch.scale - maximum.values).exp_().masked_fill_(batch.hidden, 0)
    share = torch.ones_like(sizes)
    for least, error in _EIGHT_BIT_ERRORS:
        share.masked_fill_(sizes >= least, error)
    sizes = sizes if batch.bias is None else sizes * batch.bias.exp()
    return ((sizes * share) @ key.abs() / total.values).nan_to_num_(torch.inf)


def attended(call: Call, keys: torch.Tensor) -> tuple[Estimate, Estimate]:
    """The output and the log-sum-exp, with the axes token, head, and element or 1."""
    output, logarithm = (unknown((call.tokens, call.heads, size)) for size in (WIDTH, 1))
    for tokens, _, batch in _gathered(call, keys):
        own, maximum, total = attend(batch)
        if call.descale:
            own.bound.add_(_eight_bit_error(batch, maximum, total))
        _put(output, tokens, own)
        log = total.values.log()
        rounding = 8 * UNIT * (maximum.values.abs() + log.abs() + 1)
        bound = maximum.bound - (-total.bound / total.values).log1p() + rounding
        _put(logarithm, tokens, settled(Estimate(maximum.values + log, bound), ~bound.isfinite()))
    return output, logarithm


_HIDDEN_NOT_FINITE = Undefined("a key is not finite, and a kernel may multiply one that it hides by 0")


@_guarded(2)
def forward(
    operands: tuple[Any, ...], lse: Operand | None, gives_lse: bool, zeroes_lse: bool = False
) -> _Answers:
    call = call_of(operands)
    layouts, where = [all_keys(call)], _in_use(call)
    if call.packing == BY_BLOCK and any(side.keys.shape[1] > 1 for side in call.sides):
        layouts.append(all_keys(call._replace(packing=BY_ROW)))
    if not all(keys.isfinite().all() for keys in layouts):
        return (_HIDDEN_NOT_FINITE,) * 2

    @cache
    def results(layout: int) -> list[tuple[Estimate, Estimate]]:
        readings = [keys := layouts[layout]]
        if call.packing and not (held := rounded(keys, "BF16")).equal(keys):
            readings.insert(0, held)
        return [attended(call, one) for one in readings]

    def either(place: int, shape: tuple[int, ...]) -> Expected:
        def laid_out(layout: int) -> Expected:
            options = [_expected(result[place], where, shape) for result in results(layout)]
            return options[0] if len(options) == 1 else OneOf(options, _DEQUANTISED)

        first = laid_out(0)
        if len(layouts) == 1:
            return first
        return OneOf((laid_out(layout) if layout else first for layout in range(2)), _SCALES)

    output = either(0, call.query.shape)
    if lse and gives_lse:
        return output, either(1, lse.shape)
    if lse and zeroes_lse and lse.shape == (1,):
        return output, Exact(torch.zeros(1, dtype=torch.float64))
    return output, Undefined("it only holds the place of the log-sum-exp")


def _mean_weights(call: Call, sequence: Sequence, keys: torch.Tensor, lse: torch.Tensor) -> Estimate:
    """For each query and column of the last side. A weight may be rounded to the dtype before it is added."""
    rows = sequence.taken[-1].rows
    distinct, columns = rows.clamp(min=0).unique(return_inverse=True)
    query, key = queries_of(call)[sequence.tokens] * call.scale, keys[distinct].T
    _, normal, epsilon = float_limits(call.query.dtype)
    exponents = query @ key - lse[sequence.tokens]
    slip = sum_bound(query.abs() @ key.abs() + lse[sequence.tokens].abs(), WIDTH + 8, call.query.dtype)
    weights, most = exponents.exp(), (exponents + slip + epsilon / 2 + (call.heads + 16) * UNIT).exp()
    errors = (most - weights + normal * epsilon / 2 + FLOAT32_TINY).masked_fill(
        ~(most < 1 / normal), torch.inf
    )
    values, bound = (one.mean(1).gather(1, columns).masked_fill(rows < 0, 0) for one in (weights, errors))
    return settled(Estimate(values, bound), ~(values + bound).isfinite())


def _weights(call: Call, lse: Operand, out: Operand, at_own_rows: bool = False) -> Expected:
    """Of the compressed keys. A slot of the indices that takes no key has no content."""
    side = call.sides[-1]
    keys, logarithms = keys_of(call, side), lse.wide.reshape(call.tokens, call.heads, 1)
    whole = Estimate(*torch.zeros(2, call.tokens, out.shape[-1], dtype=torch.float64))
    where = torch.zeros_like(whole.values, dtype=torch.bool)
    for sequence in sequences(call):
        rows, first, start, length = sequence.taken[-1]
        offset = start if at_own_rows else 0
        if side.indices:
            where[sequence.tokens] = rows >= 0
        else:
            where[sequence.tokens, offset : offset + length] = True
        for target, part in zip(whole, _mean_weights(call, sequence, keys, logarithms)):
            target[sequence.tokens, offset + first : offset + first + rows.shape[1]] = part
    return _expected(whole, where, out.shape)


@_guarded(1)
def mean_weights(operands: tuple[Any, ...], lse: Operand, out: Operand) -> _Answers:
    call = call_of(operands)
    if not call.query.numel:
        return (Undefined("there is no query"),)
    if call.ends and call.batch > 1 and not call.sides[0].indices:
        # Each reading fills other columns, and the first tells how many.
        options = [_weights(call, lse, out, at_own_rows) for at_own_rows in (False, True)]
        return (Jointly(options[0], lambda _: OneOf(options, _COLUMNS)),)
    return (_weights(call, lse, out),)


def _keys_in_use(call: Call) -> torch.Tensor:
    """A sequence without queries counts as padding."""
    where = torch.zeros(sum(side.rows for side in call.sides), 1, dtype=torch.bool)
    for sequence in sequences(call):
        for (_, _, start, length), offset in zip(sequence.taken, (0, call.sides[0].rows)):
            where[offset + start : offset + start + length] = True
    return where


@_guarded(6)
def backward(
    operands: tuple[Any, ...], gradient: Operand, output: Operand, lse: Operand, weights: Operand | None
) -> _Answers:
    call, absent = call_of(operands), Undefined("the call has no such input")
    if not call.query.numel:
        return (Undefined("without a query it returns at once"),) * 6
    if not (keys := all_keys(call)).isfinite().all():
        return (_HIDDEN_NOT_FINITE,) * 6
    saved = [one.wide.reshape(call.tokens, call.heads, -1) for one in (gradient, output, lse)]
    of_query = unknown((call.tokens, call.heads, WIDTH))
    of_keys = Estimate(torch.zeros_like(keys), torch.zeros_like(keys))
    of_sinks = torch.zeros(2, call.heads, dtype=torch.float64)
    for tokens, rows, batch in _gathered(call, keys):
        parts = [_by_head(one[tokens]) for one in saved]
        own = Saved(parts[0], parts[1], parts[2], torch.ones_like(parts[2]))
        try:
            dq, dk, dv, *dsink = gradients(batch, own)
        except OtherForwardError:
            dq, dk, dv, *dsink = gradients(batch, own, as_given=True)
        _put(of_query, tokens, dq)
        of_keys.values[rows] = (dk.values + dv.values)[0, 0]
        both = (dk.values.abs() + dv.values.abs()) * (call.heads * len(parts[0][0, 0]) + 2) * UNIT
        of_keys.bound[rows] = (dk.bound + dv.bound + finite(both))[0, 0]
        for values, bound in dsink:
            of_sinks += torch.stack([values, bound + values.abs() * call.tokens * UNIT])
    if not all(one.isfinite().all() for one in (queries_of(call), *saved)):
        of_keys.bound.masked_fill_(of_keys.bound == 0, torch.inf)  # a hidden key's weight of 0 may meet them
    split = [one.split([side.rows for side in call.sides]) for one in (*of_keys, _keys_in_use(call))]
    by_side = [
        _expected(Estimate(values, bound), where, side.keys.shape)
        for side, values, bound, where in zip(call.sides, *split)
    ]
    is_selected = call.compressed and call.compressed.indices
    return (
        _expected(of_query, _in_use(call), call.query.shape),
        by_side[0],
        by_side[1] if call.compressed else absent,
        Estimate(*of_sinks).expected(None) if call.sinks else absent,
        absent,
        _weights(call, lse, weights) if weights and is_selected else absent,
    )


def strided_split(ends: Operand | None, used: Operand | None, unpacked: int) -> Expected | Undefined:
    """The queries, and how they are dealt to however many cores the device has."""
    total = int(used.wide.sum()) if used and used.numel else int(ends.wide[-1]) if ends else unpacked
    if total <= 0:
        return Undefined("the page would divide by a count of 0 cores")

    def dealt(cores: int) -> Expected:
        fields = torch.zeros(64, dtype=torch.int64)
        fields[:5] = torch.tensor([total, -(-total // cores), total // cores, -total % cores, cores])
        return Exact(fields)

    return Filled(OneOf(map(dealt, range(min(total, _MOST_CORES), 0, -1))), torch.arange(64) < 5)
