format: 1
op: aclnnBernoulliTensor
extends: random
page: ops-math/random/stateless_bernoulli/docs/aclnnBernoulliTensor&aclnnInplaceBernoulliTensor.md
header: aclnn_bernoulli.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    except:
      a3 a2: [UINT8, INT8, INT16, INT32, INT64, BOOL]
      "910": [UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    rank: [0, 8]
    strided: true
  prob:
    in: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE]
    unclear: {950 a3 a2: [BF16]}
    rank: [0, 8]
    strided: true
    values: {min: 0, max: 1, finite: true, often: [0, 1]}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, shape: self.shape}
random: [seed, offset]
rules:
  prob-reaches:
    holds: prob.numel >= self.numel
    says: prob has a chance for each element, since the others are undefined
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, says: offset is a multiple of 4}
compared: ["offset-*", prob-reaches]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank-max", out-same-dtype, out-shape]
draw:
  prob: pick([self.shape] * 8 + [[self.numel], [self.numel + 3]])
  offset: 4 * pick([0, between(1, 999), between(0, 2**40)])
data: sampling.telling_chances(self, prob)
aten: {call: "bernoulli.Tensor(self, prob)", when: prob.shape == self.shape}
kernel: sampling_kernel.bernoulli(self, prob, stream)
faults:
  chance-in-256ths: precision
  chance-of-0-comes-true: special-values
  chance-of-1-fails: special-values
  first-tile-of-chances-reused: tail
allows:
  "*-unread index-wraps-at-65536": {says: self gives only the shape and the dtype}
oracle: sampling.bernoulli(self, prob)
example:
  args:
    self: {shape: [4, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    prob: {shape: [4, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    seed: 0
    offset: 0
    out: {shape: [4, 4], dtype: FLOAT}
  result: {out: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
errata:
  prob.dtypes: The tables leave out BF16, which a note takes from 910 alone and the header has, so it is open.
earlier:
  "9.0":
    rules: {offset-aligned: null}
  "8.5":
    rules:
      prob-reaches:
        holds: prob.shape == self.shape
        says: 'the shapes agree, since no other use is described'
    compared: [offset-*]
    draw: {prob: self.shape}
    products: [950, a3, a2]
    deterministic: false
    params:
      self: {has: {a3 a2: [BOOL, INT16, INT32, INT64, INT8, UINT8]}}
      prob: {has: {950 a3 a2: [BF16]}, unclear: null}
      out: {has: {a3 a2: [BOOL, INT16, INT32, INT64, INT8, UINT8]}, strided: true}
