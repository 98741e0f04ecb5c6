"""Norms over channels and their gradients in float32, with the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand, Shape

from .summing_kernel import over_cores

Tensors = tuple[torch.Tensor | None, ...]


def _columns(x: Operand, axis: int = 1) -> torch.Tensor:
    """[the rest, channels]."""
    return x.wide.float().movedim(axis, -1).reshape(-1, x.shape[axis])


def _restored(columns: torch.Tensor, x: Operand, axis: int = 1) -> torch.Tensor:
    return columns.reshape(x.bits.movedim(axis, -1).shape).movedim(-1, axis)


def _vector(tensor: Operand | None, default: float = 1.0) -> torch.Tensor:
    return torch.tensor(default) if tensor is None else tensor.wide.float()


def _moments(planted: Set[str], columns: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    mean = over_cores(planted, columns) / len(columns)
    if "variance-in-one-pass" in planted:
        return mean, over_cores(planted, columns.square()) / len(columns) - mean.square()
    return mean, over_cores(planted, (columns - mean).square()) / (
        len(columns) - ("variance-unbiased" in planted)
    )


def _inverse_root(planted: Set[str], variance: torch.Tensor, eps: float) -> torch.Tensor:
    return 1 / (variance.sqrt() + eps) if "epsilon-outside-root" in planted else (variance + eps).rsqrt()


def sums(planted: Set[str], x: Operand) -> Tensors | None:
    if not x.numel:
        return None
    columns = _columns(x)
    squares = columns.square().bfloat16().float() if "squares-in-16-bits" in planted else columns.square()
    return over_cores(planted, columns), over_cores(planted, squares)


def statistics(planted: Set[str], x: Operand, eps: float) -> Tensors | None:
    if not x.numel:
        return None
    mean, variance = _moments(planted, _columns(x))
    return mean, _inverse_root(planted, variance, eps)


def instance(
    planted: Set[str], x: Operand, weight: Operand, bias: Operand, layout: str, eps: float
) -> Tensors | None:
    if not x.numel:
        return None
    axes = (2, 3) if layout == "NCHW" else (1, 2)
    planes = x.wide.float().movedim(axes, (0, 1))
    mean, variance = _moments(planted, planes.flatten(0, 1))
    result = (planes - mean) * _inverse_root(planted, variance, eps) * _vector(weight) + _vector(bias)
    return result.movedim((0, 1), axes), mean, variance


def from_statistics(
    planted: Set[str],
    x: Operand,
    weight: Operand | None,
    bias: Operand | None,
    mean: Operand,
    rstd: Operand,
    eps: float,
) -> torch.Tensor | None:
    if not x.numel:
        return None
    variance = _vector(rstd) ** -2 - (0 if "epsilon-added-again" in planted else eps)
    scale = (variance + eps).rsqrt() * _vector(weight)
    shift = _vector(None if "bias-needs-weight" in planted and weight is None else bias, 0.0)
    return _restored(_columns(x) * scale + (shift - _vector(mean) * scale), x)


def _running(
    planted: Set[str], old: Operand | None, new: torch.Tensor, momentum: float
) -> torch.Tensor | None:
    share = 1 - momentum if "momentum-weighs-the-past" in planted else momentum
    return None if old is None else _vector(old) * (1 - share) + new * share


def from_moments(
    planted: Set[str],
    means: Operand,
    rstds: Operand,
    counts: Operand,
    running_mean: Operand | None,
    running_variance: Operand | None,
    momentum: float,
    eps: float,
) -> Tensors:
    weights, centres = _vector(counts)[:, None], _vector(means)
    if "devices-weigh-alike" in planted:
        weights = weights.mean().expand_as(weights)
    count = weights.sum()
    mean = over_cores(planted, weights * centres) / count
    variances = _vector(rstds) ** -2 - (0 if "epsilon-added-again" in planted else eps)
    if "spread-of-means-left-out" not in planted:
        variances = variances + (centres - mean).square()
    squares = over_cores(planted, weights * variances)
    return (
        _running(planted, running_mean, mean, momentum),
        _running(planted, running_variance, squares / (count - 1), momentum),
        mean,
        _inverse_root(planted, squares / count, eps),
    )


def from_sums(
    planted: Set[str],
    totals: Operand,
    squares: Operand,
    counts: Operand,
    running_mean: Operand,
    running_variance: Operand,
    momentum: float,
    eps: float,
) -> Tensors:
    count = _vector(counts)[0] * counts.numel if "first-count-for-all" in planted else _vector(counts).sum()
    mean, mean_square = (over_cores(planted, _vector(one)) / count for one in (totals, squares))
    variance = mean_square - mean * mean
    unbiased = variance if "running-variance-biased" in planted else variance * (count / (count - 1))
    return (
        _running(planted, running_mean, mean, momentum),
        _running(planted, running_variance, unbiased, momentum),
        mean,
        _inverse_root(planted, variance, eps),
    )


def _sums(
    planted: Set[str], incoming: torch.Tensor, centred: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    return over_cores(planted, incoming), over_cores(planted, incoming * centred)


def _of_input(
    planted: Set[str],
    incoming: torch.Tensor,
    normalised: torch.Tensor,
    mean: torch.Tensor,
    slope: torch.Tensor,
) -> torch.Tensor:
    """Before the weight and rstd."""
    result = incoming if "mean-term-left-out" in planted else incoming - mean
    return result if "variance-term-left-out" in planted else result - normalised * slope


def batch_gradients(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    axis: int,
    weight: Operand | None,
    statistics: tuple[Operand, Operand],
    training: bool,
    eps: float,
) -> Tensors | None:
    if not x.numel:
        return None
    (mean, spread), incoming = map(_vector, statistics), _columns(grad, axis)
    rstd = spread if training else _inverse_root(planted, spread, eps)
    centred = _columns(x, axis) - mean
    total, product = _sums(planted, incoming, centred)
    if training or "inference-as-training" in planted:
        count = len(incoming)
        incoming = _of_input(planted, incoming, centred * rstd, total / count, product * rstd / count)
    of_weight = product if "weight-gradient-unscaled" in planted else product * rstd
    return _restored(incoming * (rstd * _vector(weight)), x, axis), of_weight, total


def batch_sums(planted: Set[str], grad: Operand, x: Operand, mean: Operand, rstd: Operand) -> Tensors | None:
    if not x.numel:
        return None
    total, product = _sums(planted, _columns(grad), _columns(x) - _vector(mean))
    return (
        total,
        product,
        product if "weight-gradient-unscaled" in planted else product * _vector(rstd),
        total,
    )


def batch_from_sums(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    mean: Operand,
    rstd: Operand,
    weight: Operand | None,
    sums: tuple[Operand, Operand],
    counter: Operand,
) -> torch.Tensor | None:
    if not x.numel:
        return None
    counts, scale = _vector(counter).reshape(-1), _vector(rstd)
    count = counts[0] * len(counts) if "first-count-for-all" in planted else counts.sum()
    total, product = (_vector(one) / count for one in sums)
    result = _of_input(planted, _columns(grad), (_columns(x) - _vector(mean)) * scale, total, product * scale)
    return _restored(result * scale * _vector(weight), x)


def group_gradients(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    mean: Operand,
    rstd: Operand,
    weight: Operand | None,
    sizes: Shape,
) -> Tensors | None:
    if not x.numel:
        return None
    samples, channels, places, groups = sizes
    incoming, values = (_vector(one).reshape(samples, groups, -1, places) for one in (grad, x))
    centre, scale = (_vector(one).reshape(samples, groups, 1, 1) for one in (mean, rstd))
    normalised = (values - centre) * scale
    weighted = incoming if weight is None else incoming * _vector(weight).reshape(groups, -1, 1)
    averaged = incoming if "means-without-weight" in planted else weighted
    axes = (3,) if "means-by-channel" in planted else (2, 3)
    means = [one.mean(axes, keepdim=True) for one in (averaged, averaged * normalised)]
    total, product = _sums(
        planted, *(one.movedim(3, 1).reshape(-1, channels) for one in (incoming, normalised))
    )
    return _of_input(planted, weighted, normalised, *means) * scale, product, total
