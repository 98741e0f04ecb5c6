format: 1
op: aclnnExp
extends: aclnn
page: ops-math/math/exp/docs/aclnnExp&aclnnInplaceExp.md
header: aclnn_exp.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT64, BOOL]
    rank: [0, 8]
    strided: true
    # Where each dtype overflows, and where it turns subnormal.
    values: {points: [0, 1, 11.09, -9.704, 88.72, -87.34, 709.78, -708.4]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  out-castable: castable(self, out)
  integers-give-real:
    holds: is_float(out)
    when: self.dtype in [INT64, BOOL]
    says: an INT64 or BOOL input has a real floating output
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-castable, out-shape, "*-rank-max"]
independent: elementwise
aten: exp(self)
oracle: transcendental.exp(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1, 2.718282, 7.389056, 20.08554]}
