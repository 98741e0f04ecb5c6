"""The latent and the rotated part of a token, which are normalised, rotated and stored in two caches."""

import numpy as np
import torch

from aclnn_cts.compare import Close, Expected, Operand, Tensor, Undefined, Unsafe, float_limits

from .cache_slots import are_distinct_below, drawn_slots, nz_run, slots_of_blocks, some_skipped, stored
from .cube import Estimate
from .norm import root_mean_square
from .quant_codes import codes, plus, times
from .rotation import rotated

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


def _rows(result: Close, chosen: torch.Tensor, quantisation: _Quantisation, dtype: str) -> Expected:
    """Those of the chosen tokens. A result may be rounded to `dtype`, or flushed, before it is quantised."""
    assert isinstance(result.bound, torch.Tensor)
    assert result.free is not None
    values, bound, free = (one.flatten(0, -2)[chosen] for one in (result.values, result.bound, result.free))
    scale, offset = quantisation
    if scale is None:
        return Close(values, bound, free=free)
    largest, normal, epsilon = float_limits(dtype)
    reach = values.abs() + bound
    held = Estimate(
        values, (bound + reach * epsilon / 2 + normal).masked_fill(free | (reach > largest), torch.inf)
    )
    return codes(plus(times(held, scale.wide), None if offset is None else offset.wide), "INT8")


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
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The caches of the rotated and of the latent part, and then those parts themselves."""
    if not all(one.wide.isfinite().all() for one in (kv, gamma, cos, sin)):
        return Undefined("the page supports no input that is not finite")
    slots = _slots(index.wide, kv, caches[0].shape[0], block_size, mode)
    if isinstance(slots, Undefined):
        return slots
    latent = kv.array[..., : gamma.numel]
    normalised = root_mean_square(Operand(Tensor(latent.shape, kv.dtype), latent), gamma, epsilon)[0]
    assert isinstance(normalised, Close)
    results = (
        rotated(kv.wide[..., gamma.numel :], cos.wide, sin.wide, "interleave-half", kv.dtype),
        normalised,
    )
    chosen, expected = slots >= 0, []
    for result, cache, quantisation in zip(results, caches, quantisations):
        width, rows = cache.shape[-1], _rows(result, chosen, quantisation, kv.dtype)
        run = nz_run(cache.dtype) if mode.endswith("NZ") else width
        expected.append(stored(cache, slots[chosen], block_size, width, run, rows))
    return *expected, *(results if gives_results else [Undefined("isOutputKv is false")] * 2)
