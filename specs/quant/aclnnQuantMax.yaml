format: 1
op: aclnnQuantMax
extends: quant_max
page: ops-nn/quant/quant_max/docs/aclnnQuantMax.md
header: aclnn_quant_max.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  scale: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "[1]"}
  roundMode: {in: string, choices: [rint, round, hybrid]}
  dstType: {in: int64, choices: [34, 35, 36]}
  y: {out: tensor, like: x, dtypes: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN], shape: x.shape}
  amax: {out: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 1, dtype: x.dtype, shape: "[1]"}
errors:
  161001: [x-null, scale-null, y-null, amax-null]
  161002: [x-dtype, scale-dtype, dstType-choice, roundMode-choice, mode-suits-dst-type, x-rank, scale-rank,
    scale-shape, amax-rank, amax-shape]
data: quant_groups.static_data(x, scale, null, y.dtype, null)
oracle: quant_groups.with_maxima(x, scale, null, roundMode, y.dtype)
kernel: quant_groups_kernel.with_maxima(x, scale, null, roundMode, y.dtype)
example:
  args:
    x:
      shape: [4, 4]
      dtype: FLOAT
      data: &values [1, -2, 3, -4, 5, -6, 7, -8, 0.5, -0.5, 0, 448, -448, 0.125, -0.125, 2.5]
    scale: {shape: [1], dtype: FLOAT, data: [1]}
    roundMode: rint
    dstType: 36
    y: {shape: [4, 4], dtype: FLOAT8_E4M3FN}
    amax: {shape: [1], dtype: FLOAT}
  result: {y: *values, amax: [448]}
errata:
  hybrid: The page does not define this mode, so either neighbour passes.
  saturation: The page is silent on a product past the largest code, which may saturate or not.
earlier:
  "9.0": {page: null}
