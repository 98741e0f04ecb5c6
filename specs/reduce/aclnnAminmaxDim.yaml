format: 1
op: aclnnAminmaxDim
extends: extreme_on_axis
page: ops-math/math/reduce_min/docs/aclnnAminmaxDim.md
header: aclnn_aminmax_dim.h
products: [950, a3, a2, 910]
rename: {keepdim: keepDim}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {"910": [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  keepDim: {in: bool}
  minOut: &extreme {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: result_shape}
  maxOut: *extreme
errors:
  161001: ["*-null"]
  161002: [self-dtype, "*-same-dtype", "*-rank-max", dim-in-range, reduced-axis-not-empty]
independent:
  self: other_axes(self, dim)
  minOut: other_axes(minOut, dim) if keepDim else axes_of(minOut)
  maxOut: other_axes(maxOut, dim) if keepDim else axes_of(maxOut)
aten: aminmax(self, dim=dim, keepdim=keepDim)
oracle: reduce.aminmax(self, [dim])
piecewise: long_lines.aminmax(self, [dim])
example:
  args:
    self: {shape: [2, 3, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: 0
    keepDim: true
    minOut: {shape: [1, 3, 2], dtype: FLOAT}
    maxOut: {shape: [1, 3, 2], dtype: FLOAT}
  result: {minOut: [0, 1, 2, 3, 4, 5], maxOut: [6, 7, 8, 9, 10, 11]}
earlier:
  "8.5": {products: [a3, a2]}
