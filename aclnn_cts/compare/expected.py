"""What an oracle returns for an output: which results are right."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.tolerance import Error, acceptable, measure
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, narrow, widen
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import is_coded_float, is_floating

# For each question that a page leaves open, the answers that fit a result.
Readings = dict[str, list[str]]


class Judgement(NamedTuple):
    wrong: Array | None  # a flat mask; None if every element is right
    error: Error
    judged: int  # elements whose allowance is smaller than they are
    bounded: int  # those, and the ones that at least had to be small
    readings: Readings = {}  # noqa: RUF012 (never changed)
    blank: Array | None = None  # a flat mask of the elements without content, which may keep their poison


def judgement_of(good: Array, error: Error, judged: int, bounded: int | None = None) -> Judgement:
    return Judgement(None if good.all() else ~good, error, judged, judged if bounded is None else bounded)


def flat(values: torch.Tensor, out: Tensor, *, broadcast: bool = False) -> Array:
    array = (values.resolve_conj() if values.is_complex() else values).numpy()
    if array.shape != out.shape:
        # A page may want [1] where PyTorch gives [], but any other difference is the oracle's mistake.
        if [n for n in array.shape if n != 1] == [n for n in out.shape if n != 1]:
            return array.reshape(-1)
        if not broadcast:
            raise ValueError(f"the oracle gave the shape {list(array.shape)} for {out}")
        array = np.broadcast_to(array, out.shape)
    return array.reshape(-1)


def keeps_signs(got: Array, values: Array) -> Array:
    """False where a real zero among `values` came out with the other sign.

    Complex ones are free: PyTorch's own negation loses their signs.
    """
    if values.dtype.kind != "f":
        return np.ones(got.size, bool)
    return np.asarray((values != 0) | (np.signbit(got.real) == np.signbit(values)))


@dataclass(frozen=True)
class Undefined:
    """In place of an expectation, for an output to which the page gives no content in this call."""

    why: str


class Unsafe(Undefined):
    """For inputs that point outside a tensor. A call that is given such elements is not launched."""


class Expected:
    """`got` is flat, in the output's own dtype."""

    arithmetic = False  # subnormal inputs may have been flushed to zero
    free: torch.Tensor | None = None  # where nothing is demanded
    signed_zeros = False  # a zero must keep its sign

    def free_mask(self, out: Tensor) -> Array:
        return np.zeros(out.numel, bool) if self.free is None else flat(self.free, out, broadcast=True)

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        raise NotImplementedError

    def one_answer(self, out: Tensor) -> Array:
        """A right result, flat and wide, to show beside a wrong one."""
        raise NotImplementedError


def _demanded(wanted: Array, free: Array | None, dtype: str, policy: Policy) -> int:
    if policy.saturating and is_floating(dtype):
        lacking = ~np.isfinite(widen(wanted, dtype))
        free = lacking if free is None else free | lacking
    return wanted.size - (0 if free is None else int(np.count_nonzero(free)))


class Bits(Expected):
    """Elements that only move, made from `Operand.bits`. Any NaN stands for any other."""

    signed_zeros = True

    def __init__(self, bits: torch.Tensor) -> None:
        self.bits = bits

    def _own(self, out: Tensor) -> Array:
        return np.ascontiguousarray(flat(self.bits, out)).view(NUMPY_TYPES[out.dtype]).reshape(out.numel)

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        wanted = self._own(out)
        judged = _demanded(wanted, None, out.dtype, policy)
        same = got.view(np.uint8) == wanted.view(np.uint8)
        if same.all():
            return Judgement(None, Error(), judged, judged)
        good = same.reshape(got.size, -1).all(axis=1)
        if not is_floating(out.dtype):
            return judgement_of(good, Error(), judged)
        got, wanted = widen(got, out.dtype), widen(wanted, out.dtype)
        good |= ~np.isfinite(wanted) if policy.saturating else np.isnan(got) & np.isnan(wanted)
        return judgement_of(good, measure(got, wanted, ~good, out.dtype), judged)

    def one_answer(self, out: Tensor) -> Array:
        return widen(self._own(out), out.dtype)


class Exact(Expected):
    """Values that are selected, counted or computed without rounding.

    They are converted to `via`, if given, and then to the output's dtype. Nothing is demanded where `free`,
    nor of the sign of a zero unless `signed_zeros`.
    """

    def __init__(
        self,
        values: torch.Tensor,
        via: str | None = None,
        free: torch.Tensor | None = None,
        arithmetic: bool = False,
        signed_zeros: bool = False,
    ) -> None:
        self.values, self.via, self.free = values, via, free
        self.arithmetic, self.signed_zeros = arithmetic, signed_zeros

    def _own(self, out: Tensor) -> Array:
        values = flat(self.values, out)
        if self.via and self.via != out.dtype:
            values = narrow(values, self.via)
            values = values if self.via == "UINT64" else widen(values, self.via)
        return narrow(values, out.dtype)

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        wanted = self._own(out)
        judged = _demanded(wanted, None if self.free is None else self.free_mask(out), out.dtype, policy)
        if got.tobytes() == wanted.tobytes():
            return Judgement(None, Error(), judged, judged)
        free = self.free_mask(out)
        if is_coded_float(out.dtype) and not self.signed_zeros:
            free = free | (widen(got, out.dtype) == widen(wanted, out.dtype))
        if not is_floating(out.dtype):
            # A BOOL is the byte 0 or 1, or an unwritten element would pass for true.
            same = got.view(f"u{got.itemsize}") == wanted.view(f"u{got.itemsize}")
            return judgement_of(free | same, Error(), judged)
        got, wanted = widen(got, out.dtype), widen(wanted, out.dtype)
        good = (got == wanted) | (
            ~np.isfinite(wanted) if policy.saturating else np.isnan(got) & np.isnan(wanted)
        )
        if self.arithmetic:
            dtypes = tuple(dtype for dtype in (out.dtype, self.via) if dtype and is_floating(dtype))
            good |= acceptable(got, wanted, np.zeros(got.size), dtypes, policy.saturating)
        if self.signed_zeros:
            good &= keeps_signs(got, flat(self.values, out)) | ~np.isfinite(wanted)
        good |= free
        return judgement_of(good, measure(got, wanted, ~good, out.dtype), judged)

    def one_answer(self, out: Tensor) -> Array:
        return widen(self._own(out), out.dtype)
