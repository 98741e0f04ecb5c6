format: 1
op: aclnnAddRmsNormDynamicMxQuant
extends: quantised_norm
rename: {x: x1}
page: ops-nn/norm/add_rms_norm_dynamic_mx_quant/docs/aclnnAddRmsNormDynamicMxQuant.md
header: aclnn_add_rms_norm_dynamic_mx_quant.h
products: [950]
params:
  x1: {in: tensor, dtypes: [FLOAT16, BF16], rank: [1, 7], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  gamma: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 1, strided: true}
  beta: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  epsilon: {in: double}
  scaleAlg: {in: int64, choices: [0, 1]}
  roundMode: {in: string, optional: true, choices: [rint, floor, round]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  outputRstd: {in: bool}
  yOut:
    {out: tensor, like: x1, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2], shape: x1.shape}
  xOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  mxscaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [2, 8], strided: true, shape: scale_shape}
  rstdOut: {out: tensor, optional: true, like: x1, dtypes: [FLOAT]}
let:
  norm: "[x1, x2, gamma, beta, epsilon]"
errors:
  161001: ["*-null", rstd-if-asked]
  561103: &refused
    ["*-dtype", "*-rank", "*-shape", beta-same-dtype, y-has-dst-type, x1-ends-in-gamma, rstd-for-each-row,
     scaleAlg-choice, roundMode-choice, mode-suits-dst-type, algorithm-suits-dst-type, fp4-in-pairs]
independent:
  "*": row_axes
  mxscaleOut: "[one - 1 for one in row_axes]"
oracle: quantised_norm.microscaled(norm, scaleAlg, rounding, yOut.dtype, outputRstd)
kernel: quantised_norm_kernel.microscaled(norm, scaleAlg, rounding, yOut.dtype, outputRstd)
example:
  args:  # without the page's data, which is one number throughout
    x1: &rows {shape: [2, 64], dtype: FLOAT16}
    x2: *rows
    gamma: {shape: [64], dtype: FLOAT16}
    beta: null
    epsilon: 1.0e-6
    scaleAlg: 0
    roundMode: null
    dstType: 36
    outputRstd: false
    yOut: {shape: [2, 64], dtype: FLOAT8_E4M3FN}
    xOut: *rows
    mxscaleOut: {shape: [2, 1, 2], dtype: FLOAT8_E8M0}
    rstdOut: null
  result: {}
errata:
  roundMode: The table does not call it optional, but the example passes null, which is taken as rint.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  infinity: The code 0 and the scale 255 are demanded of the block that holds an infinity, and not of its row.
earlier:
  "9.1":
    errors: {561103: null, 561002: *refused}
  "9.0": {page: null}
