format: 1
op: aclnnFusedLinearCrossEntropyLossGrad
extends: aclnn
page: ops-nn/matmul/fused_linear_cross_entropy_loss_grad/docs/aclnnFusedLinearCrossEntropyLossGrad.md
header: aclnn_fused_linear_cross_entropy_loss_grad.h
products: [a3, a2]
lead: input
params:
  grad: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "input.shape[:1]"}
  input:
    {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true, dims: [rows, k],
     values: {summed: "input.shape[1]"}}
  weight:
    {in: tensor, like: input, dtype: input.dtype, dims: [vocabulary, k], values: {summed: "input.shape[1]"}}
  targetMask: {in: tensor, dtypes: [UINT8], rank: 1, strided: true}
  maskedTarget:
    {in: tensor, dtypes: [INT64, INT32], rank: 1, strided: true, shape: grad.shape,
     values: {index_below: "weight.shape[0]"}}
  labelSmoothing: {in: float}
  logitsMaxOptional: &by-row {in: tensor, optional: true, like: grad}
  sumExpLogitsOptional: *by-row
  softmaxOptional: {in: tensor, optional: true, like: grad, rank: 2, shape: "grad.shape + weight.shape[:1]"}
  inputGradOut: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  weightGradOut: {out: tensor, like: input, dtype: input.dtype, shape: weight.shape}
let:
  statistics: "[logitsMaxOptional, sumExpLogitsOptional]"
rules:
  softmax-or-statistics:
    holds: softmaxOptional is not null or all(one is not null for one in statistics)
    says: the softmax is given, or both the maximum and the sum
  statistics-for-each-row:
    holds: all(one is null or one.shape == grad.shape for one in statistics)
    when: softmaxOptional is null
    says: the maximum and the sum have the shape of grad
  unused-statistics-fit:
    holds: all(one is null or one.shape == grad.shape for one in statistics)
    says: the maximum and the sum have the shape of grad, also beside a softmax
  same-depth: {holds: "input.shape[1] == weight.shape[1]", says: input and weight agree on k}
  many-words: {holds: "weight.shape[0] >= 128", says: weight has at least 128 rows, witness: {words: 127}}
  bit-for-each-row: {holds: 8 * targetMask.numel >= grad.numel, says: the mask has a bit for each row}
  grad-rank-max: {witness: {grad: "[input.shape[0], 1]"}}
  no-smoothing: {holds: labelSmoothing == 0, says: labelSmoothing is 0}
  platform-supported: {untestable: no argument changes the platform}
errors:
  161001: [grad-null, input-null, weight-null, targetMask-null, maskedTarget-null, softmax-or-statistics]
  161002: [no-smoothing, grad-dtype, input-dtype, weight-dtype, targetMask-dtype, maskedTarget-dtype,
    logitsMaxOptional-dtype, sumExpLogitsOptional-dtype, softmaxOptional-dtype, grad-format, input-format,
    weight-format, targetMask-format, maskedTarget-format, logitsMaxOptional-format,
    sumExpLogitsOptional-format, softmaxOptional-format, grad-rank, input-rank, weight-rank, targetMask-rank,
    maskedTarget-rank, softmaxOptional-rank, grad-shape, maskedTarget-shape, softmaxOptional-shape,
    statistics-for-each-row, bit-for-each-row, same-depth, many-words]
  361001: [platform-supported]
draw:
  words: 127 + size()
  weight: "[words, input.shape[1]]"
  targetMask: "[pick([ceil_div(input.shape[0], 8)] * 3 + input.shape[:1])]"
  labelSmoothing: 0
  has_softmax: chance(0.5)
  softmaxOptional: "[input.shape[0], words] if has_softmax else null"
  logitsMaxOptional: "null if has_softmax and chance(0.7) else input.shape[:1]"
  sumExpLogitsOptional: "null if logitsMaxOptional is null else input.shape[:1]"
data: >-
  vocab_parallel.of_forward_pass(grad, input, weight, logitsMaxOptional=logitsMaxOptional,
  sumExpLogitsOptional=sumExpLogitsOptional, softmaxOptional=softmaxOptional)
kernel: >-
  vocab_parallel_kernel.linear_gradients(grad, input, weight, targetMask, maskedTarget, logitsMaxOptional,
  sumExpLogitsOptional, softmaxOptional)
faults:
  mask-ignored: dispatch
  mask-of-first-byte: tail
  local-maximum-used: specialised-path
  last-block-of-k-missed: tail
oracle: >-
  vocab_parallel.linear_gradients(grad, input, weight, targetMask, maskedTarget, logitsMaxOptional,
  sumExpLogitsOptional, softmaxOptional)
errata:
  weightGradOut: The table gives its second axis the length of grad. The formula and the example have H.
  inputGradOut: The formula with a softmax transposes the weight, which its shape does not allow.
  targetMask: The page does not say at which end of a byte the first bit is. Either is accepted.
