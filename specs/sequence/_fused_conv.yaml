# A causal convolution of three taps with a cache, speculated tokens, cached prefixes and a residual.
format: 1
extends: aclnn
params:
  # No step may leave the dtype's range.
  x: {dims: [tokens..., channels], values: &small {finite: true, min: -100, max: 100}}
  weight: {values: *small}
  convStates: {dims: [lines, rows, _], values: *small}
  bias: {values: *small}
  initialStateMode: {values: {min: 0, max: 2}}
let:
  dim: x.shape[-1]
  state_len: convStates.shape[1]
  batch: x.shape[0] if x.rank == 3 else queryStartLoc.numel - 1
  block_arguments: "[blockIdxFirstScheduledToken, blockIdxLastScheduledToken, initialStateIdx]"
  by_blocks: cacheIndices is not null and cacheIndices.rank == 2
  accepted_in_prefill: 0
  operands: >-
    [x, weight, convStates, queryStartLoc, cacheIndices, numAcceptedTokens, numComputedTokens, initialStateIdx,
     blockIdxFirstScheduledToken, blockIdxLastScheduledToken, padSlotId, maxQueryLen, residualConnection, blockSize,
     convMode]
rules:
  not-empty: {holds: "min(x.numel, convStates.numel) > 0", says: x and convStates are not empty}
  three-taps: {holds: "weight.shape[0] == 3", says: K is 3}
  same-channels:
    holds: weight.shape[1] == dim and convStates.shape[2] == dim
    says: weight and convStates have the channels of x
  channel-range:
    holds: 64 <= dim <= 16384
    says: dim is 64 to 16,384
    witness: {channels: "pick([48, 16400])", sequences: 1, steps: 1}
  channels-aligned: {holds: dim % 16 == 0, says: dim is a multiple of 16, witness: {channels: 72}}
  batch-range:
    holds: 1 <= batch <= 256
    says: the batch is 1 to 256
    witness: {sequences: 257, channels: 64, steps: 1, paged: false}
  token-range:
    holds: batch <= x.shape[0] <= 1048576 and x.numel <= 4294967296
    when: x.rank == 2
    says: cu_seq_len is from the batch to 1,048,576, and x has at most 2^32 elements
    witness: {sequences: 3, x: "[2, channels]"}
  steps-limit:
    holds: x.shape[1] <= 8
    when: x.rank == 3
    says: a fixed batch has at most 8 tokens in a sequence
    witness: {packed: false, steps: 9}
  history-fits: {holds: state_len >= 2, says: stateLen is at least K - 1, witness: {rows: 1}}
  history-limit:
    holds: state_len <= 9
    says: stateLen is at most 9, which the page's third scenario exceeds
    witness: {rows: 10, packed: true, steps: 8}
  history-of-fixed-batch:
    holds: state_len == x.shape[1] + 1
    when: x.rank == 3
    says: stateLen is K - 1 + m for m + 1 tokens
    witness: {packed: false, steps: 2, rows: 4}
  history-of-decoding:
    holds: state_len > maxQueryLen + 1
    when: x.rank == 2 and maxQueryLen <= 8
    says: stateLen exceeds the longest sequence by more than 1, as the third scenario demands
    witness: {packed: true, steps: "between(1, 8)", rows: steps + 1}
  starts-given:
    holds: queryStartLoc is not null
    when: x.rank == 2
    says: packed sequences have queryStartLoc
  starts-of-fixed-batch:
    holds: queryStartLoc.numel == batch + 1
    when: x.rank == 3 and queryStartLoc is not null
    says: queryStartLoc fits the first axis of x
    witness: {packed: false, queryStartLoc: "[sequences + 2]"}
  index-for-each-sequence:
    holds: cacheIndices.shape[0] == batch
    when: cacheIndices is not null
    says: cacheIndices has a row for each sequence
  line-for-each-sequence:
    holds: convStates.shape[0] >= batch
    when: cacheIndices is null
    says: the cache has a line for each sequence
    witness: {sequences: 3, lines: 2, paged: false, cacheIndices: "null"}
  line-for-each-index:
    holds: convStates.shape[0] >= cacheIndices.numel
    when: cacheIndices is not null
    says: the cache has a line for each index, unless some are padSlotId
    witness: {sequences: 3, lines: 2, paged: false, cacheIndices: "[3]"}
  blocks-range:
    holds: 1 <= cacheIndices.shape[1] <= 1024
    when: by_blocks
    says: maxNumBlocks is 1 to 1024
    witness: {paged: true, blocks: 1025, sequences: 1, channels: 64}
  blocks-hold-a-sequence:
    holds: cacheIndices.shape[1] * blockSize >= (x.shape[1] if x.rank == 3 else maxQueryLen)
    when: by_blocks and blockSize >= 2
    says: maxNumBlocks blocks hold the longest sequence
    witness: {paged: true, packed: true, steps: 12, blockSize: 2, blocks: 5}
  block-size: {holds: blockSize == 0 or blockSize >= 2, says: blockSize is 0 or at least 2}
  block-size-given:
    holds: blockSize != 0
    when: by_blocks
    says: cached prefixes have a blockSize
    witness: {paged: true, blockSize: 0, blocks: 2}
  block-arguments-together:
    holds: all((one is not null) == by_blocks for one in block_arguments) and (numComputedTokens is not null or not by_blocks)
    says: a cacheIndices of two axes comes with the three block indices and numComputedTokens, and no other does
  computed-for-pangu:
    holds: numComputedTokens is not null
    when: convMode == 1
    says: convMode 1 has numComputedTokens
    witness: {paged: false, convMode: 1, numComputedTokens: "null"}
  longest-as-given:
    holds: maxQueryLen in [-1, x.shape[1]] if x.rank == 3 else maxQueryLen + batch - 1 <= x.shape[0] <= maxQueryLen * batch
    says: maxQueryLen can be the longest sequence's length, or is -1 for a fixed batch
  unused-modes:
    holds: activationMode == 0 and runMode == 0
    says: activationMode and runMode, which are not supported, are 0
compared: [history-of-decoding, history-limit]
dims: {batch: batch, longest: "x.shape[1] if x.rank == 3 else maxQueryLen"}
draw:
  packed: lead.rank == 2
  paged: chance(0.35)
  sequences: size(1, 256)
  channels: size(64, 16384) // 16 * 16
  decodes: not packed or chance(0.4)
  length: size(1, 8) if decodes else size(9)
  steps: min(length, 7) if packed and decodes else length
  rows: steps + 1 if not packed else between(steps + 2, 9) if steps < 8 else pick([2, 2, between(3, 9)])
  blockSize: max(pick([2, 3, 8, 128, 256]), ceil_div(steps, 6)) if paged else pick([0, 128])
  blocks: ceil_div(steps, blockSize) + between(0, 2) if paged else 1
  lines: sequences * blocks + pick([0, 1, 3])
  x: "[between(steps + sequences - 1, steps * sequences), channels] if packed else [sequences, steps, channels]"
  weight: "[3, channels]"
  convStates: "[lines, rows, channels]"
  queryStartLoc: "[sequences + 1] if packed or chance(0.3) else null"
  cacheIndices: "[sequences, blocks] if paged else [sequences] if chance(0.8) else null"
  counted: paged or chance(0.7)
  numComputedTokens: "[sequences] if counted else null"
  numAcceptedTokens: "[sequences] if (counted or steps <= 8) and chance(0.6) else null"
  blockIdxFirstScheduledToken: &paged "[sequences] if paged else null"
  blockIdxLastScheduledToken: *paged
  initialStateIdx: *paged
  convMode: pick([0, 1]) if counted else 0
  maxQueryLen: steps if packed else pick([-1, steps])
  activationMode: 0
  runMode: 0
  padSlotId: pick([-1, -1, lines])
data: causal_conv_fused.consistent(operands, accepted_in_prefill)
faults:
  cache-indices-ignored: dispatch
  accepted-ignored: dispatch
  stale-history-used: dispatch
  prefix-blocks-not-filled: dispatch
  first-outputs-not-reset: dispatch
  short-sequence-not-stored: degenerate-shape
