format: 1
op: aclnnPrecisionCompare
extends: aclnn
page: ops-math/math/precision_compare/docs/aclnnPrecisionCompare.md
header: aclnn_precision_compare.h
products: [950, a3, a2]
params:
  golden: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  realdata: {in: tensor, like: golden, dtype: golden.dtype, shape: golden.shape}
  out: {out: tensor, dtypes: [UINT32], rank: 0}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", realdata-same-dtype, "*-rank-max", realdata-shape]
draw:
  out: "[]"
data: health.nearly_alike(golden)
oracle: health.compared(golden, realdata)
example:
  args:
    golden: &eight {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    realdata: *eight
    out: {shape: [], dtype: UINT32}
  result: {out: [0]}
errata:
  golden: The header lacks BF16, which the page has.
earlier:
  "8.5": {products: [a3, a2]}
