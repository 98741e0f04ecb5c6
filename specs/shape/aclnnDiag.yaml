format: 1
op: aclnnDiag
extends: aclnn
page: ops-math/conversion/diag_v2/docs/aclnnDiag.md
header: aclnn_diag.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64]
    rank: [1, 2]
    strided: true
    dims: [rows, columns]
  diagonal: {in: int64}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    shape: result
let:
  inside: self.rank != 2 or -self.shape[0] < diagonal < self.shape[1]
  result: >-
    [self.numel + abs(diagonal)] * 2 if self.rank == 1
    else [max(min(self.shape[0] + min(diagonal, 0), self.shape[1] - max(diagonal, 0)), 0)]
rules:
  diagonal-inside: {holds: inside, says: the diagonal of a matrix lies inside it}
  out-holds-result:
    holds: out.shape == result
    when: inside and self.rank <= 2
    says: out has the shape of the result, where the page defines one
  diagonal-dtype: {says: diagonal is INT64, untestable: it is passed as an int64_t}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", diagonal-dtype, out-holds-result]
compared: [diagonal-inside]
draw:
  far: between(1 - self.shape[0], self.shape[1] - 1) if self.rank == 2 else pick([1, -1]) * size()
  diagonal: pick([0, 0, 1, -1, far, far, far])
aten: diag(self, diagonal)
oracle: shape.diag(self, diagonal)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    diagonal: 0
    out: {shape: [2], dtype: FLOAT}
  result: {out: [1, 4]}
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      empty-not-complex:
        holds: self.numel > 0 or out.dtype != COMPLEX64
        says: out is not COMPLEX64 if self is empty
        witness: {self: "[0]", self.dtype: COMPLEX64}
