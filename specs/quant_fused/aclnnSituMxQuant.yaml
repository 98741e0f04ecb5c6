format: 1
op: aclnnSituMxQuant
extends: mx_codes
page: ops-nn/quant/situ_mx_quant/docs/aclnnSituMxQuant.md
header: aclnn_situ_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [1, 8], strided: true, dims: [rows..., columns]}
  beta: {in: float}
  linearBeta: {in: float}
  activateLeft: {in: bool}
  axis: {in: int64, choices: [-1]}
  dstType: {in: int64, choices: [35, 36]}
  roundModeOptional: {in: string, optional: true, choices: [rint]}
  yOut: {out: tensor, like: x, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], shape: grid}
  yScaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [2, 9], strided: true, shape: by_rows}
let:
  grid: replaced(x.shape, -1, x.shape[-1] // 2)
  codes: "[yOut]"
  betas: "[f32(beta), f32(linearBeta)]"
  apart: other_axes(x, -1)
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  halves-are-equal: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x is even, witness: {x: "[4, 65]"}}
  beta-not-zero: {holds: beta != 0, says: beta is not 0}
errors:
  161002: [not-empty, x-dtype, "*-choice", halves-are-equal, beta-not-zero]
  361001: [product-has-it]
draw:
  x: replaced(sizes, -1, grown[-1] * 2)
  beta: pick([1, 4, 4, 0.5, -2])
  linearBeta: pick([0, -1, 25, 2, 0.75])
  dstType: dtype_code(dtype_of('yOut'))
data: quantised_data.microscaled_swiglu(x, null)
independent: {x: apart, yOut: apart, yScaleOut: "[one - 1 for one in apart]"}
oracle: quantised_activation.microscaled_situ(x, betas, activateLeft, yOut.dtype)
kernel: quantised_activation_kernel.microscaled_situ(x, betas, activateLeft, yOut.dtype)
faults:
  halves-swapped: dispatch
  always-activates-left: dispatch
  second-half-starts-on-a-block: tail
  last-tile-keeps-second-half: tail
  linear-beta-ignored: dispatch
  sigmoid-of-limited-gate: precision
  mx-padded-with-one: null
  codes-not-saturated: special-values
example:
  args:  # without the page's data
    x: {shape: [4, 128], dtype: BF16}
    beta: 1
    linearBeta: 0
    activateLeft: false
    axis: -1
    dstType: 36
    roundModeOptional: rint
    yOut: {shape: [4, 64], dtype: FLOAT8_E4M3FN}
    yScaleOut: {shape: [4, 1, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  blocks: >-
    The page gives no size and no padding. Its shapes are those of aclnnDynamicMxQuant with 32, whose
    saturation is taken. The padding has no content.
earlier:
  "9.1": {page: null}
