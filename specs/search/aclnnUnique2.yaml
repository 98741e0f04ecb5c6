format: 1
op: aclnnUnique2
extends: distinct_elements
page: ops-nn/index/unique_consecutive/docs/aclnnUnique2.md
header: aclnn_unique2.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL]
    rank: [1, 8]
  sorted: {in: bool}
  returnInverse: {in: bool}
  returnCounts: {in: bool}
  valueOut: {out: tensor, like: self, dtype: self.dtype, shape: "[self.numel]", shape_from_data: true}
  inverseOut: {out: tensor, dtypes: [INT64], strided: true, shape: self.shape}
  countsOut: {out: tensor, dtypes: [INT64], shape: "[self.numel]", shape_from_data: true}
rules:
  counts-like-values:
    holds: countsOut.shape == valueOut.shape
    when: returnCounts
    says: with returnCounts, countsOut has the shape of valueOut
  no-timeout-risk:
    holds: self.numel <= 200000000
    products: [a3, a2]
    says: self has at most 200 million elements, beyond which the page warns of a timeout
    witness: {self: "[200000001]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, valueOut-dtype, inverse-like-self, counts-like-values]
compared: [self-contiguous]
aten: _unique2(self, true, true, true)
oracle: >-
  uniques.distinct(self, null, sorted or sorts_anyway, returnInverse or (returnCounts and not sorts_anyway),
                   returnCounts, two_zeros)
example:
  args:
    self: {shape: [8], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    sorted: false
    returnInverse: false
    returnCounts: false
    valueOut: {shape: [8], dtype: FLOAT}
    inverseOut: {shape: [8], dtype: INT64}
    countsOut: {shape: [8], dtype: INT64}
  result: {valueOut: [0, 1, 2, 3, 4, 5, 6, 7]}
errata:
  self.strided: The parameter table admits views and the error table refuses them, so they are open.
  countsOut.strided: A view cannot take the shape that the launch gives it.
  valueOut: The page does not say that the launch shortens it and countsOut, which torch_npu relies on.
earlier:
  "9.1": {page: ops-nn/index/scatter_elements/docs/aclnnUnique2.md}
  "8.5": {params: {valueOut: {rank: [1, 1]}}}
