format: 1
op: aclnnBernoulli
extends: random
page: ops-math/random/stateless_bernoulli/docs/aclnnBernoulli&aclnnInplaceBernoulli.md
header: aclnn_bernoulli.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
  prob: {in: scalar, dtypes: [FLOAT16, FLOAT, DOUBLE, BF16], except: {"910": [BF16]}}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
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
  161002: ["*-dtype", "*-format", "*-rank-max", prob-in-range, out-same-dtype, out-shape]
draw:
  offset: 4 * pick([0, between(1, 999), between(0, 2**40)])
sample: sampling.bernoulli_chance(self)
aten: bernoulli.p(self, prob)
kernel: sampling_kernel.bernoulli(self, prob, stream)
faults:
  chance-in-256ths: precision
  chance-of-0-comes-true: special-values
  chance-of-1-fails: special-values
oracle: sampling.bernoulli(self, prob)
allows:
  "float-through-* half-through-* bf16-through-* double-through-* int*-through-*":
    &unread {says: self gives only the shape and the dtype}
  "all-negative-* largest-as-* nan-* infinity-as-one uint8-read-as-signed tag-as-channels-last": *unread
  "input-*-ignored input-*-as-* *-unread index-wraps-* cache-keeps-data executor-keeps-input-*": *unread
  output-order-ignored: {says: the draws are alike and independent}
example:
  args:
    self: {shape: [4, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    prob: {value: 1, dtype: FLOAT}
    seed: 0
    offset: 0
    out: {shape: [4, 4], dtype: FLOAT}
  result: {out: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
earlier:
  "9.0":
    rules: {offset-aligned: null}
  "8.5":
    page: ops-math/random/dsa_gen_bit_mask/docs/aclnnBernoulli&aclnnInplaceBernoulli.md
    products: [a3, a2]
