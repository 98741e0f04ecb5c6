"""The kinds into which real operator fixes fall."""

from enum import Enum


class FaultClass(Enum):
    TAIL = "tail"
    VALIDATION = "validation"
    DISPATCH = "dispatch"
    PRECISION = "precision"
    WIDTH = "integer-width"
    SYNCHRONISATION = "synchronisation"
    DEGENERATE = "degenerate-shape"
    STRIDES = "non-contiguous"
    SPECIAL_VALUES = "special-values"
    SPECIALISED_PATH = "specialised-path"
    BUFFER = "buffer-budget"
    STALE = "stale-state"
