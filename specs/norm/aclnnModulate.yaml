format: 1
op: aclnnModulate
extends: modulated
rename: {x: self, scale: scaleOptional, shift: shiftOptional}
page: ops-nn/vfusion/modulate/docs/aclnnModulate.md
header: aclnn_modulate.h
products: [950, a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 3, strided: true}
  scaleOptional: &row {in: tensor, optional: true, like: self, rank: [2, 3], dtype: self.dtype}
  shiftOptional: *row
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  empty-together:
    holds: all(one is null or one.numel == 0 for one in [scaleOptional, shiftOptional])
    when: self.numel == 0
    says: if self is empty, so are the scale and the shift
    witness: {self: "[2, 0, 8]", scaleOptional: "[2, 8]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, scaleOptional-dtype, shiftOptional-dtype, self-rank, scaleOptional-rank,
    shiftOptional-rank, "*-fits", empty-together]
draw:
  scaleOptional: pick(row_shapes) if chance(0.8) else null
  shiftOptional: pick(row_shapes) if chance(0.8) else null
independent: [{"*": 0}, {self: 1, out: 1}, {"*": -1}]
kernel: fused_norm_kernel.modulate(self, scaleOptional, shiftOptional)
faults: {shift-before-scale: dispatch, shift-needs-scale: specialised-path}
oracle: modulation.modulate(self, scaleOptional, shiftOptional)
example:
  args:
    self: {shape: [2, 1, 1], dtype: FLOAT, data: [10, 20]}
    scaleOptional: {shape: [2, 1, 1], dtype: FLOAT, data: [20, 30]}
    shiftOptional: {shape: [2, 1, 1], dtype: FLOAT, data: [30, 40]}
    out: {shape: [2, 1, 1], dtype: FLOAT}
  result:
    out: [240, 660]
earlier:
  "8.5": {products: [a3, a2]}
