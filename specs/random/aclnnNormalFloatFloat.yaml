format: 1
op: aclnnNormalFloatFloat
extends: random
page: ops-math/random/stateless_random_normal_v2/docs/aclnnNormalFloatFloat.md
header: aclnn_normal_out.h
products: [950]
params:
  mean: {in: float}
  std: {in: float}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, dtypes: [BF16, FLOAT16, FLOAT, DOUBLE], rank: [0, 8], strided: true}
random: [seed, offset]
rules:
  std-not-negative: {holds: not std < 0, says: std is not negative}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max"]
sample: sampling_real.normal_numbers(out)
aten: {call: "normal.float_float(mean, std, out.shape)", when: out.dtype != DOUBLE}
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
    std: 2.5
    seed: 1
    offset: 4
    out: {shape: [1, 4], dtype: FLOAT}
  result: {}
earlier:
  "9.0":
    rules: {offset-aligned: null}
    params: {out: {lacks: {950: [BF16]}, strided: false}}
  "8.5": {page: null}
