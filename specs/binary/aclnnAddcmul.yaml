format: 1
op: aclnnAddcmul
extends: promoted_tensors
page: ops-math/math/addcmul/docs/aclnnAddcmul&aclnnInplaceAddcmul.md
header: aclnn_addcmul.h
products: [950, a3, a2, 910]
rename: {other: tensor1}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16, INT32, INT64, INT8, UINT8]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  tensor1: {in: tensor, like: self}
  tensor2: {in: tensor, like: self}
  value: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
rules:
  promoted-supported:
    holds: common not in [INT16, BOOL] and not is_complex(common)
    says: the promoted dtype is one that the inputs may have
errors:
  161001: ["*-null"]
  161002: [self-dtype, tensor1-dtype, tensor2-dtype, self-format, tensor1-format, tensor2-format, promotable,
    promoted-supported, out-castable, self-rank, tensor1-rank, tensor2-rank, broadcastable, out-shape]
independent: elementwise
aten: addcmul(self, tensor1, tensor2, value=value)
oracle: binary.add_product(self, tensor1, tensor2, value, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    tensor1: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    tensor2: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    value: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [4.8, 5.8, 6.8, 7.8, 8.8, 9.8, 10.8, 11.8]}
earlier:
  "8.5": {products: [950, a3, a2]}
