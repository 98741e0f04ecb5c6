"""Slices of an axis, and the masks that go with them."""


def slice_length(size: int, start: int | None, stop: int | None, step: int) -> int:
    """How many places Python's slice takes of an axis. A null bound is the end of the axis."""
    return len(range(size)[start:stop:step])


def mask_bits(mask: int, count: int) -> tuple[bool, ...]:
    """So many of its bits, from the lowest."""
    return tuple([bool(mask >> place & 1) for place in range(min(count, 64))])
