format: 1
op: aclnnRmsNormDynamicQuant
extends: quantised_norm
page: ops-nn/norm/rms_norm_dynamic_quant/docs/aclnnRmsNormDynamicQuant.md
header: aclnn_rms_norm_dynamic_quant.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 8], strided: true}
  gamma: {in: tensor, like: x, rank: 1, dtype: x.dtype}
  smoothScalesOptional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  betaOptional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  epsilon: {in: double}
  dstType: {in: int64, choices: [2]}
  yOut: {out: tensor, like: x, dtypes: [INT8], shape: x.shape}
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 8], strided: true, shape: "x.shape[:-1]"}
let:
  norm: "[x, null, gamma, betaOptional, epsilon]"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  short-rows:
    holds: x.shape[-1] <= 8192
    says: the last axis of x is at most 8,192
    witness: {x: "[2, 8193]"}
  tiling-succeeds: {untestable: the page names no call for which tiling fails}
errors:
  561002: [tiling-succeeds]
draw:
  x: shape(lead.rank - 1) + [size(1, 8192)]
  smoothScalesOptional: gamma.shape if chance(0.6) else null
independent: {x: "other_axes(x, -1)", yOut: "other_axes(x, -1)", scaleOut: axes_of(scaleOut)}
oracle: >-
  quantised_norm.dynamic(norm, [smoothScalesOptional], [INT8], ['scaleOut'], [scaleOut], takes_zeros=false)
kernel: quantised_norm_kernel.dynamic(norm, [smoothScalesOptional], [INT8])
example:
  args:
    x:
      shape: [2, 8]
      dtype: FLOAT16
      data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    gamma: &row {shape: [8], dtype: FLOAT16, data: [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5]}
    smoothScalesOptional: *row
    betaOptional: {shape: [8], dtype: FLOAT16, data: [0, 0, 0, 0, 0, 0, 0, 0]}
    epsilon: 1.0e-6
    dstType: 2
    yOut: {shape: [2, 8], dtype: INT8}
    scaleOut: {shape: [2], dtype: FLOAT}
  result:
    yOut: [127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127]
    scaleOut: [0.0177165, 0.0177165]
errata:
  zeros: The page does not support an x of zeros, so nothing is demanded of such a row.
earlier:
  "9.1": {page: null}
