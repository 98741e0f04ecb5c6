format: 1
op: aclnnSoftplusBackward
extends: aclnn
page: ops-nn/activation/softplus_v2_grad/docs/aclnnSoftplusBackward.md
header: aclnn_softplus_backward.h
products: [950, a3, a2, 910]
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], except: {910: [BF16]}, rank: [0, 8], strided: true}
  self:
    in: tensor
    like: gradOutput
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    unclear: {910: [INT8, INT16, INT32, INT64, UINT8, BOOL]}
    shape: gradOutput.shape
    values: {points: "[0, threshold.value / (beta.value or 1), -17.3, 11.09, 88.72, -88.72]"}
  beta:
    in: scalar
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
  threshold: {in: scalar, like: beta}
  gradInput: {out: tensor, like: gradOutput, shape: gradOutput.shape}
rules:
  gradInput-as-self:
    holds: gradInput.dtype == self.dtype
    when: is_float(self)
    says: gradInput has the dtype of a floating self
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, self-dtype, gradInput-dtype, "*-shape"]
compared: ["*-unclear", gradInput-as-self]
draw:
  beta: pick([1, 1, 2, 0.5, 0.1, 3, 0, -1])
  threshold: pick([20, 20, 5, 1, 0.3, 0, -1])
  gradInput.dtype: dtype_of("self") if is_float(dtype_of("self")) else lead.dtype
independent: elementwise
aten: softplus_backward(gradOutput, self, beta, threshold)
oracle: activation_backward.softplus(gradOutput, self, beta.value, threshold.value)
example:
  args:
    gradOutput: &tenths {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    self: *tenths
    beta: {value: 1.1, dtype: FLOAT}
    threshold: {value: 1.2, dtype: FLOAT}
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result:
    gradInput: [0.05274723, 0.1109558, 0.1745278, 0.2433036, 0.3170678, 0.3955562, 0.4784646, 0.5654578]
errata:
  gradInput.dtypes: gradInput is to have the dtype of self, but its list lacks the integers that self may be.
  shapes: A note lets gradOutput broadcast, while another and an error row ask for one shape.
earlier:
  "9.1": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
