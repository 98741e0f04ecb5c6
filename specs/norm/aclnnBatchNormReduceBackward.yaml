format: 1
op: aclnnBatchNormReduceBackward
extends: batch_channels
page: ops-nn/norm/sync_batch_norm_backward_reduce/docs/aclnnBatchNormReduceBackward.md
header: aclnn_batch_norm_backward_reduce.h
products: [950, a3, a2, 910]
lead: input
params:
  gradOut: {in: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, rank: [2, 8], strided: true}
  mean: &vector {in: tensor, like: input, rank: 1, shape: [channels]}
  invstd: {in: tensor, like: input, rank: 1, dtype: mean.dtype, shape: [channels], values: {min: 0}}
  weight: *vector
  inputG: {in: bool}
  weightG: {in: bool}
  biasG: {in: bool}
  sumDy: &sum {out: tensor, optional: true, like: input, rank: 1, shape: [channels]}
  sumDyXmu: *sum
  gradWeight: *sum
  gradBias: *sum
let:
  wanted: "[sumDy, sumDyXmu] * inputG + [gradWeight] * weightG + [gradBias] * biasG"
rules:
  has-channels: {holds: channels > 0, says: the channel axis is not empty}
  wanted-outputs-given:
    {holds: all(one is not null for one in wanted), says: each output that is asked for is given}
  wanted-outputs-supported:
    holds: >-
      all(one.dtype in [FLOAT, FLOAT16] + [BF16] * (product != '910') and one.format == ND for one in wanted)
    says: each output that is asked for has a supported dtype and format
  wanted-for-each-channel:
    {holds: all(one.numel == channels for one in wanted), says: each output that is asked for has C elements}
errors:
  161001: [gradOut-null, input-null, mean-null, invstd-null, wanted-outputs-given]
  161002:
    [gradOut-dtype, input-dtype, mean-dtype, invstd-dtype, weight-dtype, gradOut-format, input-format,
     mean-format, invstd-format, weight-format, "gradOut-same-*", wanted-outputs-supported, gradOut-rank,
     input-rank, has-channels, wanted-for-each-channel]
compared: [weight-null, invstd-same-dtype]
draw:
  inputG: chance(0.8)
  weightG: chance(0.7)
  biasG: chance(0.7)
  sumDy: "[channels] if inputG or chance(0.3) else null"
  sumDyXmu: "[channels] if inputG or chance(0.3) else null"
  gradWeight: "[channels] if weightG or chance(0.3) else null"
  gradBias: "[channels] if biasG or chance(0.3) else null"
data: channel_norm_backward.thinned('gradOut', gradOut)
independent: {"*": 0, gradOut: 1, input: 1}
kernel: channel_norm_kernel.batch_sums(gradOut, input, mean, invstd)
faults:
  weight-gradient-unscaled: dispatch
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
oracle: >-
  channel_norm_backward.batch_sums(gradOut, input, mean, invstd, [inputG, weightG, biasG], input.dtype)
example:
  args:
    gradOut: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    input: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mean: {shape: [2], dtype: FLOAT, data: [1, 1]}
    invstd: {shape: [2], dtype: FLOAT, data: [1, 1]}
    weight: {shape: [2], dtype: FLOAT, data: [1, 1]}
    inputG: true
    weightG: true
    biasG: true
    sumDy: {shape: [2], dtype: FLOAT}
    sumDyXmu: {shape: [2], dtype: FLOAT}
    gradWeight: {shape: [2], dtype: FLOAT}
    gradBias: {shape: [2], dtype: FLOAT}
  result: {sumDy: [7, 8], sumDyXmu: [21, 30], gradWeight: [21, 30], gradBias: [7, 8]}
errata:
  dtypes: The page does not say that the statistics may differ in dtype. Such calls are open.
  error-rows: >-
    One refuses an unsupported dtype or format of any output, and three others only of those that are asked
    for. An output that is not asked for is open.
earlier:
  "9.0":
    open: [gradOut-null, input-null, mean-null, invstd-null]
    errata: {error-rows: "The first is about the dtypes of another operator, in place of the null inputs."}
  "8.5": {products: [a3, a2]}
