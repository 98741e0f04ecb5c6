format: 1
op: aclnnPrelu
extends: slope_by_channel
page: ops-nn/activation/p_relu/docs/aclnnPrelu.md
header: aclnn_prelu.h
products: [950, a3, a2, 310p, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [0, 8], strided: true}
  weight: {in: tensor, like: self}
  out: {out: tensor, like: self, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, out-same-format]
draw:
  weight: pick([[channels], [channels], by_channel, [1], []])
independent: {self: &others "other_axes(self, 1) if self.rank > 1 else axes_of(self)", out: *others}
aten: {call: "prelu(self, weight)", when: weight.rank <= 1 and weight.dtype == self.dtype}
oracle: prelu.prelu(self, weight)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [-2, 1, 2, -3, -4.7, 5.3, -6.9, 7]}
    weight: {shape: [1], dtype: FLOAT, data: [3]}
    out: {shape: [2, 4], dtype: FLOAT}
  result: {out: [-6, 1, 2, -9, -14.1, 5.3, -20.7, 7]}
earlier:
  "9.0": {page: ops-nn/activation/prelu/docs/aclnnPrelu.md}
  "8.5": {products: [a3, a2]}
