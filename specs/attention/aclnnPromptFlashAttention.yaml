format: 1
op: aclnnPromptFlashAttention
extends: infer_attention
page: ops-transformer/attention/prompt_flash_attention/docs/aclnnPromptFlashAttention.md
header: aclnn_prompt_flash_attention.h
products: [a2, 310p]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], except: {310p: [BF16]}, rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  pseShift: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}  # reserved
  attenMask:
    in: tensor
    optional: true
    dtypes: [BOOL, INT8, UINT8]
    except: {310p: [INT8, UINT8]}
    rank: [2, 4]
  actualSeqLengths: {in: int_array, optional: true}
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout: {in: string, choices: [BSH, BNSD, BSND, BNSD_BSND]}
  numKeyValueHeads: {in: int64}
  attentionOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  api: "'prompt-1'"
  kinds: "['prefill']"
  key_list: "[key]"
  value_list: "[value]"
  bias: "null"
  is_fast: query.dtype == FLOAT16
  mask: attenMask
  query_given: actualSeqLengths
  key_given: "null"
  mode: "0"
  decoding: "false"
  columns: held[0]
  row_steps: "[1]"
  column_steps: "[1, 32]"
  product_choices: >-
    [['mode', 0], ['bias', false], ['lengths', false]]
    + ([['grouped', false], ['omitted', true], ['aligned_mask', true]] if product == '310p' else [])
rules:
  lengths-for-each:
    holds: query_given is null or len(query_given) == batch
    says: actualSeqLengths has a length for each sequence
  band-not-empty:
    holds: preTokens + nextTokens >= 0 and min(preTokens, nextTokens) > -min(query_lengths + key_lengths)
    when: mask is not null
    says: preTokens and nextTokens enclose some scores of each sequence
    witness: {forced: "[['mask', true], ['window', [-1, 0]]]"}
  band-has-mask:
    holds: mask is not null or (preTokens >= tokens and nextTokens >= held[0])
    says: a band has a mask, since only later versions' pages say that it is ignored without
  length-within-limit: {holds: "max(tokens, keys) <= 20971520", says: "S is at most 20,971,520"}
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
      pseShift is null and numKeyValueHeads == 0
      and preTokens == 2147483647 and nextTokens in [0, 2147483647] and max(tokens, held[0]) <= 65535
      and (mask is null or (tokens == held[0] and tokens % 128 == 0))
    products: [310p]
    says: >-
      sequences are within 65,535, with no bias or groups, and a mask only for a
      square whose side is a multiple of 128
errors:
  # The page gives a null inputLayout no meaning, and does not call it required.
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShift-dtype, attenMask-dtype, attentionOut-dtype, query-format,
     key-format, value-format, pseShift-format, attenMask-format, attentionOut-format]
  361001: [runtime-works]
draw:
  pseShift: "[1, numHeads, tokens, held[0]] if chance(0.1) and product != '310p' and tokens * held[0] < 999 else null"
dims:
  queries: queries
faults:
  diagonal-hidden-past-one-tile: tail
  query-lengths-ignored: specialised-path
  output-in-layout-of-query: dispatch
  key-lengths-of-next-sequence: null
  length-rounded-up: null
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
    key: {shape: [1, 2, 16, 16], dtype: FLOAT16}
    value: {shape: [1, 2, 16, 16], dtype: FLOAT16}
    pseShift: null
    attenMask: null
    actualSeqLengths: null
    numHeads: 2
    scaleValue: 0.25
    preTokens: 65535
    nextTokens: 65535
    inputLayout: BNSD
    numKeyValueHeads: 2
    attentionOut: {shape: [1, 2, 1, 16], dtype: FLOAT16}
  result: {}  # the page prints none
errata:
  inputLayout: The notes have limits for TND, which is not among the layouts, and needs lengths of keys.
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
    params: {attentionOut: {dtypes: [FLOAT16, BF16, INT8]}}
    rules:
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared: [group-at-most-64]
