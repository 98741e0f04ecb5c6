format: 1
op: aclnnNormalFloatTensor
extends: random
page: ops-math/random/stateless_random_normal_v2/docs/aclnnNormalFloatTensor.md
header: aclnn_normal_out.h
products: [950]
params:
  mean: {in: float}
  std:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT, DOUBLE]
    rank: [0, 8]
    strided: true
    values: {min: 0, finite: true}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: std, dtype: std.dtype, shape: std.shape}
random: [seed, offset]
rules:
  not-empty: {holds: std.numel > 0, says: std is not empty}
  out-shape: {holds: out.shape == std.shape, when: not one_for_none, says: out has the shape of std}
  one-for-none:
    holds: not one_for_none
    says: out is not empty beside a std of one element, which the page both accepts and refuses
    witness: {std: "[1]", out: "[0]"}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", not-empty, out-shape]
let:
  one_for_none: std.numel == 1 and out.numel == 0 and out.rank == std.rank
sample: sampling_real.normal_numbers(std, ["mean"])
data: sampling_real.normal_tensors(out, mean, std)
aten: normal.float_Tensor(mean, std)
kernel: sampling_kernel.normal(out, mean, std, stream)
faults:
  tails-cut-at-3: precision
  pairs-are-equal: specialised-path
  logarithm-of-0: special-values
  deviation-taken-for-variance: dispatch
oracle: sampling_real.normal(out, mean, std)
example:
  args:
    mean: 1.2
    std: {shape: [1, 4], dtype: FLOAT, data: [1.1, 1.2, 1.3, 1.4]}
    seed: 1
    offset: 4
    out: {shape: [1, 4], dtype: FLOAT}
  result: {}
earlier:
  "9.0":
    let: {one_for_none: "false"}
    rules: {offset-aligned: null, one-for-none: null}
    params:
      std: {lacks: {950: [BF16]}, strided: false}
      out: {lacks: {950: [BF16]}, strided: false, dtype: null}
    left_out: {mixed-dtypes: {when: out.dtype != std.dtype, says: tensors of several dtypes}}
  "8.5":
    products: [950, a3, a2]
    params: {std out: {lacks: {a3 a2: [BF16]}}}
