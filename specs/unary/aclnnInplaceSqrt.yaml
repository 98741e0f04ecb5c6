format: 1
op: aclnnInplaceSqrt
in_place_of: aclnnSqrt
in_place: {self: [self, out]}
params:
  self: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null}
errors:
  161001: ["*-null"]
  161002: [self-dtype]
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
  result: {self: [0, 1, 1.414214, 1.732051]}
earlier:
  "8.5": {products: [950, a3, a2]}
