format: 1
op: aclnnExpSegsum
extends: aclnn
page: ops-math/math/segsum/docs/aclnnExpSegsum.md
header: aclnn_segsum.h
products: [950, a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [3, 4], strided: true, dims: [rows..., steps]}
  out: {out: tensor, like: self, rank: [4, 5], dtype: self.dtype, shape: "self.shape + self.shape[-1:]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, "*-rank", out-shape]
draw:
  self: "shape(max(lead.rank, 1) - 1) + [size(1, 1100)]"
data: segsum.slow_decay(self)
independent: {self: range(self.rank - 1), out: range(self.rank - 1)}
kernel: segsum_kernel.decays(self)
faults: {diagonal-counted: tail, carry-lost-between-tiles: buffer-budget, running-sum-in-16-bits: precision}
oracle: segsum.decays(self)
example:
  args:
    self: {shape: [1, 1, 1, 4], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [1, 1, 1, 4, 4], dtype: FLOAT}
  result:
    out: [1, 0, 0, 0, 2.7182818, 1, 0, 0, 20.085537, 7.3890561, 1, 0, 403.42879, 148.41316, 20.085537, 1]
earlier:
  "9.1": {products: [a3, a2]}
