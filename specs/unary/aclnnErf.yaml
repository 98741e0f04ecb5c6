format: 1
op: aclnnErf
extends: aclnn
page: ops-math/math/erf/docs/aclnnErf&aclnnInplaceErf.md
header: aclnn_erf.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT64, BOOL]
    except: {910: [BF16]}
    unclear: {950 a2: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 0.84375, 1, -1, 2, 3.92, -3.92, 6, 9.2, 26.5]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-castable]
compared: ["*-unclear"]
# Without MKL, as on aarch64, PyTorch's float32 kernel loses its digits near 0.
independent: elementwise
aten: {call: erf(self), in_float64: true}
oracle: transcendental.erf(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 0.8427008, 0.9953223, 0.9999779]}
errata:
  self.dtypes: A note grants the further dtypes to A3 alone, while the header names them for every product.
earlier:
  "8.5": {products: [a3, a2]}
