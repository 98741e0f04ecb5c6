format: 1
op: aclnnLogSoftmaxBackward
extends: softmax_axis
page: ops-nn/activation/log_softmax_grad/docs/aclnnLogSoftmaxBackward.md
header: aclnn_logsoftmax_backward.h
products: [950, a3, a2, 310p, 910]
rename: {self: gradOutput}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT16, FLOAT, BF16]
    unclear: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {summed: "prod(gradOutput.shape[dim:][:1])"}
  output:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    # A logarithm of a share is at most 0. Far above that, exp overflows and nothing is left to compare.
    values: {max: 4}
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
    when: dim != gradOutput.rank
    says: dim lies in [-rank, rank - 1]
  dim-below-rank: {holds: "dim != max(gradOutput.rank, 1)", says: dim is not the rank itself}
errors:
  161001: ["*-null"]
  161002: [dim-in-range, gradOutput-dtype, output-dtype, "*-shape"]
compared: ["*-rank-min"]
independent: other_axes(out, dim)
aten: _log_softmax_backward_data(gradOutput, output, dim, gradOutput.dtype)
oracle: softmax.log_softmax_gradient(gradOutput, output, dim)
errata:
  out.dtypes: The table lists three dtypes, and its note offers others through a cast.
  dim: The table's range includes the rank, which names no axis.
earlier:
  "8.5":
    page: ops-nn/activation/logsoftmax_grad/docs/aclnnLogSoftmaxBackward.md
    products: [a3, a2]
