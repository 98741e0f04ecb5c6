"""What the draws and the data of the kinds of sparse attention share."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from aclnn_cts.compare import Chooser, NoDataError, float_limits

from .attention import finite
from .attention_data import scramble_ramp, shrink
from .token_rows import TAME

_LARGEST_SLOPE = 16384  # of dy . value, so that the scores' gradient fits FLOAT16
_MOST_KINDS = 4  # of lengths in a batch, since each costs the oracle a pass


def sizes(choose: Chooser, fixed: Sequence[tuple[str, int]]) -> Callable[..., int]:
    """Draws a named size, unless a witness fixes it."""
    given = dict(fixed)

    def drawn(name: str, least: int = 1, most: int | None = None) -> int:
        return given[name] if name in given else choose.naming(name).size(least, most)

    return drawn


def demanded(choose: Chooser, size: int) -> int:
    """A size that the page fixes, which then does not count against an ordinary tensor's elements."""
    return choose.naming("demanded").size(size, size)


def drawn_lengths(choose: Chooser, count: int, longest: int, least: int = 1) -> list[int]:
    """One of them is the longest."""
    kinds = [longest, *(choose.between(min(least, longest), longest) for _ in range(_MOST_KINDS - 1))]
    turn = choose.between(0, min(count, _MOST_KINDS) - 1)
    return [kinds[(member - turn) % _MOST_KINDS] for member in range(count)]


def any_lengths(rng: np.random.Generator, count: int, longest: int, least: int = 1) -> list[int]:
    kinds = np.array([longest, *rng.integers(min(least, longest), longest + 1, _MOST_KINDS - 1)])
    return rng.permutation(kinds[np.arange(count) % _MOST_KINDS]).tolist()


def any_split(rng: np.random.Generator, total: int, least: Sequence[int]) -> list[int]:
    """Lengths that add up to `total`, and are at least `least` if that can be."""
    count = len(least)
    start = next(np.array(one) for one in (least, [1] * count, [0] * count) if sum(one) <= total)
    takers = rng.permutation(count)[:_MOST_KINDS]
    start[takers] += rng.multinomial(total - start.sum(), rng.dirichlet(np.ones(len(takers))))
    return start.tolist()


def any_table(rng: np.random.Generator, shape: Sequence[int], pages: int) -> torch.Tensor:
    """Shuffled pages. Sequences share some only where there are too few."""
    if not pages:
        raise NoDataError
    return torch.from_numpy(np.resize(rng.permutation(pages), shape))


def for_gradients(values: torch.Tensor, dtype: str) -> None:
    """What is not finite, or may overflow, would free all the gradients of a head. And the saved statistics
    must also fit a device that reads subnormal numbers as zero.
    """
    values.copy_(torch.where(values.abs() <= TAME, values, finite(values.sign())))
    values[values.abs() < float_limits(dtype).smallest_normal] = 0


def telling_gradient(
    rng: np.random.Generator, gradient: torch.Tensor, value: torch.Tensor, scale: float
) -> torch.Tensor:
    """Of tokens. Raised as loss scaling does, or the gradients of many keys would be subnormal in FLOAT16."""
    gradient = torch.where(gradient.isnan() | (gradient.abs() <= TAME), gradient, gradient.sign())
    gradient[1:] = finite(gradient[1:])  # a NaN in the first query must spread, and no further
    scramble_ramp(rng, gradient).mul_(2 ** min((len(value) // len(gradient)).bit_length(), 10))
    slope = finite(gradient).norm(dim=-1).max() * value.norm(dim=-1).max()
    shrink(gradient, slope * max(abs(scale), 1), _LARGEST_SLOPE)
    return gradient
