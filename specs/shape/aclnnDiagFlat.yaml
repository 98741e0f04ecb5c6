format: 1
op: aclnnDiagFlat
extends: aclnn
page: ops-math/conversion/diag_flat/docs/aclnnDiagFlat.md
header: aclnn_diag_flat.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64]
    rank: [1, 8]
    strided: true
    dims: [elements...]
  diagonal: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "[self.numel + abs(diagonal)] * 2"}
rules:
  diagonal-dtype: {says: diagonal is INT64, untestable: it is passed as an int64_t}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", diagonal-dtype]
dims: {offset: abs(diagonal)}
draw:
  # The result is the square of self, so only the last axes are of any size.
  self: "[pick([1, 1, 2]) for _ in range(lead.rank - 2)] + shape(min(lead.rank, 2))"
  diagonal: pick([0, 1, -1, 1, -1]) * size()
aten: diagflat(self, diagonal)
oracle: shape.onto_diagonal(self, diagonal)
example:
  args:
    self: {shape: [1, 2], dtype: FLOAT, data: [2, 5]}
    diagonal: 1
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [0, 2, 0, 0, 0, 5, 0, 0, 0]}
earlier:
  "9.0": {products: [950, a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
