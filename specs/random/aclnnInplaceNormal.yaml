format: 1
op: aclnnInplaceNormal
extends: random
page: ops-math/random/dsa_random_normal/docs/aclnnInplaceNormal.md
header: aclnn_normal.h
products: [950, a3, a2, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    except: {a3 a2 910: [UINT8, INT8, INT16, INT32, INT64, BOOL]}
    rank: [0, 8]
    strided: true
  mean: {in: float}
  std: {in: float}
  seed: {in: int64}
  offset: {in: int64}
random: [seed, offset]
rules:
  std-not-negative: {holds: not std < 0, says: std is not negative}
  numbers-are-floats: {says: mean and std have the type of the prototype, untestable: C converts them}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: [std-not-negative, selfRef-dtype, numbers-are-floats, selfRef-rank-max]
sample: sampling_real.normal_numbers(selfRef)
data: sampling_real.outside_normal(selfRef, mean, std)
aten: normal_(selfRef, mean, std)
kernel: sampling_kernel.normal(selfRef, mean, std, stream)
faults:
  tails-cut-at-3: precision
  pairs-are-equal: specialised-path
  logarithm-of-0: special-values
  deviation-taken-for-variance: dispatch
oracle: sampling_real.normal(selfRef, mean, std)
example:
  args:
    selfRef: {shape: [2, 3], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0]}
    mean: 2
    std: 1
    seed: 1
    offset: 0
  result: {}
errata:
  selfRef: >-
    The page calls the distribution discrete, and does not say how. An integer may be truncated or rounded.
earlier:
  "9.1":
    # Its row for a negative std has no status of its own.
    open: [std-not-negative]
  "9.0":
    open: [selfRef-rank-max]
    rules: {offset-aligned: null}
  "8.5": {products: [a3, a2]}
