format: 1
op: aclnnInplaceRandomWithoutFromTo
extends: random
page: ops-math/random/dsa_random_uniform/docs/aclnnInplaceRandomWithoutFromTo.md
header: aclnn_random.h
products: [950]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT16, FLOAT, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    rank: [0, 8]
    strided: true
  seed: {in: int64}
  offset: {in: int64}
random: [seed, offset]
rules:
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: [selfRef-null]
  161002: [selfRef-dtype]
data: sampling.outside_interval(selfRef, 0, inf)
aten: {call: random_(selfRef), when: selfRef.dtype == FLOAT}
kernel: sampling_kernel.whole_numbers(selfRef, stream)
faults:
  end-is-drawn: special-values
  last-value-never-drawn: special-values
  draws-rounded-to-nearest: precision
oracle: sampling.whole_numbers(selfRef)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    seed: 1234
    offset: 0
  result: {}
earlier:
  "9.1": {params: {selfRef: {strided: false}}}
  "9.0": {page: null}
