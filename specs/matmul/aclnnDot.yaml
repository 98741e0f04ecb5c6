format: 1
op: aclnnDot
extends: aclnn
page: ops-math/math/dot/docs/aclnnDot.md
header: aclnn_dot.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32, UINT8]
    except: {310p 910: [BF16]}
    rank: 1
    strided: true
    dims: [k]
    values: {summed: self.numel if is_float(self) else null}
  tensor:
    {in: tensor, like: self, dtype: self.dtype, shape: self.shape,
     values: {summed: self.numel if is_float(self) else null}}
  out: {out: tensor, like: self, rank: 0, strided: false, dtype: self.dtype}
rules:
  not-empty: {holds: self.numel > 0, says: the vectors are not empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-rank", tensor-shape]
compared: [not-empty]
draw:
  out: []
aten: dot(self, tensor)
oracle: matmul.dot(self, tensor)
piecewise:
  call: long_lines.dot(self, tensor)
  when: is_float(self)
example:
  args:
    self: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    tensor: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [], dtype: FLOAT}
  result: {out: [14]}
errata:
  overflow: The page does not say whether an integer result wraps or saturates. Either is accepted.
earlier:
  "8.5": {products: [950, a3, a2]}
