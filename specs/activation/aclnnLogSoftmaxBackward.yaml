format: 1
op: aclnnLogSoftmaxBackward
extends: softmax_backward
page: ops-nn/activation/log_softmax_grad/docs/aclnnLogSoftmaxBackward.md
header: aclnn_logsoftmax_backward.h
params:
  gradOutput: {rank: [1, 8], unclear: {310p 910: [BF16]}}
  # A logarithm of a share is at most 0. Far above that, exp overflows and nothing is left to compare.
  output: {values: {max: 4}}
rules:
  dim-in-range: {when: dim != gradOutput.rank}
  dim-below-rank: {holds: "dim != max(gradOutput.rank, 1)", says: dim is not the rank itself}
compared: ["*-rank-min"]
oracle: softmax.log_softmax_gradient(gradOutput, output, dim)
errata:
  out: The table lists three dtypes, and its note offers others through a cast.
  dim: The table's range includes the rank, which names no axis.
