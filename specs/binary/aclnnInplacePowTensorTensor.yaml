format: 1
op: aclnnInplacePowTensorTensor
in_place_of: aclnnPowTensorTensor
in_place: {self: [self, out]}
params:
  self:
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, COMPLEX128, COMPLEX64, BF16]
  exponent: {unclear: {950 a3 a2 310b 310p 910: [BOOL]}}
rules:
  exponent-takes-result:
    holds: castable(common, exponent)
    when: is_complex(self) and is_integer(exponent)
    says: the promoted dtype can be cast to that of exponent, which the page asks of it as of self
    witness: {self.dtype: COMPLEX64, exponent.dtype: INT32}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", promotable, broadcastable, self-shape, not-both-bool]
compared: [self-cast-agreed, exponent-takes-result, "*-unclear"]
draw:
  self: whole
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    exponent: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
  result: {self: [0, 1, 2, 9, 16, 25, 216, 343]}
errata:
  exponent: The table lacks BOOL, but the error table refuses it only if self is BOOL too. Alone it is open.
earlier:
  "8.5":
    rules: {exponent-takes-result: null}
    products: [a3, a2]
    params: {exponent: {has: {a3: [BOOL]}, unclear: {a2: [BOOL]}}}  # the only list is A3's
