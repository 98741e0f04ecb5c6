format: 1
op: aclnnIncreFlashAttentionV3
extends: infer_attention
page: ops-transformer/attention/incre_flash_attention/docs/aclnnIncreFlashAttentionV3.md
header: aclnn_incre_flash_attention_v3.h
products: [a2, 310p]
rename: {antiquantOffsetOptional: antiquantOffset}
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], except: {310p: [BF16]}, rank: [3, 4]}
  key:
    {in: tensor_list, dtypes: [FLOAT16, BF16, INT8], except: {310p: [BF16, INT8]}, rank: [3, 4], dtype:
     cache_dtype}
  value: {in: tensor_list, like: key, dtype: cache_dtype}
  pseShift: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}
  attenMask: {in: tensor, optional: true, dtypes: [BOOL, INT8, UINT8], rank: [2, 4]}
  actualSeqLengths: {in: int_array, optional: true}
  dequantScale1: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale1: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: 1}
  dequantScale2: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale2: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  quantOffset2: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  antiquantScale:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 4], dtype: query.dtype}
  antiquantOffset: {in: tensor, optional: true, like: antiquantScale, dtype: query.dtype}
  blocktable: {in: tensor, optional: true, dtypes: [INT32], rank: 2, values: {index_below: "cache.shape[0]"}}
  numHeads: {in: int64}
  scaleValue: {in: double}
  inputLayout: {in: string, choices: [BSH, BNSD, BSND]}
  numKeyValueHeads: {in: int64}
  blockSize: {in: int64}
  innerPrecise: {in: int64, choices: [0, 1]}
  attentionOut: {out: tensor, like: key, dtype: query.dtype, shape: query.shape}
let:
  api: "'incremental'"
  kinds: "['decode'] if product == '310p' else ['decode', 'decode', 'int8-decode']"
  product_choices: "[['grouped', false], ['omitted', true]] if product == '310p' else []"
  bias: pseShift
  mask: attenMask
  table: blocktable
  scales: "[antiquantScale]"
  offsets: "[antiquantOffset]"
  query_given: "null"
  key_given: actualSeqLengths
  mode: "0"
  window: "null"
  columns: max(blocks_needed) * blockSize if paged else max(held)
rules:
  one-query-token: {holds: tokens == 1, says: the S of query is 1}
  empty-only-if-plain: null
  not-empty: {holds: not is_empty, says: query and the keys are not empty}
  lengths-for-each:
    holds: key_given is null or (len(key_given) == batch and min(key_given) > 0)
    says: actualSeqLengths has a positive length for each sequence
  mask-shape:
    holds: >-
      mask.shape[:-1] in decoding_masks and (mask.shape[-1] >= columns if paged else mask.shape[-1] ==
      columns)
    says: attenMask has a row for each sequence, which covers its keys
  bias-not-padded:
    holds: bias.shape[-1] == columns
    when: bias is not null and not paged
    says: pseShift has the S of key
    witness:
      {forced: "[['kind', 'decode'], ['paged', false], ['bias', true], ['keys', 40], ['padded', true]]"}
  scale-shape:
    holds: >-
      antiquantScale.shape in [[2], [2] + channels[0 if source == 'BNSD' else 1 if source == 'BSND' else 2]]
    when: quantised
    says: antiquantScale has the key's and the value's, for the tensor or for each channel in the layout
    witness: {forced: "[['kind', 'int8-decode']]", antiquantScale: "[3]"}
  batch-within-limit:
    holds: batch <= (256 if product == '310p' else 65536)
    says: B is at most 65,536, or 256 on 310p
  few-modes:
    holds: numKeyValueHeads == 0 and keys <= 65536 and (paged or max(held) <= 65536)
    products: [310p]
    says: numKeyValueHeads is 0, and the S of key is at most 65,536
untestable:
  "*Scale[12]-*": any such tensor puts a call in a mode that is left out
  "quantOffset2-*": any such tensor puts a call in a mode that is left out
left_out:
  quantised-products:
    when: >-
      any(one is not null for one in [dequantScale1, quantScale1, dequantScale2, quantScale2, quantOffset2])
    says: the scales of an INT8 query or output
  empty-optional:
    when: >-
      any(one is not null and one.numel == 0
      for one in [pseShift, attenMask, antiquantScale, antiquantOffset, blocktable])
    says: an empty optional tensor, which the page allows without giving it a shape or a meaning
draw:
  dequantScale1: "null"
  quantScale1: "null"
  dequantScale2: "null"
  quantScale2: "null"
  quantOffset2: "null"
errors:
  # The page gives a null inputLayout no meaning, and does not call it required.
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShift-dtype, attenMask-dtype, attentionOut-dtype, query-format,
     key-format, value-format, pseShift-format, attenMask-format, attentionOut-format]
  361001: [runtime-works]
compared: [cache-order, bias-not-padded]
faults:
  row-padding-ignored: null
independent: 0 if is_plain else []
aten:
  call: scaled_dot_product_attention(query, key[0], value[0], scale=scaleValue)
  when: is_plain and inputLayout == 'BNSD' and key_heads == numHeads
  up_to: 65504
kernel: infer_kernel.kernel(call, attentionOut)
oracle: infer.with_either_bias(call, attentionOut)
example:
  args:
    query: {shape: [1, 2, 1, 16], dtype: FLOAT16}
    key: [{shape: [1, 2, 16, 16], dtype: FLOAT16}]
    value: [{shape: [1, 2, 16, 16], dtype: FLOAT16}]
    pseShift: null
    attenMask: {shape: [1, 1, 1, 16], dtype: INT8, data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
    actualSeqLengths: [16]
    dequantScale1: null
    quantScale1: null
    dequantScale2: null
    quantScale2: null
    quantOffset2: null
    antiquantScale: null
    antiquantOffset: null
    blocktable: null
    numHeads: 2
    scaleValue: 0.25
    inputLayout: BNSD
    numKeyValueHeads: 2
    blockSize: 1
    innerPrecise: 1
    attentionOut: {shape: [1, 2, 1, 16], dtype: FLOAT16}
  result: {}  # the page prints none
errata:
  pseShift: >-
    The page does not say where the bias enters. The design note beside it scales it with the scores, and the
    page of FusedInferAttentionScoreV4 does not. Either passes.
  antiquantScale: The page has no formula. By the design note, a code stands for (code + offset) * scale.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "9.1":
    errata: {310p: Of this line the page names only the accelerator cards.}
  "8.5":
    products: [a3, a2]
    deterministic: false
    rules:
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared: [cache-order, bias-not-padded, group-at-most-64]
