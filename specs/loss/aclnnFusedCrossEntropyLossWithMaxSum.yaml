format: 1
op: aclnnFusedCrossEntropyLossWithMaxSum
extends: aclnn
page: ops-nn/loss/fused_cross_entropy_loss_with_max_sum/docs/aclnnFusedCrossEntropyLossWithMaxSum.md
header: aclnn_fused_cross_entropy_loss_with_max_sum.h
products: [950, a3, a2]
params:
  logitsMax: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, dims: [rows]}
  sumExpLogits: &by-row {in: tensor, like: logitsMax, shape: logitsMax.shape}
  predictedLogits: *by-row
  labelSmoothing: {in: float}
  inputOptional: &reserved {in: tensor, optional: true, dtypes: [FLOAT]}
  weightOptional: *reserved
  vocabParallelLogitsOptional:
    {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16, BF16], rank: 2, strided: true,
     dims: [_, vocabulary]}
  lossOut: {out: tensor, like: logitsMax, shape: logitsMax.shape}
  softMaxOutOptional:
    {out: tensor, optional: true, like: logitsMax, rank: 2, shape: vocabParallelLogitsOptional.shape}
let:
  logits: vocabParallelLogitsOptional
rules:
  logits-for-each-row:
    holds: logits.shape[0] == logitsMax.shape[0]
    when: logits is not null
    says: the logits have a row for each maximum
  softmax-beside-logits:
    {holds: (logits is null) == (softMaxOutOptional is null), says: the logits come with their softmax}
  no-smoothing: {holds: labelSmoothing == 0, says: labelSmoothing is 0}
  operands-absent:
    holds: inputOptional is null and weightOptional is null
    says: inputOptional and weightOptional are null
    witness: {inputOptional: "[2]", weightOptional: "[2]"}
  inputOptional-dtype: {witness: {inputOptional: "[2]", inputOptional.dtype: INT32}}
  inputOptional-format: {witness: {inputOptional: "[2, 2, 2, 2]", inputOptional.format: NHWC}}
  inputOptional-rank-max: {witness: {inputOptional: "[1] * 9"}}
  inputOptional-contiguous: {witness: {inputOptional: "[2]", inputOptional.strides: "[2]"}}
  weightOptional-dtype: {witness: {weightOptional: "[2]", weightOptional.dtype: INT32}}
  weightOptional-format: {witness: {weightOptional: "[2, 2, 2, 2]", weightOptional.format: NHWC}}
  weightOptional-rank-max: {witness: {weightOptional: "[1] * 9"}}
  weightOptional-contiguous: {witness: {weightOptional: "[2]", weightOptional.strides: "[2]"}}
  not-empty: {holds: logitsMax.numel > 0 and (logits is null or logits.numel > 0), says: no tensor is empty}
errors:
  161001: ["*-null"]
  161002: [logitsMax-dtype, sumExpLogits-dtype, predictedLogits-dtype, vocabParallelLogitsOptional-dtype,
    lossOut-dtype, softMaxOutOptional-dtype, logitsMax-rank, sumExpLogits-rank, predictedLogits-rank,
    vocabParallelLogitsOptional-rank, lossOut-rank, softMaxOutOptional-rank, "*-shape", logits-for-each-row,
    no-smoothing]
compared: [operands-absent]
draw:
  labelSmoothing: 0
  inputOptional: "null"
  weightOptional: "null"
  vocabParallelLogitsOptional: "logitsMax.shape + [size()] if chance(0.85) else null"
  softMaxOutOptional: null if logits is null else logits.shape
data: vocab_parallel.with_statistics(sumExpLogits, logits)
independent: {"*": 0}
kernel: vocab_parallel_kernel.loss(logitsMax, sumExpLogits, predictedLogits, logits)
faults: {local-maximum-used: dispatch, maximum-added-to-loss: dispatch}
oracle: vocab_parallel.loss(logitsMax, sumExpLogits, predictedLogits, logits)
example:
  # The page passes tensors for inputOptional and weightOptional, which its table forbids.
  args:
    logitsMax: {shape: [2], dtype: FLOAT, data: [0.5, 1]}
    sumExpLogits: {shape: [2], dtype: FLOAT, data: [0.5, 1]}
    predictedLogits: {shape: [2], dtype: FLOAT, data: [0.5, 1]}
    labelSmoothing: 0
    inputOptional: null
    weightOptional: null
    vocabParallelLogitsOptional: {shape: [2, 2], dtype: FLOAT, data: [1, 0.5, 0.5, 1]}
    lossOut: {shape: [2], dtype: FLOAT}
    softMaxOutOptional: {shape: [2, 2], dtype: FLOAT}
  result:
    lossOut: [-1.1931472, -1]
    softMaxOutOptional: [3.2974425, 2, 0.60653066, 1]
errata:
  vocabParallelLogitsOptional: The table calls it an output. The formula and the prototype read it.
earlier:
  "9.1":
    products: [a3, a2]
    params: {inputOptional weightOptional: {strided: true}}
    rules: {inputOptional-contiguous: null, weightOptional-contiguous: null}
  "8.5": {params: {vocabParallelLogitsOptional: {lacks: {a3 a2: [FLOAT]}}}}
