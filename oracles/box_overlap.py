"""How far boxes overlap: IoU, IoF and the complete IoU."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import torch

from aclnn_cts.compare import Close, Expected, OneOf, Operand, Question

from .estimate import UNIT, Estimate, exact, inverse, negated, plus, times
from .transcendental import ROUNDOFFS

Box = Sequence[Estimate]  # x0, y0, x1, y1

_EPS = Question(
    "eps and the sides of an intersection", ["added, then limited to 0", "limited to 0, then added"]
)


def minus(high: Estimate, low: Estimate) -> Estimate:
    return plus(high, negated(low))


def _least(left: Estimate, right: Estimate) -> Estimate:
    return Estimate(left.value.minimum(right.value), left.error.maximum(right.error))


def _greatest(left: Estimate, right: Estimate) -> Estimate:
    return negated(_least(negated(left), negated(right)))


def _not_negative(x: Estimate) -> Estimate:
    return Estimate(x.value.clamp(min=0), torch.where(x.value + x.error < 0, 0, x.error))


def _sides(box: Box) -> list[Estimate]:
    return [minus(box[2], box[0]), minus(box[3], box[1])]


def _shared_sides(box: Box, truth: Box) -> list[Estimate]:
    return _sides([*map(_greatest, box[:2], truth[:2]), *map(_least, box[2:], truth[2:])])


def _ratio(shared: Estimate, areas: Sequence[Estimate]) -> Estimate:
    """Over one area, or over the union of two."""
    return times(shared, inverse(areas[0] if len(areas) == 1 else minus(plus(*areas), shared)))


def _of_proper(x: Estimate, *boxes: Box) -> Close:
    """The pages demand boxes with an area."""
    free = ~(x.value + x.error).isfinite()
    for box in boxes:
        free = free | ~((box[2].value > box[0].value) & (box[3].value > box[1].value))
    return Close(x.value, x.error, free=free)


def iou(boxes: Operand, truths: Operand, mode: str, eps: float, aligned: bool) -> Expected:
    box = [exact(one[:, None]) for one in boxes.wide.T]
    truth = [exact(one[:, None] if aligned else one[None]) for one in truths.wide.T]
    extra = exact(eps)
    areas = [times(*(plus(side, extra) for side in _sides(one))) for one in (truth, box)]
    sides = _shared_sides(box, truth)

    def readings() -> Iterator[list[Estimate]]:
        yield [_not_negative(plus(side, extra)) for side in sides]
        if eps:
            yield [plus(_not_negative(side), extra) for side in sides]

    ratios = (_ratio(times(*shared), areas[: 1 if mode == "iof" else 2]) for shared in readings())
    return OneOf((_of_proper(ratio, box, truth) for ratio in ratios), _EPS)


def _corners(boxes: Operand, form: str) -> Box:
    given = [exact(one[None]) for one in boxes.wide]
    if form == "corners":
        return given
    if form == "a corner":
        return [*given[:2], *map(plus, given[:2], given[2:])]
    halves = [exact(one.value / 2) for one in given[2:]]
    return [*map(minus, given[:2], halves), *map(plus, given[:2], halves)]


def _angle(box: Box) -> Estimate:
    width, height = _sides(box)
    slope = times(width, inverse(height))
    value = slope.value.atan()
    steepest = 1 / (1 + (slope.value - slope.error).clamp(min=0) ** 2)
    return Estimate(value, slope.error * steepest + value.abs() * (ROUNDOFFS * UNIT))


def _squared_length(sides: Sequence[Estimate]) -> Estimate:
    return plus(*(times(side, side) for side in sides))


def _complete(box: Box, truth: Box, over: Sequence[Box]) -> Estimate:
    shared = times(*map(_not_negative, _shared_sides(box, truth)))
    ratio = _ratio(shared, [times(*_sides(one)) for one in over])
    twice_apart = [minus(*(plus(one[axis], one[axis + 2]) for one in (box, truth))) for axis in range(2)]
    hull = _sides([*map(_least, box[:2], truth[:2]), *map(_greatest, box[2:], truth[2:])])
    distance = times(exact(0.25), _squared_length(twice_apart), inverse(_squared_length(hull)))
    turn = minus(_angle(truth), _angle(box))
    v = times(exact(4 / math.pi**2), turn, turn)
    return minus(minus(ratio, distance), times(v, v, inverse(plus(minus(exact(1), ratio), v))))


def complete_iou(boxes: Operand, truths: Operand, has_sizes: bool, mode: str) -> tuple[Expected, Expected]:
    forms = ["the centre", "a corner"] if has_sizes else ["corners"]
    pairs = [(_corners(boxes, form), _corners(truths, form)) for form in forms]
    # The page does not say which box is the foreground.
    options = list(product(range(len(forms)), [(0, 1)] if mode == "iou" else [(1,), (0,)]))
    results = (
        _of_proper(_complete(*pairs[form], [pairs[form][one] for one in over]), *pairs[form])
        for form, over in options
    )
    box, truth = pairs[0]
    return (
        OneOf(results, Question("the point of a box with sizes", [forms[form] for form, _ in options])),
        _of_proper(minus(_angle(truth), _angle(box)), box, truth),
    )
