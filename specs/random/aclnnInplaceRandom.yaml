format: 1
op: aclnnInplaceRandom
extends: random
page: ops-math/random/dsa_random_uniform/docs/aclnnInplaceRandom.md
header: aclnn_random.h
products: [950, a3, a2, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16, COMPLEX64, COMPLEX128]
    except: {"950": [COMPLEX64, COMPLEX128], "910": [BF16]}
    rank: [0, 8]
    strided: true
  from: {in: int64}
  to: {in: int64}
  seed: {in: int64}
  offset: {in: int64}
random: [seed, offset]
rules:
  bounds-in-order: {holds: from_ < to, says: from is below to}
  from-in-dtype: {holds: "fits(from_, selfRef)", when: is_listed, says: from is in the range of the dtype}
  to-in-dtype: {holds: "fits(to - 1, selfRef)", when: is_listed, says: to - 1 is in the range of the dtype}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
let:
  is_listed: not is_opaque(selfRef)
compared: ["offset-*"]
errors:
  161001: [selfRef-null]
  161002: [selfRef-dtype, bounds-in-order, selfRef-rank-max]
sample: sampling.whole_interval(selfRef)
data: sampling.outside_interval(selfRef, from_, to)
aten: {call: "random_(selfRef, from_, to)", when: "max(-from_, to) <= 2**24"}
kernel: sampling_kernel.whole_numbers(selfRef, stream, from_, to)
faults:
  end-is-drawn: special-values
  last-value-never-drawn: special-values
  draws-rounded-to-nearest: precision
  negative-draws-truncated: precision
  bounds-through-float32: integer-width
oracle: sampling.whole_numbers(selfRef, from_, to)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    from: 0
    to: 10
    seed: 1234
    offset: 0
  result: {}
earlier:
  "9.1":
    open: [selfRef-rank-max]
    errors: {161002: [to-in-dtype]}
    params: {selfRef: {strided: false}}
  "9.0":
    rules:
      offset-aligned: null
      to-in-dtype: {holds: 'fits(to, selfRef)', says: to is in the range of the dtype}
      not-empty: {holds: selfRef.numel > 0, says: selfRef is not empty}
    params: {selfRef: {strided: true}}
  "8.5": {products: [a3, a2]}
