format: 1
op: aclnnNsaSelectedAttentionGrad
extends: nsa_selection
page: ops-transformer/attention/nsa_selected_attention_grad/docs/aclnnNsaSelectedAttentionGrad.md
header: aclnn_nsa_selected_attention_grad.h
products: [a2]
deterministic: false
deterministic_on_request: true
params:
  query: {in: tensor, dtypes: [BF16, FLOAT16], rank: 3, strided: true}
  key: {in: tensor, like: query, dtype: query.dtype, rank: [3, 4]}
  value: {in: tensor, like: query, dtype: query.dtype}
  attentionOut: {in: tensor, like: query, dtype: query.dtype, shape: output_shape, values: {duplicates: false}}
  attentionOutGrad: {in: tensor, like: query, dtype: query.dtype, shape: output_shape}
  softmaxMax: {in: tensor, dtypes: [FLOAT], rank: 3, strided: true, shape: statistics_shape, values: {duplicates: false}}
  softmaxSum: {in: tensor, like: softmaxMax, shape: statistics_shape, values: {duplicates: false}}
  topkIndices:
    {in: tensor, dtypes: [INT32], rank: 3, strided: true, shape: "[query.shape[0], key.shape[1], selectedBlockCount]"}
  actualSeqQLenOptional: {in: int_array, optional: true}
  actualSeqKvLenOptional: {in: int_array, optional: true}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [BOOL, UINT8], rank: 2, strided: true}
  scaleValue: {in: double}
  selectedBlockSize: {in: int64}
  selectedBlockCount: {in: int64}
  headNum: {in: int64}
  inputLayout: {in: string, choices: [TND]}
  sparseMode: {in: int64, choices: [0, 2]}
  dqOut: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], dtype: query.dtype, rank: [3, 4], strided: true, shape: query.shape}
  dkOut: {out: tensor, like: dqOut, dtype: query.dtype, shape: key.shape}
  dvOut: {out: tensor, like: dqOut, dtype: query.dtype, shape: value.shape}
let:
  saved: "[attentionOutGrad, attentionOut, softmaxMax, softmaxSum]"
rules:
  head-sizes:
    holds: query.shape[-1] == key.shape[-1] >= value.shape[-1] and all(one.shape[-1] in [128, 192] for one in [key, value])
    says: D is 128 or 192, and as in the forward no larger for value
  tokens-at-most-2m:
    holds: max(query.shape[0], key.shape[0]) <= 2097152
    says: T, and with it B, is at most 2M
    witness: {sequences: 17, key_sizes: "[131072 for _ in range(17)]", selectedBlockSize: 16, key_heads: 1, affordable: 1}
  mask-for-sparse-mode:
    holds: sparseMode != 2
    when: attenMaskOptional is null
    says: sparseMode 2 has a mask, since only the page of the forward says what it means without one
errors:
  161002:
    [query-dtype, key-dtype, value-dtype, attentionOut-dtype, attentionOutGrad-dtype, attenMaskOptional-dtype,
     softmaxMax-dtype, softmaxSum-dtype, dqOut-dtype, dkOut-dtype, dvOut-dtype, query-format, key-format, value-format,
     attentionOut-format, attentionOutGrad-format, attenMaskOptional-format, softmaxMax-format, softmaxSum-format,
     dqOut-format, dkOut-format, dvOut-format]
compared: [mask-for-sparse-mode]
draw:
  head_size: pick([size(192, 192), 192, 128])
  value_size: pick([128, 128, head_size])
  sparseMode: 0
data: nsa_data.selected_gradients(call, topkIndices, selectedBlockSize, attentionOutGrad)
kernel: nsa_kernel.selected_gradients(call, topkIndices, selectedBlockSize, saved)
faults:
  dq-of-last-tile-only: tail
  dk-not-scaled: dispatch
  dv-not-summed-over-group: specialised-path
  unseen-keys-not-cleared: stale-state
oracle: nsa_selected.backward(call, topkIndices, selectedBlockSize, saved)
example:
  args:
    query: {shape: [1, 1, 192], dtype: FLOAT16}
    key: {shape: [1024, 1, 192], dtype: FLOAT16}
    value: {shape: [1024, 1, 192], dtype: FLOAT16}
    attentionOut: {shape: [1, 1, 192], dtype: FLOAT16}
    attentionOutGrad: {shape: [1, 1, 192], dtype: FLOAT16}
    softmaxMax: {shape: [1, 1, 8], dtype: FLOAT}
    softmaxSum: {shape: [1, 1, 8], dtype: FLOAT}
    topkIndices: {shape: [1, 1, 16], dtype: INT32}
    actualSeqQLenOptional: [1]
    actualSeqKvLenOptional: [1024]
    attenMaskOptional: null
    scaleValue: 1
    selectedBlockSize: 64
    selectedBlockCount: 16
    headNum: 1
    inputLayout: TND
    sparseMode: 0
    dqOut: {shape: [1, 1, 192], dtype: FLOAT16}
    dkOut: {shape: [1024, 1, 192], dtype: FLOAT16}
    dvOut: {shape: [1024, 1, 192], dtype: FLOAT16}
  result: {}  # the page prints none, and its statistics are not those of its data
errata:
  scaleValue: The formulas divide by the root of d, for which scaleValue stands.
  dqOut: The table gives the gradients four layouts, none of which is the TND that the page demands.
  actualSeqKvLenOptional: >-
    One line wants more keys than are selected. Another allows as many, and so does the example, which is followed here.
earlier:
  "8.5":
    deterministic_on_request: false
    params: {query value: {rank: [3, 4]}}
    rules:
      count-in-range:
        holds: 1 <= selectedBlockCount <= 32
        says: selectedBlockCount lies between 1 and 32, as in the forward
        witness: {selectedBlockCount: 33}
      selection-below-8192: null
    errata: {a2: Of this line the page names only the training products.}
