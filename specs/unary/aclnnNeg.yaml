format: 1
op: aclnnNeg
extends: aclnn
page: ops-math/math/neg/docs/aclnnNeg&aclnnInplaceNeg.md
header: aclnn_neg.h
products: [950, a3, a2, 310b, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT32, INT64]
    except: {310b 910: [BF16]}
    rank: [0, 8]
    strided: true
  out: {out: tensor, like: self, shape: self.shape}
rules:
  out-castable: castable(self, out)
  cast-undisputed:
    holds: not cast_disputed(self, out)
    says: the result is not cast from floating to integer, or from complex to real
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-castable, out-shape]
independent: elementwise
aten: neg(self)
oracle: unary.negative(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, -1, -2, -3, -4, -5, -6, -7]}
earlier:
  "8.5":
    products: [950, a3, a2]
    rules:
      out-as-self:
        holds: out.dtype == self.dtype
        when: castable(self, out)
        says: out has self's dtype, since the parameter's text allows a cast that the error table refuses
    compared: [out-as-self]
    draw: {out.dtype: self.dtype}
