format: 1
op: aclnnInplaceBernoulli
extends: random
page: ops-math/random/stateless_bernoulli/docs/aclnnBernoulli&aclnnInplaceBernoulli.md
header: aclnn_bernoulli.h
products: [950, a3, a2, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
  prob: {in: scalar, dtypes: [FLOAT16, FLOAT, DOUBLE, BF16], except: {"910": [BF16]}}
  seed: {in: int64}
  offset: {in: int64}
random: [seed, offset]
rules:
  prob-in-range:
    holds: not (prob.value < 0 or prob.value > 1)
    when: is_float(prob)
    says: prob is from 0 to 1
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank-max", prob-in-range]
draw:
  offset: 4 * pick([0, between(1, 999), between(0, 2**40)])
sample: sampling.bernoulli_chance(selfRef)
data: sampling.outside_interval(selfRef, 0, 1)
aten: bernoulli.p(selfRef, prob)
kernel: sampling_kernel.bernoulli(selfRef, prob, stream)
faults:
  chance-in-256ths: precision
  chance-of-0-comes-true: special-values
  chance-of-1-fails: special-values
oracle: sampling.bernoulli(selfRef, prob)
example:
  args:
    selfRef: {shape: [4, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    prob: {value: 1, dtype: FLOAT}
    seed: 0
    offset: 0
  result: {selfRef: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
earlier:
  "9.0":
    rules: {offset-aligned: null}
  "8.5":
    page: ops-math/random/dsa_gen_bit_mask/docs/aclnnBernoulli&aclnnInplaceBernoulli.md
    products: [a3, a2]
