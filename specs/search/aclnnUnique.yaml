format: 1
op: aclnnUnique
extends: distinct_elements
page: ops-nn/index/unique_consecutive/docs/aclnnUnique.md
header: aclnn_unique.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL]
    rank: [0, 8]
  sorted: {in: bool}
  returnInverse: {in: bool}
  valueOut: {out: tensor, like: self, dtype: self.dtype, shape: "[self.numel]", shape_from_data: true}
  inverseOut: {out: tensor, dtypes: [INT64], shape: self.shape}
rules:
  inverse-is-int64:
    holds: inverseOut.dtype == INT64
    when: returnInverse
    says: with returnInverse, inverseOut is INT64
errors:
  161001: ["*-null"]
  161002: [self-dtype, valueOut-dtype, inverse-like-self, inverse-is-int64]
compared: [self-contiguous]
aten: _unique(self, true, true)
oracle: uniques.without_counts(self, sorted or sorts_anyway, returnInverse, two_zeros)
example:
  args:
    self: {shape: [8], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    sorted: true
    returnInverse: true
    valueOut: {shape: [8], dtype: FLOAT}
    inverseOut: {shape: [8], dtype: INT64}
  result: {valueOut: [1, 2, 3, 4, 5, 6, 7, 8], inverseOut: [0, 1, 2, 3, 4, 5, 6, 7]}
errata:
  self.strided: The header admits views and the error table refuses them, so they are open.
  valueOut: >-
    The page gives it no shape, and does not say that the launch shortens it, which torch_npu relies on. It
    starts as the example's does.
  zeros: >-
    The note on a3 and a2 has any zero give both. It is read as keeping the two apart, so no case has both.
earlier:
  "9.1": {page: ops-nn/index/scatter_elements/docs/aclnnUnique.md}
