format: 1
op: aclnnGatherNd
extends: coordinates
page: ops-nn/index/gather_nd/docs/aclnnGatherNd.md
header: aclnn_gather_nd.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL]
    except: {a3 a2: [DOUBLE, INT16, UINT16, UINT32, UINT64]}
    rank: [1, 8]
    strided: true
  indices:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [1, 8]
    strided: true
    values: {min: "-max(self.shape[:depth]) if negativeIndexSupport else null"}
  negativeIndexSupport: {in: bool}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: slices}
errors:
  161001: [self-null, out-null]
  161002: [self-dtype, self-rank, indices-rank, out-same-dtype]
data: indexing.signed_coordinates(self, indices, negativeIndexSupport)
independent: {self: "range(depth - self.rank, 0)", out: "range(depth - self.rank, 0)"}
oracle: indexing.gather_points(self, indices)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    indices: {shape: [2, 2], dtype: INT64, data: [0, 0, 1, 1]}
    negativeIndexSupport: true
    out: {shape: [2], dtype: FLOAT}
  result: {out: [0, 3]}
earlier:
  "8.5": {products: [a3, a2]}
