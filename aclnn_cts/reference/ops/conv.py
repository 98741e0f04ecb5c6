"""Convolution, as a matrix product over unfolded windows."""

import math

import numpy as np

from aclnn_cts.reference.checks import dtypes, formats, must, rank, same, shape, should, unstated
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.parts import cube
from aclnn_cts.reference.types import Array, common_type, converted
from aclnn_cts.reference.values import Args


def _pads(a: Args) -> list[tuple[int, ...]]:
    """Before and after each spatial axis."""
    if len(a.padding) == a.self.rank - 2:
        return [(amount, amount) for amount in a.padding]
    return [a.padding[start : start + 2] for start in range(0, len(a.padding), 2)]


def _out_sizes(a: Args) -> list[int]:
    sizes = []
    geometry = zip(a.self.shape[2:], a.weight.shape[2:], a.stride, a.dilation, _pads(a), strict=True)
    for axis, (size, taps, step, gap, (before, after)) in enumerate(geometry):
        last_tap = gap * (taps - 1)
        if a.transposed:
            sizes.append(step * (size - 1) + last_tap + 1 + a.extra[axis] - before - after)
        else:
            sizes.append(1 + (before + size + after - last_tap - 1) // step)
    return sizes


def _out_channels(a: Args) -> int:
    return int(a.groups * a.weight.shape[1] if a.transposed else a.weight.shape[0])


def _places(a: Args, windows: tuple[int, ...], plane: tuple[int, ...]) -> Array:
    """The flat place in a plane of each tap of each window. Padding is the place after the last."""
    places, inside = np.zeros((1, 1), np.int64), np.ones((1, 1), bool)
    axes = zip(windows, plane, a.weight.shape[2:], a.stride, a.dilation, _pads(a))
    for count, size, taps, step, gap, pads in axes:
        gap = 1 if a.unit.has("dilation-ignored-with-stride") and step > 1 else gap
        order = np.arange(taps)[::-1] if a.unit.has("kernel-flipped") else np.arange(taps)
        along = order[:, None] * gap + np.arange(count) * step - pads[a.unit.has("pads-swapped")]
        along, merged = along[None, :, None, :], (len(places) * taps, -1)
        places = (places[:, None, :, None] * size + along).reshape(merged)
        inside = (inside[:, None, :, None] & (along >= 0) & (along < size)).reshape(merged)
    return np.where(inside, places, math.prod(plane))


def _forward(a: Args, x: Array, weight: Array) -> Array:
    places = _places(a, a.out.shape[2:], a.self.shape[2:])
    padding = x[..., -1:] if a.unit.has("padding-not-cleared") else np.zeros_like(x[..., :1])
    columns = np.concatenate([x, padding], -1).take(places, -1)
    filters = weight.reshape(a.groups, len(weight) // a.groups, -1)
    return a.unit.matmul(filters, columns.reshape(len(x), a.groups, -1, places.shape[1]))


def _transposed(a: Args, x: Array, weight: Array) -> Array:
    places = _places(a, a.self.shape[2:], a.out.shape[2:])
    columns = a.unit.matmul(weight.reshape(a.groups, x.shape[2], -1).swapaxes(1, 2), x)
    planes = np.zeros((len(x) * a.out.shape[1], math.prod(a.out.shape[2:]) + 1), np.float32)
    targets = np.arange(len(planes))[:, None] * planes.shape[1] + places.reshape(-1)
    if a.unit.has("overlaps-overwritten"):
        planes.reshape(-1)[targets.reshape(-1)] = columns.reshape(-1)
    else:
        np.add.at(planes.reshape(-1), targets.reshape(-1), columns.reshape(-1))
    return planes[:, :-1]


def _convolve(a: Args) -> Array:
    x, weight, dtype = cube.operands(a, a.self, a.weight)
    x = x.reshape(len(x), a.groups, x.shape[1] // a.groups, -1)
    if a.unit.has("first-group-input"):
        x = np.broadcast_to(x[:, :1], x.shape)
    total = (_transposed if a.transposed else _forward)(a, x, weight).reshape(*a.out.shape[:2], -1)
    if a.bias is not None:
        if a.unit.has("bias-added-after-rounding"):
            total = converted(total, dtype)
        total = total + a.bias.x[:, None]
    return converted(total, dtype)


def _padding_counts(a: Args) -> tuple[int, ...]:
    count = a.self.rank - 2
    return (count, 2 * count) if count == 2 or (count == 1 and not a.transposed) else (count,)


def _is_ordinary(a: Args) -> bool:
    return min(*a.stride, *a.dilation, *_out_sizes(a)) > 0 and min(a.padding) >= 0


def _kernel_fits(a: Args) -> bool:
    axes = zip(a.self.shape[2:], a.weight.shape[2:], a.dilation, _pads(a), strict=True)
    return a.transposed or all(
        not size or size + sum(pads) > gap * (taps - 1) for size, taps, gap, pads in axes
    )


def _extra_in_range(a: Args) -> bool:
    if not a.transposed or min(*a.stride, *a.dilation) < 1:
        return True
    return all(
        more >= 0 and (more < step or more < gap) for more, step, gap in zip(a.extra, a.stride, a.dilation)
    )


def _empty_supported(a: Args) -> bool:
    if all(a.self.shape[1:]):
        return True
    return not a.transposed and not all((a.self.shape[0], _out_channels(a), *_out_sizes(a)))


def _empty_weight_supported(a: Args) -> bool:
    if a.transposed:
        return a.product == "950" or a.weight.numel > 0
    return a.self.rank < (4 if a.product == "950" else 5) or all(a.weight.shape[-2:])


define(
    "aclnnConvolution",
    "tensor self, tensor weight, tensor bias?, ints stride, ints padding, ints dilation, bool transposed,"
    " ints extra?, int64 groups, out tensor out, int8 cube",
    "950 a3 a2 310b 310p",
    "sums",
    _convolve,
    must("extra-null", lambda a: a.extra is not None or not a.transposed, status=161001),
    dtypes("self weight", "FLOAT FLOAT16", {"950 a3 a2 310b": "BF16", "950": "FLOAT8_E4M3FN HIFLOAT8"}),
    dtypes("bias", "FLOAT FLOAT16", {"950 a3 a2 310b": "BF16"}),
    dtypes("out", "FLOAT FLOAT16 BF16 FLOAT8_E4M3FN HIFLOAT8"),
    formats("self weight out", "NCL NCHW NCDHW"),
    formats("bias", "ND NCL NCHW NCDHW"),
    must("transposed-keeps-dtype", lambda a: not a.transposed or a.out.dtype == a.self.dtype),
    must(
        "float8-direction",
        lambda a: a.transposed or "FLOAT8_E4M3FN" not in (a.self.dtype, a.weight.dtype),
        "950",
    ),
    must("stride-length", lambda a: len(a.stride) == a.self.rank - 2),
    must("dilation-length", lambda a: len(a.dilation) == a.self.rank - 2),
    must("padding-length", lambda a: len(a.padding) in _padding_counts(a)),
    must("extra-length", lambda a: not a.transposed or len(a.extra) == a.self.rank - 2),
    must("stride-sign", lambda a: min(a.stride) >= 0),
    must("dilation-sign", lambda a: min(a.dilation) >= 0),
    must("extra-range", _extra_in_range),
    must("groups-range", lambda a: 0 < a.groups < 65536),
    must("groups-fit", lambda a: a.transposed or a.self.shape[1] == a.weight.shape[1] * a.groups),
    must("kernel-fits", _kernel_fits),
    must("bias-rank", lambda a: not a.transposed or a.bias.rank == 1),
    must("empty-supported", _empty_supported, "950"),
    must("empty-weight-supported", _empty_weight_supported, "950 a3 a2"),
    must(
        "out-shape",
        lambda a: not _is_ordinary(a) or a.out.shape == (a.self.shape[0], _out_channels(a), *_out_sizes(a)),
    ),
    unstated(rank("self", 3, 5), same("rank", "weight"), shape("bias", lambda a: [_out_channels(a)])),
    should("known-encoding", lambda a: "HIFLOAT8" not in (a.self.dtype, a.weight.dtype, a.out.dtype)),
    should("out-promoted", lambda a: a.out.dtype == common_type(a.self.dtype, a.weight.dtype)),
    should("steps-not-zero", lambda a: all(a.stride + a.dilation)),
    should("ordinary", _is_ordinary),
    should("only-batch-empty", lambda a: all(a.self.shape[1:]) and a.weight.numel),
    should("filters-divide", lambda a: a.weight.shape[0] % a.groups == 0),
    should("filters-fit", lambda a: not a.transposed or a.weight.shape[0] == a.self.shape[1]),
    should("cube-known", lambda a: cube.KEEP_DTYPE <= a.cube <= cube.USE_HF32),
    faults={
        "hf32-through-half": "precision",
        "bias-added-after-rounding": "precision",
        "kernel-flipped": "specialised-path",
        "pads-swapped": "specialised-path",
        "dilation-ignored-with-stride": "specialised-path",
        "first-group-input": "specialised-path",
        "overlaps-overwritten": "synchronisation",
        "padding-not-cleared": "stale-state",
    },
    immune={"bias-added-after-rounding on 950 310p": "the page does not say in which dtype bias is added"},
)
