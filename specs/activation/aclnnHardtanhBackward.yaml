format: 1
op: aclnnHardtanhBackward
extends: aclnn
page: ops-nn/activation/hardtanh_grad/docs/aclnnHardtanhBackward.md
header: aclnn_hardtanh_backward.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    unclear: {310b: [BF16]}
    rank: [0, 8]
    strided: true
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    values: {points: [min.value, max.value]}
  min: {in: scalar, like: gradOutput}
  max: {in: scalar, like: gradOutput}
  out: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
rules:
  not-empty: self.numel > 0
  limits-real: {holds: not is_complex(min) and not is_complex(max), says: min and max are real}
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, self-dtype, out-dtype, self-same-dtype, self-shape, gradOutput-rank-max,
    self-rank-max]
compared: ["*-unclear", not-empty, min-dtype, max-dtype]
draw:
  limits: pick([[-1, 1], [-1, 1], [0, 6], [-0.5, 0.1], [1.2, 2.4], [2, 2], [-50, 0.3], [1, -1]])
  min: limits[0]
  max: limits[1]
independent: elementwise
aten: hardtanh_backward(gradOutput, self, min, max)
oracle: activation_backward.hardtanh(gradOutput, self, min.value, max.value)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 1, 2, 3, 3]}
    min: {value: 1.2, dtype: FLOAT}
    max: {value: 2.4, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 3, 0, 5, 0, 0]}
errata:
  formula: By the formula the gradient passes at min and max, and in PyTorch it stops. Either passes.
  gradOutput.dtypes: The page gives BF16 to 310b, and the header does not.
earlier:
  "8.5": {products: [950, a3, a2]}
