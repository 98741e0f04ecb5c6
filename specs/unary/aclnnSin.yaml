format: 1
op: aclnnSin
extends: aclnn
page: ops-math/math/sin/docs/aclnnSin&aclnnInplaceSin.md
header: aclnn_sin.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: circular_points()}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: self.shape
let:
  accurate_to: 65504 if product == '310p' else 10**7 if product in ['a3', 'a2'] else inf
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  promotable: promote(self, out) is not null
  not-empty: self.numel > 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", promotable]
compared: [not-empty]
independent: elementwise
aten: sin(self)
oracle: transcendental.sin(self, out, accurate_to)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.841471, 0.9092974, 0.14112, -0.7568025, -0.9589243, -0.2794155, 0.6569866]}
errata:
  empty: The header asks for a shape that is not empty, and the page is silent.
allows:
  int64-through-int32: {says: the page promises nothing that far from 0, products: [a3, a2, 310p]}
earlier:
  "8.5": {products: [950, a3, a2]}
