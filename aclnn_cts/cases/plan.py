"""A plan: the factors that are pinned before the rest of a call is drawn."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

TAGGED = "as=tagged"  # in a label


class Slot(NamedTuple):
    """One size that a spec draws: an axis of `shape()`, counted from the end, or the nth `size()`."""

    variable: str
    position: int

    def __str__(self) -> str:
        return f"{self.variable}[{self.position}]"


@dataclass(slots=True)
class Plan:
    dtype: str  # of the leading tensor
    format: str | None = None
    rank: int | None = None
    other_dtypes: dict[str, str] = field(default_factory=dict)
    sizes: dict[Slot, int] = field(default_factory=dict)
    # The sizes that are not pinned. `plain` makes an ordinary call: no size 1, nothing absent or mixed.
    rest: Literal["small", "ones", "equal", "plain"] = "small"
    input_layout: str = "contiguous"
    output_layout: str = "contiguous"
    data: str = "random"
    dims: dict[str, int] = field(default_factory=dict)  # named dimensions, each at least so large
    # As a framework passes them: `flat` has 1-D storage shapes, and `tagged` formats by rank as well.
    descriptors: Literal["plain", "flat", "tagged"] = "plain"
    simplest: bool = False  # every other choice is its first, if that makes a valid call

    @property
    def label(self) -> str:
        """Names every factor but the dtype, which the group names, so that a label fixes a case."""
        parts = [f"{name}={dtype}" for name, dtype in self.other_dtypes.items()]
        if self.format:
            parts.append(self.format)
        if self.rank is not None:
            parts.append(f"rank{self.rank}")
        parts += [f"{slot}={size}" for slot, size in self.sizes.items()]
        parts += [f"{name}={size}" for name, size in self.dims.items()]
        if self.rest != "small":
            parts.append(f"rest={self.rest}")
        if self.simplest:
            parts.append("simplest")
        if self.input_layout != "contiguous":
            parts.append(f"in={self.input_layout}")
        if self.output_layout != "contiguous":
            parts.append(f"out={self.output_layout}")
        if self.descriptors != "plain":
            parts.append(f"as={self.descriptors}")
        return ",".join([*parts, self.data])
