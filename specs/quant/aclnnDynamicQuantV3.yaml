format: 1
op: aclnnDynamicQuantV3
extends: quant_dynamic
page: ops-nn/quant/dynamic_quant/docs/aclnnDynamicQuantV3.md
header: aclnn_dynamic_quant_v3.h
products: [950]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 8], strided: true}
  smoothScalesOptional:
    in: tensor
    optional: true
    like: x
    rank: [1, 2]
    dtype: x.dtype
    shape: >-
      [x.shape[smoothed_axis]] if groupIndexOptional is null else [groupIndexOptional.numel, x.shape[-1]]
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true}
  dstType: {in: int64, choices: [2, 3, 29, 34, 35, 36]}
  isSymmetrical: {in: bool}
  quantMode: {in: string, choices: [pertoken, pertensor, perchannel]}
  yOut:
    out: tensor
    dtypes: [INT4, INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, INT32]
    rank: [2, 8]
    strided: true
    shape: replaced(x.shape, -1, x.shape[-1] // 8) if yOut.dtype == INT32 else x.shape
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], strided: true, shape: scale_shape}
  offsetOut: {out: tensor, optional: true, like: scaleOut, shape: scale_shape}
let:
  apart: >-
    [] if groupIndexOptional is not null or mode == 'pertensor'
    else other_axes(x, -1 if mode == 'pertoken' else [-2, -1])
  scales_apart: "[axis + 1 for axis in apart]"
errors:
  161001: [x-null, yOut-null, scaleOut-null]
  161002: [x-dtype, smoothScalesOptional-dtype, groupIndexOptional-dtype, yOut-dtype, scaleOut-dtype,
           offsetOut-dtype, "*-format", "*-rank"]
  561001: [executor-created]
independent:
  - {x: apart, yOut: apart, scaleOut: scales_apart, offsetOut: scales_apart}
  - {"*": "-1 if mode == 'perchannel' and item_size(yOut) == 1 else []", smoothScalesOptional: "[]"}
oracle: quant.dynamic(x, smoothing, yOut.dtype, groups, isSymmetrical, mode)
kernel: quant_kernel.dynamic(x, smoothing, yOut.dtype, groups, isSymmetrical, mode)
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT16, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    smoothScalesOptional: {shape: [2, 2], dtype: FLOAT16, data: [0, 1, 2, 3]}
    groupIndexOptional: {shape: [2], dtype: INT32, data: [2, 4]}
    dstType: 2
    isSymmetrical: false
    quantMode: pertoken
    yOut: {shape: [4, 2], dtype: INT8}
    scaleOut: {shape: [4], dtype: FLOAT}
    offsetOut: {shape: [4], dtype: FLOAT}
  result:
    yOut: [-128, 127, -128, 127, -128, 127, -128, 127]
    scaleOut: [0.00392157, 0.0117647, 0.027451, 0.0352941]
    offsetOut: [-128, -128, -419.429, -468]
errata:
  INT32: The first of its eight INT4 is taken to be in the lowest bits, as in an INT4 tensor.
  offsetOut: The page gives it no shape. By the formula it has that of scaleOut.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
earlier:
  "9.0":
    rules: {int4-contiguous: null}
