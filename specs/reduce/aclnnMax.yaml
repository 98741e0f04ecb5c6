format: 1
op: aclnnMax
extends: aclnn
page: ops-math/math/reduce_max/docs/aclnnMax.md
header: aclnn_max.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    dims: [reduced...]
  out: {out: tensor, like: self}
rules:
  out-shape:
    holds: out.shape == [1] or out.rank == 0
    says: out has the shape [1], or no axes
  out-has-axis:
    holds: out.rank > 0
    says: out is not 0-d, where the page gives the shape [1] but refuses only a shape unlike the result's
  self-not-empty: {holds: self.numel > 0, says: self has an element}
  conversion-defined:
    holds: castable(self, out) and not cast_disputed(self, out)
    says: self's dtype converts to out's beyond dispute
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape]
compared: [out-has-axis]
draw:
  out: [1]
aten: max.default(self)
oracle: reduce.greatest(self, out)
piecewise: long_lines.greatest(self, out)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    out: {shape: [1], dtype: FLOAT}
  result: {out: [9]}
earlier:
  "8.5":
    products: [a3, a2]
    errors: {161002: ["*-format"]}
