format: 1
op: aclnnIsInf
extends: aclnn
page: ops-math/math/is_inf/docs/aclnnIsInf.md
header: aclnn_is_inf.h
products: [950, a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    unclear: {310p: [BF16]}
    rank: [0, 8]
    strided: true
    values: {often: [nan, inf, -inf]}
  out: {out: tensor, dtypes: [BOOL], rank: [0, 8], shape: x.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape]
  561002: [x-rank-max]
compared: ["*-unclear"]
independent: elementwise
aten: isinf(x)
oracle: unary.is_infinite(x)
example:
  args:
    x:
      shape: [4, 4]
      dtype: FLOAT
      data: [0, 1.123, -2.001, 303.45, 40009, -50.1234, 60.666, -7.6543, 8000, -9.009, 1024, -11.23345, 12,
        1356, -14.99, -15.34023]
    out: {shape: [4, 4], dtype: BOOL}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
errata:
  x.dtypes: The note that denies BF16 names 910, which the page does not support, and not 310p.
earlier:
  "9.1": {params: {out: {strided: true}}}
  "8.5": {products: [950, a3, a2]}
