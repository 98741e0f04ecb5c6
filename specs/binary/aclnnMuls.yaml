format: 1
op: aclnnMuls
extends: promoted_scalar
page: ops-math/math/muls/docs/aclnnMuls&aclnnInplaceMuls.md
header: aclnn_mul.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: self.shape}
let:
  # The page warns that INT32 and INT64 lose precision, so only what float32 holds is demanded.
  exact_up_to: 2**24 if common in [INT32, INT64] else null
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, promotable, out-castable, out-shape, "*-rank"]
independent: elementwise
aten: mul.Scalar(self, other)
oracle: binary.multiply(self, other, readings, out, exact_up_to)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1.2, 2.4, 3.6, 4.8, 6, 7.2, 8.4]}
allows:
  "int*-through-*": {says: the page warns that INT32 and INT64 lose precision}
earlier:
  "9.1":
    open: [out-castable]
    rules:
      out-as-self: {holds: out.dtype == self.dtype, says: out has self's dtype}
    compared: [out-cast-agreed, out-as-self]
    draw: {out.dtype: self.dtype}
  "8.5":
    products: [950, a3, a2]
    rules: {out-as-self: null}
    errors: {161002: [out-castable]}
    draw: {out.dtype: null if chance(0.2) else result}
    let:
      # Here the warning is only about a scalar past 2^24.
      exact_up_to: 2**24 if common in [INT32, INT64] and abs(other.value) > 2**24 else null
    allows: {"int*-through-*": null}
