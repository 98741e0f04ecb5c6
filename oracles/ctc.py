"""Connectionist temporal classification: the loss, its table of forward sums, and its gradient.

A sample of L labels has 2 L + 1 states: a blank before each label, the label, and a last blank.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    Array,
    Chooser,
    Close,
    Expected,
    Filled,
    OneOf,
    Operand,
    Question,
    Shape,
    Unsafe,
    float_limits,
    roundoff,
)

from .transcendental import ROUNDOFFS

_MOST_FRAMES, _MOST_SAMPLES, _MOST_LABELS = 2048, 1024, 1023
_MANY_FRAMES = 32
_WIDEST_LOGIT = 12.0
_UNREACHED = -60000.0  # for minus infinity, which FLOAT16 cannot hold in saturation mode


class _Paths:
    """Tables are [frames, samples, states]."""

    def __init__(self, logs: Operand, targets: Operand, frames: Shape, lengths: Shape, blank: int) -> None:
        self.logs = logs.wide.numpy().reshape(logs.shape[0], len(frames), logs.shape[-1])
        self.frames, self.ends = np.array(frames), 2 * np.array(lengths)
        self.samples, self.unit = np.arange(len(frames)), roundoff(logs.dtype)
        listed, given = np.arange(max(lengths)) < np.array(lengths)[:, None], targets.wide.numpy()
        labels = given if targets.rank == 1 else given[:, : max(lengths)][listed]
        self.is_safe = bool(((labels >= 0) & (labels < logs.shape[-1])).all())
        self.classes = np.full((len(frames), 2 * max(lengths) + 1), blank)
        self.classes[:, 1::2][listed] = labels if self.is_safe else blank
        self.inside = (np.arange(len(self.logs))[:, None, None] < self.frames[:, None]) & (
            np.arange(self.classes.shape[1]) <= self.ends[:, None]
        )
        self.emitted = np.where(self.inside, self.logs[:, self.samples[:, None], self.classes], -np.inf)

    def raised(self, sums: Array, emitted: Array | float) -> Array:
        """By the most that a step rounds: a sum of three exponentials, its logarithm and two additions."""
        error = (2 * np.abs(sums) + 2 * np.abs(emitted) + 2 * ROUNDOFFS) * self.unit
        return np.asarray(sums + np.nan_to_num(error, posinf=0))

    @np.errstate(invalid="ignore")
    def _swept(self, emitted: Array, classes: Array) -> tuple[Array, Array]:
        """The sums, and how far they may be off. A logarithm of a sum is convex, so rising is the worst."""
        skip = np.where(classes[:, 2:] != classes[:, :-2], 0, -np.inf)
        table = np.full((2, *emitted.shape), -np.inf)
        table[:, 0, :, :2] = emitted[0, :, :2]
        for frame in range(1, self.frames.max()):
            before, now = table[:, frame - 1], table[:, frame]
            now[..., 0], now[..., 1:] = before[..., 0], np.logaddexp(before[..., 1:], before[..., :-1])
            now[..., 2:] = np.logaddexp(now[..., 2:], before[..., :-2] + skip)
            now += emitted[frame]
            now[1] = self.raised(now[1], emitted[frame])
        return table[0], np.nan_to_num(table[1] - table[0])

    def forward(self) -> tuple[Array, Array]:
        return self._swept(self.emitted, self.classes)

    def backward(self) -> tuple[Array, Array]:
        """The forward sums of each sample reversed. Both include the emission of their own frame."""
        frames = (self.frames - 1 - np.arange(len(self.logs))[:, None]) % len(self.logs)
        states = (self.ends[:, None] - np.arange(self.classes.shape[1])) % self.classes.shape[1]
        mirror = frames[..., None], self.samples[:, None], states
        sums, errors = self._swept(self.emitted[mirror], self.classes[mirror[1:]])
        return sums[mirror], errors[mirror]

    def total(self, table: Array) -> Array:
        """Of the paths that end in the last label or the blank after it."""
        last = table[self.frames - 1, self.samples]
        return np.asarray(np.logaddexp(last[self.samples, self.ends], last[self.samples, self.ends - 1]))

    def as_stored(self, table: Array, width: int, fill: float) -> torch.Tensor:
        stored = np.full((table.shape[1], len(table), width), fill, np.float64)
        stored[..., : table.shape[2]] = table.swapaxes(0, 1)
        return torch.from_numpy(stored)


_OUT_OF_RANGE = Unsafe("targets holds a label that is no class")


def loss(
    logs: Operand, targets: Operand, frames: Shape, lengths: Shape, blank: int, zeroes: bool, width: int
) -> tuple[Expected | Unsafe, ...]:
    """The table has content where a path arrives. The page does not say what stands for minus infinity."""
    paths = _Paths(logs, targets, frames, lengths, blank)
    if not paths.is_safe:
        return _OUT_OF_RANGE, _OUT_OF_RANGE
    table, errors = paths.forward()
    total = paths.total(table)
    bound = np.nan_to_num(paths.raised(paths.total(table + errors), 0.0) - total)
    losses = torch.from_numpy(-total)
    overflows = losses.abs() + torch.from_numpy(bound) >= float_limits(logs.dtype).largest
    free = torch.from_numpy(~(paths.emitted < np.inf).all((0, 2))) | (zeroes & overflows & losses.isfinite())
    sums = paths.as_stored(table, width, -np.inf)
    return (
        Close(losses.masked_fill(zeroes & losses.isinf(), 0), torch.from_numpy(bound), free=free),
        Filled(Close(sums.nan_to_num(0, 0, 0), paths.as_stored(errors, width, 0)), sums.isfinite()),
    )


def gradient(
    grad: Operand,
    logs: Operand,
    targets: Operand,
    frames: Shape,
    lengths: Shape,
    losses: Operand,
    forward: Operand,
    blank: int,
    zeroes: bool,
) -> Expected | Unsafe:
    """From the given loss and forward sums. PyTorch adds the probabilities, which a log-softmax takes out."""
    paths = _Paths(logs, targets, frames, lengths, blank)
    if not paths.is_safe:
        return _OUT_OF_RANGE
    tiny, loss = float_limits("FLOAT").smallest_normal, losses.wide.numpy()[:, None]
    ahead = forward.wide.numpy().swapaxes(0, 1)[..., : paths.classes.shape[1]]
    behind, errors = paths.backward()
    shares = np.where(paths.inside, np.exp(ahead + behind + loss - paths.emitted), 0)
    # The states of a class may be added as logarithms, each with a rounding of the whole exponent.
    sizes = np.nan_to_num(abs(ahead) + abs(behind) + abs(loss) + abs(paths.emitted), posinf=0)
    states = np.where(paths.classes == blank, paths.ends[:, None] / 2 + 1, 0)
    alike = np.zeros(paths.logs.shape[1:])
    np.add.at(alike, (paths.samples[:, None], paths.classes), paths.classes != blank)
    states = states + alike[paths.samples[:, None], paths.classes]
    slips = shares * np.expm1(errors + (sizes + 2 * ROUNDOFFS) * (states + 4) * paths.unit)

    def by_class(table: Array) -> torch.Tensor:
        places = torch.from_numpy(paths.classes).expand(table.shape)
        return torch.zeros(logs.shape, dtype=torch.float64).scatter_add_(2, places, torch.from_numpy(table))

    posterior, error, given = by_class(shares), by_class(slips), torch.from_numpy(paths.logs)
    impossible = torch.from_numpy(loss == np.inf)
    counts = torch.from_numpy(paths.inside[..., :1]) & ~(impossible & zeroes)
    incoming = grad.wide[:, None]
    free = (counts & (impossible | ~(posterior + given).isfinite())) | ~incoming.isfinite()

    def readings() -> Iterator[Close]:
        for chances in (given.exp(), torch.zeros_like(given)):
            bound = (
                error + (posterior + chances * (ROUNDOFFS + 2 * given.abs())) * (2 * paths.unit) + 2 * tiny
            )
            values, bound = (chances - posterior) * incoming, bound * incoming.abs() + tiny * (2 + posterior)
            yield Close(values.where(counts, 0), bound.where(counts, 0), free=free)

    return OneOf(readings(), Question("the gradient is by", ["the logits", "the log-probabilities"]))


def sample(choose: Chooser, rank: int, name: str, always_possible: bool) -> dict[str, Any]:
    """Equal labels need a blank between them, so only half as many labels as frames are sure to fit."""
    longest = choose.naming("labels").size(1, _MOST_LABELS)
    is_tight = not always_possible and choose.chance(0.25)
    needed = longest if is_tight else 2 * longest - 1
    most = max(choose.naming("frames").size(1, _MOST_FRAMES), needed)
    samples = choose.naming("batch").size(1, _MOST_SAMPLES) if rank == 3 else 1
    classes = choose.naming("channels").size(2)
    # A few kinds of sample take turns, of which one has the most labels and the most frames.
    kinds = [(choose.pick([most, most, choose.between(needed, most)]), longest)]
    for _ in range(min(samples, 5) - 1):
        frames = choose.between(1, most)
        kinds.append((frames, choose.between(1, min(longest, frames if is_tight else (frames + 1) // 2))))
    kinds = list(choose.shuffled(tuple(kinds)))
    frames_of, lengths = zip(*(kinds[number % len(kinds)] for number in range(samples)))
    return {
        "logProbs": [most, samples, classes] if rank == 3 else [most, classes],
        "targets": [sum(lengths)] if choose.chance(0.4) else [samples, longest + choose.pick([0, 0, 1, 5])],
        "inputLengths": frames_of,
        name: lengths,
        "blank": choose.pick([0, 0, classes - 1, choose.between(0, classes - 1)]),
    }


def inputs(rng: np.random.Generator, logs: Operand, targets: Operand, blank: int) -> dict[str, torch.Tensor]:
    """Labels that often repeat, and true log-probabilities. Long inputs favour the blank, as a model does.

    Otherwise the sums grow so large that their rounding hides the gradient.
    """
    classes = logs.shape[-1]
    held = min(classes, {"BOOL": 2, "FLOAT16": 2048}.get(targets.dtype, classes))
    labels = rng.integers(held - (blank < held), size=targets.numel)
    labels[:1] = held - (blank < held) - 1
    labels = np.where(rng.random(targets.numel) < 0.2, np.roll(labels, 1), labels)
    logits = logs.wide.nan_to_num_(0)
    if logs.numel and logits.abs().max() > _WIDEST_LOGIT:
        logits = logits.clamp_(-1e6, 1e6).remainder_(7)
    if logs.shape[0] > _MANY_FRAMES:
        logits[..., blank] = logits.logsumexp(-1) + 2
    return {"logProbs": logits.log_softmax(-1), "targets": torch.from_numpy(labels + (labels >= blank))}


def inputs_of_gradient(
    rng: np.random.Generator,
    logs: Operand,
    targets: Operand,
    frames: Shape,
    lengths: Shape,
    blank: int,
    width: int,
    saturates: bool,
) -> dict[str, torch.Tensor]:
    """With what the forward pass gives, and zeros past each sample's own frames and states."""
    given = inputs(rng, logs, targets, blank)
    labels = targets.holding(given["targets"].reshape(targets.shape))
    paths = _Paths(logs.holding(given["logProbs"]), labels, frames, lengths, blank)
    table, _ = paths.forward()
    stored = np.where(paths.inside, np.maximum(table, _UNREACHED) if saturates else table, 0)
    return given | {
        "negLogLikelihood": torch.from_numpy(-paths.total(table)),
        "logAlpha": paths.as_stored(stored, width, 0),
    }
