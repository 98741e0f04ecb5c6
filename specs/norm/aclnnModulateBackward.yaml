format: 1
op: aclnnModulateBackward
extends: modulated
rename: {x: input}
page: ops-nn/vfusion/modulate_grad/docs/aclnnModulateBackward.md
header: aclnn_modulate_backward.h
products: [950, a3, a2]
lead: input
params:
  grad_output: {in: tensor, like: input, dtype: input.dtype, shape: input.shape}
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 3, strided: true}
  scale: &row {in: tensor, optional: true, like: input, rank: 2, dtype: input.dtype}
  shift: *row
  grad_input: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  grad_scale: &of-row {out: tensor, optional: true, like: scale, dtype: input.dtype, shape: "row_shapes[0]"}
  grad_shift: *of-row
rules:
  empty-together:
    holds: all(one is null or one.numel == 0 for one in [scale, shift])
    when: input.numel == 0
    says: if the input is empty, so are the scale and the shift
    witness: {input: "[2, 0, 8]", scale: "[2, 8]"}
  gradients-follow-inputs:
    holds: (scale is null) == (grad_scale is null) and (shift is null) == (grad_shift is null)
    says: the scale and the shift each come with their gradient
errors:
  161001: ["*-null"]
  161002: [input-dtype, scale-dtype, shift-dtype, input-format, scale-format, shift-format, input-rank,
    scale-rank, shift-rank, "*-fits", empty-together]
draw:
  scale: row_shapes[0] if chance(0.8) else null
  shift: row_shapes[0] if chance(0.8) else null
  grad_scale: null if scale is null else scale.shape
  grad_shift: null if shift is null else shift.shape
data: fused_norm_backward.thinned(input.shape[1], grad_output=grad_output)
independent: [{"*": 0}, {"*": -1}]
kernel: fused_norm_kernel.modulate_gradients(grad_output, input, scale)
faults: {last-rows-missed: tail, partial-sums-in-16-bits: precision}
oracle: modulation.gradients(grad_output, input, scale, shift)
example:
  args:
    grad_output: {shape: [2, 1, 1], dtype: FLOAT, data: [10, 20]}
    input: {shape: [2, 1, 1], dtype: FLOAT, data: [10, 20]}
    scale: {shape: [2, 1], dtype: FLOAT, data: [20, 30]}
    shift: {shape: [2, 1], dtype: FLOAT, data: [30, 40]}
    grad_input: {shape: [2, 1, 1], dtype: FLOAT}
    grad_scale: {shape: [2, 1], dtype: FLOAT}
    grad_shift: {shape: [2, 1], dtype: FLOAT}
  result:
    grad_scale: [100, 400]
    grad_shift: [10, 20]
errata:
  grad_input: The formula multiplies by scale, and aclnnModulate by 1 + scale. Either is accepted.
  names: The error rows name the forward operator's self and out, which are read as the tensors of that shape.
earlier:
  "9.1": {products: [a3, a2]}
