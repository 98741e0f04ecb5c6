format: 1
op: aclnnSoftmaxBackward
extends: softmax_axis
page: ops-nn/activation/softmax_grad/docs/aclnnSoftmaxBackward.md
header: aclnn_softmax_backward.h
products: [950, a3, a2, 310p, 910]
rename: {self: gradOutput}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT16, FLOAT, BF16]
    rank: [0, 8]
    strided: true
    values: {summed: "prod(gradOutput.shape[dim:][:1])"}
  output:
    {in: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape,
     values: {summed: "prod(output.shape[dim:][:1])"}}
  dim: {in: int64}
  # The page offers other dtypes through a cast. One to an integer is disputed, so that stays open.
  out:
    out: tensor
    like: gradOutput
    dtypes: [FLOAT16, FLOAT, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: gradOutput.shape
rules:
  dim-in-range:
    holds: in_range(dim, gradOutput.rank)
    says: dim lies in [-rank, rank - 1]
errors:
  161001: ["*-null"]
  161002: [dim-in-range, gradOutput-dtype, output-dtype, "*-shape"]
independent: other_axes(out, dim)
aten: _softmax_backward_data(gradOutput, output, dim, gradOutput.dtype)
oracle: softmax.softmax_gradient(gradOutput, output, dim)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    output: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    dim: 0
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [-28, -37, -26, -70, -48, -66, -66, -93]}
errata:
  out.dtypes: The table lists three dtypes, and its note offers others through a cast.
earlier:
  "8.5": {products: [a3, a2]}
