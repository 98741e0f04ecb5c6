format: 1
op: aclnnAminmaxAll
extends: aclnn
page: ops-math/math/reduce_min/docs/aclnnAminmaxAll.md
header: aclnn_aminmax_all.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    dims: [reduced...]
  minOut: &extreme {out: tensor, like: self, dtype: self.dtype}
  maxOut: *extreme
rules:
  outputs-scalar:
    holds: minOut.shape in [[1], []] and maxOut.shape == minOut.shape
    says: both outputs have the shape [1], as in the example, or no axes
  self-not-empty: {holds: self.numel > 0, says: self has an element}
errors:
  161001: ["*-null"]
  161002: [self-dtype, "*-same-dtype", "*-rank-max"]
draw:
  minOut: pick([[1], []])
  maxOut: minOut.shape
aten: aminmax(self)
oracle: reduce.aminmax(self, [])
piecewise: long_lines.aminmax(self, [])
example:
  args:
    self: {shape: [2, 3, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    minOut: {shape: [1], dtype: FLOAT}
    maxOut: {shape: [1], dtype: FLOAT}
  result: {minOut: [0], maxOut: [11]}
earlier:
  "8.5": {products: [a3, a2]}
