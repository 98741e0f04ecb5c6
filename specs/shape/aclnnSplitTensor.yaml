format: 1
op: aclnnSplitTensor
extends: aclnn
page: ops-math/conversion/split_v/docs/aclnnSplitTensor.md
header: aclnn_split_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL,
      COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  splitSections: {in: uint64}
  dim: {in: int64}
  out:
    out: tensor_list
    like: self
    dtype: self.dtype
    shape: "[replaced(self.shape, dim, n) for n in sizes]"
let:
  line: self.shape[dim]
  pieces: ceil_div(line, splitSections)
  # A list of outputs is shorter than the limit on that of an expression.
  sizes: "[min(splitSections, line - i * splitSections) for i in range(min(pieces, 4096))]"
rules:
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
  sections-of-empty-axis:
    holds: splitSections == 0
    when: line == 0
    says: splitSections is 0 if the axis is empty
    witness: {self: "[0, 3]", dim: 0, splitSections: 2, out: "[[0, 3]]"}
  sections-positive:
    holds: splitSections > 0
    when: line > 0
    says: splitSections is not 0 unless the axis is
  axis-not-empty:
    holds: line > 0
    says: the axis is not empty, for which the page gives no number of outputs
    witness: {self: "[0, 3]", dim: 0, splitSections: 0, out: "[[0, 3]]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", dim-in-range, sections-of-empty-axis, sections-positive]
dims:
  members: pieces
  rows: prod(self.shape[:dim])
  columns: prod(self.shape[dim:])
draw:
  dim: axis(self.rank)
  # Kernels take the outputs in batches, so their number crosses 32, 64 and 512.
  count: >-
    size(1, 513) if chance(0.4) else pick([1, 2, 2, 3, 3, 4, 5, 8] + ([17, 32, 33, 65] if line > 16 else []))
  splitSections: ceil_div(line, count) + pick([0, 0, 0, 1])
independent: other_axes(self, dim)
aten: split_copy.Tensor(self, splitSections, dim)  # split only makes views
oracle: shape.split(self, sizes, dim)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    splitSections: 2
    dim: 0
    out: [{shape: [2, 2], dtype: FLOAT}, {shape: [2, 2], dtype: FLOAT}]
  result: {out: [[0, 1, 2, 3], [4, 5, 6, 7]]}
errata:
  self: The error table limits the "length" of self and out without a number. It is read as 8 axes.
earlier:
  "8.5":
    products: [950, a3, a2]
    # There is no list for a2, so what the list for a3 rules out is open there.
    params: {self out: {lacks: {a3: [UINT16, UINT32, UINT64]}, unclear: {a2: [UINT16, UINT32, UINT64]}}}
