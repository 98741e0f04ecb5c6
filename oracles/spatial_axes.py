"""Where a resized tensor keeps its spatial axes."""

from aclnn_cts.compare import Tensor


def spatial_axes(x: Tensor) -> range:
    """A format of another rank says nothing of the order, so channels then come first."""
    first = 1 if (x.format, x.rank) in (("NHWC", 4), ("NDHWC", 5)) else 2
    return range(first, first + x.rank - 2)
