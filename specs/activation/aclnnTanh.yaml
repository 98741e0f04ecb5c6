format: 1
op: aclnnTanh
extends: aclnn
page: ops-math/math/tanh/docs/aclnnTanh&aclnnInplaceTanh.md
header: aclnn_tanh.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: sigmoid_points()}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16], shape: self.shape}
rules:
  promotable: promote(self, out) is not null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", promotable]
independent: elementwise
aten: tanh(self)
oracle: transcendental.tanh(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 0.7615942, 0.9640276, 0.9950548]}
earlier:
  "8.5": {products: [950, a3, a2]}
