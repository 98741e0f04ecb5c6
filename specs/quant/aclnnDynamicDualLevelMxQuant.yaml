format: 1
op: aclnnDynamicDualLevelMxQuant
extends: mx_codes
page: ops-nn/quant/dynamic_dual_level_mx_quant/docs/aclnnDynamicDualLevelMxQuant.md
header: aclnn_dynamic_dual_level_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [1, 7], strided: true, dims: [rows..., columns]}
  smoothScaleOptional: {in: tensor, optional: true, like: x, rank: 1, dtype: x.dtype, shape: "x.shape[-1:]"}
  roundModeOptional: {in: string, optional: true, choices: [rint, round, floor]}
  level0BlockSize: {in: int64, choices: [512]}
  level1BlockSize: {in: int64, choices: [32]}
  yOut: {out: tensor, like: x, dtypes: [FLOAT4_E2M1], shape: x.shape}
  level0ScaleOut:
    out: tensor
    like: x
    dtypes: [FLOAT]
    shape: "replaced(x.shape, -1, ceil_div(x.shape[-1], 512))"
  level1ScaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [1, 8], strided: true, shape: by_rows}
let:
  wanted: 40
  grid: x.shape
  codes: "[yOut]"
  rows_apart: other_axes(x, -1)
rules:
  codes-have-dst-type: null
  not-empty: {holds: x.numel > 0, says: x is not empty}
  fp4-in-pairs: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x is even, witness: {x: "[4, 33]"}}
errors:
  161001: [x-null]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", "*-choice", fp4-in-pairs]
  361001: [product-has-it]
draw:
  grown: >-
    replaced(sizes, -1, sizes[-1] + pick([0, 0, 32, 96, 512, 1024]) * (0 < sizes[-1] <= 40 and prod(sizes) <
    999))
  x: drawn
data: quant_mx_axes.two_levels_data(x, level0BlockSize, level1BlockSize)
independent:
  x: rows_apart
  yOut: rows_apart
  level0ScaleOut: rows_apart
  level1ScaleOut: "[one - 1 for one in rows_apart]"
oracle: quant_mx_axes.in_two_levels(x, smoothScaleOptional, rounding, level0BlockSize, level1BlockSize)
kernel: quant_mx_axes_kernel.in_two_levels(x, smoothScaleOptional, rounding, level0BlockSize, level1BlockSize)
faults:
  smoothing-left-out: dispatch
  channels-of-first-tile: buffer-budget
  scale-for-one-more-code: precision
  first-level-not-rounded: precision
  codes-tie-the-other-way: precision
  codes-ignore-round-mode: dispatch
  codes-nibbles-swapped: dispatch
example:
  args:  # without the page's data, whose smoothing is all 0
    x: {shape: [1, 512], dtype: BF16}
    smoothScaleOptional: {shape: [512], dtype: BF16}
    roundModeOptional: rint
    level0BlockSize: 512
    level1BlockSize: 32
    yOut: {shape: [1, 512], dtype: FLOAT4_E2M1}
    level0ScaleOut: {shape: [1, 1], dtype: FLOAT}
    level1ScaleOut: {shape: [1, 8, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.0":
    rules:
      no-smoothing:
        holds: smoothScaleOptional is null
        says: smoothScaleOptional is null
        witness: {smoothScaleOptional: "x.shape[-1:]"}
    untestable:
      "smoothScaleOptional-[dfrs]*": no valid call has the parameter
    draw: {smoothScaleOptional: "null"}
    allows:
      "smoothing-left-out channels-of-first-tile": {says: it has no smoothing}
    errata:
      example: The example passes the smoothing that the table does not support yet.
  "8.5": {page: null}
