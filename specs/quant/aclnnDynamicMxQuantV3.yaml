format: 1
op: aclnnDynamicMxQuantV3
extends: quant_mx
page: ops-nn/quant/dynamic_mx_quant/docs/aclnnDynamicMxQuantV3.md
header: aclnn_dynamic_mx_quant_v3.h
products: [950]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 7], strided: true}
  axis: {in: int64}
  roundModeOptional: {in: string, optional: true, choices: [rint, floor, round]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  blocksize: {in: int64}
  scaleAlg: {in: int64, choices: [0, 1, 2]}
  dstTypeMax: {in: double}
  maxLowBound: {in: double}
  yOut:
    out: tensor
    dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2]
    rank: [1, 7]
    shape: x.shape
  mxscaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [1, 8], shape: scale_shape}
rules:
  low-bound-not-negative: {holds: maxLowBound >= 0, says: maxLowBound is 0 or more}
  low-bound-for-algorithm-1:
    holds: maxLowBound == 0 or scaleAlg == 1
    says: maxLowBound is 0 unless scaleAlg is 1
errors:
  161001: [x-null]
  161002: ["*-dtype", "*-format", x-rank-max, yOut-shape, mxscaleOut-shape, fp4-in-pairs, float-fills-a-block,
           axis-in-range, roundModeOptional-choice, mode-suits-dst-type, dstType-choice, blocksize-in-32s,
           float-in-blocks-of-32, scaleAlg-choice, algorithm-suits-dst-type, algorithm-2-in-blocks-of-32,
           dst-type-max-in-range, low-bound-not-negative, low-bound-for-algorithm-1]
  361001: [product-has-it]
draw:
  maxLowBound: pick([0, 0.0001, 0.5, 3.5, 20]) if scaleAlg == 1 else 0
independent: {x: apart, yOut: apart, mxscaleOut: scales_apart}
oracle: >-
  quant.microscaled(x, axis, rounding, blocksize, scaleAlg, yOut.dtype, f32(dstTypeMax), f32(maxLowBound))
kernel: >-
  quant_kernel.microscaled(x, axis, rounding, blocksize, scaleAlg, yOut.dtype, f32(dstTypeMax),
  f32(maxLowBound))
faults:
  mx-low-bound-ignored: dispatch
example:
  args:
    x: {shape: [1, 4], dtype: BF16, data: [0, 8, 64, 512]}
    axis: -1
    roundModeOptional: rint
    dstType: 36
    blocksize: 32
    scaleAlg: 1
    dstTypeMax: 0
    maxLowBound: 0.5
    yOut: {shape: [1, 4], dtype: FLOAT8_E4M3FN}
    mxscaleOut: {shape: [1, 1, 2], dtype: FLOAT8_E8M0}
  result: {yOut: [0, 4, 32, 256], mxscaleOut: [2, 5.877471754111438e-39]}
errata:
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  mxscaleOut: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
  scaleAlg: >-
    With 2, and a dstTypeMax of 0, 6 or 7, the words leave open whether a maximum of just 6 or 7 times a power
    of two is rounded up. Either passes.
earlier:
  "9.1": {page: null}
