format: 1
op: aclnnMaxDim
extends: extreme_on_axis
page: ops-math/math/arg_max_with_value/docs/aclnnMaxDim.md
header: aclnn_max_dim.h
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
  indices: {out: tensor, dtypes: [INT32, INT64], strided: true, shape: result_shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", dim-in-range]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
  indices: other_axes(indices, dim) if keepdim else axes_of(indices)
aten: max.dim(self, dim, keepdim)
oracle: reduce.extreme_and_position(self, dim, true)
piecewise:
  call: long_lines.extreme_and_position(self, dim, true)
  when: self.shape[dim] <= 2**31 or indices.dtype == INT64
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    keepdim: false
    out: {shape: [2], dtype: FLOAT}
    indices: {shape: [2], dtype: INT32}
  result: {out: [6, 7], indices: [3, 3]}
earlier:
  # The page gives indices nearly every dtype, though most cannot hold an index. Those calls are open.
  "9.0":
    params:
      indices:
        unclear:
          950 a3 a2: [BF16]
          950 a3 a2 310p 910:
            [BOOL, COMPLEX128, COMPLEX64, DOUBLE, FLOAT, FLOAT16, INT16, INT8, UINT16, UINT32, UINT64, UINT8]
  "8.5": {products: [950, a3, a2]}
