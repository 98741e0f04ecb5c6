format: 1
op: aclnnAddcdiv
extends: promoted_tensors
page: ops-math/math/addcdiv/docs/aclnnAddcdiv&aclnnInplaceAddcdiv.md
header: aclnn_addcdiv.h
products: [950, a3, a2, 910]
rename: {other: tensor1}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16, INT64]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  tensor1: {in: tensor, like: self}
  # The page does not say what an integer division by zero does, so none is launched.
  tensor2: {in: tensor, like: self, values: {nonzero: is_integer(common), points: [0, 1, -1]}}
  value: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
rules:
  promoted-supported:
    holds: common not in [INT16, BOOL] and not is_complex(common)
    says: the promoted dtype is one that the inputs may have
errors:
  161001: ["*-null"]
  161002: [self-dtype, tensor1-dtype, tensor2-dtype, self-format, tensor1-format, tensor2-format, promotable,
    out-castable, self-rank, tensor1-rank, tensor2-rank, broadcastable, out-shape]
independent: elementwise
aten: addcdiv(self, tensor1, tensor2, value=value)
oracle: division.add_quotient(self, tensor1, tensor2, value, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    tensor1: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    tensor2: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    value: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1.2, 2.2, 3.2, 4.2, 5.2, 6.2, 7.2, 8.2]}
earlier:
  "8.5": {products: [950, a3, a2]}
