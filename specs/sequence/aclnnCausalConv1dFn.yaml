format: 1
op: aclnnCausalConv1dFn
extends: cached_conv
page: ops-transformer/mamba/causal_conv1d/docs/aclnnCausalConv1dFn.md
header: aclnn_causal_conv1d_fn.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3], strided: true}
  weight: {in: tensor, like: x, rank: 2, strided: false, dtype: x.dtype}
  convStatesRef: {inout: tensor, like: x, rank: 3, dtype: x.dtype}
  biasOptional: {in: tensor, optional: true, like: x, rank: 1, strided: false, dtype: x.dtype, shape: "[dim]"}
  queryStartLocOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cacheIndicesOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  initialStateModeOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]", values: {min: 0, max: 1}}
  blockIdxFirstScheduledTokenOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  blockIdxLastScheduledTokenOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  initialStateIdxOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  numComputedTokensOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  activation: {in: string, choices: [silu, none]}
  nullBlockId: {in: int64}
  blockSizeToAlign: {in: int64}
  y: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
rules:
  token-range:
    holds: batch <= x.shape[0] <= 1048576
    when: x.rank == 2
    says: cuSeqLen is from the batch to 1,048,576
    witness: {packed: true, sequences: 3, x: "[2, channels]"}
left_out:
  prefix-cache:
    when: >-
      blockSizeToAlign != 0 or any(one is not null for one in [blockIdxFirstScheduledTokenOptional,
      blockIdxLastScheduledTokenOptional, initialStateIdxOptional, numComputedTokensOptional])
    says: states that are stored by blocks, for which the page has no formula
untestable:
  "blockIdxFirstScheduledTokenOptional-*": any call that has it is left out
  "numComputedTokensOptional-*": any call that has it is left out
draw:
  steps: size()
  taps: pick([2, 3, 4])
  rows: max(taps - 1, 1) + pick([0, 0, 1, 3])
  blockIdxFirstScheduledTokenOptional: "null"
  numComputedTokensOptional: "null"
  blockSizeToAlign: 0
faults:
  stale-history-used: dispatch
errors:
  161001: [x-null, weight-null, convStatesRef-null, y-null]
  561002:
    ["*-dtype", "*-same-dtype", "*-rank", "*-shape", activation-choice, not-empty, tap-count, same-channels,
     channel-range, channels-aligned, history-fits, batch-range, line-for-each-sequence, starts-given,
     token-range]
oracle: >-
  causal_conv_cached.cached(x, weight, convStatesRef, biasOptional, queryStartLocOptional, cacheIndicesOptional,
  false if initialStateModeOptional is null else initialStateModeOptional, null, activation, nullBlockId)
kernel: >-
  causal_conv_cached_kernel.cached(x, weight, convStatesRef, biasOptional, queryStartLocOptional,
  cacheIndicesOptional, false if initialStateModeOptional is null else initialStateModeOptional, null, activation, nullBlockId)
data: >-
  causal_conv_cached.consistent(x, weight, convStatesRef, queryStartLocOptional, cacheIndicesOptional,
  null, nullBlockId)
independent: {x: -1, weight: -1, convStatesRef: -1, biasOptional: -1, y: -1}
example:  # with drawn elements in place of the constants
  args:
    x: {shape: [8, 64], dtype: BF16}
    weight: {shape: [3, 64], dtype: BF16}
    convStatesRef: {shape: [2, 3, 64], dtype: BF16}
    biasOptional: {shape: [64], dtype: BF16}
    queryStartLocOptional: {shape: [3], dtype: INT32, data: [0, 4, 8]}
    cacheIndicesOptional: null
    initialStateModeOptional: null
    blockIdxFirstScheduledTokenOptional: null
    blockIdxLastScheduledTokenOptional: null
    initialStateIdxOptional: null
    numComputedTokensOptional: null
    activation: silu
    nullBlockId: 0
    blockSizeToAlign: 0
    y: {shape: [8, 64], dtype: BF16}
  result: {}
errata:
  early: The page has the first K - 1 outputs 0 without a history, and also starts from a state of zeros. Either passes.
  taps: The formula gives the newest token the first tap, and PyTorch's convolution the last. Either passes.
  convStatesRef: >-
    The page does not lay out the new state. A line must hold, oldest first, what aclnnCausalConv1dUpdate reads next.
earlier:
  "9.1": {page: null}
