format: 1
op: aclnnSparseFlashAttentionGrad
extends: sparse_flash
page: ops-transformer/attention/sparse_flash_attention_grad/docs/aclnnSparseFlashAttentionGrad.md
header: aclnn_sparse_flash_attention_grad.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
deterministic_on_request_unless: not deterministic
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: key.shape}
  sparseIndices: {in: tensor, dtypes: [INT32], rank: [3, 4], strided: true}
  dOut: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  out: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  softmaxMax: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, shape: statistic_shape}
  softmaxSum: {in: tensor, like: softmaxMax, shape: statistic_shape}
  actualSeqLengthsQueryOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true}
  actualSeqLengthsKvOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true}
  queryRopeOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: query_rope_shape}
  keyRopeOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: key_rope_shape}
  scaleValue: {in: double}
  sparseBlockSize: {in: int64}
  layoutOptional: {in: string, choices: [BSND, TND]}
  sparseMode: {in: int64, choices: [0, 3]}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  deterministic: {in: bool}
  dQueryOut: {out: tensor, like: query, strided: false, dtype: query.dtype, shape: query.shape}
  dKeyOut: {out: tensor, like: dQueryOut, dtype: query.dtype, shape: key.shape}
  dValueOut: {out: tensor, optional: true, like: dQueryOut, dtype: query.dtype, shape: key.shape}
  dQueryRopeOutOptional: {out: tensor, optional: true, like: dQueryOut, dtype: query.dtype, shape: query_rope_shape}
  dKeyRopeOutOptional: {out: tensor, optional: true, like: dQueryOut, dtype: query.dtype, shape: key_rope_shape}
let:
  query_layout: layoutOptional
  key_layout: layoutOptional
  block: sparseBlockSize
  head_counts: "[1, 2, 4, 8, 16, 32, 64, 128] + ([3, 6, 12, 24, 48] if product == '950' else [])"
  block_sizes: "[1] if product == '950' else [1, 8, 16, 32, 64]"
  widths: "[1024, 2048, 3072, 4096, 5120, 6144, 7168, 8192]"
  most_keys: "1048576"
  may_end_early: "true"
  saved: "[dOut, out, softmaxMax, softmaxSum]"
rules:
  value-gradient-given:
    holds: dValueOut is not null
    when: value is not null
    says: dValueOut is given with value
    witness: {value: key.shape, dValueOut: "null"}
  merged-has-no-value-gradient:
    holds: dValueOut is null
    when: value is null
    says: dValueOut is null if value is
    witness: {value: "null", dValueOut: key.shape}
  ropes-together:
    holds: same([one is null for one in [queryRopeOptional, keyRopeOptional, dQueryRopeOutOptional, dKeyRopeOutOptional]])
    says: both rotary parts and their gradients are given, or none
  lengths-only-if-packed:
    holds: actualSeqLengthsQueryOptional is null and actualSeqLengthsKvOptional is null
    when: layoutOptional == 'BSND'
    says: lengths are given only with TND
    witness: {layoutOptional: "'BSND'", actualSeqLengthsQueryOptional: "[batch]"}
  token-for-each-sequence:
    holds: min(query.shape[0], key.shape[0]) >= batch
    when: is_packed
    says: T1 and T2 are at least B, since S1 and S2 are at least 1
  block-size: {holds: block in block_sizes, says: "sparseBlockSize is 1, 8, 16, 32 or 64, and 1 on 950"}
  selection-width:
    holds: sparseIndices.shape[-1] in widths
    says: K is a multiple of 1,024, up to 8,192
    witness: {width: "512"}
  selection-fits-memory:
    holds: sparseIndices.shape[-1] * block <= 100000
    products: [a3, a2]
    says: K times sparseBlockSize is at most 100,000, past which the page warns of running out of memory
    witness: {width: "2048", sparseBlockSize: "64"}
  batch-at-most-256:
    holds: batch <= 256
    says: B is at most 256
    witness: {fixed: "[['batch', 257], ['queries', 1], ['keys', 1]]", heads_drawn: "1"}
  lengths-within-limits:
    holds: query.shape[-3] <= 131072 * (batch if is_packed else 1) and key.shape[-3] <= most_keys * (batch if is_packed else 1)
    says: S1 is at most 128K, and S2 at most 1M, or 128K before 9.2
    witness: {fixed: "[['batch', 1], ['queries', 131073], ['keys', 1]]", heads_drawn: "1"}
  no-window:
    holds: preTokens == 2147483647 and nextTokens == 2147483647
    says: preTokens and nextTokens are 2147483647
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  # The header calls the layout optional, and the page gives null no meaning.
  161001:
    [query-null, key-null, sparseIndices-null, dOut-null, out-null, softmaxMax-null, softmaxSum-null, dQueryOut-null,
     dKeyOut-null, value-gradient-given]
  161002:
    [query-dtype, key-dtype, value-dtype, sparseIndices-dtype, dOut-dtype, out-dtype, softmaxMax-dtype,
     softmaxSum-dtype, actualSeqLengthsQueryOptional-dtype, actualSeqLengthsKvOptional-dtype, queryRopeOptional-dtype,
     keyRopeOptional-dtype, query-format, key-format, value-format, sparseIndices-format, dOut-format, out-format,
     softmaxMax-format, softmaxSum-format, actualSeqLengthsQueryOptional-format, actualSeqLengthsKvOptional-format,
     queryRopeOptional-format, keyRopeOptional-format]
  361001: [runtime-works]
  561002:
    [layoutOptional-choice, sparseMode-choice, block-size, no-window, operands-have-layout, head-size, one-key-head,
     head-count, key-has-batch, indices-for-each-query, selection-width, length-for-each, batch-at-most-256,
     lengths-within-limits, query-rank, key-rank, value-rank, sparseIndices-rank, dOut-rank, out-rank, softmaxMax-rank,
     softmaxSum-rank, queryRopeOptional-rank, keyRopeOptional-rank, value-shape, dOut-shape, out-shape,
     softmaxMax-shape, softmaxSum-shape, queryRopeOptional-shape, keyRopeOptional-shape]
draw:
  layoutOptional: "'TND' if lead.rank == 3 else 'BSND'"
  sparseBlockSize: pick([1, pick(block_sizes)])
  width: pick([1024, 1024, pick([one for one in widths if one * block <= 100000])])
  value: maybe(key.shape)
  dValueOut: null if value is null else key.shape
  queryRopeOptional: maybe(query_rope_shape)
  keyRopeOptional: null if queryRopeOptional is null else key_rope_shape
  dQueryRopeOutOptional: null if queryRopeOptional is null else query_rope_shape
  dKeyRopeOutOptional: null if queryRopeOptional is null else key_rope_shape
  preTokens: "2147483647"
  nextTokens: "2147483647"
sample: sparse_flash_data.draw([query_layout, key_layout], heads_drawn, block, width, fixed)
data: sparse_flash_data.backward(call, saved, may_end_early)
faults:
  merged-gradient-lacks-dv: specialised-path
  dk-not-scaled: dispatch
  dq-of-last-tile-only: tail
  mean-of-first-columns: tail
  unseen-keys-not-cleared: specialised-path
  dk-not-summed-over-group: specialised-path
  dv-not-summed-over-group: specialised-path
kernel: sparse_flash_kernel.backward(call, saved)
oracle: sparse_flash.backward(call, saved)
example:
  args:
    query: {shape: [1, 16, 512], dtype: FLOAT16}
    key: {shape: [2048, 1, 512], dtype: FLOAT16}
    value: {shape: [2048, 1, 512], dtype: FLOAT16}
    sparseIndices: {shape: [1, 1, 2048], dtype: INT32}
    dOut: {shape: [1, 16, 512], dtype: FLOAT16}
    out: {shape: [1, 16, 512], dtype: FLOAT16}
    softmaxMax: {shape: [1, 1, 16], dtype: FLOAT}
    softmaxSum: {shape: [1, 1, 16], dtype: FLOAT}
    actualSeqLengthsQueryOptional: {shape: [1], dtype: INT32}
    actualSeqLengthsKvOptional: {shape: [1], dtype: INT32}
    queryRopeOptional: {shape: [1, 16, 64], dtype: FLOAT16}
    keyRopeOptional: {shape: [2048, 1, 64], dtype: FLOAT16}
    scaleValue: 0.044194
    sparseBlockSize: 1
    layoutOptional: TND
    sparseMode: 0
    preTokens: 2147483647
    nextTokens: 2147483647
    deterministic: false
    dQueryOut: {shape: [1, 16, 512], dtype: FLOAT16}
    dKeyOut: {shape: [2048, 1, 512], dtype: FLOAT16}
    dValueOut: {shape: [2048, 1, 512], dtype: FLOAT16}
    dQueryRopeOutOptional: {shape: [1, 16, 64], dtype: FLOAT16}
    dKeyRopeOutOptional: {shape: [2048, 1, 64], dtype: FLOAT16}
  result: {}  # the page prints none, and its statistics are not those of its data
errata:
  actualSeqLengthsQueryOptional: >-
    The page calls the lengths those of each sequence, whose running sum meets T. They are the running sums, as
    the forward's page says of the same tensors.
  sparseIndices: K may exceed the keys, and the page does not say what fills a row up. The forward takes -1.
  scaleValue: The formula divides by the root of D, where the table and the forward have this scale.
earlier:
  "9.1":
    let: {most_keys: "131072"}
  "9.0":
    params:
      value dValueOut: {optional: false}
      actualSeqLengthsKvOptional: {called: actualSeqLengthskvOptional}
      query key value dOut out softmaxMax softmaxSum queryRopeOptional keyRopeOptional: {strided: false}
      actualSeqLengthsQueryOptional actualSeqLengthsKvOptional: {strided: false}
      sparseIndices: {dtypes: [INT32, INT64], unclear: {950 a3 a2: [INT64]}, strided: false}
    let:
      head_counts: "[1, 2, 4, 8, 16, 32, 64, 128]"
      may_end_early: "false"
    rules:
      value-gradient-given: null
      merged-has-no-value-gradient: null
      not-deterministic: {holds: not deterministic, products: ["950"], says: deterministic is false}
    errors: {561002: null, 161001: [value-null, dValueOut-null]}
    draw: {value: key.shape, deterministic: product != '950' and chance(0.5)}
    errata: {sparseIndices.dtypes: "The table has INT64, and the example INT32, as later releases do."}
  "8.5": {page: null}
