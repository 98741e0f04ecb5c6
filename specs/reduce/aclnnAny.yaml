format: 1
op: aclnnAny
extends: over_axes
page: ops-math/math/reduce_any/docs/aclnnAny.md
header: aclnn_any.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {often: [0]}
  dim: {in: int_array}
  keepdim: {in: bool}
  out:
    out: tensor
    like: self
    dtypes: [BOOL]
    unclear: {950 a3 a2 310b 310p 910: [UINT8]}
    rank: [0, 8]
    shape: reduced(self.shape, dim, keepdim)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range]
# An empty dim has no known result: PyTorch's any reduces no axis for it, and aclnnAll every axis.
compared: [self-rank-min, out-unclear]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten: any.dims(self, dim, keepdim)
oracle: reduce.any_true(self, dim)
piecewise: long_lines.any_true(self, dim)
example:
  args:
    self: {shape: [4, 2], dtype: INT32, data: [0, 1, 0, 3, 0, 5, 0, 7]}
    dim: [0]
    keepdim: true
    out: {shape: [1, 2], dtype: BOOL}
  result: {out: [false, true]}
errata:
  example: The sample program gives out the dtype UINT8, which the parameter table lacks. That is open.
earlier:
  "8.5": {products: [a3, a2]}
