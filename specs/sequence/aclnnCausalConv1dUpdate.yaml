format: 1
op: aclnnCausalConv1dUpdate
extends: cached_conv
page: ops-transformer/mamba/causal_conv1d/docs/aclnnCausalConv1dUpdate.md
header: aclnn_causal_conv1d_update.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3], strided: true}
  weight: {in: tensor, like: x, rank: 2, strided: false, dtype: x.dtype}
  convStatesRef: {inout: tensor, like: x, rank: 3, dtype: x.dtype}
  biasOptional: {in: tensor, optional: true, like: x, rank: 1, strided: false, dtype: x.dtype, shape: "[dim]"}
  queryStartLocOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cacheIndicesOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  numAcceptedTokensOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  blockIdxLastScheduledTokenOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  initialStateIdxOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  activation: {in: string, choices: [silu, none]}
  nullBlockId: {in: int64}
  maxQueryLen: {in: int64}
  y: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
rules:
  one-step:
    {holds: "x.shape[1] == 1", when: x.rank == 3, says: a fixed batch has one step, witness: {packed: false, steps: 2}}
  token-range:
    holds: batch <= x.shape[0] <= 8 * batch
    when: x.rank == 2
    says: cuSeqLen is 1 to 8 times the batch
    witness: {packed: true, steps: 10}
  speculation-has-four-taps:
    holds: k == 4
    when: numAcceptedTokensOptional is not null
    says: K is 4 if numAcceptedTokensOptional is given
    witness: {taps: 3, numAcceptedTokensOptional: "[sequences]"}
  packed-is-speculative:
    holds: numAcceptedTokensOptional is not null
    when: x.rank == 2
    says: packed sequences have numAcceptedTokensOptional
    witness: {packed: true, numAcceptedTokensOptional: "null"}
  longest-query:
    holds: maxQueryLen == -1 or maxQueryLen >= (1 if x.rank == 3 else ceil_div(x.shape[0], batch))
    says: maxQueryLen is -1, or can cover the sequences
    witness: {maxQueryLen: 0}
left_out:
  prefix-cache:
    when: blockIdxLastScheduledTokenOptional is not null or initialStateIdxOptional is not null
    says: states that are stored by blocks, for which the page has no formula
draw:
  steps: between(1, 8) if packed else 1
  taps: 4 if packed else pick([2, 3, 4])
  rows: max(taps - 1, 1) + steps - 1 + pick([0, 0, 1, 3])
  numAcceptedTokensOptional: "[sequences] if packed or taps == 4 and chance(0.4) else null"
  maxQueryLen: pick([-1, -1, steps])
faults:
  accepted-ignored: dispatch
errors:
  161001: [x-null, weight-null, convStatesRef-null, y-null]
  561002:
    ["*-dtype", "*-same-dtype", "*-rank", "*-shape", activation-choice, not-empty, tap-count, same-channels,
     channel-range, channels-aligned, history-fits, batch-range, line-for-each-sequence, starts-given,
     one-step, token-range, speculation-has-four-taps]
oracle: >-
  causal_conv_cached.cached(x, weight, convStatesRef, biasOptional, queryStartLocOptional, cacheIndicesOptional,
  true, numAcceptedTokensOptional, activation, nullBlockId)
kernel: >-
  causal_conv_cached_kernel.cached(x, weight, convStatesRef, biasOptional, queryStartLocOptional,
  cacheIndicesOptional, true, numAcceptedTokensOptional, activation, nullBlockId)
data: >-
  causal_conv_cached.consistent(x, weight, convStatesRef, queryStartLocOptional, cacheIndicesOptional,
  numAcceptedTokensOptional, nullBlockId)
independent: {x: -1, weight: -1, convStatesRef: -1, biasOptional: -1, y: -1}
example:  # with drawn elements in place of the constants
  args:
    x: {shape: [4, 1, 512], dtype: BF16}
    weight: {shape: [2, 512], dtype: BF16}
    convStatesRef: {shape: [4, 4, 512], dtype: BF16}
    biasOptional: {shape: [512], dtype: BF16}
    queryStartLocOptional: null
    cacheIndicesOptional: null
    numAcceptedTokensOptional: null
    blockIdxLastScheduledTokenOptional: null
    initialStateIdxOptional: null
    activation: silu
    nullBlockId: 0
    maxQueryLen: -1
    y: {shape: [4, 1, 512], dtype: BF16}
  result: {}
errata:
  taps: The formula gives the newest token the first tap, and PyTorch's convolution the last. Either passes.
  convStatesRef: >-
    The page does not lay out the new state. A line must hold, oldest first, what aclnnCausalConv1dUpdate reads next.
earlier:
  "9.1": {page: null}
