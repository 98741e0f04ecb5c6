format: 1
op: aclnnArgMin
extends: extreme_on_axis
page: ops-math/math/arg_min/docs/aclnnArgMin.md
header: aclnn_argmin.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]
    except: {310b 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  keepdim: {in: bool}
  out: {out: tensor, like: self, dtypes: [INT32, INT64], rank: [0, 8], shape: result_shape}
rules:
  integer-rank:
    holds: self.rank <= 7
    when: is_integer(self)
    products: [310p]
    says: an integer self has at most 7 axes
  index-castable:
    says: the index type converts to out's dtype
    untestable: an index converts to both of the dtypes that out may have
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", index-castable, dim-in-range, out-shape]
compared: [self-rank-min, integer-rank]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten: argmin(self, dim, keepdim)
oracle: reduce.position(self, dim, false)
piecewise:
  call: long_lines.position(self, dim, false)
  when: self.shape[dim] <= 2**31 or out.dtype == INT64
example:
  args:
    self: {shape: [4, 2], dtype: INT32, data: [3, 3, 2, 3, 4, 2, 6, 7]}
    dim: 0
    keepdim: true
    out: {shape: [1, 2], dtype: INT32}
  result: {out: [1, 2]}
errata:
  dim: The reduced axis "cannot be 0". That must mean its size, since the sample program reduces axis 0.
earlier:
  "8.5": {products: [950, a3, a2]}
