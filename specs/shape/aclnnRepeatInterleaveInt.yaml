format: 1
op: aclnnRepeatInterleaveInt
extends: aclnn
page: ops-nn/index/repeat_interleave/docs/aclnnRepeatInterleaveInt.md
header: aclnn_repeat_interleave.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64, BOOL]
    rank: [0, 8]
    strided: true
    dims: [elements...]
  repeats: {in: int64}
  outputSize: {in: int64}
  out: {out: tensor, like: self, rank: 1, dtype: self.dtype, shape: "[self.numel * repeats]"}
rules:
  repeats-not-negative: {holds: repeats >= 0, says: repeats is not negative}
  outputSize-agrees:
    holds: outputSize == self.numel * repeats
    says: outputSize is repeats times the number of elements of self
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-same-dtype, repeats-not-negative, self-rank-max]
dims: {copies: repeats}
draw:
  repeats: size() if chance(0.7) else pick([2, 2, 3, 4])
  outputSize: self.numel * repeats
aten: repeat_interleave.self_int(self, repeats)
oracle: repeats.interleave_evenly(self, repeats)
piecewise: {call: "long_moves.repeat_each(self, repeats, 0)", when: self.rank == 1}
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [3, 4, 5, -3, -4, -5]}
    repeats: 2
    outputSize: 12
    out: {shape: [12], dtype: FLOAT}
  result: {out: [3, 3, 4, 4, 5, 5, -3, -3, -4, -4, -5, -5]}
earlier:
  "8.5": {products: [a3, a2]}
