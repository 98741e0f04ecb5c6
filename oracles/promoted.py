"""What elementwise oracles share: promoted operands, and results on their way to the output."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Scalar,
    float_limits,
    integer_range,
    is_bool,
    is_complex,
    is_floating,
    item_size,
    rounded,
)

Input = Operand | Scalar
Step = Callable[[torch.Tensor], torch.Tensor]
# An integer formula passes each intermediate result through the step that it is given first.
Formula = Callable[..., torch.Tensor]

OVERFLOW = "integer overflow"

_WIDER = {"FLOAT16": "FLOAT", "BF16": "FLOAT", "COMPLEX32": "COMPLEX64"}


def any_of(*masks: torch.Tensor) -> torch.Tensor:
    return reduce(torch.logical_or, masks)


class Reading(NamedTuple):
    """One way to promote a call's inputs."""

    dtype: str
    values: Sequence[torch.Tensor]  # wide, and broadcast against each other
    lost: torch.Tensor  # the conversion overflowed, which gives infinity or the largest number by device

    @property
    def unit(self) -> float:
        """The relative error of one step, which the promotion document lets round to the promoted dtype."""
        epsilon = float_limits(self.dtype).epsilon
        # In DOUBLE the oracle errs as much as the target. A complex product errs by up to sqrt(5) units.
        return epsilon * (1 if epsilon < 1e-10 else 0.5) * (3 if is_complex(self.dtype) else 1)

    @property
    def tiny(self) -> float:
        """What flushing an intermediate result to zero may lose."""
        return float_limits(self.dtype).smallest_normal * (2 if is_complex(self.dtype) else 1)

    def overflows(self, *steps: torch.Tensor) -> torch.Tensor:
        """Where an intermediate result may not fit the promoted dtype. In DOUBLE, it did not fit ours."""
        limit = float_limits(self.dtype).largest * (1 - 4 * self.unit)
        large = [step.abs() >= limit for step in steps]
        if not any(mask.any() for mask in large):
            return large[0]
        from_finite = ~any_of(*(~one.isfinite() for one in self.values))
        return any_of(*(mask & (step.isfinite() | from_finite) for mask, step in zip(large, steps)))


def _converted(one: Input, dtype: str, scalars_in: str) -> torch.Tensor:
    if isinstance(one, Operand):
        return one.to(dtype)
    if is_floating(dtype):
        kind = torch.complex128 if is_complex(dtype) or is_complex(one) else torch.float64
        return rounded(torch.tensor(one.value, dtype=kind), scalars_in)
    bits = (int(one.value.real) + 2**63) % 2**64 - 2**63
    return rounded(torch.tensor(bits), dtype)


def reading(dtype: str, *inputs: Input, scalars_in: str | None = None) -> Reading:
    values = [_converted(one, dtype, scalars_in or dtype) for one in inputs]
    lost = [
        value.isinf() & one.wide.isfinite()
        for one, value in zip(inputs, values)
        if isinstance(one, Operand) and one.dtype != dtype and is_floating(dtype)
    ]
    return Reading(dtype, torch.broadcast_tensors(*values), any_of(torch.tensor(False), *lost))


def by_any_reading(
    dtypes: Sequence[str], inputs: Sequence[Input], expect: Callable[[Reading], Expected]
) -> Expected:
    ways = {}
    for dtype in dtypes:
        ways[dtype, dtype] = f"to {dtype}"
        # Halves are computed in float32, so a scalar need not be rounded to a half first.
        if dtype in _WIDER and any(isinstance(one, Scalar) for one in inputs):
            ways[dtype, _WIDER[dtype]] = f"to {dtype}"
    options = (expect(reading(dtype, *inputs, scalars_in=held)) for dtype, held in ways)
    if len(set(dtypes)) == 1:
        return OneOf(options)
    return OneOf(
        options,
        Question(f"promotion of {' with '.join(one.dtype for one in inputs[:2])}", list(ways.values())),
    )


def uncastable(values: torch.Tensor, dtype: str, out: Operand) -> torch.Tensor:
    """Where an integer output cannot hold the result. No document says what the cast then gives."""
    if is_floating(out) or out.dtype == dtype or is_bool(dtype):
        return torch.tensor(False)
    low, high = integer_range(out.dtype)
    if not is_floating(dtype):
        # The top half of UINT64 reads negative here, and no other integer dtype holds it.
        return (values < (0 if dtype == "UINT64" else low)) | (values > min(high, 2**63 - 1))
    margin = 1 - 4 * float_limits(dtype).epsilon  # rounding may carry a value past the end
    inside = (values.real >= low * margin) & (values.real <= high * margin)
    return ~inside | (values.abs() >= float_limits(dtype).largest)


def close(r: Reading, values: torch.Tensor, bound: torch.Tensor, out: Operand, *free: torch.Tensor) -> Close:
    # Libraries disagree on complex arithmetic with a part that is not finite.
    undefined = [~one.isfinite() for one in (*r.values, values) if is_complex(r.dtype)]
    if is_complex(r.dtype) and not is_complex(out):
        undefined.append(r.overflows(values))
    bound = bound + (r.tiny if is_complex(r.dtype) and out.dtype != r.dtype else 0)
    masks = any_of(r.lost, uncastable(values, r.dtype, out), *undefined, *free)
    return Close(values, bound.nan_to_num(torch.inf, torch.inf), r.dtype, masks)


def exact(r: Reading, values: torch.Tensor, out: Operand, *free: torch.Tensor) -> Exact:
    masks = any_of(r.lost, uncastable(values, r.dtype, out), *free)
    return Exact(values, r.dtype, masks, arithmetic=is_floating(r.dtype) and out.dtype != r.dtype)


def _saturated(wrapped: torch.Tensor, estimate: torch.Tensor, dtype: str) -> torch.Tensor:
    """A wrapped result is a whole period away from its float64 estimate."""
    low, high = integer_range(dtype)
    overflowed = (estimate - wrapped).abs() >= (1 if is_bool(dtype) else 2.0 ** (8 * item_size(dtype) - 1))
    return torch.where(overflowed, torch.where(estimate > 0, high, low), wrapped)


def integer_result(
    r: Reading, formula: Formula, out: Operand, exact_up_to: int | None = None, saturates: bool = False
) -> Expected:
    """Unless the page says that it `saturates`, overflow may wrap, or saturate at the end or at each step."""
    integers, reals = [one.long() for one in r.values], [one.double() for one in r.values]
    low, high = integer_range(r.dtype)
    wrapped = rounded(formula(lambda step: step, *integers), r.dtype).long()
    estimate = formula(lambda step: step, *reals)
    free = [one.abs() > exact_up_to for one in (*reals, estimate) if exact_up_to]
    at_end = _saturated(wrapped, estimate, r.dtype)
    options = {"saturates": at_end} if saturates else {"wraps": wrapped}
    if not torch.equal(wrapped, at_end):
        options["saturates"] = at_end
    stepwise = formula(lambda step: step.clamp(float(low), float(high)), *reals)
    if not torch.equal(stepwise, estimate):
        # A saturated step in int64 is past what float64 holds exactly, so only its neighbourhood is known.
        free += [stepwise != estimate] if r.dtype == "INT64" else []
        options["saturates at each step"] = stepwise.clamp(float(low), float(high)).long()
    # Where and how often it saturates is a detail, which only some calls show.
    question = None if is_bool(r.dtype) else Question(OVERFLOW, [way.split()[0] for way in options])
    return EachOf(*(exact(r, option, out, *free) for option in options.values()), question=question)
