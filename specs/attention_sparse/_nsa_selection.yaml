# NsaSelectedAttention and its gradient: packed sequences, each of whose queries selects blocks of keys.
format: 1
extends: aclnn
params:
  topkIndices: {values: {index_below: "max(key_lengths) // selectedBlockSize", unique_over: [2], duplicates: false}}
  attenMaskOptional: {values: {min: 0, max: 1}}
let:
  query_lengths: "[end - start for start, end in zip([0] + actualSeqQLenOptional, actualSeqQLenOptional)]"
  key_lengths: "[end - start for start, end in zip([0] + actualSeqKvLenOptional, actualSeqKvLenOptional)]"
  selected: selectedBlockSize * selectedBlockCount
  statistics_shape: query.shape[:2] + [8]
  output_shape: query.shape[:2] + value.shape[2:]
  call: "[query, key, value, scaleValue, headNum, key.shape[1], query_lengths, key_lengths]"
left_out:
  mask:
    when: attenMaskOptional.dtype in [BOOL, UINT8] and attenMaskOptional.format == ND
    says: a mask, since the page says neither its shape nor whether it covers all the keys or the selected ones
rules:
  attenMaskOptional-dtype: {witness: {attenMaskOptional: "[16, 16]", attenMaskOptional.dtype: FLOAT}}
  attenMaskOptional-format: {witness: {attenMaskOptional: "[16, 16]", attenMaskOptional.format: FRACTAL_Z}}
  attenMaskOptional-rank-min: {untestable: a mask is left out}
  attenMaskOptional-rank-max: {untestable: a mask is left out}
  packed: {holds: query.rank == key.rank == value.rank == 3, says: "query, key and value are TND"}
  lengths-given:
    holds: actualSeqQLenOptional is not null and actualSeqKvLenOptional is not null
    says: TND has the running sums of both lengths
  lengths-fill-tensors:
    holds: >-
      len(query_lengths) == len(key_lengths) and actualSeqQLenOptional[-1:] == query.shape[:1]
      and actualSeqKvLenOptional[-1:] == key.shape[:1]
    says: the running sums are equally many, and end at the T of query and of key
  lengths-in-range:
    holds: all(1 <= one <= 131072 for one in query_lengths + key_lengths)
    says: each S lies between 1 and 128K
    witness: {sequences: 1, key_sizes: "[131200]", selectedBlockSize: 128, key_heads: 1, affordable: 1}
  heads-agree:
    holds: 0 < headNum == query.shape[1] and 0 < key.shape[1] and headNum % key.shape[1] == 0
    says: headNum is the N of query, and a multiple of that of key
  heads-at-most-128: {holds: headNum <= 128, says: N is at most 128, witness: {key_heads: 43, group: 3}}
  group-at-most-32:
    {holds: "headNum <= 32 * key.shape[1]", says: at most 32 heads share a key, witness: {key_heads: 1, group: 33}}
  value-for-each-key: {holds: "value.shape[:2] == key.shape[:2]", says: value has the T and N of key}
  block-aligned:
    holds: selectedBlockSize in range(16, 129, 16)
    says: selectedBlockSize is a multiple of 16 up to 128
    witness: {selectedBlockSize: "pick([24, 144])"}
  count-in-range:
    holds: 1 <= selectedBlockCount <= 128
    says: selectedBlockCount lies between 1 and 128
    witness: {selectedBlockCount: 129, selectedBlockSize: 16}
  selection-below-8192:
    holds: selected < 8192
    says: fewer than 8,192 keys are selected
    witness: {selectedBlockCount: 64, selectedBlockSize: 128}
  whole-blocks:
    holds: all(one >= selected and one % selectedBlockSize == 0 for one in key_lengths)
    says: each S of key is a multiple of selectedBlockSize, and holds the selection
dims:
  batch: len(query_lengths)
  queries: max(query_lengths)
  keys: max(key_lengths)
  heads: key.shape[1]
  group: headNum // key.shape[1]
draw:
  selectedBlockSize: pick([16, 16, 16, 32, 64, 16 * between(1, 8)])
  most_blocks: min(128, 8191 // selectedBlockSize)
  selectedBlockCount: between(1, 4) if chance(0.93) else pick([16, 16, between(1, most_blocks)])
  sequences: size(1, 1024)
  queries: size(1, 131072)
  blocks: ceil_div(size(selected + selectedBlockSize, 131072), selectedBlockSize) + between(0, 2)
  key_heads: size(1, 128)
  group: min(size(1, 32), max(128 // max(key_heads, 1), 1))
  head_size: size(192, 192)
  query_sizes: shuffled([queries] + [between(1, queries) for _ in range(sequences - 1)])
  key_sizes: >-
    [selectedBlockSize * one for one in
    shuffled([blocks] + [between(selectedBlockCount + 1, blocks) for _ in range(sequences - 1)])]
  # The oracle computes every score.
  affordable: pick([1] if sum(query_sizes) * max(key_sizes) * key_heads * group <= 2 ** 25 else [])
  headNum: key_heads * group * affordable
  actualSeqQLenOptional: "[sum(query_sizes[:place + 1]) for place in range(sequences)]"
  actualSeqKvLenOptional: "[sum(key_sizes[:place + 1]) for place in range(sequences)]"
  query: "[sum(query_sizes), headNum, head_size]"
  key: "[sum(key_sizes), key_heads, head_size]"
  value: "[sum(key_sizes), key_heads, value_size]"
  attenMaskOptional: "null"
  scaleValue: pick([head_size ** -0.5, head_size ** -0.5, 1.0, real(0.02, 0.5)])
faults:
  blocks-of-first-head: specialised-path
  blocks-of-first-query: specialised-path
  odd-last-block-dropped: tail
  heads-share-keys-in-turn: specialised-path
  scale-from-head-size: dispatch
