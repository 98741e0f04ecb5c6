format: 1
op: aclnnDynamicMxQuant
extends: quant_mx
page: ops-nn/quant/dynamic_mx_quant/docs/aclnnDynamicMxQuant.md
header: aclnn_dynamic_mx_quant.h
products: [950]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 7], strided: true}
  axis: {in: int64}
  roundModeOptional: {in: string, optional: true, choices: [rint, floor, round]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  blocksize: {in: int64}
  scaleAlg: {in: int64, choices: [0, 1]}
  yOut:
    out: tensor
    dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2]
    rank: [1, 7]
    shape: x.shape
  mxscaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [1, 8], shape: scale_shape}
errors:
  161001: [x-null]
  161002: ["*-dtype", "*-format", x-rank-max, yOut-shape, mxscaleOut-shape, fp4-in-pairs, float-fills-a-block,
           axis-in-range, roundModeOptional-choice, mode-suits-dst-type, dstType-choice, blocksize-in-32s,
           float-in-blocks-of-32, scaleAlg-choice, algorithm-suits-dst-type]
  361001: [product-has-it]
independent: {x: apart, yOut: apart, mxscaleOut: scales_apart}
oracle: quant.microscaled(x, axis, rounding, blocksize, scaleAlg, yOut.dtype)
kernel: quant_kernel.microscaled(x, axis, rounding, blocksize, scaleAlg, yOut.dtype)
example:
  args:
    x: {shape: [1, 4], dtype: BF16, data: [0, 8, 64, 512]}
    axis: -1
    roundModeOptional: rint
    dstType: 36
    blocksize: 32
    scaleAlg: 0
    yOut: {shape: [1, 4], dtype: FLOAT8_E4M3FN}
    mxscaleOut: {shape: [1, 1, 2], dtype: FLOAT8_E8M0}
  result: {yOut: [0, 4, 32, 256], mxscaleOut: [2, 5.877471754111438e-39]}
errata:
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  mxscaleOut: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.1": {params: {yOut mxscaleOut: {strided: true}}}
  "9.0":
    rules:
      float-in-blocks-of-32: null
      float-fills-a-block: null
    params: {x: {lacks: {950: [FLOAT]}}}
  "8.5": {params: {yOut mxscaleOut: {strided: false}}}
