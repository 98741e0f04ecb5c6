format: 1
op: aclnnDequantBias
extends: aclnn
page: ops-nn/quant/dequant_bias/docs/aclnnDequantBias.md
header: aclnn_dequant_bias.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [INT32], rank: 2, dims: [m, n]}
  weightScale: {in: tensor, dtypes: [FLOAT, BF16], rank: 1, shape: "x.shape[1:]"}
  activateScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "x.shape[:1]"}
  biasOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT, BF16, FLOAT16, INT32]
    rank: 1
    shape: "x.shape[1:]"
  outputDtype: {in: int64, choices: [1, 27]}
  out: {out: tensor, dtypes: [FLOAT16, BF16], rank: 2, shape: x.shape}
rules:
  out-has-output-dtype: {holds: outputDtype == dtype_code(out), says: outputDtype is the dtype of out}
  output-dtype-suits-scale:
    holds: outputDtype == (27 if weightScale.dtype == BF16 else 1)
    says: "outputDtype is 1 beside a FLOAT weightScale, and 27 beside a BF16 one"
  not-empty: {holds: x.numel > 0, says: x is not empty}
  rows-in-range: {holds: "x.shape[0] <= 25000", says: "x has at most 25,000 rows", witness: {x: "[25001, 8]"}}
errors:
  161001: [x-null, weightScale-null, out-null]
  161002: [x-dtype, weightScale-dtype, out-dtype]
  561002: [activateScaleOptional-dtype, biasOptional-dtype, "*-shape", rows-in-range]
draw:
  x: "[size(1, 25000), size(1)]"
  out.dtype: BF16 if weightScale.dtype == BF16 else FLOAT16
  outputDtype: dtype_code(out)
data: dequant.sums_data(x, weightScale, activateScaleOptional, biasOptional)
independent:
  - {x: 0, activateScaleOptional: 0, out: 0}
  - {x: 1, weightScale: 0, biasOptional: 0, out: 1}
oracle: dequant.of_sums(x, weightScale, activateScaleOptional, biasOptional)
kernel: dequant_kernel.of_sums(x, weightScale, activateScaleOptional, biasOptional)
faults:
  integers-through-float16: precision
  bias-left-out: dispatch
  integer-bias-after-scales: dispatch
  float-bias-before-scales: dispatch
  channels-of-first-tile: buffer-budget
example:
  args:  # without the page's data, which is constant
    x: {shape: [40, 256], dtype: INT32}
    weightScale: {shape: [256], dtype: FLOAT}
    activateScaleOptional: {shape: [40], dtype: FLOAT}
    biasOptional: {shape: [256], dtype: FLOAT}
    outputDtype: 1
    out: {shape: [40, 256], dtype: FLOAT16}
  result: {}
errata:
  bias: >-
    The page does not say which of its formulas holds when. As for aclnnQuantMatmulV4, an INT32 bias is added
    before the scales and any other after them.
  empty: The rows support empty tensors and the constraints demand positive sizes, so those are open.
