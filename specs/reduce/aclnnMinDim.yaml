format: 1
op: aclnnMinDim
extends: extreme_on_axis
page: ops-math/math/arg_min_with_value/docs/aclnnMinDim.md
header: aclnn_min_dim.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT64, BOOL, BF16, INT32]
    except: {310p 910: [BF16, INT32], a3 a2: [INT32]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  keepdim: {in: bool}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: result_shape}
  indices:
    out: tensor
    dtypes: [INT32, INT64]
    unclear: {950 a3 a2 310p 910: [INT64]}
    strided: true
    shape: result_shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range]
compared: [self-rank-min, indices-unclear]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
  indices: other_axes(indices, dim) if keepdim else axes_of(indices)
aten: min.dim(self, dim, keepdim)
oracle: reduce.extreme_and_position(self, dim, false)
piecewise:
  call: long_lines.extreme_and_position(self, dim, false)
  when: self.shape[dim] <= 2**31 or indices.dtype == INT64
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    keepdim: false
    out: {shape: [2], dtype: FLOAT}
    indices: {shape: [2], dtype: INT32}
  result: {out: [0, 1], indices: [0, 0]}
errata:
  indices.dtypes: The page lists only INT32 and the header also INT64, so INT64 is open.
earlier:
  "8.5": {products: [950, a3, a2]}
