format: 1
op: aclnnRelu
extends: aclnn
page: ops-nn/activation/relu/docs/aclnnRelu&aclnnInplaceRelu.md
header: aclnn_relu.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32, INT64]
    except: {310p 910: [BF16]}
    unclear: {950 a3 a2 910: [UINT8]}
    rank: [0, 8]
    strided: true
    values: {points: [0]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max", out-same-dtype]
compared: ["*-unclear"]
independent: elementwise
aten: relu(self)
oracle: activation.relu(self)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 3]}
errata:
  self.dtypes: The header adds UINT8, which the page gives to the in-place form alone.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self out: {has: {950 a3 a2: [UINT8]}}}
