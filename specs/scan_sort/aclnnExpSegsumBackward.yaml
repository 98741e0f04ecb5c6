format: 1
op: aclnnExpSegsumBackward
extends: aclnn
page: ops-math/math/exp_segsum_grad/docs/aclnnExpSegsumBackward.md
header: aclnn_exp_segsum_backward.h
products: [a3, a2]
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [4, 5], strided: true, dims: [rows..., _, steps]}
  gradSelf: {in: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
  gradInput:
    {out: tensor, like: gradOutput, rank: [3, 4], dtype: gradOutput.dtype, shape: "gradOutput.shape[:-1]"}
rules:
  square: {holds: "same(gradOutput.shape[-2:])", says: the last two axes have one size}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-rank", "*-shape", square]
draw:
  gradOutput: "shape(max(lead.rank, 2) - 2) + [size(1, 1100)] * 2"
independent: {"*": range(gradOutput.rank - 2)}
kernel: segsum_kernel.gradient(gradOutput, gradSelf)
faults: {diagonal-counted: tail, carry-lost-between-tiles: buffer-budget, running-sum-in-16-bits: precision}
oracle: segsum.gradient(gradOutput, gradSelf)
example:
  args:
    gradOutput: &gradOutput
      shape: [1, 1, 1, 4, 4]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    gradSelf: *gradOutput
    gradInput: {shape: [1, 1, 1, 4], dtype: FLOAT}
  result:
    gradInput: [0, 3, 4, 3]
errata:
  gradInput: The table calls it an input. It is the result.
