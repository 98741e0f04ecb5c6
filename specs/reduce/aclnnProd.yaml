format: 1
op: aclnnProd
extends: aclnn
page: ops-math/math/reduce_prod/docs/aclnnProd.md
header: aclnn_prod.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    dims: [reduced...]
    values:
      multiplied: self.numel // max(out.numel, 1)
      # 1e39 is just past float32, so that several such factors still fit a DOUBLE.
      points: "[1e39, 1, -1] if self.dtype == 'DOUBLE' else [1, -1]"
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, dtype: dtype}
rules:
  out-shape:
    holds: out.shape == [1] or out.rank == 0
    says: out has the shape [1], or no axes
  out-has-axis:
    holds: out.rank > 0
    says: out is not 0-d, where the page gives the shape [1] but refuses only a shape unlike the result's
  self-castable: {holds: "castable(self, dtype)", says: self's dtype converts to dtype}
  self-cast-undisputed:
    holds: not cast_disputed(self, dtype)
    says: self is not converted from float to integer, or from complex to float
  empty-not-complex:
    holds: not is_complex(out)
    when: self.numel == 0
    says: an empty self does not have a complex result
errors:
  161001: ["*-null"]
  161002: [self-dtype, "*-rank-max", self-castable, out-same-dtype, out-shape]
compared: [out-has-axis, self-cast-undisputed]
draw:
  out: [1]
aten: prod.default(self, dtype=dtype)
allows:
  input-order-ignored: {says: a product takes its elements in any order}
oracle: accumulate.product(self, [], dtype)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    dtype: FLOAT
    out: {shape: [1], dtype: FLOAT}
  result: {out: [648.50904]}
errata:
  dtype: The page gives a default for a dtype that is left out, which a C caller cannot do.
earlier:
  "8.5": {products: [a3, a2]}
