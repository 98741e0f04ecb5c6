format: 1
op: aclnnRound
extends: aclnn
page: ops-math/math/round/docs/aclnnRound&aclnnInplaceRound.md
header: aclnn_round.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT32, INT64]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: rounding_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, out-same-dtype]
independent: elementwise
aten: round.default(self)
oracle: unary.round_to_even(self)
example:
  args:
    self: {shape: [1, 3], dtype: DOUBLE, data: [1.1, 2.8, 3.5]}
    out: {shape: [1, 3], dtype: DOUBLE}
  result: {out: [1, 3, 4]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self out: {strided: false}}
    compared: ["*-contiguous"]
