format: 1
op: aclnnPromptFlashAttentionV2
extends: infer_attention
page: ops-transformer/attention/prompt_flash_attention/docs/aclnnPromptFlashAttentionV2.md
header: aclnn_prompt_flash_attention_v2.h
products: [a2, 310p]
rename:
  deqScale1Optional: deqScale1
  quantScale1Optional: quantScale1
  deqScale2Optional: deqScale2
  quantScale2Optional: quantScale2
  quantOffset2Optional: quantOffset2
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, INT8], except: {310p: [BF16, INT8]}, rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  pseShift: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}  # reserved
  attenMask:
    in: tensor
    optional: true
    dtypes: [BOOL, INT8, UINT8]
    except: {310p: [INT8, UINT8]}
    rank: [2, 4]
    tables: [[2048, 2048], [1, 2048, 2048], [1, 1, 2048, 2048]]
  actualSeqLengths: {in: int_array, optional: true}
  actualSeqLengthsKv: {in: int_array, optional: true}
  deqScale1: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale1: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  deqScale2: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale2: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: 1}
  quantOffset2: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: 1}
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout: {in: string, choices: [BSH, BNSD, BSND, BNSD_BSND]}
  numKeyValueHeads: {in: int64}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4]}
  attentionOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  api: "'prompt-2'"
  kinds: "['prefill']"
  key_list: "[key]"
  value_list: "[value]"
  bias: "null"
  is_fast: query.dtype == FLOAT16
  mask: attenMask
  query_given: actualSeqLengths
  key_given: actualSeqLengthsKv
  decoding: "false"
  columns: held[0]
  row_steps: "[1]"
  column_steps: "[1, 32]"
  product_choices: >-
    [['mode', 0], ['grouped', false], ['omitted', true], ['bias', false], ['aligned_mask', true]]
    if product == '310p' else [['bias', false]]
rules:
  layout-for-several-queries: null
  packed-mode: null
  bias-shape: null
  batch-within-limit:
    holds: >-
      batch <= (65536 if product != '310p' and head_size % 16 == 0 else 300 if product == '310p' and source ==
      'BSH' else 128)
    says: B is at most 65,536, or 128 if D is no multiple of 16; on 310p, 300 in BSH and else 128
  hidden-size-below-65535:
    holds: numHeads * head_size < 65535
    when: source in ['BSH', 'BSND']
    products: [a3, a2]
    says: N * D is below 65,535 in BSH and BSND
    witness:
      forced: >-
        [['kind', 'prefill'], ['layout', 'BSND'], ['heads', 128], ['grouped', false], ['head_size', 512],
        ['keys', 2]]
  few-modes:
    holds: >-
      pseShift is null and numKeyValueHeads == 0 and mode == 0
      and preTokens == 2147483647 and nextTokens in [0, 2147483647] and max(tokens, held[0]) <= 65535
      and (mask is null or (tokens == held[0] and tokens % 128 == 0))
    products: [310p]
    says: >-
      sequences are within 65,535, with no bias, groups or sparse mode, and a mask only for a
      square whose side is a multiple of 128
untestable:
  "*Scale[12]-*": any such tensor puts a call in a mode that is left out
  "quantOffset2-*": any such tensor puts a call in a mode that is left out
left_out:
  int8-key: {when: key.dtype == INT8, says: an INT8 key}
  int8-value: {when: value.dtype == INT8, says: an INT8 value}
  quantised-products:
    when: any(one is not null for one in [deqScale1, quantScale1, deqScale2, quantScale2, quantOffset2])
    says: the scales of an INT8 query or output
errors:
  # The page gives a null inputLayout no meaning, and does not call it required.
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShift-dtype, attenMask-dtype, attentionOut-dtype, query-format,
     key-format, value-format, pseShift-format, attenMask-format, attentionOut-format]
  361001: [runtime-works]
draw:
  pseShift: "[1, numHeads, tokens, held[0]] if chance(0.1) and product != '310p' and tokens * held[0] < 999 else null"
faults:
  bias-of-first-sequence: null
  bias-of-first-head: null
independent: 0 if is_plain and pseShift is null else []
aten:
  call: scaled_dot_product_attention(query, key, value, scale=scaleValue)
  when: is_plain and not is_empty and inputLayout == 'BNSD' and key_heads == numHeads
  up_to: 65504
kernel: infer_kernel.kernel(call, attentionOut)
oracle: infer.with_either_bias(call, attentionOut)
example:
  args:
    query: {shape: [1, 2, 1, 16], dtype: FLOAT16}
    key: {shape: [1, 2, 2, 16], dtype: FLOAT16}
    value: {shape: [1, 2, 2, 16], dtype: FLOAT16}
    pseShift: null
    attenMask: null
    actualSeqLengths: null
    actualSeqLengthsKv: null
    deqScale1: null
    quantScale1: null
    deqScale2: null
    quantScale2: null
    quantOffset2: null
    numHeads: 2
    scaleValue: 0.707107
    preTokens: 65535
    nextTokens: 65535
    inputLayout: BNSD
    numKeyValueHeads: 2
    sparseMode: 0
    attentionOut: {shape: [1, 2, 1, 16], dtype: FLOAT16}
  result: {}  # the page prints none
errata:
  attentionOut: >-
    The page does not say which of the two precisions of V3 it has. The softmax may be in FLOAT16.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "9.1":
    errata: {310p: Of this line the notes name only the accelerator cards.}
  "8.5":
    products: [a3, a2]
    deterministic: false
    errata:
      quantScale1.dtypes quantScale2.dtypes quantOffset2.dtypes: >-
        The table and the notes differ, and the notes are followed.
    rules:
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared: [group-at-most-64]
