format: 1
op: aclnnInplaceFusedCausalConv1d
extends: fused_conv
page: ops-transformer/attention/inplace_fused_causal_conv1d/docs/aclnnInplaceFusedCausalConv1d.md
header: aclnn_inplace_fused_causal_conv1d.h
products: [950]
params:
  x: {inout: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3], strided: true}
  weight: {in: tensor, like: x, rank: 2, strided: false, dtype: x.dtype}
  convStates: {inout: tensor, like: x, rank: 3, dtype: x.dtype}
  queryStartLoc: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cacheIndices: {in: tensor, optional: true, dtypes: [INT32], rank: [1, 2]}
  initialStateMode: &each {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  bias: {in: tensor, optional: true, like: weight, rank: 1, dtype: x.dtype, shape: "[dim]"}
  numAcceptedTokens: *each
  numComputedTokens: *each
  blockIdxFirstScheduledToken: *each
  blockIdxLastScheduledToken: *each
  initialStateIdx: *each
  activationMode: {in: int64}
  padSlotId: {in: int64}
  runMode: {in: int64}
  maxQueryLen: {in: int64}
  residualConnection: {in: int64, choices: [0, 1]}
  blockSize: {in: int64}
  convMode: {in: int64, choices: [0, 1]}
errors:
  161001: [x-null, weight-null, convStates-null]
  # The shapes of bias and initialStateMode, which have no effect, are open.
  561002:
    ["*-dtype", "*-same-dtype", "*-choice", x-rank, weight-rank, convStates-rank, queryStartLoc-rank, cacheIndices-rank,
     "num*-rank", "num*-shape", "blockIdx*-rank", "blockIdx*-shape", initialStateIdx-rank, initialStateIdx-shape,
     not-empty, three-taps, same-channels, channel-range, channels-aligned, batch-range, token-range,
     steps-limit, history-fits, index-for-each-sequence, line-for-each-sequence, blocks-range, blocks-hold-a-sequence,
     block-size, block-size-given]
oracle: causal_conv_fused.fused(operands, in_place=true)
kernel: causal_conv_fused_kernel.fused(operands, in_place=true)
independent: {x: -1, weight: -1, convStates: -1, bias: -1}
example:
  args:
    x: {shape: [19, 128], dtype: FLOAT16}
    weight: {shape: [3, 128], dtype: FLOAT16}
    convStates: {shape: [8, 2, 128], dtype: FLOAT16}
    queryStartLoc: {shape: [5], dtype: INT32, data: [0, 9, 12, 15, 19]}
    cacheIndices: {shape: [4], dtype: INT32, data: [0, 3, 1, 5]}
    initialStateMode: {shape: [4], dtype: INT32, data: [1, 0, 2, 1]}
    bias: {shape: [128], dtype: FLOAT16}
    numAcceptedTokens: null
    numComputedTokens: null
    blockIdxFirstScheduledToken: null
    blockIdxLastScheduledToken: null
    initialStateIdx: null
    activationMode: 0
    padSlotId: -1
    runMode: 0
    maxQueryLen: 9
    residualConnection: 0
    blockSize: 0
    convMode: 0
  result: {}  # the page prints none
errata:
  example: >-
    The page's call gives the total length as maxQueryLen, and accepts 0 tokens of short sequences. Here one sequence is
    long enough for a prefill.
  numAcceptedTokens: >-
    The table has 1 to the length, and the constraints 0 in a prefill and at most the length less 1 otherwise. The formula
    has no place for 0, so only a sequence without a history gets it.
  blockSize: The table wants at least 2. The constraints and the example allow 0 without cached prefixes.
earlier:
  "9.1":
    let: {accepted_in_prefill: 1}
    rules:
      block-size-always: {holds: blockSize != 0, says: blockSize is not 0, witness: {paged: false, blockSize: 0}}
    errors: {561002: [line-for-each-index]}
    draw:
      blockSize: max(pick([2, 3, 8, 128, 256]), ceil_div(steps, 6))
    example: null
  "9.0": {page: null}
