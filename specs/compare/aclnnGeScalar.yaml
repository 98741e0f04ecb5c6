format: 1
op: aclnnGeScalar
extends: scalar_predicate
page: ops-math/math/greater_equal/docs/aclnnGeScalar&aclnnInplaceGeScalar.md
header: aclnn_ge_scalar.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64,
      COMPLEX64, COMPLEX128]
    shape: self.shape
rules:
  # The error table wants self to promote with out, and the parameter table with other.
  promotable-with-out: {holds: "promote(self, out) is not null", says: self and out have a promoted dtype}
  promotable-with-either:
    holds: len(readings) > 0 or promote(self, out) is not null
    says: self has a promoted dtype with other or with out
    witness: {self.dtype: UINT16, other.dtype: FLOAT, out.dtype: BOOL}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, "*-rank", promotable-with-either, out-shape]
compared: [promotion-agreed, promotable-with-out]
draw:
  out.dtype: lead.dtype if lead.dtype in [UINT16, UINT32, UINT64] else null if chance(0.2) else BOOL
independent: elementwise
aten: ge.Scalar(self, other)
oracle: logic.compare('ge', self, other, readings)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 3.5, dtype: FLOAT}
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [0, 0, 0, 0, 1, 1, 1, 1]}
errata:
  errors: The row on promotion names self and out, where the parameter table names self and other.
earlier:
  "8.5":
    products: [950, a3, a2]
    # Both tables want self to promote with other.
    rules: {promotable-with-out: null, promotable-with-either: null}
    errors: {161002: [other-dtype, promotable]}
    draw: {out.dtype: null if chance(0.2) else BOOL}
