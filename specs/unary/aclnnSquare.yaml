format: 1
op: aclnnSquare
extends: aclnn
page: ops-math/math/square/docs/aclnnSquare.md
header: aclnn_square.h
products: [950]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64]
    rank: [0, 8]
    strided: true
    # Where float32 loses the square of an integer, and where each dtype overflows.
    values: {points: [0, -1, 255.9, 4097, -46340, 46341, 3037000499, -2**64]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format, out-same-dtype, out-shape]
independent: elementwise
aten: square(self)
oracle: binary.multiply(self, self, [self.dtype], out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 4, 9, 16, 25, 36, 49]}
