format: 1
op: aclnnAdds
extends: promoted_scalar
page: ops-math/math/add/docs/aclnnAdds.md
header: aclnn_add.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  alpha: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: self.shape}
let:
  table_named: product == '950'
rules:
  other-exact-in-float:
    holds: abs(other.value) <= 2**24
    when: common in [INT32, INT64]
    says: an integer other is at most 2^24, past which the page warns of lost precision
    witness: {self.dtype: INT64, other.dtype: INT64, other: 2**24 + 1}
errors:
  161001: ["*-null"]
  161002: [self-dtype, promotable, out-castable, alpha-castable, out-shape, "*-rank"]
independent: elementwise
aten: add.Scalar(self, other, alpha)
oracle: binary.add(self, other, alpha, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [2.4, 3.4, 4.4, 5.4, 6.4, 7.4, 8.4, 9.4]}
earlier:
  "8.5": {products: [950, a3, a2]}
