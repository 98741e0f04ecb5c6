"""A product of quantised matrices as a cube unit makes it, tile by tile, and the mistakes of such kernels."""

import math
from collections.abc import Set

import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Operand, ceil_div, rounded

from .quant_storage import packed_offsets
from .scaled_product import ScaledProduct, Side

_DEPTH_TILE = 256  # float32 holds the sum of so many products of INT8
_DEPTH_BLOCK, _ROW_TILE, _COLUMN_TILE = 32, 16, 32
_GROUPS_IN_BUFFER = 8
_MOST_PARTIALS = 1 << 20


def _line_places(planted: Set[str], side: Side, line: str, tile: int) -> torch.Tensor:
    """The block whose scales each line takes."""
    lines = torch.arange(count := side.codes.shape[-2])
    places = (lines % tile if f"{line}-scales-restart" in planted else lines) // side.block
    if f"last-{line}-scale-from-neighbour" in planted and count > tile and count % tile:
        places[-1] = max(int(places[-1]) - 1, 0)
    return places


def _group_places(planted: Set[str], side: Side) -> torch.Tensor:
    depth = side.codes.shape[-1]
    places = torch.arange(count := ceil_div(depth, side.group or depth))
    if "last-group-scale-from-neighbour" in planted and count > 1 and depth % side.group:
        places[-1] -= 1
    if "group-scales-swapped" in planted:
        places = (places ^ 1).clamp(max=count - 1)
    return places % _GROUPS_IN_BUFFER if "group-scales-restart" in planted else places


def _first_batch(values: torch.Tensor) -> torch.Tensor:
    return values[(0,) * (values.dim() - 2)] if values.dim() > 2 else values


def _loaded(planted: Set[str], side: Side, line: str, tile: int) -> Side:
    """In float32, with a scale and an offset for each line and group."""

    def fetched(factors: torch.Tensor) -> torch.Tensor:
        factors = _first_batch(factors) if "scales-of-first-batch" in planted else factors
        places = _line_places(planted, side, line, tile).clamp(max=factors.shape[-2] - 1)
        return factors.float()[..., places, :][..., _group_places(planted, side)]

    codes, scale, offset = side.codes.float(), side.scale, side.offset
    if line == "column" and side.dtype == "INT4" and "nibbles-unsigned" in planted:
        codes = codes % 16
    if line == "column" and side.word_axis and "nibbles-swapped-in-words" in planted:
        codes = codes.index_select(side.word_axis, torch.arange(codes.shape[side.word_axis]) ^ 1)
    if offset is not None:
        offset = fetched(offset) * (-1 if "offset-sign-flipped" in planted else 1)
        offset = offset[..., :1].expand_as(offset) if "offset-of-first-group" in planted else offset
    if scale is not None:
        scale = fetched(scale.bfloat16() if "scales-in-bfloat16" in planted else scale)
    return side._replace(codes=codes, scale=scale, offset=offset)


def _held(side: Side) -> Side:
    """Dequantised before the product, where the operand has a dtype for that."""
    if not side.held_in or side.scale is None:
        return side
    depth = side.codes.shape[-1]
    groups, values = torch.arange(depth) // (side.group or depth), side.codes
    if side.offset is not None:
        values = rounded(values + side.offset[..., groups], side.held_in).float()
    return Side(rounded(values * side.scale[..., groups], side.held_in).float(), side.held_in)


def _summed_depth(planted: Set[str], product: ScaledProduct) -> int:
    depth, group = product.left.codes.shape[-1], product.right.group
    if "last-group-lost" in planted and 0 < group < depth:
        return depth - depth % group
    return depth - depth % _DEPTH_BLOCK if "depth-tail-lost" in planted and depth > _DEPTH_BLOCK else depth


def _tiles(codes: torch.Tensor, depth: int, step: int) -> torch.Tensor:
    """(..., tiles, lines, step)"""
    return pad(codes[..., :depth], (0, -depth % step)).unflatten(-1, (-1, step)).transpose(-3, -2)


def _by_tile(factors: torch.Tensor, tiles: slice) -> torch.Tensor:
    """(..., tiles, lines, 1)"""
    return factors[..., tiles].mT[..., None]


def _sum(planted: Set[str], left: Side, right: Side, depth: int, in_integers: bool) -> torch.Tensor:
    """With the scales of groups. Integers stand in int64 for an INT32 accumulator."""
    step = right.group or min(_DEPTH_TILE, depth)
    x, y = _tiles(left.codes, depth, step), _tiles(right.codes, depth, step)
    results = math.prod(torch.broadcast_shapes(x.shape[:-3], y.shape[:-3])) * x.shape[-2] * y.shape[-2]
    at_once, count = max(_MOST_PARTIALS // results, 1), x.shape[-3]
    total = torch.zeros((), dtype=torch.int64 if in_integers else torch.float32)
    for start in range(0, count, at_once):
        tiles = slice(start, min(start + at_once, count))
        partials = x[..., tiles, :, :] @ y[..., tiles, :, :].mT
        if "tile-sums-in-16-bits" in planted:
            partials = partials.long().short().float() if in_integers else partials.bfloat16().float()
        if right.offset is not None:
            offsets = _by_tile(right.offset, tiles if right.group else slice(1))
            partials += x[..., tiles, :, :].sum(-1, keepdim=True) * offsets.mT
        if right.group and right.scale is not None:
            partials *= _by_tile(right.scale, tiles).mT
        if left.group and left.scale is not None:
            partials *= _by_tile(left.scale, tiles)
        total = total + partials.to(total.dtype).sum(-3)
    return total


def _biases(planted: Set[str], product: ScaledProduct) -> list[torch.Tensor | None]:
    """Before the scales of lines, and after them."""
    biases = [product.inner_bias, product.outer_bias]
    if "bias-of-first-batch" in planted:
        biases = [None if one is None else _first_batch(one) for one in biases]
    if "bias-in-every-tile" in planted:
        tiles = ceil_div(product.left.codes.shape[-1], _DEPTH_TILE)
        biases = [None if one is None else one * tiles for one in biases]
    inner, outer = biases
    if "inner-bias-after-scale" in planted and inner is not None:
        return [None, inner]
    if "outer-bias-before-scale" in planted and outer is not None and product.right.scale is not None:
        if product.right.held_in:  # the sum has been scaled already
            return [inner, outer * product.right.scale[..., :1].mT]
        return [outer, None]
    return biases


def computed(planted: Set[str], product: ScaledProduct) -> torch.Tensor:
    """(..., m, n) in float32, or in int64 where integers meet no scale."""
    left = _loaded(planted, product.left, "row", _ROW_TILE)
    right = _held(_loaded(planted, product.right, "column", _COLUMN_TILE))
    in_integers = product.is_integer and not right.group and right.offset is None
    total = _sum(planted, left, right, _summed_depth(planted, product), in_integers)
    inner, outer = _biases(planted, product)
    if inner is not None:
        total = total + inner.to(total.dtype)
    if in_integers and "integer-sums-in-float32" in planted:
        total = total.float().long()
    if right.scale is not None and not right.group:
        total = total * right.scale.mT
    if left.scale is not None and not left.group:
        total = total * left.scale
    if product.result_scale is not None:
        total = total * product.result_scale.float()
    return total if outer is None else total + outer.float()


def as_int8(planted: Set[str], values: torch.Tensor, scale: Operand) -> torch.Tensor:
    """Scaled values are rounded to 9 bits, then shifted by the offset in the packed scale, then saturated."""
    offset = packed_offsets(scale).reshape(-1)
    codes = (
        (values.trunc() if "codes-truncated" in planted else values.round()).nan_to_num(0).clamp(-256, 255)
    )
    codes = codes + (offset % 512 if "result-offset-unsigned" in planted else offset)
    return codes.long() if "codes-wrap" in planted else codes.clamp(-128, 127).long()
