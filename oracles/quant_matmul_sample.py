"""Valid calls of aclnnQuantMatmul, from the rows of a page's tables of dtypes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape, ceil_div

from .quant_matmul import BLOCK, GROUPS
from .scaled_product_draws import MOST_CODES_IN_WORDS, aligned, product_sizes

_INT4 = ("INT4", "INT32")
_MOST_SHIFTED_DEPTH = 29575  # of INT8 times INT4


class _Kind(NamedTuple):
    """One choice from each cell of a row."""

    mode: str
    x1: str
    x2: str
    x1_scale: str | None
    x2_scale: str
    bias: str | None
    out: str

    @property
    def is_shifted(self) -> bool:
        return (self.x1, self.x2) == ("INT8", "INT32")

    @property
    def is_mixed(self) -> bool:
        return self.x2 == "FLOAT4_E2M1" != self.x1


class _Needs(NamedTuple):
    """What a mode demands of its operands. A flag that is None may be either."""

    steps: tuple[int, int] = (1, 1)  # of k and n
    transposes_x1: bool | None = None
    transposes_x2: bool | None = None
    batches: bool = True


def _needs(kind: _Kind, product: str, is_tiled: bool, early: bool) -> _Needs:
    if kind.mode == "K-G":
        return _Needs((256, 8) if kind.is_shifted else (1024, 256), False, not kind.is_shifted, False)
    if kind.mode == "G-B" and product != "950":
        return _Needs((512, 256), False, True, False)
    if kind.is_mixed:
        steps = (
            (64, 64 if is_tiled else 1) if early else (8 if kind.mode == "MX" else 32, 8 if is_tiled else 1)
        )
        return _Needs(steps, False, kind.mode == "MX" or not is_tiled, False)
    if kind.x2 in _INT4:
        return _Needs((8 if kind.x1 == "INT32" else 2, 1), False, None, False)
    if kind.x2 == "FLOAT4_E2M1" and early:
        return _Needs((64, 1), False, True)
    return _Needs(transposes_x1=False if is_tiled and kind.x1 != "INT8" else None)


def _batches(choose: Chooser, axes: int) -> tuple[Shape, Shape]:
    """One weight often serves the whole batch."""
    which, ones = choose.between(0, 5), [choose.chance(0.4) for _ in range(4)]
    batch = (*[1 + (not one) for one in ones[1:axes]], choose.naming("batch").size())[:axes]
    partial = tuple(1 if one else size for size, one in zip(batch, reversed(ones)))
    return [(batch, batch), (batch, partial), (partial[1:], batch), (batch, batch), (batch, ()), (batch, ())][
        which
    ]


def _laid(
    name: str, batch: Shape, sides: Shape, swapped: bool, is_view: bool, last: Shape = ()
) -> dict[str, Any]:
    """A matrix, or one of pairs. As a view it lies with its two axes exchanged."""
    rows, columns = reversed(sides) if swapped else sides
    each, strides = last[0] if last else 1, None
    if is_view:
        strides = [each, rows * each, *[1] * len(last)]
        for size in reversed((*batch, rows * columns * each)[1:]):
            strides.insert(0, size * (strides[0] if len(strides) > 2 + len(last) else 1))
    return {name: (*batch, rows, columns, *last), f"{name}.strides": strides}


def _group_size(kind: _Kind, sizes: Shape, infers: bool) -> int:
    if kind.mode in ("K-C", "T-C"):
        return 0
    if kind.mode == "K-G" or (kind.is_mixed and infers):
        return GROUPS[kind.mode]
    parts = {"G-B": (1, BLOCK, BLOCK), "B-B": (BLOCK,) * 3}.get(kind.mode, (1, 1, GROUPS["MX"]))
    whole = (1, 1, 64) if kind.mode == "MX" else parts
    m, n, k = (0 if infers and size % unit == 0 else part for size, part, unit in zip(sizes, parts, whole))
    return m << 32 | n << 16 | k


def sample(
    choose: Chooser,
    rows: Sequence[Sequence[Any]],
    product: str,
    rank: int,
    is_tiled: bool,
    ignores: str | None,
    early: bool = False,
    scales_have_batches: bool = True,
    mixed_scales_pair: bool = True,
    transposes_x2: bool | None = None,
    row_bias: bool = False,
) -> dict[str, Any]:
    """A witness `ignores` the 'sizes' or the 'layout' that a mode needs.

    `early` pages ask more of FLOAT4. With `row_bias`, the bias of one matrix may be (1, n).
    """
    mode, *cells = choose.pick(rows)
    kind = _Kind(mode, *map(choose.pick, cells))
    needs = _needs(kind, product, is_tiled, early)
    if transposes_x2 is not None:
        needs = needs._replace(transposes_x1=False, transposes_x2=transposes_x2)
    needs = _Needs(needs.steps) if ignores == "layout" else needs
    needs = needs._replace(steps=(8, 8)) if ignores == "sizes" else needs
    flag1, flag2, view1, view2, single, infers, has_offset, bias_has_rank = (
        choose.chance(share) for share in (0.25, 0.5, 0.15, 0.35, 0.25, 0.3, 0.6, 0.5)
    )
    if needs.transposes_x1 is not None:
        flag1, view1 = needs.transposes_x1, False
    if needs.transposes_x2 is not None:
        flag2, view2 = needs.transposes_x2, False
    view2 = view2 and kind.x2 != "INT32" and (product == "950" or not is_tiled)
    batch1, batch2 = _batches(choose, rank - 2) if needs.batches else ((), ())

    most = _MOST_SHIFTED_DEPTH if kind.is_shifted else None
    m, k, n = product_sizes(choose, needs.steps, most, BLOCK if mode in ("G-B", "B-B") else 0)
    if is_tiled or kind.x2 == "FLOAT4_E2M1":
        k, n = max(k, 64 if mode == "T-CG" else 3), max(n, 3)
    if kind.x1 == "FLOAT4_E2M1":
        m, k = (aligned(m, 2), k) if flag1 != view1 else (m, aligned(k, 2))
    if step := {"INT4": 2, "FLOAT4_E2M1": 2, "INT32": 8}.get(kind.x2):
        k, n = (aligned(k, step), n) if flag2 != view2 else (k, aligned(n, step))
    if kind.x2 == "INT4" and not flag2:  # the page asks it of a transposed view too
        n = aligned(n, 2)
    if kind.x2 == "INT32" and not flag2 and k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the weight is too large to be judged whole")
    view1, view2 = view1 and min(m, k) > 1, view2 and min(k, n) > 1

    words = (k, n) if kind.x2 != "INT32" else (k // 8, n) if flag2 else (k, n // 8)
    drawn = _laid("x1", batch1, (m, k // 8 if kind.x1 == "INT32" else k), flag1, view1)
    drawn |= _laid("x2", batch2, words, flag2, view2)
    if mode in ("K-C", "T-C"):
        columns = 1 if single and not kind.is_shifted and (transposes_x2 is None) else n
        drawn |= {"x1Scale": (1 if mode == "T-C" else m,), "x2Scale": (columns,)}
        drawn["x2Offset"] = (
            (choose.pick((columns, columns, 1, n)),) if kind.out == "INT8" and has_offset else None
        )
    elif mode == "K-G":
        groups = (ceil_div(k, GROUPS[mode]), n)
        drawn |= {"x1Scale": (m, 1), "x2Scale": groups, "x2Offset": None if kind.is_shifted else groups}
    else:
        pair = (2,) if mode == "MX" and (mixed_scales_pair or not kind.is_mixed) else ()
        count = ceil_div(k, GROUPS.get(mode, BLOCK) * (2 if pair else 1))
        sides1 = (ceil_div(m, BLOCK) if mode == "B-B" else m, count)
        sides2 = (count, ceil_div(n, BLOCK) if mode in ("G-B", "B-B") else n)
        own1, own2 = (batch1, batch2) if scales_have_batches or not pair else ((), ())
        drawn |= _laid("x1Scale", own1, sides1, flag1, view1, pair)
        drawn |= _laid("x2Scale", own2, sides2, flag2, view2, pair) | {"x2Offset": None}

    bias: Shape = (n,)
    if kind.is_mixed or (row_bias and bias_has_rank and single and mode != "MX" and not batch1 + batch2):
        bias = (1, n)
    elif bias_has_rank and max(len(batch1), len(batch2)) == 1:
        bias = (max(batch1 + batch2), 1, n)
    return drawn | {
        **({} if kind.x1_scale else {"x1Scale": None}),
        **dict(
            zip(
                ("x1.dtype", "x2.dtype", "x1Scale.dtype", "x2Scale.dtype", "bias.dtype", "out.dtype"),
                kind[1:],
            )
        ),
        "x2.format": "FRACTAL_NZ" if is_tiled else "ND",
        "x2Offset.dtype": "FLOAT16" if mode == "K-G" else "FLOAT",
        "yScale": (1, n) if mode == "T-CG" else None,
        "x1Offset": None,
        "yOffset": (n,) if kind.is_shifted else None,
        "bias": bias if kind.bias else None,
        "transposeX1": flag1,
        "transposeX2": flag2,
        "groupSize": _group_size(kind, (m, n, k), infers and product == "950"),
    }


def by_lines(
    choose: Chooser,
    rows: Sequence[Sequence[Any]],
    names: Sequence[str | None],
    rank: int,
    is_tiled: bool = False,
    views: Sequence[bool] = (True, True),
    tiles_transposed: bool = False,
    broadcasts: bool = True,
    batched_bias: bool = True,
    scale_step: int = 1,
) -> dict[str, Any]:
    """With at most one scale for a row or column. A row has the dtypes of x1, x2, two scales, bias and out.

    `names` are the API's for those scales, the offset, the bias and the two flags, or None where it has none.
    """
    kind = _Kind("K-C", *map(choose.pick, choose.pick(rows)))
    flag1, flag2, view1, view2, single, has_offset, bias_has_rank = (
        choose.chance(share) for share in (0.25, 0.5, 0.15, 0.35, 0.25, 0.6, 0.5)
    )
    is_int4 = kind.x1 in _INT4
    flag1, view1 = flag1 and bool(names[4]) and not is_int4, view1 and views[0] and not is_int4
    flag2 = bool(names[5]) and (flag2 or (is_tiled and tiles_transposed))
    view2 = view2 and views[1] and not is_int4
    batch1, batch2 = _batches(choose, rank - 2)
    if is_int4 or not broadcasts:
        batch1 = max(batch1, batch2, key=lambda batch: (len(batch), batch))
        batch2 = () if is_int4 else batch1
    step1, step2 = ({"INT4": 2, "INT32": 8}.get(dtype, 1) for dtype in (kind.x1, kind.x2))
    m, k, n = product_sizes(choose, (max(step1, step2), 1) if flag2 else (step1, step2))
    if is_tiled:
        k, n = max(k, 2), max(n, 2)
    if kind.x2 == "INT32" and not flag2 and k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the weight is too large to be judged whole")
    words = (k, n) if kind.x2 != "INT32" else (k // 8, n) if flag2 else (k, n // 8)
    drawn = _laid("x1", batch1, (m, k // 8 if kind.x1 == "INT32" else k), flag1, view1 and min(m, k) > 1)
    drawn |= _laid("x2", batch2, words, flag2, view2 and min(k, n) > 1)
    columns = (1 if single else aligned(n, scale_step),)
    is_batched = batched_bias and bias_has_rank and not is_int4 and max(len(batch1), len(batch2)) == 1
    others = (
        ((m,), kind.x1_scale),
        (columns, kind.x2_scale),
        (choose.pick((columns, columns, (1,), (n,))), "FLOAT" if kind.out == "INT8" and has_offset else None),
        ((max(batch1 + batch2), 1, n) if is_batched else (n,), kind.bias),
    )
    for name, (shape, dtype) in zip(names, others):
        if name:
            drawn |= {name: shape if dtype else None, f"{name}.dtype": dtype}
    drawn |= {name: flag for name, flag in zip(names[4:], (flag1, flag2)) if name}
    tiles = "FRACTAL_NZ" if is_tiled else "ND"
    return drawn | {"x1.dtype": kind.x1, "x2.dtype": kind.x2, "x2.format": tiles, "out.dtype": kind.out}
