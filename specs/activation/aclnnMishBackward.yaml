format: 1
op: aclnnMishBackward
extends: activation_gradient
page: ops-nn/activation/mish_grad/docs/aclnnMishBackward.md
header: aclnn_mish_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    unclear: {310p: [BF16]}
    rank: [0, 8]
    strided: true
  self: {in: tensor, like: gradOutput, values: {points: "[-1.1924, *gate_points()]"}}
  gradInput: {out: tensor, like: gradOutput, shape: "broadcast(gradOutput.shape, self.shape)"}
rules:
  self-is-whole:
    holds: self.shape == broadcast(gradOutput.shape, self.shape)
    when: broadcasts(gradOutput.shape, self.shape)
    says: self is not broadcast, which the table allows and an error row refuses
  not-empty: self.numel > 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", inputs-broadcast, gradOutput-rank-max, self-rank-max]
compared: ["*-unclear", self-is-whole, not-empty]
draw: {self: whole}
independent: elementwise
aten: mish_backward(gradOutput, self)
oracle: activation_backward.mish(gradOutput, self)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [0, 1.049036, 2.098072, 3.207954, 4.277272, 5.34659, 6.126641, 7.147748]}
errata:
  gradOutput.dtypes: The note that denies BF16 leaves out 310p, unlike the pages of the other gradients.
earlier:
  "8.5": {products: [a3, a2]}
