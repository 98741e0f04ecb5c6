format: 1
op: aclnnArgMax
extends: extreme_on_axis
page: ops-math/math/arg_max_v2/docs/aclnnArgMax.md
header: aclnn_argmax.h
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
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank-max, dim-in-range]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten: argmax(self, dim, keepdim)
oracle: reduce.position(self, dim, true)
piecewise:
  call: long_lines.position(self, dim, true)
  when: self.shape[dim] <= 2**31 or out.dtype == INT64
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    keepdim: false
    out: {shape: [2], dtype: INT64}
  result: {out: [3, 3]}
earlier:
  "8.5": {products: [950, a3, a2]}
