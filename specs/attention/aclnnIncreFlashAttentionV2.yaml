format: 1
op: aclnnIncreFlashAttentionV2
extends: decoding_step
page: ops-transformer/attention/incre_flash_attention/docs/aclnnIncreFlashAttentionV2.md
header: aclnn_incre_flash_attention_v2.h
products: [a2, 310p]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], except: {310p: [BF16]}, rank: [3, 4]}
  key: {in: tensor_list, like: query, dtype: query.dtype}
  value: {in: tensor_list, like: query, dtype: query.dtype, shape: "[one.shape for one in key]"}
  pseShift: {in: tensor, optional: true, dtypes: [FLOAT16, BF16]}  # reserved, and without effect
  attenMask: {in: tensor, optional: true, dtypes: [BOOL, INT8, UINT8], values: {min: 0, max: 1}}
  actualSeqLengths: {in: int_array, optional: true}
  dequantScale1: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale1: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  dequantScale2: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale2: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: 1}
  quantOffset2: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: 1}
  numHeads: {in: int64}
  scaleValue: {in: double}
  inputLayout: {in: string, choices: [BSH, BNSD, BSND]}
  numKeyValueHeads: {in: int64}
  attentionOut:
    out: tensor
    dtypes: [FLOAT16, BF16, INT8]
    except: {310p: [BF16, INT8]}
    rank: [3, 4]
    dtype: query.dtype
    shape: query.shape
untestable:
  "*Scale[12]-*": any such tensor puts a call in a mode that is left out
  "quantOffset2-*": any such tensor puts a call in a mode that is left out
left_out:
  int8-output: {when: attentionOut.dtype == INT8, says: "an INT8 output, for which no page has a formula"}
  quantised-products:
    when: >-
      any(one is not null for one in [dequantScale1, quantScale1, dequantScale2, quantScale2, quantOffset2])
    says: the scales of an INT8 query or output
draw:
  dequantScale1: "null"
  quantScale1: "null"
  dequantScale2: "null"
  quantScale2: "null"
  quantOffset2: "null"
errors:
  # The header calls inputLayout optional, and the page gives null no meaning.
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShift-dtype, attenMask-dtype, attentionOut-dtype, query-format,
     key-format, value-format, pseShift-format, attenMask-format, attentionOut-format]
  361001: [runtime-works]
independent: 0 if len(key) == 1 and actualSeqLengths is null else []
aten:
  call: scaled_dot_product_attention(query, key[0], value[0], scale=scaleValue)
  when: >-
    inputLayout == 'BNSD' and len(key) == 1 and key_heads == numHeads
    and attenMask is null and actualSeqLengths is null
  up_to: 65504
kernel: incre_attention.kernel(step)
oracle: incre_attention.decode(step)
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
    numHeads: 2
    scaleValue: 0.25
    inputLayout: BNSD
    numKeyValueHeads: 2
    attentionOut: {shape: [1, 2, 1, 16], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  attentionOut.dtypes: One note lacks INT8, which the table and another note have.
  attenMask: >-
    The page does not say which value hides a key. The design note beside it does: true. The table gives the
    mask an axis of N heads, where the example has 1.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "9.1":
    errata: {310p: Of this line the page names only the accelerator cards.}
  # The page lists INT8, but the API has no scale for a cache.
  "8.5":
    products: [a3, a2]
    params: {key value: {dtypes: [FLOAT16, BF16, INT8], unclear: {a3 a2: [INT8]}}}
    rules:
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {fixed: "[['heads', 1], ['group', 65]]"}
    compared: [group-at-most-64, mask-not-empty]
    deterministic: false
