format: 1
op: aclnnSinc
extends: aclnn
page: ops-math/math/sinc/docs/aclnnSinc&aclnnInplaceSinc.md
header: aclnn_sinc.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {910: [BF16]}
    unclear: {950 a3 a2 910: [COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.5, 1.4303, -100.5, 1000.5, 20861.5]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  integers-give-float:
    holds: out.dtype == FLOAT
    when: is_integer(self) or is_bool(self)
    says: an integer or BOOL input has a FLOAT output
  not-empty: self.numel > 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: [integers-give-float, not-empty]
draw:
  out.dtype: FLOAT if is_integer(self) or is_bool(self) else null
independent: elementwise
aten: sinc(self)
oracle: transcendental.sinc(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 0, 0, 0, 0, 0, 0, 0]}
errata:
  self.dtypes: The header adds the complex dtypes. The page gives no list for 950, which takes that of A3.
  empty: The header asks for a shape that is not empty, and the page is silent.
earlier:
  "9.0":
    page: ops-math/math/sin/docs/aclnnSinc&aclnnInplaceSinc.md
    products: [a3, a2, 910]
  "8.5": {products: [a3, a2]}
