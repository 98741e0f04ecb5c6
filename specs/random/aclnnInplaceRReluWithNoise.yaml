format: 1
op: aclnnInplaceRReluWithNoise
in_place_of: aclnnRReluWithNoise
in_place: {self: [self, out]}
rules:
  bounds-as-self:
    holds: lower.dtype == self.dtype and upper.dtype == self.dtype
    says: lower and upper have the dtype of self
errors:
  161001: [self-null, noise-null]
  161002: [self-dtype, noise-dtype, noise-has-room, noise-same-dtype, noise-same-format, "*-rank-max"]
compared: [offset-not-negative, bounds-as-self]
draw: {lower.dtype: lead.dtype, upper.dtype: lead.dtype}
kernel: rrelu_kernel.in_place(self, noise, lower.value, upper.value, training, stream)
oracle: rrelu.in_place(self, noise, lower.value, upper.value, training)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    noise: {shape: [2, 2], dtype: FLOAT, data: [4, 3, 2, 1]}
    lower: {value: 0.1, dtype: FLOAT}
    upper: {value: 0.3, dtype: FLOAT}
    training: false
    seed: 0
    offset: 0
  result: {self: [1, 2, 3, 4], noise: [4, 3, 2, 1]}
errata:
  noise: The table calls self and noise inputs, while the formula computes both.
earlier:
  "9.1": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
