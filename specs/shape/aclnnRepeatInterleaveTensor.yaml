format: 1
op: aclnnRepeatInterleaveTensor
extends: repeated_by_counts
page: ops-nn/index/repeat_interleave/docs/aclnnRepeatInterleaveTensor.md
header: aclnn_repeat_interleave.h
products: [950, a3, a2]
params:
  repeats: {in: tensor, dtypes: [INT32, INT64], rank: 1, strided: true}
  outputSize: {in: int64}
  out: {out: tensor, like: repeats, dtype: repeats.dtype, shape: "[outputSize]"}
let: {slices: repeats.numel}
rules:
  a-vector-or-empty: {holds: repeats.rank == 1 or repeats.numel == 0, says: repeats has one axis or is empty}
  out-holds-result:
    holds: out.shape == [outputSize]
    when: repeats.numel > 0 and outputSize > 0
    says: out has outputSize elements in one axis
  outputSize-within-limit:
    holds: outputSize <= 2**22
    says: outputSize is at most 2^22
    witness: {repeats: "[1]", outputSize: 2**22 + 1}
errors:
  161001: ["*-null"]
  161002: [repeats-dtype, out-same-dtype, a-vector-or-empty, out-holds-result]
draw:
  repeats.strides: "[0] if lead.rank == 1 and chance(0.05) else null"
aten: repeat_interleave.Tensor(repeats, output_size=outputSize)
oracle: repeats.numbers(repeats, outputSize)
example:
  args:
    repeats: {shape: [3], dtype: INT64, data: [1, 2, 3]}
    outputSize: 6
    out: {shape: [6], dtype: INT64}
  result: {out: [0, 1, 1, 2, 2, 2]}
earlier:
  "8.5": {products: [a3, a2]}
