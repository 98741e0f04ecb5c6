format: 1
op: aclnnRepeatInterleave
extends: repeated_by_counts
page: ops-nn/index/repeat_interleave/docs/aclnnRepeatInterleave.md
header: aclnn_repeat_interleave.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64, BOOL]
    rank: [0, 8]
    strided: true
  repeats: {in: tensor, dtypes: [INT32, INT64], rank: [0, 1], strided: true}
  outputSize: {in: int64}
  out: {out: tensor, like: self, rank: 1, dtype: self.dtype, shape: "[outputSize]"}
let: {slices: self.numel}
errors:
  161001: ["*-null"]
  # The two rows on empty tensors are cases of count-for-each-slice.
  161002: [self-dtype, repeats-dtype, out-same-dtype, repeats-rank-max, count-for-each-slice, self-rank-max]
aten: repeat_interleave.self_Tensor(self, repeats, output_size=outputSize)
oracle: repeats.interleave(self, repeats, null, outputSize)
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [3, 4, 5, -3, -4, -5]}
    repeats: {shape: [6], dtype: INT64, data: [1, 2, 3, 4, 5, 6]}
    outputSize: 21
    out: {shape: [21], dtype: FLOAT}
  result: {out: [3, 4, 4, 5, 5, 5, -3, -3, -3, -3, -4, -4, -4, -4, -4, -5, -5, -5, -5, -5, -5]}
earlier:
  "8.5": {products: [a3, a2]}
