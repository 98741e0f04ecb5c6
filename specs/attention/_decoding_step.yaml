# The first two versions of IncreFlashAttention: one new token over a plain cache.
format: 1
extends: aclnn
let:
  batch: query.shape[0]
  key_heads: numKeyValueHeads or numHeads
  head_size: query.shape[2] // numHeads if inputLayout == 'BSH' else query.shape[3]
  s_axis: 2 if inputLayout == 'BNSD' else 1
  # The shape of a key or a value without its B and S.
  token: "[key_heads * head_size] if inputLayout == 'BSH' else [key_heads, head_size]"
  longest: max(one.shape[s_axis] for one in key)
  step: "[query, key, value, attenMask, actualSeqLengths, numHeads, key_heads, scaleValue, inputLayout]"
rules:
  query-has-layout:
    holds: query.rank == len(inputLayout)
    when: inputLayout in ['BSH', 'BNSD', 'BSND']
    says: query has an axis for each letter of inputLayout
  one-query-token: {holds: "query.shape[s_axis] == 1", says: the S of query is 1}
  query-has-heads:
    holds: >-
      numHeads > 0
      and (query.shape[2] % numHeads == 0 if inputLayout == 'BSH' else query.shape[3 - s_axis] == numHeads)
    says: the N of query is numHeads, or its H is a multiple of that
  heads-in-groups:
    holds: key_heads > 0 and numHeads % key_heads == 0
    says: numKeyValueHeads is 0, or divides numHeads
  heads-not-grouped: {holds: numKeyValueHeads == 0, products: [310p], says: numKeyValueHeads is 0}
  key-has-heads:
    holds: "all(removed(one.shape, s_axis)[1:] == token for one in key)"
    says: each key has the layout, numKeyValueHeads heads and the D of query
  key-covers-batch:
    holds: "[one.shape[0] for one in key] == [batch] or (len(key) == batch and all(one.shape[0] == 1 for one in key))"
    says: key is one tensor with the B of query, or B tensors whose B is 1
  key-at-most-256:
    holds: len(key) <= 256
    says: key has at most 256 members
    witness: {fixed: "[['batch', 257], ['members', 257]]"}
  batch-within-limit:
    holds: batch <= (256 if product == '310p' else 65536)
    says: B is at most 65,536, or 256 on 310p
    witness: {fixed: "[['batch', 257 if product == '310p' else 65537]]"}
  heads-at-most-256:
    holds: numHeads <= 256
    says: N is at most 256
    witness: {fixed: "[['heads', 257], ['group', 1]]"}
  head-size-at-most-512:
    holds: head_size <= 512
    says: D is at most 512
    witness: {fixed: "[['head_size', 513]]"}
  length-at-most-65536:
    holds: longest <= 65536
    products: [310p]
    says: the S of key is at most 65,536
    witness: {fixed: "[['length', 65537]]"}
  not-empty: {holds: query.numel > 0 and all(one.numel > 0 for one in key), says: query and the keys are not empty}
  mask-not-empty:
    holds: attenMask.numel > 0
    when: attenMask is not null
    says: attenMask is not empty, since the page allows that without giving a shape
  mask-shape:
    holds: attenMask.shape in [[batch, numHeads, 1, longest], [1, numHeads, 1, longest], [batch, 1, 1, longest]]
    when: attenMask is not null and attenMask.numel > 0
    says: attenMask is (B, N, 1, S) or (1, N, 1, S), or (B, 1, 1, S) as in the example
  length-for-each:
    holds: len(actualSeqLengths) == batch
    when: actualSeqLengths is not null
    says: actualSeqLengths has B elements
  lengths-within-keys:
    holds: "all(0 < length <= key[place % len(key)].shape[s_axis] for place, length in enumerate(actualSeqLengths))"
    when: actualSeqLengths is not null
    says: each actual length lies between 1 and the S of its key
  scale-positive: {holds: not scaleValue <= 0, says: "scaleValue is positive, as the reciprocal of a root is"}
  runtime-works: {untestable: no argument makes the runtime fail}
compared: [mask-not-empty]
allows:
  "zeros-if-*heads*-past-300": {says: the page allows at most 256 heads}
  "zeros-if-*group*-past-300": {says: the page allows at most 256 heads}
  "zeros-if-*heads*group*-past-64": {says: the page allows at most 256 heads}
dims:
  batch: batch
  heads: key_heads
  group: numHeads // key_heads
  head_size: head_size
  length: longest
draw:
  fixed: "[]"  # sizes that a witness takes past their limits
sample: incre_attention.decoding_step(lead.rank, product != '310p', fixed)
data: incre_attention.telling_inputs(step)
faults:
  softmax-not-rescaled: tail
  output-not-rescaled: tail
  last-key-tile-dropped: tail
  mask-ignored-on-last-tile: tail
  length-rounded-up: tail
  lengths-of-next-sequence: specialised-path
  heads-share-keys-in-turn: specialised-path
  mask-of-first-sequence: specialised-path
  mask-of-first-head: specialised-path
  scale-from-head-size: dispatch
  scores-in-16-bits: precision
  maximum-not-taken-off: special-values
