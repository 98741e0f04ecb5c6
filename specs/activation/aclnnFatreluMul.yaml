format: 1
op: aclnnFatreluMul
extends: short_halves
page: ops-nn/activation/fatrelu_mul/docs/aclnnFatreluMul.md
header: aclnn_fatrelu_mul.h
products: [a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  threshold: {in: tensor, like: input, rank: [0, 8], dtype: input.dtype, values: {finite: true}}
  out: {out: tensor, like: input, dtype: input.dtype, shape: halved}
rules:
  one-threshold: {holds: threshold.numel == 1, says: threshold has one element}
errors:
  161001: ["*-null"]
  161002: [input-dtype]
draw:
  threshold: "[1] * pick([1, 1, 0, between(0, 8)])"
data: fused_pointwise.threshold_among_gates(input, threshold)
independent: {input: "other_axes(input, -1)", out: "other_axes(input, -1)"}
kernel: fused_pointwise_kernel.fatrelu_mul(input, threshold)
faults: {threshold-ignored: dispatch, threshold-dropped: special-values}
oracle: fused_pointwise.fatrelu_mul(input, threshold)
example:
  args:
    input: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    threshold: {shape: [1], dtype: FLOAT, data: [0.01]}
    out: {shape: [2, 2], dtype: FLOAT}
  result:
    out: [0, 3, 24, 35]
