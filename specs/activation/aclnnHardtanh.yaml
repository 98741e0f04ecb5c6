format: 1
op: aclnnHardtanh
extends: aclnn
page: ops-math/conversion/clip_by_value_v2/docs/aclnnHardtanh&aclnnInplaceHardtanh.md
header: aclnn_hardtanh.h
products: [950, a3, a2, 310p, 910]
deterministic: false
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]
    rank: [1, 8]
    strided: true
    values: {points: [clipValueMin.value, clipValueMax.value]}
  clipValueMin: {in: scalar, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]}
  clipValueMax: {in: scalar, like: clipValueMin}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  limits-ordered:
    holds: not clipValueMin.value > clipValueMax.value
    says: clipValueMin is not above clipValueMax
  limits-fit:
    holds: >-
      all(fits(limit.value, self) and not cast_disputed(limit, self)
      for limit in [clipValueMin, clipValueMax])
    says: the dtype of self holds both limits, and an integer tensor has no floating limit
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, out-same-dtype, out-shape, limits-ordered]
compared: ["*-rank-min"]
draw:
  limits: >-
    pick([[-1, 1], [0, 6], [-0.5, 0.1], [1.2, 2.4], [2, 2], [-50, -3], [3, 100], [-2**24 - 1, 2**24 + 1],
    [0, 2**53 + 1]])
  clipValueMin: limits[0]
  clipValueMax: limits[1]
independent: elementwise
aten: hardtanh(self, clipValueMin, clipValueMax)
oracle: activation.hardtanh(self, clipValueMin.value, clipValueMax.value)
example:
  args:
    self: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    clipValueMin: {value: 1.2, dtype: FLOAT}
    clipValueMax: {value: 2.4, dtype: FLOAT}
    out: {shape: [4], dtype: FLOAT}
  result: {out: [1.2, 1.2, 2, 2.4]}
errata:
  example: The example gives four elements for the shape [4, 2].
earlier:
  # ops-nn has a second page, for a3 and a2. It alone has a2's dtypes, and it has no row on the limits' order.
  "8.5":
    products: [950, a3, a2]
    params: {clipValueMin clipValueMax: {lacks: {a3 a2: [BOOL]}}}
    rules:
      limits-ordered: {products: [950]}
      limits-ordered-disputed:
        holds: not clipValueMin.value > clipValueMax.value
        products: [a3, a2]
        says: clipValueMin is not above clipValueMax, which only one of two pages refuses
      limits-one-dtype: {holds: clipValueMin.dtype == clipValueMax.dtype, says: the limits have one dtype}
      limits-castable:
        holds: castable(clipValueMin, self) and castable(clipValueMax, self)
        says: the dtypes of the limits convert to that of self
    compared: ["*-rank-min", limits-one-dtype]
    draw: {clipValueMax.dtype: "dtype_of('clipValueMin')"}
