format: 1
op: aclnnInplaceUniformTensor
extends: random
page: ops-math/random/dsa_random_uniform/docs/aclnnInplaceUniformTensor.md
header: aclnn_uniform.h
products: [950, a3, a2]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, INT32, INT64, BF16, FLOAT16, INT16, INT8, UINT8, DOUBLE]
    unclear: {950 a3 a2: [BOOL]}
    rank: [0, 8]
    strided: true
  from: {in: double}
  to: {in: double}
  seedTensor: {in: tensor, dtypes: [UINT64, INT64], rank: 1, shape: "[1]"}
  offsetTensor: {in: tensor, like: seedTensor, dtype: seedTensor.dtype, shape: "[1]"}
  offset: {in: uint64}
random: [seedTensor, offsetTensor, offset]
rules:
  bounds-in-order: {holds: not from_ > to, says: from is not above to}
  bounds-in-dtype:
    holds: fits(from_, selfRef) and fits(to, selfRef)
    when: is_float(selfRef) or is_integer(selfRef)
    says: from and to are in the range of the dtype of selfRef, and whole if that is an integer
  width-in-dtype:
    holds: isfinite(to - from_) and fits(int(to - from_), selfRef)
    when: (is_float(selfRef) or is_integer(selfRef)) and from_ <= to
    products: [950]
    says: to - from is in the range of the dtype of selfRef
    witness: {from: "-100 if item_size(selfRef) == 1 else -30000", to: -from_}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: [width-in-dtype, offset-aligned, offsetTensor-same-dtype]
errors:
  161001: [selfRef-null]
  161002: [selfRef-dtype, selfRef-rank-max, bounds-in-order]
sample: sampling.uniform_interval(selfRef)
data: sampling.outside_interval(selfRef, from_, to)
aten: uniform_(selfRef, from_, to)
kernel: sampling_kernel.uniform(selfRef, from_, to, stream)
oracle: sampling.uniform(selfRef, from_, to)
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 0, 0, 0]}
    from: 2.4
    to: 4.4
    seedTensor: {shape: [1], dtype: INT64, data: [0]}
    offsetTensor: {shape: [1], dtype: INT64, data: [392]}
    offset: 100
  result: {}
errata:
  selfRef: >-
    The table leaves out BOOL. The header has it, and the page calls it deprecated, so it is open.
  to: >-
    The page calls the distribution discrete, which can hold only for integers. The header converts a real
    number to them, which below 0 is no even draw, so either passes. A draw may be rounded up to `to`.
  seedTensor.dtypes: The table has UINT64 alone, and the example passes INT64.
earlier:
  "9.1": {params: {selfRef: {strided: false}}}
  "9.0":
    rules:
      offset-aligned: null
      width-in-dtype: null
    compared: [offsetTensor-same-dtype]
    products: [a3, a2]
    deterministic: false
    params: {selfRef seedTensor offsetTensor: {strided: true}}
  "8.5": {page: null}
