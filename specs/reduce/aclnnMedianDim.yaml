format: 1
op: aclnnMedianDim
extends: extreme_on_axis
page: ops-nn/index/gather_v2/docs/aclnnMedianDim.md
header: aclnn_median.h
products: [950, a3, a2, 310p, 910]
rename: {keepdim: keepDim}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  dim: {in: int64}
  keepDim: {in: bool}
  valuesOut: {out: tensor, like: self, dtype: self.dtype, shape: result_shape}
  indicesOut: {out: tensor, dtypes: [INT64], rank: [0, 8], strided: true, shape: result_shape}
rules:
  self-has-axis: {holds: self.rank > 0, says: "self is not 0-d, for which dim has no range"}
  bf16-axis:
    holds: self.rank > 0 and self.shape[dim] != 1
    when: self.dtype == BF16
    says: in BF16, self has an axis dim whose size is not 1
    witness: {self.dtype: BF16, self: [3, 1], dim: 1}
left_out:
  timeout:
    when: is_integer(self) and self.numel > (150000000 if self.dtype == INT64 else 725000000)
    says: so many integers that the page warns of a timeout
errors:
  161001: ["*-null"]
  161002: ["*-dtype", valuesOut-same-dtype, dim-in-range, "*-shape"]
compared: [self-has-axis]
independent:
  self: other_axes(self, dim)
  valuesOut: other_axes(valuesOut, dim) if keepDim else axes_of(valuesOut)
  indicesOut: other_axes(indicesOut, dim) if keepDim else axes_of(indicesOut)
aten: median.dim(self, dim, keepDim)
oracle: median.on_axis(self, [dim], false)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 1
    keepDim: false
    valuesOut: {shape: [4], dtype: FLOAT}
    indicesOut: {shape: [4], dtype: INT64}
  result: {valuesOut: [0, 2, 4, 6], indicesOut: [0, 0, 0, 0]}
earlier:
  "8.5": {products: [a3, a2]}
