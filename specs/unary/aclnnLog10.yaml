format: 1
op: aclnnLog10
extends: aclnn
page: ops-math/math/log/docs/aclnnLog10&aclnnInplaceLog10.md
header: aclnn_log10.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    unclear: {950 a3 a2: [DOUBLE]}
    rank: [0, 8]
    strided: true
    values: {points: logarithm_points()}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    dtype: FLOAT if is_integer(self) or is_bool(self) else self.dtype
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-castable, "*-rank-max"]
compared: ["*-unclear", out-same-dtype]
independent: elementwise
aten: log10(self)
oracle: transcendental.log10(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [-inf, 0, 0.30103, 0.4771213, 0.60206, 0.69897, 0.7781513, 0.845098]}
errata:
  self.dtypes: >-
    self may be DOUBLE, as in the example, and out must then match it, but out's list lacks DOUBLE.
earlier:
  "8.5":
    params: {out: {strided: false}}
    compared: ["*-unclear", out-same-dtype, out-contiguous]
