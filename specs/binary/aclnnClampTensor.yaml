format: 1
op: aclnnClampTensor
extends: promoted_tensors
page: ops-math/conversion/clip_by_value_v2/docs/aclnnClampTensor.md
header: aclnn_clamp.h
products: [950, a3, a2, 310p, 910]
rename: {other: clipValueMin}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16]
    rank: [1, 8]
    strided: true
  clipValueMin:
    in: tensor
    optional: true
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16, BOOL]
    values: {max: 1 if apart else null}
  clipValueMax: {in: tensor, optional: true, like: clipValueMin, values: {min: 1 if apart else null}}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
let:
  bounds: "[bound for bound in [clipValueMin, clipValueMax] if bound is not null]"
  operands: "[self] + bounds"
  # The bounds cross at one rank alone, or a target that lets the other one win would fail every case.
  apart: len(bounds) == 2 and self.rank != 3
rules:
  bound-given:
    holds: len(bounds) > 0
    says: clipValueMin and clipValueMax are not both null
    witness: {clipValueMin: "null", clipValueMax: "null"}
errors:
  161001: ["*-null", bound-given]
  161002: [self-dtype, out-dtype, self-format, out-format, broadcastable, out-shape, promotable, out-castable]
compared: [out-cast-agreed, "*-rank-min"]
draw:
  clipValueMin: maybe(broadcastable(whole))
  clipValueMax: maybe(broadcastable(whole))
independent: elementwise
aten: {call: "clamp.Tensor(self, clipValueMin, clipValueMax)", when: len(bounds) < 2 or apart}
oracle: logic.clamp(self, clipValueMin, clipValueMax, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: INT8, data: [0, 1, 0, 3, 0, 5, 0, 7]}
    clipValueMin: {shape: [4, 2], dtype: INT8, data: [1, 3, 0, 0, 0, 0, 0, 0]}
    clipValueMax: {shape: [4, 2], dtype: INT8, data: [5, 5, 3, 3, 4, 5, 6, 6]}
    out: {shape: [4, 2], dtype: INT8}
  result: {out: [1, 3, 0, 3, 0, 5, 0, 6]}
errata:
  formula: By the page's formula the lower bound wins where the bounds cross. In PyTorch the upper one does.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {out: {strided: false}}
    rules:
      out-as-self: {holds: out.dtype == self.dtype, products: [a3, a2], says: out has self's dtype}
    compared: [out-cast-agreed, "*-rank-min", out-as-self, out-contiguous]
