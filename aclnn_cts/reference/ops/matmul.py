"""Matrix products."""

import numpy as np

from aclnn_cts.reference.checks import (
    Check,
    dtypes,
    formats,
    must,
    rank,
    same,
    shape,
    should,
    unstated,
)
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.parts import cube
from aclnn_cts.reference.parts.immunities import CONTIGUOUS_OUT, NEVER_EMPTY
from aclnn_cts.reference.types import Array, can_cast, common_type, converted
from aclnn_cts.reference.values import Args

_PRODUCTS, _NEWER = "950 a3 a2 310p 910", "950 a3 a2"
_PLAIN = "tensor self, tensor right, out tensor out, int8 cube"
_SCALED = "tensor self, tensor left, tensor right, scalar beta, scalar alpha, out tensor out, int8 cube"
_GROUP = 2048  # products to a partial sum, in the high-precision mode

_FAULTS = cube.FAULTS | {"depth-tail-of-16-dropped": "tail"}
_BATCH_FAULTS = {"first-batch-of-right": "specialised-path"}
_MODE_4_FAULTS = {"high-precision-in-hf32": "precision"}
_WITHOUT_MODE_4 = {"high-precision-* on 310p 910": "the product has no high-precision mode"}
_SCALING_FAULTS = {"beta-ignored": "specialised-path", "alpha-scales-self": "specialised-path"}


def _factors(a: Args) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return vars(a).get("left", a.self).shape, a.right.shape


def _depths_agree(a: Args) -> bool:
    left, right = _factors(a)
    return left[-1] == (right[0] if len(right) == 1 else right[-2])


def _broadcast(*shapes: tuple[int, ...]) -> tuple[int, ...] | None:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        return None


def _product_shape(a: Args) -> tuple[int, ...]:
    left, right = _factors(a)
    rows = (left[-2],) if len(left) != 1 else ()
    columns = (right[-1],) if len(right) != 1 else ()
    return (*np.broadcast_shapes(left[:-2], right[:-2]), *rows, *columns)


def _multiplied(a: Args, left: Array, right: Array) -> Array:
    left = left[None] if left.ndim == 1 else left
    right = right[:, None] if right.ndim == 1 else right
    if a.unit.has("depth-tail-of-16-dropped") and min(*left.shape[-2:], right.shape[-1]) > 16:
        depth = left.shape[-1] // 16 * 16
        left, right = left[..., :depth], right[..., :depth, :]
    if a.unit.has("first-batch-of-right") and right.ndim > 2:
        right = np.broadcast_to(right[:1], right.shape)
    if a.cube == cube.USE_FP32_ADD and left.shape[-1] > _GROUP:
        groups = [slice(start, start + _GROUP) for start in range(0, left.shape[-1], _GROUP)]
        return np.asarray(sum(a.unit.matmul(left[..., part], right[..., part, :]) for part in groups))
    return a.unit.matmul(left, right)


def _product(a: Args) -> Array:
    if a.self.rank == a.right.rank == 1:
        return _multiplied(a, a.self.x, a.right.x)
    left, right, dtype = cube.operands(a, a.self, a.right)
    total = _multiplied(a, left, right)
    return (
        total if a.product == "950" and a.self.dtype == a.right.dtype != "FLOAT" else converted(total, dtype)
    )


def _scaled_sum(a: Args) -> Array:
    left, right, dtype = cube.operands(a, a.left, a.right)
    total = _multiplied(a, left, right)
    if (a.cube != cube.USE_FP32_ADD and a.product != "950") or (
        a.cube == cube.USE_FP32_ADD and a.unit.has("high-precision-adds-in-half")
    ):
        total = converted(total, dtype)
    alpha, beta = a.alpha.to("FLOAT"), 1 if a.unit.has("beta-ignored") else a.beta.to("FLOAT")
    if beta == 0 and not a.unit.has("zero-beta-keeps-nan"):
        return np.asarray(alpha * total)
    return np.asarray(alpha * total + (alpha if a.unit.has("alpha-scales-self") else 1) * beta * a.self.x)


def _floats(names: str) -> list[Check]:
    return dtypes(names, "FLOAT FLOAT16", {_NEWER: "BF16"})


def _operand_type(a: Args) -> str | None:
    return common_type(vars(a).get("left", a.self).dtype, a.right.dtype)


def _modes(count: int) -> list[Check]:
    old = cube.WITHOUT_FLOAT32
    return [
        *must("cube-known", lambda a: 0 <= a.cube < count),
        *must(
            "cube-keeps-float",
            lambda a: a.cube not in (cube.KEEP_DTYPE, cube.USE_FP32_ADD) or _operand_type(a) != "FLOAT",
            old,
        ),
        *must("cube-has-hf32", lambda a: a.cube != cube.USE_HF32, old),
    ]


_MODE_FITS_DTYPE = [
    *must("cube-fp16-not-bf16", lambda a: a.cube != cube.USE_FP16 or _operand_type(a) != "BF16", _NEWER),
    *must("cube-hf32-on-float", lambda a: a.cube != cube.USE_HF32 or _operand_type(a) == "FLOAT", _NEWER),
]
_DEPTHS_AGREE = must("depths-agree", _depths_agree)
_BATCHES = should("batches", lambda a: _broadcast(*(sizes[:-2] for sizes in _factors(a))) is not None)
_OUT_SHAPE = shape("out", _product_shape)
_SELF_STRETCHES = should("self-stretches", lambda a: _broadcast(a.self.shape, a.out.shape) == a.out.shape)
_NOT_EMPTY = should("not-empty", lambda a: all(map(all, _factors(a))), computes=True)


def _bf16_unmixed(a: Args) -> bool:
    return bool((vars(a).get("left", a.self).dtype == "BF16") == (a.right.dtype == "BF16"))


_BF16_UNMIXED = must("bf16-unmixed", _bf16_unmixed, "a3 a2")


def _unless_two_vectors(checks: list[Check]) -> list[Check]:
    def exempting(check: Check) -> list[Check]:
        return should(check.id, lambda a: a.self.rank == a.right.rank == 1 or check.passes(a), check.products)

    return [one for check in checks for one in exempting(check)]


for _name, _least, _most in (("aclnnMm", 2, 2), ("aclnnMatmul", 1, 6)):
    define(
        _name,
        _PLAIN,
        _PRODUCTS,
        "sums",
        _product,
        _floats("self right"),
        formats("self right"),
        must("out-castable", lambda a: not _operand_type(a) or can_cast(_operand_type(a), a.out.dtype)),
        unstated(
            _floats("out"), formats("out"), rank("self right", _least, _most), _DEPTHS_AGREE, _OUT_SHAPE
        ),
        _BF16_UNMIXED if _name == "aclnnMatmul" else [],
        _unless_two_vectors(_modes(5) + _MODE_FITS_DTYPE),
        _BATCHES,
        _NOT_EMPTY,
        faults=_FAULTS | _MODE_4_FAULTS | (_BATCH_FAULTS if _most > 2 else {}),
        immune=NEVER_EMPTY | CONTIGUOUS_OUT | _WITHOUT_MODE_4,
    )

define(
    "aclnnBatchMatMul",
    _PLAIN,
    _PRODUCTS,
    "sums",
    _product,
    _floats("self right out"),
    formats("self right out"),
    rank("self right", 3, 3),
    _DEPTHS_AGREE,
    _BATCHES,
    unstated(_OUT_SHAPE, _modes(4)),
    _NOT_EMPTY,
    faults=_FAULTS | _BATCH_FAULTS,
    immune=NEVER_EMPTY | CONTIGUOUS_OUT,
)

define(
    "aclnnMv",
    _PLAIN,
    _PRODUCTS,
    "sums",
    _product,
    _floats("self"),
    same("dtype", "right out"),
    rank("self", 2, 2),
    shape("right", lambda a: a.self.shape[-1:]),
    shape("out", lambda a: a.self.shape[:1]),
    _modes(4),
    _MODE_FITS_DTYPE,
    unstated(formats("self right out")),
    _NOT_EMPTY,
    faults=cube.FAULTS,
    immune=NEVER_EMPTY,
)


def _dot(a: Args) -> Array:
    left, right = a.self.x, a.right.x
    if a.unit.has("saturating-integers") and left.dtype.kind in "iu":
        return a.unit.saturated(left.astype(object) @ right.astype(object), left.dtype)
    return a.unit.sum(left * right, 0)


define(
    "aclnnDot",
    "tensor self, tensor right, out tensor out",
    _PRODUCTS,
    "sums",
    _dot,
    dtypes("self", "FLOAT FLOAT16 INT8 INT32 UINT8", {_NEWER: "BF16"}),
    same("dtype", "right out"),
    rank("self", 1, 1),
    same("shape", "right"),
    rank("out", 0, 0),
    unstated(formats("self right out")),
    _NOT_EMPTY,
    immune=NEVER_EMPTY
    | CONTIGUOUS_OUT
    | {
        "tail-unwritten last-core-idle workspace-*": "the result is one element, which needs no workspace",
        "column-path input-order-ignored": "the inputs have one axis",
    },
)


def _present(names: str) -> list[Check]:
    """For pointers that the page's row on null leaves out."""

    def check(name: str) -> list[Check]:
        return should(f"{name}-null", lambda a: getattr(a, name) is not None)

    return [one for name in names.split() for one in check(name)]


_FACTOR_DTYPES = "FLOAT FLOAT16 DOUBLE INT8 INT16 INT32 INT64 UINT8"
_NO_FP32_ADD = should("cube-has-fp32-add", lambda a: a.cube != cube.USE_FP32_ADD, cube.WITHOUT_FLOAT32)

define(
    "aclnnAddmm",
    _SCALED,
    _PRODUCTS,
    "sums",
    _scaled_sum,
    _present("beta alpha"),
    _floats("self right"),
    formats("self right"),
    _DEPTHS_AGREE,
    _OUT_SHAPE,
    unstated(_floats("left out"), formats("left out"), dtypes("beta alpha", _FACTOR_DTYPES)),
    unstated(rank("self", 1, 2), rank("left right", 2, 2), _modes(5), _MODE_FITS_DTYPE),
    _SELF_STRETCHES,
    _NO_FP32_ADD,
    _NOT_EMPTY,
    faults=_FAULTS | _SCALING_FAULTS | _MODE_4_FAULTS | {"high-precision-adds-in-half": "precision"},
    immune=NEVER_EMPTY | CONTIGUOUS_OUT | _WITHOUT_MODE_4,
)


def _out_may_differ(a: Args) -> bool:
    if (
        a.product not in ("a3", "a2")
        or a.left.dtype != a.right.dtype
        or a.left.dtype not in ("FLOAT16", "BF16")
    ):
        return False
    adds_in_float32 = a.cube == cube.USE_FP32_ADD and a.self.dtype == a.left.dtype
    return a.out.dtype in (("FLOAT", "FLOAT16", "BF16") if adds_in_float32 else ("FLOAT",))


define(
    "aclnnBaddbmm",
    _SCALED,
    _PRODUCTS,
    "sums",
    _scaled_sum,
    _present("beta alpha out"),
    _floats("self left right"),
    _BF16_UNMIXED,
    must("out-like-self", lambda a: a.out.dtype == a.self.dtype or _out_may_differ(a)),
    formats("self left right out", "ND", {"a3 a2": "FRACTAL_NZ"}),
    must(
        "all-fractal-or-none",
        lambda a: len({tensor.format == "FRACTAL_NZ" for tensor in (a.left, a.right, a.out)}) == 1,
        "a3 a2",
    ),
    must("self-broadcasts", lambda a: _broadcast(a.self.shape, _product_shape(a)) is not None),
    must("empty-together", lambda a: not a.left.shape[-1] or all(a.self.shape) == all(_product_shape(a))),
    should("plain-formats", lambda a: a.self.format == a.out.format == "ND"),
    unstated(dtypes("beta alpha", f"{_FACTOR_DTYPES} BOOL"), rank("self", 1, 3), rank("left right", 3, 3)),
    unstated(_DEPTHS_AGREE, _OUT_SHAPE, _modes(5)),
    _BATCHES,
    _SELF_STRETCHES,
    _NO_FP32_ADD,
    faults=_FAULTS | _BATCH_FAULTS | _SCALING_FAULTS | {"zero-beta-keeps-nan": "special-values"},
    immune={"refuse-FRACTAL_NZ": "a call in that format is open"},
)
