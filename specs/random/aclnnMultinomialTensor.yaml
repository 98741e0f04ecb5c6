format: 1
op: aclnnMultinomialTensor
extends: random
page: ops-math/random/stateless_sample_multinomial/docs/aclnnMultinomialTensor.md
header: aclnn_multinomial.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT, DOUBLE]
    except: {"950": [DOUBLE]}
    rank: [1, 2]
    strided: true
    dims: [rows, categories]
    values: {min: 0, finite: true, often: [0]}
  numsamples: {in: int64}
  replacement: {in: bool}
  seedTensor: {in: tensor, dtypes: [INT64], rank: 1, strided: true, shape: "[1]"}
  offsetTensor: {in: tensor, like: seedTensor, shape: "[1]"}
  offset: {in: int64}
  out: {out: tensor, dtypes: [INT64], strided: true, shape: "self.shape[:-1] + [numsamples]"}
random: [seedTensor, offsetTensor, offset]
rules:
  numsamples-positive: {holds: numsamples > 0, says: numsamples is above 0}
  enough-categories:
    holds: numsamples <= self.shape[-1]
    when: not replacement
    says: without replacement, numsamples is at most the last size of self
  categories-limit: {holds: "self.shape[-1] <= 2**24", says: the last size of self is at most 2^24}
  some-category: {holds: "self.shape[-1] > 0", says: there is a category to draw}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
compared: [offset-not-negative]
errors:
  161001: [self-null, out-null]
  # out-shape is three rows: the rank of out, its last size and its first.
  161002:
    ["*-dtype", self-rank, out-shape, numsamples-positive, enough-categories, categories-limit]
dims:
  samples: numsamples
sample: sampling.multinomial_sizes(lead.rank)
data: sampling.drawable_weights(self, numsamples, replacement)
aten: multinomial(self, numsamples, replacement)
kernel: sampling_kernel.multinomial(self, numsamples, replacement, stream)
faults: {rows-share-their-draws: specialised-path, keys-are-uniform: precision}
oracle: sampling.multinomial(self, replacement)
example:
  args:
    self: {shape: [8], dtype: FLOAT, data: [0, 10, 3, 0, 1, 2, 1, 1]}
    numsamples: 4
    replacement: false
    seedTensor: {shape: [1], dtype: INT64, data: [0]}
    offsetTensor: {shape: [1], dtype: INT64, data: [392]}
    offset: 102
    out: {shape: [4], dtype: INT64}
  result: {}
earlier:
  "9.1":
    page: ops-math/random/dsa_random_uniform/docs/aclnnMultinomialTensor.md
    params: {self: {has: {950: [DOUBLE]}}}
  "9.0":
    open: [seedTensor-dtype, offsetTensor-dtype]
    products: [a3, a2]
