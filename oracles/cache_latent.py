"""The latent and the rotated part of a token, which are normalised, rotated and stored in two caches."""

from collections.abc import Callable

import numpy as np
import torch

from aclnn_cts.compare import Close, Exact, Expected, Operand, Undefined, Unsafe, float_limits

from . import estimate
from .cache_slots import are_distinct_below, drawn_slots, nz_run, slots_of_blocks, some_skipped, stored
from .cube import Estimate
from .norm import by_root_mean_square
from .quant_codes import codes, plus, times
from .rotation import rotated, rotated_estimate

_Quantisation = tuple[Operand | None, Operand | None]  # a scale and an offset


def _index(rng: np.random.Generator, index: Operand, blocks: int, block_size: int, mode: str) -> torch.Tensor:
    if mode == "Norm":  # a few orders, each turned by its own amount
        batch, length = index.shape
        orders = torch.stack([drawn_slots(rng, length, 1, block_size) for _ in range(min(batch, 7))])
        rows, turns = (
            orders[torch.arange(batch) % 7],
            torch.from_numpy(rng.integers(0, block_size, (batch, 1))),
        )
        turns[0] = 0  # so that the furthest slot stays
        return torch.where(rows < 0, -1, (rows + turns) % block_size)
    if "BLK" in mode:
        return (drawn_slots(rng, index.numel, blocks, 1) * block_size).clamp(min=-1)
    return drawn_slots(rng, index.numel, blocks, block_size)


def telling_inputs(
    rng: np.random.Generator,
    index: Operand,
    blocks: int,
    block_size: int,
    mode: str,
    **factors: Operand | None,
) -> dict[str, torch.Tensor]:
    """A valid index, and scales and offsets by their names that spread the codes and saturate a few."""
    given = {"index": some_skipped(rng, _index(rng, index, blocks, block_size, mode))}
    for name, one in factors.items():
        if one is not None:
            given[name] = torch.from_numpy(
                rng.uniform(*((4, 48) if "Scale" in name else (-20, 20)), one.shape)
            )
    return given


def _slots(
    index: torch.Tensor, kv: Operand, blocks: int, block_size: int, mode: str
) -> torch.Tensor | Undefined:
    """Of each token."""
    batch, _, length, _ = kv.shape
    if ((index < -1) | (index >= block_size * (1 if mode == "Norm" else blocks))).any():
        return Unsafe("an index lies outside the cache")
    if mode == "Norm":
        index = torch.where(index < 0, -1, index + torch.arange(batch)[:, None] * block_size)
    elif "BLK" in mode:
        if (index.clamp(min=0) % block_size).any():
            return Undefined(
                "the page does not say where in a block the rows start if the index is not its first"
            )
        index = slots_of_blocks(index.reshape(batch, -1) // block_size, length, block_size)
    slots = index.reshape(-1)
    return (
        slots if are_distinct_below(slots[slots >= 0], blocks * block_size) else Undefined("an index repeats")
    )


def rearranged(change: Callable[..., torch.Tensor], *results: Close) -> Close:
    """`change` selects from the results or joins them, and gets values, bounds and freedoms in turn."""
    values, bounds, frees = zip(
        *(
            torch.broadcast_tensors(
                one.values,
                torch.as_tensor(one.bound),
                torch.as_tensor(False if one.free is None else one.free),
            )
            for one in results
        )
    )
    return Close(change(*values), change(*bounds), free=change(*frees))


def before_quantisation(result: Close | torch.Tensor, dtype: str) -> Estimate:
    """A result may be rounded to `dtype`, or flushed. A tensor is an input, which may only be flushed."""
    largest, normal, epsilon = float_limits(dtype)
    if isinstance(result, torch.Tensor):
        return Estimate(result, torch.where(result.abs() < normal, result.abs(), 0))
    assert result.free is not None
    reach = result.values.abs() + result.bound
    bound = reach * epsilon / 2 + result.bound + normal
    return Estimate(result.values, bound.masked_fill(result.free | (reach > largest), torch.inf))


def _rows(
    result: Close | torch.Tensor, chosen: torch.Tensor, quantisation: _Quantisation, dtype: str
) -> Expected:
    """Those of the chosen tokens, each with all its heads."""

    def taken(one: torch.Tensor) -> torch.Tensor:
        return one.transpose(1, 2).flatten(2).flatten(0, 1)[chosen]

    rows = rearranged(taken, result) if isinstance(result, Close) else taken(result)
    scale, offset = (None if one is None else one.wide.flatten() for one in quantisation)
    if scale is None:
        return rows if isinstance(rows, Close) else Exact(rows, signed_zeros=True)
    return codes(plus(times(before_quantisation(rows, dtype), scale), offset), "INT8")


def normalise_rotate_store(
    kv: Operand,
    gamma: Operand,
    cos: Operand,
    sin: Operand,
    index: Operand,
    caches: tuple[Operand, Operand],
    quantisations: tuple[_Quantisation, _Quantisation],
    epsilon: float,
    block_size: int,
    mode: str,
    gives_results: bool,
    value: Operand | None = None,
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The caches of the rotated and of the latent part, and then those parts themselves.

    Beside a `value`, which is stored as it is, all of kv is a key: normalised, and rotated at its start.
    """
    if not all(one.wide.isfinite().all() for one in (kv, gamma, cos, sin, value or kv)):
        return Undefined("the page supports no input that is not finite")
    slots = _slots(index.wide, kv, caches[0].shape[0], block_size, mode)
    if isinstance(slots, Undefined):
        return slots
    results: tuple[Close | torch.Tensor, ...]
    normalised = by_root_mean_square(kv.wide[..., : gamma.numel], gamma.wide, epsilon, kv.dtype)[0]
    tables = cos.wide, sin.wide, "interleave-half", kv.dtype
    if value is None:
        results = rotated(kv.wide[..., gamma.numel :], *tables), normalised.expected()
    else:
        size = cos.shape[-1]
        start = rotated_estimate(estimate.Estimate(*(one[..., :size] for one in normalised)), *tables)
        key = rearranged(
            lambda one, whole: torch.cat((one, whole[..., size:]), -1), start, normalised.expected()
        )
        results = key, value.wide
    chosen, expected = slots >= 0, []
    for at, cache in enumerate(caches):
        width, rows = kv.shape[1] * cache.shape[-1], _rows(results[at], chosen, quantisations[at], kv.dtype)
        run = nz_run(cache.dtype) if mode.endswith("NZ") else cache.shape[-1] if mode == "Norm" else width
        expected.append(stored(cache, slots[chosen], block_size, width, run, rows))
    if not gives_results:
        return *expected, *[Undefined("isOutputKv is false")] * 2
    return *expected, *(one if isinstance(one, Close) else Exact(one, signed_zeros=True) for one in results)
