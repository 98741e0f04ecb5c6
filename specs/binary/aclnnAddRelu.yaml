format: 1
op: aclnnAddRelu
extends: promoted_tensors
page: ops-nn/activation/relu/docs/aclnnAddRelu&aclnnInplaceAddRelu.md
header: aclnn_add_relu.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  alpha: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
rules:
  few-broadcast-runs:
    witness: {whole: "[2, 3, 2, 3, 2, 3]", self: whole, other: "[2, 1, 2, 1, 2, 1]", self.dtype: INT16}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, broadcastable, alpha-castable]
independent: elementwise
aten:
  # PyTorch has no kernel for halves or UINT8, and its own ends at the largest number.
  call: _add_relu.Tensor(self, other, alpha=alpha)
  when: same([self.dtype, other.dtype, out.dtype]) and self.dtype not in [FLOAT16, BF16, UINT8]
  up_to: 1e37
oracle: fused_pointwise.add_relu(self, other, alpha, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result:
    out: [1.2, 2.2, 3.2, 5.4, 6.4, 7.4, 9.6, 10.6]
earlier:
  "8.5": {products: [a3, a2]}
