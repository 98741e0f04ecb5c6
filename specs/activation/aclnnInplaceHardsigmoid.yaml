format: 1
op: aclnnInplaceHardsigmoid
in_place_of: aclnnHardsigmoid
in_place: {self: [self, out]}
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format, self-rank-max]
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [-4, -3, -2, 0, 1, 2, 4, 5]}
  result: {self: [0, 0, 0.1666667, 0.5, 0.6666667, 0.8333333, 1, 1]}
earlier:
  "9.1":
    products: [a3, a2, 910]
    # The page does not say how an INT32 result is rounded.
    oracle: activation.hardsigmoid(self, truncates=false)
  "8.5": {products: [a3, a2]}
