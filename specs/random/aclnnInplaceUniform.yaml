format: 1
op: aclnnInplaceUniform
extends: random
page: ops-math/random/dsa_random_uniform/docs/aclnnInplaceUniform.md
header: aclnn_uniform.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, INT32, INT64, BF16, FLOAT16, INT16, INT8, UINT8, DOUBLE]
    except: {"910": [BF16]}
    unclear: {950 a3 a2 310p 910: [BOOL]}
    rank: [0, 8]
    strided: true
  from: {in: double}
  to: {in: double}
  seed: {in: uint64}
  offset: {in: uint64}
random: [seed, offset]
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
compared: [width-in-dtype, offset-aligned]
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max, bounds-in-order]
draw:
  seed: pick([0, between(1, 9999), between(0, 2**32), 2**63 + between(0, 2**40)])
sample: sampling.uniform_interval(selfRef)
data: sampling.outside_interval(selfRef, from_, to)
aten: uniform_(selfRef, from_, to)
kernel: sampling_kernel.uniform(selfRef, from_, to, stream)
oracle: sampling.uniform(selfRef, from_, to)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    from: 2.4
    to: 4.4
    seed: 0
    offset: 0
  result: {}
errata:
  selfRef: >-
    The table leaves out BOOL. The header has it, and the page calls it deprecated, so it is open.
  to: >-
    The page calls the distribution discrete, which can hold only for integers. The header converts a real
    number to them, which below 0 is no even draw, so either passes. A draw may be rounded up to `to`.
earlier:
  "9.1": {params: {selfRef: {strided: false}}}
  "9.0":
    params: {selfRef: {strided: true}}
    rules:
      offset-aligned: null
      width-in-dtype: null
      bounds-differ: {holds: from_ != to, says: the bounds differ, witness: {from: 1, to: 1}}
    compared: [bounds-differ]
  "8.5": {products: [a3, a2]}
