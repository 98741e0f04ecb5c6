format: 1
op: aclnnLogSigmoidForward
extends: aclnn
page: ops-nn/activation/log_sigmoid/docs/aclnnLogSigmoidForward.md
header: aclnn_logsigmoid.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {points: sigmoid_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
  # The page does not use it, and demands nothing of it.
  buffer: {out: tensor, like: self, rank: [0, 8]}
errors:
  161001: [self-null, out-null]
  161002: [self-dtype, out-dtype, out-same-dtype, out-shape]
compared: ["*-rank-min"]
draw:
  buffer: self.shape
  buffer.dtype: self.dtype
independent: elementwise
aten: {call: log_sigmoid_forward(self), gives: [out, null]}
oracle: activation.log_sigmoid_and_buffer(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    out: {shape: [4, 2], dtype: FLOAT}
    buffer: {shape: [4, 2], dtype: FLOAT}
  result:
    out: [-0.3132617, -0.126928, -0.04858735, -0.01814993, -0.006715348, -0.002475685, -0.0009114665,
      -0.0003354064]
earlier:
  "8.5":
    page: ops-nn/activation/logsigmoid/docs/aclnnLogSigmoidForward.md
    products: [a3, a2]
