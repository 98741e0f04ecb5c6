format: 1
op: aclnnMin
extends: aclnn
page: ops-math/math/reduce_min/docs/aclnnMin.md
header: aclnn_min.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    dims: [reduced...]
  out: {out: tensor, like: self, dtype: self.dtype}
rules:
  out-shape:
    holds: out.shape == [1] or out.rank == 0
    says: out has the shape [1], or no axes
  self-not-empty: {holds: self.numel > 0, says: self has an element}
errors:
  161001: [self-null]
  161002: ["*-dtype", "*-format", out-shape]
draw:
  out: pick([[1], []])
aten: min.default(self)
oracle: reduce.amin(self, [])
piecewise: long_lines.amin(self, [])
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    out: {shape: [1], dtype: FLOAT}
  result: {out: [1]}
errata:
  out: The table gives a shape for each value of keep_dims, which is no parameter. Both shapes are valid.
earlier:
  "9.1":
    rules:
      out-has-axis:
        holds: out.rank > 0
        says: out is not 0-d, where the page gives the shape [1] but refuses only a shape unlike the result's
    compared: [out-has-axis]
    draw: {out: [1]}
  "8.5": {products: [a3, a2]}
