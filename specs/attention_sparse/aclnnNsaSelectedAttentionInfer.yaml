format: 1
op: aclnnNsaSelectedAttentionInfer
extends: nsa_step
page: ops-transformer/attention/nsa_selected_attention_infer/docs/aclnnNsaSelectedAttentionInfer.md
header: aclnn_nsa_selected_attention_infer.h
products: [a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  topkIndices: {in: tensor, dtypes: [INT32], rank: [3, 4]}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [BOOL]}  # reserved, and the page names no dtype
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  actualQSeqLenOptional: {in: int_array, optional: true}
  actualKvSeqLenOptional: {in: int_array, optional: true}
  layoutOptional: {in: string, optional: true, choices: [BSH, BSND, TND]}
  numHeads: {in: int64}
  numKeyValueHeads: {in: int64}
  selectBlockSize: {in: int64}
  selectBlockCount: {in: int64}
  pageBlockSize: {in: int64, choices: [64, 128]}
  scaleValue: {in: double}
  sparseMode: {in: int64}
  output: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  kv_lengths: actualKvSeqLenOptional
  is_several: actualQSeqLenOptional is not null
  indices_shape: leading + [numKeyValueHeads, selectBlockCount]
rules:
  attenMaskOptional-dtype: {untestable: the parameter is reserved}
  attenMaskOptional-format: {untestable: the parameter is reserved}
  attenMaskOptional-rank-max: {untestable: the parameter is reserved}
  attenMaskOptional-contiguous: {untestable: the parameter is reserved}
  no-mask:
    holds: attenMaskOptional is null
    says: attenMask, which is reserved, is null
    witness: {attenMaskOptional: "[1, 1]", attenMaskOptional.dtype: BOOL}
  head-sizes:
    {holds: key_size == 192 and value_size == 128, says: "D is 192 for key, and 128 for value", witness: {head_size: 128}}
  cache-in-layout:
    holds: key.rank == query.rank
    says: key and value have the rank of query, since the page pairs the ranks with the layouts
    witness: {layoutOptional: "'BSND'", is_merged: "true"}
  group-at-most-16:
    holds: numHeads <= 16 * numKeyValueHeads
    says: at most 16 heads share a key
    witness: {numKeyValueHeads: 1, group: 17}
  heads-at-most-256:
    holds: numKeyValueHeads <= 256
    says: key has at most 256 heads
    witness: {numKeyValueHeads: 257, group: 1, sequences: 1}
  batch-at-most-3072:
    {holds: batch <= 3072, says: B is at most 3072, witness: {sequences: 3073, numKeyValueHeads: 1, pages: 4}}
  few-tokens:
    holds: all(1 <= own <= min(keys, 4) for own, keys in zip(query_lengths, kv_lengths))
    says: a sequence has one to four new tokens, and at least as many keys
    witness: {most_tokens: 5}
  indices-for-each:
    holds: topkIndices.shape == indices_shape or (pitch == 1 and topkIndices.shape == removed(indices_shape, 1))
    says: topkIndices has selectBlockCount blocks for each query and each head of key
  indices-have-query-axis:
    holds: is_packed or topkIndices.rank == 4
    says: topkIndices has the S of query even where that is 1, as in the example
    witness: {layoutOptional: "'BSND'", most_tokens: 1, topkIndices: "[sequences, numKeyValueHeads, selectBlockCount]"}
  count-positive: {holds: selectBlockCount > 0, says: some block is selected}
  selection-within-longest:
    holds: selectBlockCount * selectBlockSize <= max(kv_lengths)
    says: the longest sequence holds the selection
    witness: {longest: selectBlockCount * selectBlockSize - 8}
errors:
  161002:
    [query-dtype, key-dtype, value-dtype, topkIndices-dtype, blockTableOptional-dtype, output-dtype, "*-format"]
compared: [sparse-mode-plain, cache-in-layout, indices-have-query-axis, selection-within-longest]
draw:
  layoutOptional: pick(['BSH', 'TND'] if lead.rank == 3 else ['BSND', 'BSND', 'BSND', null])
  selectBlockSize: pick([16, 64, 16 * between(1, 8)])
  selectBlockCount: between(1, 4) if chance(0.93) else 16
  sequences: size(1, 3072)
  numKeyValueHeads: size(1, 256)
  group: size(1, 16)
  head_size: size(192, 192)
  longest: size(max(selectBlockCount * selectBlockSize, pageBlockSize)) + pick([0, between(0, 2 * selectBlockSize)])
  sizes: shuffled([longest] + [between(4, longest) for _ in range(sequences - 1)])
  is_merged: layoutOptional in ['BSH', 'TND']
  key: "[pages, pageBlockSize] + ([numKeyValueHeads * head_size] if is_merged else [numKeyValueHeads, head_size])"
  value: "[pages, pageBlockSize] + ([numKeyValueHeads * 128] if is_merged else [numKeyValueHeads, 128])"
  topkIndices: indices_shape
  attenMaskOptional: "null"
  actualQSeqLenOptional: tokens if most_tokens > 1 or is_packed else maybe(tokens)
  actualKvSeqLenOptional: sizes
data: nsa_data.selected(call, topkIndices, selectBlockSize)
kernel: nsa_kernel.selected_step(call, topkIndices, selectBlockSize, output.shape)
faults:
  blocks-of-first-head: specialised-path
  blocks-of-first-query: specialised-path
  odd-last-block-dropped: tail
oracle: nsa_selected.decode(call, topkIndices, selectBlockSize, output.shape)
example:
  args:  # with 64 keys for the page's 48
    query: {shape: [1, 1, 1, 192], dtype: FLOAT16}
    key: {shape: [1, 64, 1, 192], dtype: FLOAT16}
    value: {shape: [1, 64, 1, 128], dtype: FLOAT16}
    topkIndices: {shape: [1, 1, 1, 1], dtype: INT32, data: [0]}
    attenMaskOptional: null
    blockTableOptional: {shape: [1, 1], dtype: INT32, data: [0]}
    actualQSeqLenOptional: [1]
    actualKvSeqLenOptional: [64]
    layoutOptional: BSND
    numHeads: 1
    numKeyValueHeads: 1
    selectBlockSize: 64
    selectBlockCount: 1
    pageBlockSize: 64
    scaleValue: 1
    sparseMode: 0
    output: {shape: [1, 1, 1, 128], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  selectBlockCount: The example selects 64 keys of 48, which the table forbids. Such a call is open.
  topkIndices: >-
    The page gives no shape. It is that of the example, and of the indices of NsaCompressAttentionInfer. Only the example
    shows that -1 fills the places that a short sequence cannot.
  key: The table gives key and value numHeads heads, and then numKeyValueHeads, which is right.
  output: >-
    The table calls it reserved. Several new tokens see all the selected keys by the formula, but the limit on their
    number suggests that each sees those up to its own. Either passes.
earlier:
  "8.5": {deterministic: false}
