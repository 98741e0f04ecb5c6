format: 1
op: aclnnMultinomial
extends: random
page: ops-math/random/stateless_sample_multinomial/docs/aclnnMultinomial.md
header: aclnn_multinomial.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT, DOUBLE]
    except: {310p 910: [BF16]}
    rank: [1, 2]
    strided: true
    dims: [rows, categories]
    values: {min: 0, finite: true, often: [0]}
  numsamples: {in: int64}
  replacement: {in: bool}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, dtypes: [INT64], strided: true, shape: "self.shape[:-1] + [numsamples]"}
random: [seed, offset]
rules:
  numsamples-positive: {holds: numsamples > 0, says: numsamples is above 0}
  enough-categories:
    holds: numsamples <= self.shape[-1]
    when: not replacement
    says: without replacement, numsamples is at most the last size of self
  categories-limit: {holds: "self.shape[-1] <= 2**24", says: the last size of self is at most 2^24}
  some-category: {holds: "self.shape[-1] > 0", says: there is a category to draw}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: [offset-not-negative, offset-aligned]
errors:
  161001: ["*-null"]
  # out-shape is three rows: the rank of out, its last size and its first.
  161002:
    [self-dtype, out-dtype, self-rank, out-shape, numsamples-positive, enough-categories, categories-limit]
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
    self: {shape: [4], dtype: FLOAT, data: [0, 10, 3, 0]}
    numsamples: 2
    replacement: false
    seed: 1234
    offset: 0
    out: {shape: [2], dtype: INT64}
  result: {}
earlier:
  "9.1": {page: ops-math/random/dsa_random_uniform/docs/aclnnMultinomial.md}
  "8.5": {products: [a3, a2]}
