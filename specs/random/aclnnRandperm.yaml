format: 1
op: aclnnRandperm
extends: random
page: ops-math/random/stateless_randperm/docs/aclnnRandperm.md
header: aclnn_randperm.h
products: [950, a3, a2, 910]
params:
  n: {in: int64}
  seed: {in: int64}
  offset: {in: int64}
  out:
    out: tensor
    dtypes: [INT64, INT32, INT16, UINT8, INT8, FLOAT, FLOAT16, DOUBLE, BF16]
    except: {"910": [BF16]}
    rank: 1
    strided: true
    shape: "[n]"
    dims: [length]
random: [seed, offset]
let:
  # How many of the whole numbers from 0 on the dtype holds without a gap.
  held: >-
    2**8 + 1 if out.dtype == BF16 else 2**11 + 1 if out.dtype == FLOAT16 else 2**24 + 1 if out.dtype == FLOAT
    else 2**53
rules:
  n-not-negative: {holds: n >= 0, says: n is not negative}
  n-in-dtype:
    holds: n <= held and fits(n - 1, out)
    when: n > 0 and not is_opaque(out)
    says: the dtype of out holds every number below n
    witness: {n: "70000", out.dtype: INT16}
  n-limit:
    holds: n < 2**31
    when: out.dtype != DOUBLE
    products: [950]
    says: n is at most the largest INT32
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: [n-not-negative, out-shape]
sample: sampling.permutation_length(lead.dtype)
aten: randperm(n)
kernel: sampling_kernel.permutation(n, stream)
faults:
  keys-of-8-bits: precision
  tiles-shuffled-apart: buffer-budget
  tail-repeats-an-index: tail
  indices-through-float32: integer-width
allows:
  zeros-past-4200: {says: a 16-bit float holds at most 2049 of the numbers}
oracle: sampling.permutation()
example:
  args:
    n: 8
    seed: 1234
    offset: 0
    out: {shape: [8], dtype: FLOAT}
  result: {}
earlier:
  "8.5": {products: [a3, a2]}
