format: 1
op: aclnnTake
extends: aclnn
page: ops-nn/index/gather_v2/docs/aclnnTake.md
header: aclnn_take.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL,
      COMPLEX64, COMPLEX128]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    dims: [elements...]
  index:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [0, 8]
    strided: true
    dims: [indices...]
    values: {index_below: self.numel}
  out: {out: tensor, like: self, dtype: self.dtype, shape: index.shape}
rules:
  format-not-private:
    holds: >-
      all(t.format in [ND, NCHW, NHWC, HWCN, NDHWC, NCDHW, NCL, NC, 'UNDEFINED'] for t in [self, index, out])
    says: no tensor has a private format
  places-to-name: {holds: self.numel > 0, when: index.numel > 0, says: self has an element for index to name}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", format-not-private, out-same-dtype, index-rank-max]
compared: [self-rank-max]
draw:
  index_rank: pick([1, 1, 2, 2, 3, between(0, 8)])
  index: "[between(1, 2) for _ in range(index_rank - 2)] + shape(min(index_rank, 2))"
independent: {index: axes_of(index), out: axes_of(out)}
aten: take(self, index)
oracle: indexing.take(self, index)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1.123, -2.001, 303.45, 40009, -50.1234, 60.666, -7.6543]}
    index: {shape: [2, 2], dtype: INT64, data: [4, 1, 0, 5]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [40009, 1.123, 0, -50.1234]}
errata:
  index: Its range is given by self.shape[dim], and there is no dim. The formula makes it all of self.
earlier:
  "8.5": {products: [a3, a2]}
