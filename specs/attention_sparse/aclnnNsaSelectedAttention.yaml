format: 1
op: aclnnNsaSelectedAttention
extends: nsa_selection
page: ops-transformer/attention/nsa_selected_attention/docs/aclnnNsaSelectedAttention.md
header: aclnn_nsa_selected_attention.h
products: [a2]
params:
  query: {in: tensor, dtypes: [BF16, FLOAT16], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  topkIndices:
    {in: tensor, dtypes: [INT32], rank: 3, strided: true, shape: "[query.shape[0], key.shape[1], selectedBlockCount]"}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [BOOL, UINT8], rank: 2, strided: true}
  actualSeqQLenOptional: {in: int_array, optional: true}
  actualSeqKvLenOptional: {in: int_array, optional: true}
  scaleValue: {in: double}
  headNum: {in: int64}
  inputLayout: {in: string, choices: [TND]}
  sparseMode: {in: int64, choices: [0, 2]}
  selectedBlockSize: {in: int64}
  selectedBlockCount: {in: int64}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 3, strided: true, shape: statistics_shape}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut, shape: statistics_shape}
  attentionOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
rules:
  head-sizes:
    holds: query.shape[-1] == key.shape[-1] == 192 and value.shape[-1] == 128
    says: D is 192 for query and key, and 128 for value
  batch-at-most-1024:
    holds: len(query_lengths) <= 1024
    says: B is at most 1,024
    witness: {sequences: 1025, key_heads: 1, selectedBlockSize: 16, selectedBlockCount: 1, affordable: 1}
  more-than-selected:
    holds: selected not in key_lengths
    says: no sequence is selected whole, which one line of the page allows and another forbids
    witness: {key_sizes: "[selected for _ in range(sequences)]"}
errors:
  161002:
    [query-dtype, key-dtype, value-dtype, attenMaskOptional-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype,
     attentionOut-dtype, query-format, key-format, value-format, attenMaskOptional-format, softmaxMaxOut-format,
     softmaxSumOut-format, attentionOut-format, inputLayout-choice]
compared: [more-than-selected]
draw:
  value_size: 128
data: nsa_data.selected(call, topkIndices, selectedBlockSize)
kernel: nsa_kernel.selected(call, topkIndices, selectedBlockSize)
faults:
  output-not-rescaled: tail
  scores-in-16-bits: precision
  maximum-not-taken-off: special-values
oracle: nsa_selected.forward(call, topkIndices, selectedBlockSize)
example:
  args:  # with 4 of the page's 512 queries in each sequence, and 1 of its 4 heads of keys
    query: {shape: [8, 4, 192], dtype: FLOAT16}
    key: {shape: [4096, 1, 192], dtype: FLOAT16}
    value: {shape: [4096, 1, 128], dtype: FLOAT16}
    topkIndices: {shape: [8, 1, 16], dtype: INT32}
    attenMaskOptional: null
    actualSeqQLenOptional: [4, 8]
    actualSeqKvLenOptional: [2048, 4096]
    scaleValue: 1
    headNum: 4
    inputLayout: TND
    sparseMode: 2
    selectedBlockSize: 64
    selectedBlockCount: 16
    softmaxMaxOut: {shape: [8, 4, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [8, 4, 8], dtype: FLOAT}
    attentionOut: {shape: [8, 4, 128], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is constant, which tells nothing
errata:
  topkIndices: >-
    The formula gathers single keys. By the page of the gradient an index names a block of its own sequence. Nothing is
    demanded of a query that names one twice.
  softmaxMaxOut: >-
    The page has no formula for the statistics. They are those of FlashAttentionScore, in the shape (T, N, 8) that the
    page of the gradient gives.
  headNum: The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "8.5":
    deterministic: false
    rules:
      count-in-range:
        holds: 1 <= selectedBlockCount <= 32
        says: selectedBlockCount lies between 1 and 32
        witness: {selectedBlockCount: 33}
      selection-below-8192: null
      more-than-selected: null
    compared: []
    errata: {a2: Of this line the page names only the training products.}
