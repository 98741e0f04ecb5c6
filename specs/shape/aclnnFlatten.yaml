format: 1
op: aclnnFlatten
extends: aclnn
page: ops-math/conversion/flatten/docs/aclnnFlatten.md
header: aclnn_flatten.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL]
    unclear: {310b 310p 910: [BF16]}
    rank: [2, 8]
    strided: true
  axis: {in: int64}
  out:
    out: tensor
    like: self
    rank: 2
    dtype: self.dtype
    shape: "[prod(self.shape[:axis]), prod(self.shape[axis:])]"
    dims: [rows, columns]
rules:
  axis-in-range: {holds: "in_range(axis, self.rank)", says: "axis lies in [-rank, rank - 1]"}
  axis-supported: {holds: "axis in [0, 1]", says: "axis is 1 as the table wants, or 0 as in the example"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, axis-in-range, self-rank-max]
compared: [self-rank-min, axis-supported, "*-unclear"]
draw:
  axis: pick([1, 1, 0])
independent: {self: "[0] if axis == 1 else []", out: "[0] if axis == 1 else []"}
aten: reshape(self, out.shape)
oracle: shape.reshape(self, out.shape)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    axis: 0
    out: {shape: [1, 8], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 4, 5, 6, 7]}
errata:
  self.dtypes: The page lists BF16 for every product, and the header marks it as that of Ascend910B.
  self: A note limits it to two axes. The formula, the rank column and the error table have eight.
  axis: >-
    It gets the whole range, and then only 1 for two axes or more, where the example has 0. Any other is open,
    and so is a self of fewer axes.
earlier:
  "8.5": {products: [a3, a2]}
