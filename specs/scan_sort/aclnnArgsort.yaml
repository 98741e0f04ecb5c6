format: 1
op: aclnnArgsort
extends: along_lines
page: ops-math/math/sort/docs/aclnnArgsort.md
header: aclnn_argsort.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64]
    except: {a3 a2: [UINT16, UINT32, UINT64]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  descending: {in: bool}
  out: {out: tensor, dtypes: [INT64], rank: [1, 8], strided: true, shape: self.shape}
rules:
  bf16-axis-not-one:
    holds: line != 1 and wrapped(dim, self.rank) != 1
    when: self.dtype == BF16
    says: for BF16, the sorted axis neither has size 1 nor is axis 1
  bf16-not-axis-one-of-size-one:
    holds: line != 1 or dim != 1
    when: self.dtype == BF16
    products: [a3, a2]
    says: for BF16, the sorted axis is not axis 1 with size 1
    witness: {self: "[3, 1]", self.dtype: BF16, dim: 1}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, dim-in-range, bf16-not-axis-one-of-size-one]
compared: ["*-rank-min", bf16-axis-not-one]
independent: other_axes(self, dim)
aten: argsort(self, dim, descending)
oracle: order.argsort(self, dim, descending)
piecewise: {call: "long_lines.argsort(self, dim, descending)", when: self.numel == line}
example:
  args:
    self: {shape: [3, 4], dtype: INT64, data: [7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6]}
    dim: 0
    descending: false
    out: {shape: [3, 4], dtype: INT64}
  result: {out: [2, 2, 1, 1, 0, 0, 2, 2, 1, 1, 0, 0]}
errata:
  dim: >-
    For BF16 the sorted axis may not "be 1", which may mean its size or its number. The error table says so of
    every product, and the notes of a3 and a2. A refusal is demanded only where all readings agree.
earlier:
  "8.5": {products: [950, a3, a2]}
