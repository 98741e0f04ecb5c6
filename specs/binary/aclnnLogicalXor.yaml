format: 1
op: aclnnLogicalXor
extends: unpromoted_tensors
page: ops-math/math/not_equal/docs/aclnnLogicalXor.md
header: aclnn_logical_xor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX64, COMPLEX128, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1], often: [0]}
  other: {in: tensor, like: self, values: {points: [0, 1], often: [0]}}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
let:
  result: BOOL
rules:
  complex-rank:
    holds: all(one.rank <= 7 for one in operands if is_complex(one))
    says: a complex input has at most 7 axes
    witness: {whole: "[2, 1, 1, 1, 1, 1, 1, 3]", self: whole, other: whole, self.dtype: COMPLEX64}
  rank-beside-complex:
    holds: all(one.rank <= 7 for one in operands if not is_complex(one))
    when: is_complex(self) != is_complex(other)
    says: an input that meets a complex one has at most 7 axes, since the limit may be meant for both
    witness: {self: "[3]", other: "[2, 1, 1, 1, 1, 1, 1, 3]", self.dtype: COMPLEX64, other.dtype: FLOAT}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, broadcastable, self-rank, other-rank, complex-rank]
compared: [rank-beside-complex]
independent: elementwise
aten: logical_xor(self, other)
oracle: logic.logical('xor', self, other)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 0, 4, 2, 3, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 0, 0, 1, 0, 0, 0, 0]}
earlier:
  "8.5": {products: [950, a3, a2]}
