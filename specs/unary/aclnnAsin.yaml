format: 1
op: aclnnAsin
extends: aclnn
page: ops-math/math/asin/docs/aclnnAsin&aclnnInplaceAsin.md
header: aclnn_asin.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    unclear: {950 a2: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.5, -0.5, 0.7071067811865476]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  integers-give-float:
    holds: out.dtype == FLOAT
    when: is_integer(self) or is_bool(self)
    says: an integer or BOOL input has a FLOAT output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: ["*-unclear", integers-give-float]
draw:
  out.dtype: FLOAT if is_integer(self) or is_bool(self) else null
independent: elementwise
aten: asin(self)
oracle: transcendental.asin(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.1001674, 0.2013579, 0.3046927, 0.4115168, 0.5235988, 0.6435011, 0.7753975, 0.9272952]}
errata:
  self.dtypes: A note grants the further dtypes to A3 alone, while the header names them for every product.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
