format: 1
op: aclnnLerp
extends: aclnn
page: ops-math/math/lerp/docs/aclnnLerp&aclnnInplaceLerp.md
header: aclnn_lerp_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  end: {in: tensor, like: self, dtype: self.dtype}
  weight: {in: tensor, like: self, dtype: self.dtype, values: {points: [0, 0.5, 1]}}
  out: {out: tensor, like: self, dtype: self.dtype, shape: broadcast(*shapes), dims: [rows..., columns]}
let:
  operands: "[self, end, weight]"
  shapes: "[one.shape for one in operands]"
rules:
  self-dtype:
    holds: self.dtype in [FLOAT, FLOAT16] or (self.dtype == BF16 and product in ['950', 'a3', 'a2'])
    says: self is FLOAT, FLOAT16 or, on 950, a3 and a2, BF16
    # All four tensors must change together, which breaks more rules than a generic change may.
    witness: {self.dtype: "pick([DOUBLE, INT32, INT8, BOOL, COMPLEX64, BF16])"}
  broadcastable: {holds: broadcasts(*shapes), says: the inputs broadcast}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", broadcastable, out-shape]
draw:
  whole: shape(lead.rank)
  self: broadcastable(whole)
  end: broadcastable(whole)
  weight: broadcastable(whole)
independent: elementwise
aten: lerp.Tensor(self, end, weight)
oracle: binary.lerp(self, end, weight, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    end: {shape: [4, 2], dtype: FLOAT, data: [4, 5, 6, 7, 8, 9, 10, 11]}
    weight: {shape: [1], dtype: FLOAT, data: [2]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [7, 8, 9, 10, 11, 12, 13, 14]}
earlier:
  "8.5": {products: [950, a3, a2]}
