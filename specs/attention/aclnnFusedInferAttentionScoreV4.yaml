format: 1
op: aclnnFusedInferAttentionScoreV4
extends: infer_attention
page: ops-transformer/attention/fused_infer_attention_score/docs/aclnnFusedInferAttentionScoreV4.md
header: aclnn_fused_infer_attention_score_v4.h
products: [a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4]}
  key:
    in: tensor_list
    dtypes: [FLOAT16, BF16, INT8, INT4, INT32]
    unclear: {a3 a2: [INT32]}  # the table has it only in brackets, as eight of INT4
    rank: [3, 5]
    dtype: cache_dtype
  value: {in: tensor_list, like: key, dtype: cache_dtype}
  pseShiftOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL, INT8, UINT8]
    rank: [1, 4]
    tables: [[2048, 2048], [1, 2048, 2048], [1, 1, 2048, 2048]]
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  deqScale1Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT]}
  quantScale1Optional: {in: tensor, optional: true, dtypes: [FLOAT]}
  deqScale2Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT]}
  quantScale2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  quantOffset2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  antiquantScaleOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 4], dtype: key_scale_dtype}
  antiquantOffsetOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: key_scale_dtype}
  blockTableOptional:
    {in: tensor, optional: true, dtypes: [INT32], rank: 2, values: {index_below: "cache.shape[0]"}}
  queryPaddingSizeOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  kvPaddingSizeOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  keyAntiquantScaleOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: key_scale_dtype}
  keyAntiquantOffsetOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: key_scale_dtype}
  valueAntiquantScaleOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: value_scale_dtype}
  valueAntiquantOffsetOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: value_scale_dtype}
  keySharedPrefixOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4]}
  valueSharedPrefixOptional: {in: tensor, optional: true, like: keySharedPrefixOptional}
  actualSharedPrefixLenOptional: {in: int_array, optional: true}
  queryRopeOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype}
  keyRopeOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype}
  keyRopeAntiquantScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16]}  # reserved
  dequantScaleQueryOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  learnableSinkOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 1, dtype: query.dtype}
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout:
    in: string
    choices:
      [BSH, BNSD, BSND, BNSD_BSND, BSH_BNSD, BSND_BNSD, BSH_NBSD, BSND_NBSD, BNSD_NBSD, TND, NTD, TND_NTD,
       NTD_TND]
  numKeyValueHeads: {in: int64}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 9]}
  innerPrecise: {in: int64, choices: [0, 1, 2, 3]}
  blockSize: {in: int64}
  antiquantMode: {in: int64, choices: [0, 1]}
  softmaxLseFlag: {in: bool}
  keyAntiquantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  valueAntiquantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  queryQuantMode: {in: int64, choices: [0, 3]}
  attentionOut:
    {out: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4], dtype: query.dtype, shape: output_shape}
  softmaxLse: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 4]}
let:
  api: "'V4'"
  kinds: >-
    ['decode', 'decode', 'prefill', 'prefill', 'heads-first', 'packed', 'packed', 'packed', 'packed',
    'latent', 'latent', 'roped', 'tree', 'int8-decode', 'int8-prefill', 'int8-nz']
  sink: learnableSinkOptional
  empty_gives_infinity: "true"
  turned: inputLayout in ['BSH_BNSD', 'BSND_BNSD']
  usual_sizes: sizes in [[64, 64], [128, 128], [192, 128]]
  value_sizes: "[head_size, 128] if (packed or turned) and head_size == 192 and not paged else [head_size]"
  decoding_masks: "[[batch, 1], [batch, 1, 1], [1, 1], [1, 1, 1]] + ([] if turned else [[batch]])"
  prefill_masks: "[[1], [batch], [1, 1], [batch, 1]] + ([] if turned else [[]])"
  packed_modes: "[0, 3, 4, 9]"
  packed_sizes_fit: >-
    usual_sizes or (inputLayout == 'TND' and key_heads < numHeads and value_size == head_size <= 256)
  cache_ranks: "[3, 4, 5]"
  block_fits: >-
    blockSize in [128, 512] if quantised and cache.rank == 5 else blockSize % 16 == 0 and blockSize <= 1024 if
    not quantised and (roped or packed or head_size in [64, 128]) else blockSize % run == 0 and blockSize <=
    512 if decoding else blockSize % 128 == 0 and blockSize <= 1024
  has_statistic: not packed or (inputLayout in ['TND', 'NTD_TND'] and not latent)
rules:
  pseShiftOptional-contiguous:
    witness:
      {forced: "[['kind', pick(['decode', 'prefill'])], ['bias', 'shared'], ['mask', false], ['mode', 0]]"}
  cache-order: null
  turned-sizes:
    holds: usual_sizes
    when: turned
    says: BSH_BNSD and BSND_BNSD have a D of 64 or 128, or 192 with 128 for the value
    witness: {forced: "[['kind', 'heads-first'], ['sizes', [80, 80]]]"}
  packed-cache:
    holds: cache.rank == 3 and blockSize <= 128
    when: (packed or roped) and paged and not latent
    says: the blocks of packed sequences hold up to 128 tokens, each with all its heads
    witness: {forced: "[['kind', 'packed'], ['paged', true], ['cache_rank', pick([4, 5])]]"}
  decoding-precision:
    holds: innerPrecise in [0, 1]
    when: queries == 1 and not packed
    says: one query has innerPrecise 0 or 1, though a table has 2 and 3 for some D
  bias-head-size:
    holds: head_size % 16 == 0
    when: bias is not null
    says: with a bias, D is a multiple of 16
    witness: {forced: "[['kind', 'decode'], ['bias', true], ['head_size', 24], ['cache_rank', 3]]"}
  quantised-nz:
    holds: >-
      query.dtype == BF16 and head_size == 128 and tokens <= 16 and innerPrecise == 1 and not is_joint
      and inputLayout in ['BSH', 'BSND', 'BNSD'] and bias is null and offsets[0] is null
      and (mask is null if tokens == 1 else mode in [3, 9])
      and (keyAntiquantMode == 1 or keyAntiquantMode == 0 and scales[0].shape == channels[
      0 if source == 'BNSD' else 1 if source == 'BSND' else 2])
    when: quantised and cache.rank == 5
    says: an INT8 cache in NZ serves up to 16 causal queries of BF16 with a D of 128, and has no offsets
    witness: {forced: "[['kind', 'int8-nz'], ['precision', 0]]"}
  tree-mask:
    holds: >-
      bias is null and all(0 < own <= other for own, other in pairs) and (source != 'NTD')
      and (mask.shape == [sum(own * own for own in query_lengths)] if packed
      else source == target and mask.shape == [batch, tokens, tokens] and min(query_lengths) == tokens)
    when: mode == 9
    says: each sequence has a square mask of its queries, and at least as many keys
    witness: {forced: "[['kind', 'tree']]", attenMaskOptional: "[1, 1]"}
  tree-for-groups:
    holds: latent or key_heads < numHeads
    when: mode == 9
    says: a tree's heads share keys, since the page lists no tree among the modes of heads without groups
    witness: {forced: "[['kind', 'tree'], ['grouped', false]]"}
  sink-for-each-head:
    holds: sink.shape == [numHeads] and value_size in [64, 128] and bias is null and not quantised
    when: sink is not null
    says: there is a sink for each head, beside a value whose D is 64 or 128, with no bias and no INT8
    witness: {learnableSinkOptional: "[257]"}
  query-not-quantised:
    holds: queryQuantMode == 0
    says: queryQuantMode is 0 for a query that is not quantised, as in the example
untestable:
  "dequantScaleQueryOptional-*": any such tensor puts a call in a mode that is left out
left_out:
  scaled-query: {when: dequantScaleQueryOptional is not null, says: the scales of an INT8 query}
  packed-bias:
    {when: packed and bias is not null, says: "a bias for packed sequences, which the page both describes and
     forbids"}
draw:
  dequantScaleQueryOptional: "null"
faults:
  tree-taken-as-chain: specialised-path
  sink-ignored: dispatch
  sink-of-first-head: specialised-path
  sink-in-every-split: tail
compared:
  [head-size-aligned, layout-for-several-queries, pseShiftOptional-contiguous, layout-for-latent,
   packed-sizes, packed-precision, statistic-in-this-mode, packed-cache, decoding-precision, bias-head-size,
   learnableSinkOptional-same-dtype, tree-for-groups]
errors:
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShiftOptional-dtype, attenMaskOptional-dtype, attentionOut-dtype,
     query-format, key-format, value-format, pseShiftOptional-format, attenMaskOptional-format,
     attentionOut-format]
  361001: [runtime-works]
independent: 0 if is_plain and (softmaxLse is null or softmaxLseFlag) else []
kernel: infer_kernel.kernel(call, attentionOut, statistic)
oracle: infer.fused(call, attentionOut, statistic, empty_gives_infinity)
example:
  args:
    query: {shape: [1, 2, 1, 128], dtype: FLOAT16}
    key: [{shape: [1, 1, 16, 128], dtype: FLOAT16}]
    value: [{shape: [1, 1, 16, 128], dtype: FLOAT16}]
    pseShiftOptional: null
    attenMaskOptional: null
    actualSeqLengthsOptional: null
    actualSeqLengthsKvOptional: null
    deqScale1Optional: null
    quantScale1Optional: null
    deqScale2Optional: null
    quantScale2Optional: null
    quantOffset2Optional: null
    antiquantScaleOptional: null
    antiquantOffsetOptional: null
    blockTableOptional: null
    queryPaddingSizeOptional: null
    kvPaddingSizeOptional: null
    keyAntiquantScaleOptional: null
    keyAntiquantOffsetOptional: null
    valueAntiquantScaleOptional: null
    valueAntiquantOffsetOptional: null
    keySharedPrefixOptional: null
    valueSharedPrefixOptional: null
    actualSharedPrefixLenOptional: null
    queryRopeOptional: null
    keyRopeOptional: null
    keyRopeAntiquantScaleOptional: null
    dequantScaleQueryOptional: null
    learnableSinkOptional: null
    numHeads: 2
    scaleValue: 0.088388
    preTokens: 2147483647
    nextTokens: 2147483647
    inputLayout: BNSD
    numKeyValueHeads: 1
    sparseMode: 0
    innerPrecise: 0
    blockSize: 0
    antiquantMode: 0
    softmaxLseFlag: false
    keyAntiquantMode: 0
    valueAntiquantMode: 0
    queryQuantMode: 0
    attentionOut: {shape: [1, 2, 1, 128], dtype: FLOAT16}
    softmaxLse: null
  result: {}  # the page prints none
errata:
  antiquantScaleOptional: >-
    The page has no formula. By the design note of IncreFlashAttention, a code stands for
    (code + offset) * scale.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  softmaxLse.rank: >-
    Where it is not asked for, the notes allow any tensor, and torch_npu passes one of one axis.
  learnableSinkOptional: >-
    The page has no formula. A sink is one more score of each query, which has no value, as in gpt-oss. The
    log-sum-exp may count it or not.
  antiquantOffsetOptional: >-
    The page gives joint scales and offsets no shapes. They have those of V3, which it extends.
  inputLayout: The row lacks TND_NTD, which the constraints define.
  sparseMode: >-
    The page does not say which keys a tree's mask is for. They are the last, and all others are seen.
earlier:
  "9.1":
    errata:
      {key.strided: "The table's tick is for the first axis of a paged cache alone, and such views stay
       open."}
    rules:
      latent-heads:
        holds: numHeads in powers
        when: latent
        says: a latent cache serves a power of two of heads, up to 128
        witness: {forced: "[['kind', 'latent'], ['group', 24]]"}
    compared:
      [head-size-aligned, layout-for-several-queries, pseShiftOptional-contiguous, layout-for-latent,
       packed-sizes, packed-precision, statistic-in-this-mode, packed-cache, decoding-precision,
       bias-head-size, learnableSinkOptional-same-dtype, tree-for-groups, latent-heads]
  "9.0":
    params: {sparseMode: {choices: [0, 1, 2, 3, 4]}}
    rules:
      tree-mask: null
      tree-for-groups: null
      block-size: {holds: "0 < blockSize <= 512 and block_fits if paged else 0 <= blockSize <= 512"}
    faults: {tree-taken-as-chain: null}
    compared:
      [head-size-aligned, layout-for-several-queries, pseShiftOptional-contiguous, layout-for-latent,
       packed-sizes, packed-precision, statistic-in-this-mode, packed-cache, decoding-precision,
       bias-head-size, learnableSinkOptional-same-dtype, latent-heads]
  "8.5":
    deterministic: false
    params:
      inputLayout:
        {choices: [BSH, BNSD, BSND, BNSD_BSND, BSH_NBSD, BSND_NBSD, BNSD_NBSD, TND, TND_NTD, NTD_TND]}
    let:
      empty_gives_infinity: "false"
      packed_modes: "[0, 3] if packed else [0, 3, 4]"
      decoding_masks: "[[batch], [batch, 1], [batch, 1, 1]]"
      packed_sizes_fit: query.dtype == BF16 and sizes in [[128, 128], [192, 128]]
      has_statistic: not latent
    left_out:
      sink: {when: learnableSinkOptional is not null, says: "a sink, which only the header has"}
    untestable:
      "learnableSinkOptional-*": any such tensor puts a call in a mode that is left out
    faults: {sink-ignored: null, sink-of-first-head: null, sink-in-every-split: null}
    rules:
      sink-for-each-head: null
      turned-sizes: null
      packed-cache:
        holds: cache.rank < 5 and blockSize in [128, 512] and source == 'TND' and not roped
        says: packed sequences in TND have blocks of 128 or 512 tokens, and no rope
      cache-order:
        holds: >-
          cache.rank in ([3, 4] if source in ['BNSD', 'TND'] else [3]) + ([5] if latent and source != 'BNSD'
          else [])
        when: paged
        says: the order within a block goes with the layout of query
        witness: {forced: "[['kind', 'decode'], ['paged', true], ['layout', 'BSND'], ['cache_rank', 4]]"}
      rope-layout:
        holds: packed and query.dtype == BF16
        when: roped and not latent
        says: beside a D of 128, the ropes are of packed sequences in BF16
        witness: {forced: "[['kind', 'roped'], ['layout', 'BSND']]"}
      latent-heads:
        holds: numHeads in (powers[5:] if packed else powers)
        says: a latent cache serves a power of two of heads up to 128, and for packed queries from 32
      latent-queries:
        holds: >-
          blockSize == 128 and 1 <= min(query_lengths) and queries <= 16 and mode != (3 if queries == 1 else
          0) and (tokens > 1 or target != 'NBSD')
        when: latent
        says: >-
          a latent cache has blocks of 128, and serves one query that is not causal, or up to 16 with a mask
        witness: {forced: "[['kind', 'latent'], ['block', 16]]"}
      length-within-limit:
        holds: max(held + [tokens]) <= (1048576 if packed else 20971520)
        says: S is at most 20,971,520, and T at most 1,048,576
      fewer-queries-than-keys:
        holds: all(own < other for own, other in pairs)
        when: packed and mode == 3 and not latent
        says: in causal packed sequences, each has more keys than queries
        witness:
          {forced: "[['kind', 'packed'], ['layout', 'TND'], ['mode', 3], ['square', true], ['surplus', 0]]"}
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared:
      [head-size-aligned, layout-for-several-queries, cache-order, pseShiftOptional-contiguous,
       layout-for-latent, packed-sizes, packed-precision, statistic-in-this-mode, packed-cache,
       decoding-precision, bias-head-size, learnableSinkOptional-same-dtype, latent-heads, latent-queries,
       fewer-queries-than-keys, group-at-most-64]
