format: 1
op: aclnnLogSigmoid
extends: aclnn
page: ops-nn/activation/log_sigmoid/docs/aclnnLogSigmoid.md
header: aclnn_logsigmoid.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {points: sigmoid_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape]
compared: ["*-rank-min"]
independent: elementwise
aten: log_sigmoid(self)
oracle: activation.log_sigmoid(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    out: {shape: [4, 2], dtype: FLOAT}
  result:
    out: [-0.3132617, -0.126928, -0.04858735, -0.01814993, -0.006715348, -0.002475685, -0.0009114665,
      -0.0003354064]
earlier:
  "8.5":
    page: ops-nn/activation/logsigmoid/docs/aclnnLogSigmoid.md
    products: [a3, a2]
