# Native sparse attention for inference: one to four new tokens of each sequence, and a paged cache.
# `kv_lengths` are those of the keys, and `is_several` says whether actualQSeqLenOptional counts.
format: 1
extends: aclnn
params:
  blockTableOptional: {values: {index_below: "key.shape[0]"}}
let:
  is_packed: layoutOptional == 'TND'
  batch: blockTableOptional.shape[0]
  query_lengths: actualQSeqLenOptional if is_several else [1 for _ in kv_lengths]
  pitch: 0 if is_packed else query.shape[1]
  leading: query.shape[:1 if is_packed else 2]
  key_size: prod(key.shape[2:]) // numKeyValueHeads
  value_size: prod(value.shape[2:]) // numKeyValueHeads
  output_shape: leading + ([numHeads * value_size] if layoutOptional == 'BSH' else [numHeads, value_size])
  call: >-
    [query, key, value, scaleValue, numHeads, numKeyValueHeads, query_lengths, kv_lengths, blockTableOptional, pitch]
rules:
  paged:
    holds: blockTableOptional is not null and kv_lengths is not null
    says: there is a block table, and there are lengths of the keys
  not-empty: {holds: query.numel > 0 and key.numel > 0 and value.numel > 0, says: "query, key and value are not empty"}
  heads-agree:
    holds: numHeads > 0 < numKeyValueHeads and numHeads % numKeyValueHeads == 0
    says: numHeads is a multiple of numKeyValueHeads
  query-shape:
    holds: query.shape == leading + ([numHeads * key_size] if layoutOptional == 'BSH' else [numHeads, key_size])
    says: query has its layout, numHeads heads and the D of key
  cache-shape:
    holds: >-
      key.rank == value.rank and all(one.shape[:2] == [key.shape[0], pageBlockSize] and one.shape[2:] in
      [[numKeyValueHeads * width], [numKeyValueHeads, width]] for one, width in [[key, key_size], [value, value_size]])
    says: key and value have the same pages of pageBlockSize tokens, with numKeyValueHeads heads
  one-for-each-sequence:
    holds: blockTableOptional.rank == 2 and len(kv_lengths) == len(query_lengths) == batch
    says: the block table and the lengths have one B
  lengths-within-table:
    holds: all(0 < one <= blockTableOptional.shape[1] * pageBlockSize for one in kv_lengths)
    says: each sequence has a key, and none beyond its pages
  queries-fill-tensor:
    holds: leading == ([sum(query_lengths)] if is_packed else [batch, max(query_lengths)])
    says: query has the tokens of each sequence, which are one unless their number is given
  select-block-aligned:
    holds: selectBlockSize in range(16, 129, 16)
    says: selectBlockSize is a multiple of 16 up to 128
    witness: {selectBlockSize: 144}
  sparse-mode-plain: {holds: sparseMode == 0, says: "sparseMode is 0, since the page names no other"}
compared: [sparse-mode-plain]
dims:
  batch: batch
  keys: max(kv_lengths)
  heads: numKeyValueHeads
  group: numHeads // numKeyValueHeads
draw:
  most_tokens: pick([1, 1, between(2, 4)])
  tokens: shuffled([most_tokens] + [between(1, most_tokens) for _ in range(sequences - 1)])
  rows: "[sum(tokens)] if is_packed else [sequences, most_tokens]"
  numHeads: numKeyValueHeads * group
  query: rows + ([numHeads * head_size] if layoutOptional == 'BSH' else [numHeads, head_size])
  pages: sum(ceil_div(one, pageBlockSize) for one in sizes) + between(0, 1)
  blockTableOptional: "[sequences, ceil_div(max(sizes), pageBlockSize) + pick([0, 0, 2])]"
  scaleValue: pick([head_size ** -0.5, head_size ** -0.5, 1.0, real(0.02, 0.5)])
  sparseMode: 0
faults:
  pages-taken-in-order: specialised-path
  length-rounded-up: tail
  heads-share-keys-in-turn: specialised-path
  scale-from-head-size: dispatch
  scores-in-16-bits: precision
