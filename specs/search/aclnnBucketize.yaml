format: 1
op: aclnnBucketize
extends: aclnn
page: ops-nn/index/bucketize_v2/docs/aclnnBucketize.md
header: aclnn_bucketize.h
products: [950]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64]
    rank: [0, 8]
    strided: true
  boundaries: {in: tensor, like: self, rank: 1, dims: [boundaries], values: {duplicates: false}}
  outInt32: {in: bool}
  right: {in: bool}
  out:
    out: tensor
    dtypes: [INT32, INT64]
    rank: [0, 8]
    strided: true
    dtype: INT32 if outInt32 else INT64
    shape: self.shape
    dims: [rows..., columns]
rules:
  promotable: {holds: "promote(self, boundaries) != null", says: self and boundaries have a promoted dtype}
  boundaries-given: {holds: boundaries.numel > 0, says: boundaries is not empty}
  boundaries-can-rise:
    holds: boundaries.numel <= 256**item_size(boundaries)
    says: the dtype has a number for each boundary
    witness: {self.dtype: INT8, boundaries.dtype: INT8, boundaries: "[257]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, boundaries-dtype, promotable, boundaries-rank, out-shape, out-dtype, out-same-dtype]
draw:
  kind: dtype_of('boundaries')
  boundaries: >-
    [size(1, 256 if item_size(kind) == 1 else 8192 if kind == BF16 else 16384 if item_size(kind) == 2 else
    2**24)]
data: search.rising(boundaries, self)
independent: {self: axes_of(self), out: axes_of(out)}
aten: {call: "bucketize.Tensor(self, boundaries, right=right)", up_to: inf}
oracle: search.insertion_points(boundaries, self, right, null, [promote(self, boundaries)])
example:
  args:
    self: {shape: [3, 2], dtype: FLOAT, data: [-5, 10000, 150, 10, 5, 100]}
    boundaries: {shape: [3], dtype: FLOAT, data: [0, 10, 100]}
    outInt32: false
    right: false
    out: {shape: [3, 2], dtype: INT64}
  result: {out: [0, 3, 3, 1, 1, 2]}
earlier:
  "9.0": {page: null}
