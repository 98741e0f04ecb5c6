format: 1
op: aclnnFmodScalar
extends: promoted_scalar
page: ops-math/math/mod/docs/aclnnFmodScalar&aclnnInplaceFmodScalar.md
header: aclnn_fmod_scalar.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT8, UINT8, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[n * other.value for n in [0, 1, -1, 3, -7, 49]]"}
  other: {in: scalar, like: self}
  out: {out: tensor, like: self, strided: false, shape: self.shape}
let:
  numbers: [2, 3, 3, 7, -7, 10, 1.5, -2.5, 1.1, 1, -1, 100, 0]
rules:
  other-nonzero:
    holds: other.value != 0
    when: is_integer(common)
    says: an integer is not divided by zero, on which the page is silent
    witness: {self.dtype: INT32, other.dtype: INT32, other: 0}
  promoted-listed:
    holds: INT16 not in readings
    says: INT8 does not meet UINT8, since the page does not list the INT16 that they may promote to
    witness: {self.dtype: INT8, other.dtype: UINT8, other: 3}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, "*-rank", promotable, out-castable, out-shape]
compared: [out-cast-agreed, promoted-listed, out-contiguous]
independent: elementwise
aten: fmod.Scalar(self, other)
oracle: division.fmod(self, other, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 0, 0, 0, 0]}
    other: {value: 1, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 0]}
errata:
  formula: The header rounds the quotient down. The page truncates it, as the name says.
  example: It gives four of the eight elements of self.
earlier:
  "9.0": {errata: {formula: The page rounds the quotient down. That of 9.1 corrects it to truncation.}}
  "8.5": {products: [a3, a2]}
