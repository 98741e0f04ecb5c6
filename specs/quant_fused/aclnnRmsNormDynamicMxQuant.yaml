format: 1
op: aclnnRmsNormDynamicMxQuant
extends: quantised_norm
page: ops-nn/norm/rms_norm_dynamic_mx_quant/docs/aclnnRmsNormDynamicMxQuant.md
header: aclnn_rms_norm_dynamic_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [1, 7], strided: true}
  gamma: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 1, strided: true}
  beta: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  epsilon: {in: double}
  scaleAlg: {in: int64, choices: [0, 1]}
  roundMode: {in: string, optional: true, choices: [rint, floor, round]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  outputRstd: {in: bool}
  yOut:
    {out: tensor, like: x, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2], shape: x.shape}
  mxscaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [2, 8], strided: true, shape: scale_shape}
  rstdOut: {out: tensor, optional: true, like: x, dtypes: [FLOAT]}
let:
  norm: "[x, null, gamma, beta, epsilon]"
errors:
  161001: ["*-null", rstd-if-asked]
  561103: &refused
    ["*-dtype", "*-rank", "*-shape", beta-same-dtype, y-has-dst-type, x-ends-in-gamma, rstd-for-each-row,
     scaleAlg-choice, roundMode-choice, mode-suits-dst-type, algorithm-suits-dst-type, fp4-in-pairs]
independent:
  "*": row_axes
  mxscaleOut: "[one - 1 for one in row_axes]"
oracle: quantised_norm.microscaled(norm, scaleAlg, rounding, yOut.dtype, outputRstd)
kernel: quantised_norm_kernel.microscaled(norm, scaleAlg, rounding, yOut.dtype, outputRstd)
example:
  args:  # without the page's data, which is one number throughout
    x: {shape: [2, 64], dtype: FLOAT16}
    gamma: {shape: [64], dtype: FLOAT16}
    beta: null
    epsilon: 1.0e-6
    scaleAlg: 0
    roundMode: null
    dstType: 36
    outputRstd: true
    yOut: {shape: [2, 64], dtype: FLOAT8_E4M3FN}
    mxscaleOut: {shape: [2, 1, 2], dtype: FLOAT8_E8M0}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result: {}
errata:
  roundMode: The table does not call it optional, but the example passes null, which is taken as rint.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  infinity: The code 0 and the scale 255 are demanded of the block that holds an infinity, and not of its row.
earlier:
  "9.1":
    errors: {561103: null, 561002: *refused}
  "9.0": {page: null}
