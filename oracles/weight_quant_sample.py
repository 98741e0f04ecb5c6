"""Valid calls of aclnnWeightQuantBatchMatmul."""

from typing import Any

from aclnn_cts.compare import Chooser, Shape, ceil_div

from .quant_storage import CODES_IN_WORDS, PACKED_SCALES
from .scaled_product_draws import MOST_CODES_IN_WORDS, aligned, product_sizes

_LONGEST = 65535
_MOST_ROWS_BESIDE_PACKED_SCALES = 96
_NIBBLES = ("INT4", "FLOAT4_E2M1")


def _matrix(name: str, shape: Shape, transposed: bool) -> dict[str, Any]:
    return {name: shape, f"{name}.strides": (1, shape[0]) if transposed and len(shape) == 2 else None}


def sample(
    choose: Chooser,
    dtype: str,
    tensor_format: str,
    product: str,
    float4_groups: bool = False,
    whole_blocks: bool = False,
    longest: int = _LONGEST,
) -> dict[str, Any]:
    """With `float4_groups`, a FLOAT4 weight may have scales in the dtype of x. With `whole_blocks`, k and n
    fill blocks of 32 bytes, which 950 does not ask of 8-bit weights.
    """
    code, in_words, is_tiled = (
        CODES_IN_WORDS.get(dtype, dtype),
        dtype in CODES_IN_WORDS,
        tensor_format != "ND",
    )
    is_integer, is_a2 = code in ("INT8", "INT4"), product in ("a3", "a2")
    transposed, x_transposed, in_groups, is_single, packs_scales, quantises, is_bf16, widens = (
        choose.chance(share) for share in (0.5, 0.25, 0.5, 0.3, 0.15, 0.3, 0.5, 0.5)
    )
    group = choose.pick(
        (64, 128) if is_tiled and is_a2 else (32, 32, 64, 128, 128, 32 * choose.between(1, 8))
    )
    block = (64 if code in _NIBBLES else 32) if whole_blocks and (code in _NIBBLES or product != "950") else 1
    m, k, n = product_sizes(choose, (block, block), longest)

    x_transposed = x_transposed and product != "950" and m <= _LONGEST
    is_mx = code == "FLOAT4_E2M1" and not (float4_groups and in_groups and k > 32)
    packs_scales = packs_scales and is_a2 and dtype == "INT8" and not is_tiled
    packs_scales = packs_scales and m <= _MOST_ROWS_BESIDE_PACKED_SCALES
    if code == "FLOAT4_E2M1":
        group = group if is_tiled and not is_mx and group < k else 32
        transposed = transposed and is_mx
    elif packs_scales:
        k, n, group, transposed, x_transposed = (
            aligned(k, 64, longest),
            aligned(n, 64, longest),
            0,
            True,
            False,
        )
    elif not (in_groups and is_integer and (code == "INT4" or not is_tiled)):
        group = 0
    elif is_tiled and is_a2:
        k, n = aligned(max(k, 2 * group), group, longest), aligned(n, 64, longest)
        transposed = x_transposed = False
    elif group >= k:
        group = (k - 1) // 32 * 32 if k else 0
    if is_tiled:
        k, n = max(k, 2), max(n, 2)
        transposed = (is_a2 and not group) if code in _NIBBLES else transposed
    if code in _NIBBLES:
        step = 8 if in_words else 2
        k = aligned(max(k, 2 * step) if in_words else k, step, longest) if transposed else k
        n = aligned(n, step, longest) if product == "950" or not transposed else n
    transposed = transposed and min(k, n) > 1
    if in_words and not transposed and k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the weight is too large to be judged whole")

    scales: Shape = choose.pick(((n,),) if product == "310p" else ((n,), (1, n)))
    if group:
        scales = (ceil_div(k, group), n)
    elif is_single and is_integer and not (is_tiled or packs_scales):
        scales = choose.pick(((1,), (1, 1)))
    half = "BF16" if is_bf16 and product != "310p" and not packs_scales else "FLOAT16"
    widens = half == "BF16" and is_integer and (widens or product != "950" or (is_tiled and dtype == "INT8"))
    quantises = quantises and is_a2 and not (is_tiled or packs_scales)
    results = choose.pick(((n,), (1, n), (1,), (1, 1))) if quantises else None
    return {
        **_matrix("x", (m, k), x_transposed and min(m, k) > 1),
        **_matrix(
            "weight", (k, n) if not in_words else (k // 8, n) if transposed else (k, n // 8), transposed
        ),
        **_matrix("antiquantScale", scales, transposed),
        **_matrix("antiquantOffsetOptional", scales, transposed),
        **({} if is_integer and choose.maybe(True) else {"antiquantOffsetOptional": None}),
        "x.dtype": half,
        "antiquantScale.dtype": choose.pick(PACKED_SCALES)
        if packs_scales
        else "FLOAT8_E8M0"
        if is_mx
        else half,
        "antiquantOffsetOptional.dtype": "INT32" if packs_scales else half,
        "quantScaleOptional": results,
        "quantOffsetOptional": choose.maybe(results),
        "biasOptional": choose.maybe(choose.pick(((n,), (1, n)))),
        "biasOptional.dtype": "FLOAT" if widens else half,
        "antiquantGroupSize": group,
        "y.dtype": "INT8" if quantises else half,
    }
