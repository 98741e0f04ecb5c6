format: 1
op: aclnnAll
extends: over_axes_or_all
page: ops-math/math/reduce_all/docs/aclnnAll.md
header: aclnn_all.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    # Zeros make short lines differ. Long ones stay true, so that a zero read by mistake shows.
    values: {often: "[0] if out != null and self.numel <= 8 * out.numel else null"}
  dim: {in: int_array}
  keepdim: {in: bool}
  out:
    out: tensor
    like: self
    dtypes: [BOOL, UINT8]
    shape: reduced(self.shape, dim, keepdim)
rules:
  scalar-has-no-axis:
    holds: not dim
    when: self.rank == 0
    says: dim names no axis of a 0-d tensor, for which the page's range is empty
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range, dim-distinct, out-shape]
compared: [scalar-has-no-axis]
draw:
  dim: "[] if self.rank == 0 or chance(0.1) else axes(self.rank)"
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten:
  - {call: "all.dims(self, dim, keepdim)", when: len(dim) > 0}
  - {call: "all.dims(self, null, keepdim)"}  # an empty list would reduce no axis
oracle: reduce.all_true(self, dim)
piecewise: long_lines.all_true(self, dim)
example:
  args:
    self: {shape: [4, 2], dtype: INT32, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: [0]
    keepdim: true
    out: {shape: [1, 2], dtype: UINT8}
  result: {out: [0, 1]}
earlier:
  "8.5": {products: [a3, a2]}
