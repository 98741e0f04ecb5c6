format: 1
op: aclnnInplacePowTensorScalar
in_place_of: aclnnPowTensorScalar
in_place: {self: [self, out]}
params:
  self:
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, COMPLEX64, COMPLEX128, BF16]
    except: {}
    unclear: {310b 310p 910: [BF16]}
rules:
  not-both-bool: null
  self-cast-agreed: {witness: {self.dtype: INT32, exponent.dtype: FLOAT, exponent: 2.5}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank, promotable, self-castable, exponent-not-negative, exponent-in-range]
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    exponent: {value: 4.1, dtype: FLOAT}
  result: {self: [0, 1, 17.148375, 90.405975]}
errata:
  self: >-
    The page denies BFLOAT16 to 310b, 310p and 910 for aclnnPowTensorScalar, but not for the in-place form.
earlier:
  "8.5": {products: [a3, a2]}
