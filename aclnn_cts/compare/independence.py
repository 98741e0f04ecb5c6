"""Whether two right results of one call can have come from independent streams."""

from collections.abc import Iterator

import numpy as np

from aclnn_cts.compare.alternatives import Alternatives
from aclnn_cts.compare.draws import FALSE_ALARM, Random
from aclnn_cts.compare.expected import Expected
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.related import Jointly
from aclnn_cts.compare.stretches import repeated_stretch
from aclnn_cts.compare.uniformity import Objection, correlation
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.descriptors import Tensor


def _readings(expected: Expected) -> Iterator[Expected]:
    if isinstance(expected, Alternatives):
        for option in expected.options:
            yield from _readings(option)
    else:
        yield from _readings(expected.usual) if isinstance(expected, Jointly) else [expected]


def likeness(
    expected: Expected, one: Array, other: Array, out: Tensor, policy: Policy, may_overlap: bool = False
) -> Objection | None:
    """Streams that `may_overlap` need only give other draws. It must hold under every reading."""
    found = None
    for reading in _readings(expected):
        if not (isinstance(reading, Random) and one.size):
            return None
        with np.errstate(all="ignore"):
            if not (found := _likeness(reading, one, other, out, policy, may_overlap)):
                return None
    return found


def _likeness(
    expected: Random, one: Array, other: Array, out: Tensor, policy: Policy, may_overlap: bool
) -> Objection | None:
    part = next(expected.tested_parts(out))
    is_same = one[part].tobytes() == other[part].tobytes()
    if may_overlap and not is_same:
        return None
    levels = next(expected.levels(one, part, out, policy))
    if is_same:  # which is right where little is left to chance
        may_recur = np.minimum(levels.chance, 1).prod() >= FALSE_ALARM / 3
        return None if may_recur else Objection("the draws differ", "they are the same")
    if again := repeated_stretch(
        one[part], levels.chance, expected.draws_per_element, FALSE_ALARM / 3, other[part]
    ):
        return Objection(
            "no long stretch of draws comes in both calls",
            f"the {again.length} elements from {again.start} on come again from {again.found_at} on",
        )
    others = next(expected.levels(other, part, out, policy))
    return correlation(levels[:2], others[:2], FALSE_ALARM / 3)
