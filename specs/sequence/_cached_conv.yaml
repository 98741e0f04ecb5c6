# A causal convolution of sequences that continue from a cache.
format: 1
extends: aclnn
params:
  x: {dims: [tokens..., channels], values: {finite: true}}
  weight: {dims: [taps, _], values: {finite: true}}
  convStatesRef: {values: {finite: true}}
  biasOptional: {values: {finite: true}}
let:
  k: weight.shape[0]
  dim: x.shape[-1]
  batch: x.shape[0] if queryStartLocOptional is null else queryStartLocOptional.numel - 1
rules:
  not-empty: {holds: "min(x.numel, convStatesRef.numel) > 0", says: x and convStatesRef are not empty}
  tap-count: {holds: 2 <= k <= 4, says: K is 2 to 4, witness: {taps: "pick([1, 5])"}}
  same-channels:
    holds: weight.shape[1] == dim and convStatesRef.shape[2] == dim
    says: weight and convStatesRef have the channels of x
  channel-range:
    holds: 64 <= dim <= 16384
    says: dim is 64 to 16,384
    witness: {channels: "pick([48, 16400])", sequences: 1, steps: 1}
  channels-aligned: {holds: dim % 16 == 0, says: a row is a multiple of 32 bytes, witness: {channels: 72}}
  history-fits: {holds: "convStatesRef.shape[1] >= k - 1", says: stateLen is at least K - 1, witness: {taps: 4, rows: 2}}
  batch-range:
    holds: 1 <= batch <= 1024
    when: x.rank == 3
    says: the batch is 1 to 1024
    witness: {sequences: 1025, channels: 64, steps: 1, packed: false}
  packed-batch-range:
    holds: 1 <= batch <= 1024
    when: x.rank == 2 and queryStartLocOptional is not null
    says: the batch is 1 to 1024, which the page says of fixed batches alone
    witness: {sequences: 1025, channels: 64, steps: 1, packed: true}
  line-for-each-sequence:
    holds: convStatesRef.shape[0] >= batch
    when: cacheIndicesOptional is null and (x.rank == 3 or queryStartLocOptional is not null)
    says: the cache has a line for each sequence
    witness: {sequences: 3, lines: 2, cacheIndicesOptional: "null"}
  line-for-each-index:
    holds: convStatesRef.shape[0] >= batch
    when: cacheIndicesOptional is not null
    says: the cache has a line for each index, which the constraints demand and the table does not
    witness: {sequences: 3, lines: 2, cacheIndicesOptional: "[3]"}
  starts-given:
    holds: queryStartLocOptional is not null
    when: x.rank == 2
    says: packed sequences have queryStartLocOptional
    witness: {packed: true, steps: 1, queryStartLocOptional: "null"}
  starts-of-fixed-batch:
    holds: batch == x.shape[0]
    when: x.rank == 3
    says: queryStartLocOptional fits the first axis of x
    witness: {packed: false, queryStartLocOptional: "[sequences + 2]", lines: sequences + 2}
untestable:
  "blockIdxLastScheduledTokenOptional-*": any call that has it is left out
  "initialStateIdxOptional-*": any call that has it is left out
draw:
  packed: lead.rank == 2
  sequences: size(1, 1024)
  channels: size(64, 16384) // 16 * 16
  lines: sequences + pick([0, 1, 3])
  x: "[sequences * steps - between(0, sequences - 1) * (steps > 1), channels] if packed else [sequences, steps, channels]"
  weight: "[taps, channels]"
  convStatesRef: "[lines, rows, channels]"
  queryStartLocOptional: "[sequences + 1] if packed or chance(0.2) else null"
  blockIdxLastScheduledTokenOptional: "null"
  initialStateIdxOptional: "null"
  nullBlockId: pick([-1, -1, lines])
faults:
  cache-indices-ignored: dispatch
  short-sequence-not-stored: degenerate-shape
