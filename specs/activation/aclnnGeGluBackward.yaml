format: 1
op: aclnnGeGluBackward
extends: two_halves
rename: {x: self}
page: ops-nn/activation/ge_glu_grad_v2/docs/aclnnGeGluBackward.md
header: aclnn_geglu_backward.h
products: [950, a3, a2, 310p]
signature: [gradOutput, self, gelu, dim, approximate, gradInput]
lead: self
params:
  gradOutput: &half {in: tensor, like: self, dtype: self.dtype, shape: halved}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8], strided: true}
  gelu: *half
  dim: {in: int64}
  approximate: {in: int64, choices: [0, 1]}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  by-tanh: {holds: approximate != 0, products: [310p], says: GELU is approximated by tanh}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-shape", even-axis, dim-in-range, approximate-choice]
data: gated_backward.saved_gelu(self, dim, approximate == 1, false)
allows:
  single-element: {says: self and gradInput have an axis of even size}
independent: other_axes(self, dim)
kernel: gated_kernel.geglu_gradient(gradOutput, self, gelu, dim, approximate == 1, false)
faults: {gradients-swapped: dispatch, gelu-by-tanh: precision}
oracle: gated_backward.geglu(gradOutput, self, gelu, dim, approximate == 1, false)
example:
  args:
    gradOutput: {shape: [2, 1], dtype: FLOAT16, data: [-2, -1]}
    self: {shape: [2, 2], dtype: FLOAT16, data: [-2, -1, 0, 1]}
    gelu: {shape: [2, 1], dtype: FLOAT16, data: [-2, -1]}
    dim: -1
    approximate: 1
    gradInput: {shape: [2, 2], dtype: FLOAT16}
  result: {gradInput: [4, -0.3318563, 1, 0]}
errata:
  formula: The formula gives only the gradient of the linear half. The gate's is the derivative of aclnnGeGlu.
  dim: The table lets dim equal the rank, which an error row refuses.
  header: The header supports only the last axis and tanh, while the page has every axis and both forms.
  example: The example fills its FLOAT16 tensors from float32 arrays. Their values are taken.
earlier:
  "8.5": {products: [950, a2]}
