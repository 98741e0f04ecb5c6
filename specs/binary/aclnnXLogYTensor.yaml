format: 1
op: aclnnXLogYTensor
extends: promoted_tensors
page: ops-math/math/xlogy/docs/aclnnXLogYTensor&aclnnInplaceXLogYTensor.md
header: aclnn_x_log_y_tensor.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    unclear: {a2: [DOUBLE], 310p 910: [BF16, DOUBLE]}
    rank: [0, 8]
    strided: true
    # So that an output of one byte holds the product.
    values: {min: -20 if is_narrow else null, max: 20 if is_narrow else null, points: [0, 1]}
  other:
    in: tensor
    like: self
    # No integer holds the logarithm of a smaller one.
    values: {min: 1 if is_integer(out) else null, points: logarithm_points()}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
let:
  is_narrow: out.dtype in [INT8, UINT8]
rules:
  few-broadcast-runs:
    witness: {whole: "[2, 3, 2, 3, 2, 3]", self: whole, other: "[2, 1, 2, 1, 2, 1]", self.dtype: INT16}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, out-castable, broadcastable, out-shape]
compared: [out-cast-agreed, "*-unclear"]
draw:
  out.dtype: null if chance(0.2) else floated(common)
independent: elementwise
aten: xlogy.Tensor(self, other)
oracle: logarithmic.x_log_y(self, other, [common], out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 2.0794415, 2.7725887, 3.4657359, 6.5916739, 7.6902862]}
errata:
  dtypes: The only lists are those of a3. They stand for the other products, but for BFLOAT16 on 310p and 910.
  DOUBLE: Only the lists of a3 rule it out, and aclnnXLogYScalarSelf takes it. Elsewhere it is open.
earlier:
  "9.1": {page: ops-math/math/x_log_y/docs/aclnnXLogYTensor&aclnnInplaceXLogYTensor.md}
  "8.5": {products: [a3, a2]}
