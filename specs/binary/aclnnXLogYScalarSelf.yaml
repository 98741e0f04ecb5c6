format: 1
op: aclnnXLogYScalarSelf
extends: scalar_first
page: ops-math/math/xlogy/docs/aclnnXLogYScalarSelf.md
header: aclnn_x_log_y_scalar_self.h
products: [a3, a2, 310p, 910]
params:
  self: {in: scalar, like: other}
  other:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    unclear: {a2: [DOUBLE], 310p 910: [BF16, DOUBLE]}
    rank: [0, 8]
    strided: true
    values: {points: logarithm_points()}
  out: {out: tensor, like: other, dtypes: [FLOAT, FLOAT16, BF16], shape: other.shape}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, out-castable, out-shape]
compared: ["*-unclear"]
draw:
  out.dtype: null if chance(0.2) else common if common in [FLOAT16, BF16] else FLOAT
independent: elementwise
aten: xlogy.Scalar_Self(self, other)
oracle: logarithmic.x_log_y(self, other, readings, out)
example:
  args:
    self: {value: 2, dtype: FLOAT}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 1.3862944, 1.3862944, 1.3862944, 2.1972246, 2.1972246]}
errata:
  dtypes: The only lists are those of a3. They stand for the other products, but for BFLOAT16 on 310p and 910.
  DOUBLE: Only the lists of a3 have it, and those of aclnnXLogYTensor do not. Elsewhere it is open.
earlier:
  "9.1": {page: ops-math/math/x_log_y/docs/aclnnXLogYScalarSelf.md}
  "8.5": {products: [a3, a2]}
