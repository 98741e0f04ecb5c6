format: 1
op: aclnnInplaceHardswish
in_place_of: aclnnHardswish
in_place: {self: [self, out]}
params:
  self: {except: null, unclear: {910: [BF16]}}
# One tensor cannot break what relates two dtypes.
rules: {castable-both-ways: null}
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format]
compared: ["*-unclear"]
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [-4, -3, -2, 0, 1, 2, 4, 5]}
  result: {self: [0, 0, -0.3333333, 0, 0.6666667, 1.666667, 4, 5]}
errata:
  self.dtypes: The page denies BF16 to 910 for the plain form alone.
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
