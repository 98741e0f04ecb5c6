format: 1
op: aclnnGeGlu
extends: two_halves
rename: {x: self}
page: ops-nn/activation/ge_glu_v2/docs/aclnnGeGlu.md
header: aclnn_geglu.h
products: [950, a3, a2, 310p]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [0, 8], strided: true}
  dim: {in: int64}
  approximate: {in: int64, choices: [0, 1]}
  out: &half {out: tensor, like: self, dtype: self.dtype, shape: halved}
  outGelu: *half
rules:
  outputs-halved:
    holds: all(one.shape[dim] == halved[dim] for one in [out, outGelu] if one.rank == self.rank)
    when: self.rank > 0 and in_range(dim, self.rank)
    says: along dim, the outputs have half the size of self
    witness:
      {self: "[3, 4]", dim: -1, out: "pick([[3, 2], [3, 4]])",
       outGelu: "[3, 1] if out.shape[1] == 2 else [3, 2]"}
  out-shape: {witness: {self: "[3, 4]", dim: -1, out: "[2, 2]"}}
  outGelu-shape: {witness: {self: "[3, 4]", dim: -1, outGelu: "[2, 2]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-rank-max", dim-in-range, outputs-halved]
independent: other_axes(self, dim)
kernel: gated_kernel.geglu(self, dim, approximate == 1, false)
faults: {second-half-starts-on-a-block: tail, gelu-by-tanh: precision, gate-saved-unactivated: dispatch}
oracle: gated.geglu(self, dim, approximate == 1, false)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    dim: -1
    approximate: 1
    out: {shape: [2, 1], dtype: FLOAT}
    outGelu: {shape: [2, 1], dtype: FLOAT}
  result: {out: [0, 5.992725], outGelu: [0.841192, 2.996363]}
errata:
  approximate: The header says that 0 means tanh. The page and the header of the gradient say that 1 does.
earlier:
  "8.5": {products: [950, a2]}
