"""Cross entropy, and the gradients of losses over classes."""

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, Close, Expected, Operand, Undefined

from . import softmax
from .estimate import (
    UNIT,
    Estimate,
    exact,
    in_any_arrangement,
    inverse,
    negated,
    plus,
    summed,
    times,
    unknown_where,
)
from .row_blocks import by_rows
from .transcendental import ROUNDOFFS

_NO_Z_LOSS = Undefined("the z-loss is not supported")
_MANY_CLASSES = 256


def _log_probabilities(x: Operand) -> Estimate:
    """As a log-softmax, or as the page has it: x less the logarithm of the whole sum, which is rounded."""
    usual = softmax.log_softmax(x, 1)
    greatest = x.wide.amax(1, keepdim=True).abs().nan_to_num_(0, 0)
    return Estimate(usual.values, greatest * (2 * UNIT) + usual.bound)


class _Labels:
    """`places` is 0 for an ignored sample, and so is its weight."""

    def __init__(self, target: Operand, weight: Operand | None, classes: int, ignored: int) -> None:
        labels = target.wide.reshape(-1)
        self.counts = labels != ignored
        self.places = labels.where(self.counts, 0).unsqueeze(1)
        self.of_classes = torch.ones(classes, dtype=torch.float64) if weight is None else weight.wide
        self.weights = self.of_classes[self.places[:, 0]].where(self.counts, 0)

    def per_total_weight(self) -> Estimate:
        """Nothing is known if the total may be 0, or if a weight is not finite: it may be multiplied by 0."""
        share = inverse(summed(exact(self.weights), 0))
        return unknown_where(share, ~share.error.isfinite() | ~self.of_classes.isfinite().all())


def _smoothing(amount: float, classes: int) -> tuple[Estimate, Estimate]:
    """The share of the label, and that of each class. The amount is held in float32."""
    held = Estimate(exact(amount).value, exact(amount * UNIT).value)
    return plus(exact(1), negated(held)), times(held, inverse(exact(classes)))


def _zero_where_ignored(x: Estimate, counts: torch.Tensor) -> Estimate:
    """The pages multiply by 0, and a device may skip. They differ on what is not finite."""
    disputed = ~counts & ~(x.most < FLOAT32_MAX)
    return unknown_where(Estimate(x.value.where(counts, 0), x.error.where(counts, 0)), disputed)


def _lost(result: Estimate, share: Estimate) -> Estimate:
    """A result is unknown, and not NaN, if the one number that scales it is unknown."""
    return (
        result
        if share.error.isfinite()
        else unknown_where(result, torch.ones_like(result.value, dtype=torch.bool))
    )


def loss(
    x: Operand, target: Operand, weight: Operand | None, reduction: str, ignored: int, smoothing: float
) -> tuple[Expected | Undefined, ...]:
    labels, (kept, spread) = _Labels(target, weight, x.shape[1], ignored), _smoothing(smoothing, x.shape[1])

    def of_block(rows: slice, x: Operand) -> tuple[Estimate, Estimate]:
        logs, places = _log_probabilities(x), labels.places[rows]
        own = Estimate(*(part.gather(1, places)[:, 0] for part in logs))
        losses = times(own, exact(labels.of_classes[places[:, 0]]))
        if smoothing:
            losses = plus(
                times(losses, kept), times(summed(times(logs, exact(labels.of_classes)), 1), spread)
            )
        return _zero_where_ignored(negated(losses), labels.counts[rows]), logs

    losses, logs = by_rows(of_block, x.shape[0], x)
    if reduction != "none":
        losses = summed(losses, 0)
    if reduction == "mean":
        share = labels.per_total_weight()
        losses = _lost(times(losses, share), share)
        losses.error.add_(x.shape[0] * FLOAT32_TINY)  # each sample's share may be flushed
    return (
        in_any_arrangement(losses, (-1,)),
        in_any_arrangement(logs, x.shape, bool((x.array == np.inf).any())),
        _NO_Z_LOSS,
        _NO_Z_LOSS,
    )


def with_a_counted_label(
    rng: np.random.Generator, target: Operand, classes: int, ignored: int
) -> dict[str, torch.Tensor]:
    """A mean of no samples has no result. The last sample counts, so that a kernel that misses it shows."""
    labels = target.wide
    if labels.numel() and labels[-1] == ignored:
        labels[-1] = (ignored + 1) % classes
    return {"target": labels}


def _exponential(logs: torch.Tensor) -> Estimate:
    """A change of base rounds the exponent. Below -104 the result is 0 in float32."""
    value = logs.exp()
    error = logs.abs().clamp_(max=104).mul_(2 * UNIT).add_(ROUNDOFFS * UNIT).mul_(value).add_(FLOAT32_TINY)
    return Estimate(value, error)


def gradient(
    grad: Operand,
    log_probabilities: Operand,
    target: Operand,
    weight: Operand | None,
    reduction: str,
    ignored: int,
    smoothing: float,
) -> Expected:
    shape = log_probabilities.shape
    labels, incoming = (
        _Labels(target, weight, shape[1], ignored),
        grad.wide.reshape(-1, 1).expand(shape[0], 1),
    )
    share = labels.per_total_weight() if reduction == "mean" else exact(1)
    kept, spread = _smoothing(smoothing, shape[1])

    def of_block(rows: slice, logs: Operand) -> list[Estimate]:
        places = labels.places[rows]
        of_label = total = times(exact(incoming[rows]), share, kept, exact(labels.of_classes[places]))
        if smoothing:
            of_classes = times(exact(incoming[rows]), share, spread, exact(labels.of_classes))
            total = plus(total, Estimate(*(part[:, None] for part in summed(of_classes, 1))))
        result = times(_exponential(logs.wide), total)
        if smoothing:
            result = plus(result, negated(of_classes))
        # The label's term may be subtracted before the product or after it.
        at_label = plus(Estimate(*(part.gather(1, places) for part in result)), negated(of_label))
        for whole, part in zip(result, at_label):
            whole.scatter_(1, places, part)
        return [_lost(_zero_where_ignored(result, labels.counts[rows, None]), share)]

    return in_any_arrangement(by_rows(of_block, shape[0], log_probabilities)[0], shape)


def likelihood_gradient(
    grad: Operand, x: Operand, target: Operand, weight: Operand, reduction: int, ignored: int, total: Operand
) -> Close:
    labels = _Labels(target, weight, weight.numel, ignored)
    share = inverse(exact(total.wide.reshape(()))) if reduction == 1 else exact(1)
    own = times(exact(-grad.wide.reshape(-1)), exact(labels.of_classes[labels.places[:, 0]]), share)
    own = _lost(_zero_where_ignored(own, labels.counts), share)
    axis = min(x.rank - 1, 1)  # of the classes
    one_class = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    zeros, places = torch.zeros(x.shape, dtype=torch.float64), labels.places.reshape(one_class)
    return Estimate(*(zeros.scatter(axis, places, part.reshape(one_class)) for part in own)).expected()


def total_weight(
    rng: np.random.Generator, target: Operand, weight: Operand, reduction: int, ignored: int
) -> dict[str, torch.Tensor]:
    """What the forward pass gives for a mean. Other reductions must not read it."""
    return (
        {"totalWeight": _Labels(target, weight, weight.numel, ignored).weights.sum()}
        if reduction == 1
        else {}
    )


def _with_logits(_: slice, x: Operand, labels: Operand) -> tuple[Estimate, Estimate]:
    logs, weights, shares = _log_probabilities(x), labels.wide, softmax.softmax(x, 1)
    # The formula multiplies an infinite logarithm by a label of 0, and a device may skip it.
    terms = _zero_where_ignored(times(logs, exact(-weights)), weights != 0)
    # The probabilities may come from the logarithms.
    error = (shares.values * logs.error).nan_to_num_(0) + shares.bound
    backprop = plus(Estimate(shares.values, error), exact(-weights))
    return summed(terms, 1), unknown_where(backprop, x.wide.isposinf().any(1, keepdim=True))


def with_logits(x: Operand, labels: Operand) -> tuple[Expected, Expected] | Undefined:
    if not x.numel:
        return Undefined("the input is empty")
    losses, backprop = by_rows(_with_logits, x.shape[0], x, labels)
    return in_any_arrangement(losses, (-1,)), backprop.expected()


def sparse_labels(rng: np.random.Generator, labels: Operand) -> dict[str, torch.Tensor]:
    """Distributions over a few classes, often with the last, in half of the calls and in all long ones."""
    rows, classes = labels.shape
    if not labels.numel or (classes <= _MANY_CLASSES and rng.integers(2)):
        return {}
    places = torch.from_numpy(rng.integers(classes, size=(rows, 4)))
    places[::2, 0] = classes - 1
    return {"labels": torch.zeros(labels.shape).scatter_add_(1, places, torch.full(places.shape, 0.25))}
