# Attention for inference: FusedInferAttentionScore, and the older APIs for prompts and for decoding.
# Each operator sets the `let`s in which its page differs. A witness names the choices that it forces.
format: 1
extends: aclnn
let:
  key_list: key
  value_list: value
  table: "null"
  query_rope: "null"
  key_rope: "null"
  sink: "null"
  scales: "[null]"  # the key's and the value's, or one that holds both
  offsets: "[null]"
  scale_modes: "[0, 0]"
  mode: sparseMode
  source: inputLayout[:3] if inputLayout[:3] in ['BSH', 'TND', 'NTD'] else inputLayout[:4]
  target: inputLayout[len(source) + 1:] or source
  packed: source in ['TND', 'NTD']
  paged: table is not null
  roped: query_rope is not null
  latent: roped and head_size == 512
  quantised: scales[0] is not null
  cache_dtype: INT8 if quantised else query.dtype
  cache: key_list[0]
  s_axis: 2 if source == 'BNSD' else 0 if source == 'TND' else 1
  n_axis: 2 if source == 'BSND' else 0 if source == 'NTD' else 1
  batch: len(query_given) if packed else query.shape[0]
  tokens: query.shape[s_axis]
  key_heads: numKeyValueHeads or numHeads
  head_size: query.shape[2] // numHeads if source == 'BSH' else query.shape[-1]
  has_h: cache.rank == 3 and (paged or source == 'BSH')
  value_size: >-
    value_list[0].shape[-1] // key_heads if has_h
    else value_list[0].shape[-1] * (value_list[0].shape[2] if cache.rank == 5 else 1)
  output_shape: >-
    [batch if axis == 'B' else numHeads if axis == 'N' else value_size if axis == 'D'
    else numHeads * value_size if axis == 'H' else tokens for axis in target]
  held: "[one.shape[s_axis] for one in key_list]"
  # In these two, one length may stand for all.
  query_lengths: >-
    [end - start for start, end in zip([0] + query_given, query_given)] if packed
    else [tokens] if query_given is null else query_given[:batch]
  key_lengths: >-
    [end - start for start, end in zip([0] + key_given, key_given)] if packed and not paged
    else held if key_given is null else key_given[:batch]
  pairs: >-
    [[query_lengths[place % len(query_lengths)], key_lengths[place % len(key_lengths)]]
    for place in range(max(len(query_lengths), len(key_lengths)))]
  queries: max(query_lengths) if packed else tokens
  keys: max(key_lengths)
  decoding: tokens == 1 and not (packed or roped)  # the sparse modes then have no effect
  # The keys that a mask must cover.
  columns: >-
    max(held) if not paged
    else blockSize * (table.shape[1] if decoding or (quantised and cache.rank == 5) else max(blocks_needed))
  row_steps: "[1, 16, 32]"  # a mask may be padded to a multiple of one of these
  column_steps: "[1, 16, 32]"
  is_empty: query.numel == 0 or any(one.numel == 0 for one in key_list)
  is_plain: >-
    not (packed or paged or roped or quantised) and source == target and len(key_list) == 1
    and all(one is null for one in [bias, mask, sink, query_given, key_given])
  is_fast: query.dtype == FLOAT16 and innerPrecise in [1, 3] and (bias is null or decoding)
  decoding_masks: "[[batch], [batch, 1], [batch, 1, 1]]"
  prefill_masks: "[[], [1], [batch], [1, 1], [batch, 1]]"
  value_sizes: "[head_size, 128] if packed and head_size == 192 and not paged else [head_size]"
  call: >-
    [query, key_list, value_list, query_rope, key_rope, bias, mask, table, sink, scales, offsets, scale_modes,
    batch, query_lengths, key_lengths, numHeads, key_heads, scaleValue, window, source, target, mode, is_fast]
  window: null if decoding else [preTokens, nextTokens]
  product_choices: "[]"
draw:
  forced: "[]"
sample: infer_sample.drawn_call(lead.rank, api, kinds, product_choices + forced)
data: infer_data.telling_inputs(api, call)
rules:
  query-has-heads:
    holds: >-
      query.rank == len(source) and numHeads > 0 and head_size > 0
      and (query.shape[2] % numHeads == 0 if source == 'BSH' else query.shape[n_axis] == numHeads)
    says: query has the layout, with numHeads heads
  heads-in-groups:
    holds: key_heads > 0 and numHeads % key_heads == 0
    says: numKeyValueHeads is 0, or divides numHeads
  key-has-heads:
    holds: >-
      all(one.rank == query.rank and removed(one.shape, s_axis)[0 if packed else 1:]
      == ([key_heads * head_size] if has_h else [key_heads, head_size]) for one in key_list)
    when: not paged
    says: each key has the layout, numKeyValueHeads heads and the D of query
  key-covers-batch:
    holds: >-
      len(key_list) == 1 if packed or paged or roped
      else [one.shape[0] for one in key_list] == [batch]
      or (0 < len(key_list) == batch <= 256 and all(one.shape[0] == 1 for one in key_list))
    says: key is one tensor, or for plain sequences up to 256, one for each
  value-fits-key:
    holds: >-
      len(value_list) > 0 and value_size in value_sizes and [one.shape for one in value_list]
      == [replaced(one.shape, one.rank - 1, one.shape[-1] * value_size // head_size) for one in key_list]
    says: value has the shape of key, but for a D of 128 beside 192 in some layouts
  empty-only-if-plain:
    holds: is_plain
    when: is_empty
    says: a call without queries or keys has no optional argument, and one layout
  heads-at-most-256:
    holds: numHeads <= 256
    says: N is at most 256
    witness: {forced: "[['kind', kinds[0]], ['heads', 257], ['grouped', false], ['keys', 2]]"}
  head-size-at-most-512:
    holds: head_size <= 512
    says: D is at most 512
    witness: {forced: "[['kind', kinds[0]], ['head_size', 528]]"}
  batch-within-limit:
    holds: batch <= 65536
    says: B is at most 65,536
    witness:
      forced: >-
        [['kind', kinds[0]], ['batch', 65537], ['heads', 1], ['grouped', false], ['keys', 2], ['queries', 2],
        ['paged', false], ['listed', false], ['lengths', false], ['query_lengths', false]]
  scale-positive: {holds: not scaleValue <= 0, says: "scaleValue is positive, as the reciprocal of a root is"}
  lengths-for-each:
    holds: >-
      not (packed and null in [query_given, key_given])
      and all(0 < len(own) == batch if packed
      else own is null or len(own) == 1 or len(own) >= max(batch, 1) for own in [query_given, key_given])
    says: a list of lengths has one for all sequences, or at least one for each; packed ones have both lists
  lengths-within-tensors:
    holds: >-
      min(query_lengths + key_lengths + (query_given or []) + (key_given or [])) >= 0
      and (is_empty or (max(query_lengths) > 0 and keys > 0))
      and (query_given[-1] == tokens and (paged or key_given[-1] == held[0]) if packed
      else max(query_given or [0]) <= tokens and (tokens > 1 or min(query_given or [1]) == 1)
      and (paged or max(key_given or [0]) <= max(held) and all(key_lengths[place % len(key_lengths)] <= most
      for place, most in enumerate(held))))
    says: the lengths are within S and not all 0, and packed ones are running sums that end at T
  bias-shape:
    holds: >-
      bias.rank == 4 and bias.shape[0] in [1, batch] and bias.shape[1] == numHeads and bias.shape[3] >=
      columns and (bias.shape[2] == 1 if decoding else bias.shape[2] >= tokens)
      and (paged or not decoding or bias.shape[3] in [columns, ceil_div(columns, 32) * 32])
    when: bias is not null and not packed
    says: the bias has the shape of the scores or padding beyond it, and may serve all sequences
  mask-shape:
    holds: >-
      mask.shape in [[2048, 2048], [1, 2048, 2048], [1, 1, 2048, 2048]] if mode in [2, 3, 4] else
      (mask.shape[:-1] in decoding_masks if decoding else mask.shape[:-2] in prefill_masks and mask.rank > 1
      and mask.shape[-2] in [ceil_div(tokens, step) * step for step in row_steps]) and (mask.shape[-1] >=
      columns if paged else mask.shape[-1] in [ceil_div(columns, step) * step for step in column_steps])
    when: mask is not null and mode != 9
    says: the mask covers the scores, padded to 16 or 32 at most, and in modes 2 to 4 is the compressed one
  runtime-works: {untestable: no argument makes the runtime fail}
left_out:
  int8-output: {when: attentionOut.dtype == INT8, says: "an INT8 output, for which no page has a formula"}
dims:
  batch: batch
  heads: key_heads
  group: numHeads // key_heads
  keys: keys
  head_size: head_size
allows:
  "zeros-if-*heads*-past-300": {says: the page allows at most 256 heads}
  "zeros-if-*group*-past-300": {says: the page allows at most 256 heads}
  "zeros-if-*heads*group*-past-64": {says: the page allows at most 256 heads}
faults:
  softmax-not-rescaled: tail
  output-not-rescaled: tail
  last-key-tile-dropped: tail
  mask-ignored-on-last-tile: tail
  length-rounded-up: tail
  splits-not-rescaled: tail
  last-split-dropped: tail
  key-lengths-of-next-sequence: specialised-path
  heads-share-keys-in-turn: specialised-path
  mask-of-first-sequence: specialised-path
  bias-of-first-sequence: specialised-path
  bias-of-first-head: specialised-path
  row-padding-ignored: non-contiguous
  scale-from-head-size: dispatch
  scores-in-16-bits: precision
  maximum-not-taken-off: special-values
with:
  sparseMode:  # more than one query
    let:
      packed_modes: "[0, 3, 4]"
    rules:
      mask-for-mode:
        holds: mode == 0 or (mask is not null and (mode == 1 or not decoding))
        says: a sparse mode has a mask, and a single query has no compressed one
      band-not-empty:
        holds: >-
          preTokens + nextTokens >= 0
          and min(preTokens, nextTokens) > -min(length for length in query_lengths + key_lengths if length)
        when: mode in [0, 4] and mask is not null and not decoding
        says: preTokens and nextTokens enclose some scores of each sequence
        witness: {forced: "[['kind', 'prefill'], ['mode', 4], ['window', [-1, 0]]]"}
      length-within-limit:
        holds: max(tokens, keys) <= 20971520
        when: not decoding
        says: S is at most 20,971,520
      packed-mode:
        holds: mode in packed_modes and (mode != 0 or mask is null) and bias is null
        when: packed or roped
        says: packed sequences, and those with a rope, have few sparse modes, no explicit mask and no bias
        witness: {forced: "[['kind', 'packed'], ['mode', 2]]"}
      layout-for-several-queries:
        holds: tokens > 1
        when: inputLayout == 'BNSD_BSND' and api != 'prompt'
        says: BNSD_BSND has more than one query
        witness: {forced: "[['kind', 'decode'], ['layout', 'BNSD_BSND']]"}
    left_out:
      int8-query:
        {when: query.dtype == INT8, says: "an INT8 query, with weights that are quantised on the way"}
    draw:
      deqScale1Optional: "null"
      quantScale1Optional: "null"
      deqScale2Optional: "null"
      quantScale2Optional: "null"
      quantOffset2Optional: "null"
    dims:
      queries: queries
    faults:
      diagonal-hidden-past-one-tile: tail
      compressed-mask-read-as-whole: buffer-budget
      causal-from-the-other-corner: specialised-path
      band-from-the-other-corner: specialised-path
      band-starts-one-late: specialised-path
      band-ends-one-late: specialised-path
      query-lengths-ignored: specialised-path
      output-in-layout-of-query: dispatch
  blockSize:  # a cache that may be paged, or INT8
    let:
      run: 32 if quantised else 16
      blocks_needed: "[ceil_div(length, blockSize) for length in key_lengths]"
      cache_ranks: "[3, 4] if source in ['BNSD', 'TND'] else [3]"
      block_fits: blockSize <= 512 and blockSize % (run if decoding else 128) == 0
      channels: "[[key_heads, 1, head_size], [key_heads, head_size], [key_heads * head_size]]"
    rules:
      cache-shape:
        holds: >-
          cache.shape[1:] in [[blockSize, key_heads * head_size], [key_heads, blockSize, head_size],
          [key_heads, head_size / run, blockSize, run]]
          and (cache.rank > 3 or cache.shape[2] <= 65535)
        when: paged
        says: a block of the cache has blockSize tokens, in one of three orders
        witness: {forced: "[['kind', 'decode'], ['paged', true]]", blockSize: "80"}
      cache-order:
        holds: cache.rank in cache_ranks
        when: paged
        says: the order within a block goes with the layout of query
        witness: {forced: "[['kind', 'decode'], ['paged', true], ['layout', 'BSND'], ['cache_rank', 4]]"}
      block-size:
        holds: blockSize > 0 and block_fits if paged else 0 <= blockSize <= 512
        says: blockSize is aligned, and within the limit for this kind of call
      table-covers-keys:
        holds: >-
          key_given is not null and table.rank == 2 and table.shape[0] == batch
          and table.shape[1] >= max(blocks_needed)
          and cache.shape[0] >= sum(blocks_needed) * batch // len(blocks_needed)
        when: paged
        says: the keys' lengths are given, the table has a row for each, and the cache has the blocks
        witness: {forced: "[['kind', 'decode'], ['paged', true]]", blockSize: "1"}
      offsets-fit-scales:
        holds: >-
          all(one is null for one in offsets) or all(one is not null and own is not null and one.shape ==
          own.shape for one, own in zip(offsets, scales))
        says: every scale has an offset of its shape, or none has
        witness: {forced: "[['kind', 'int8-decode'], ['joint', true]]", antiquantOffsetOptional: "[3]"}
    faults:
      block-table-ignored: dispatch
      block-table-of-next-sequence: specialised-path
      block-table-as-wide-as-needed: non-contiguous
      blocks-of-a-tile-taken-as-adjacent: specialised-path
      block-number-in-8-bits: integer-width
      last-block-read-whole: tail
      value-takes-scale-of-key: specialised-path
      cache-scale-of-first-head: specialised-path
      cache-offset-subtracted: specialised-path
  softmaxLse:  # FusedInferAttentionScore
    let:
      bias: pseShiftOptional
      mask: attenMaskOptional
      table: blockTableOptional
      query_given: actualSeqLengthsOptional
      key_given: actualSeqLengthsKvOptional
      statistic: softmaxLse if softmaxLseFlag else null
      is_joint: keyAntiquantScaleOptional is null
      scales: >-
        [antiquantScaleOptional] if is_joint else [keyAntiquantScaleOptional, valueAntiquantScaleOptional]
      offsets: >-
        [antiquantOffsetOptional] if is_joint else [keyAntiquantOffsetOptional, valueAntiquantOffsetOptional]
      scale_modes: "[antiquantMode, antiquantMode] if is_joint else [keyAntiquantMode, valueAntiquantMode]"
      key_scale_dtype: FLOAT if 1 in [antiquantMode, keyAntiquantMode] else query.dtype
      value_scale_dtype: FLOAT if valueAntiquantMode == 1 else query.dtype
      leading: "[2] if is_joint else [1] if decoding and cache.rank < 5 else []"
      # By mode: for each channel or the whole tensor, for each token, and for each head.
      scale_shapes: >-
        [[leading + one for one in channels + ([[]] if leading else [])],
        [leading + [batch, max(columns, scales[-1].shape[-1]) if paged else columns]], [[key_heads]]]
      has_statistic: not packed or inputLayout in ['TND', 'NTD_TND']
      empty_gives_infinity: "false"
    rules:
      head-size-aligned:
        holds: head_size % run == 0
        when: not decoding
        says: for several queries, D is a multiple of 16, or of 32 over an INT8 cache
        witness: {forced: "[['kind', 'prefill'], ['step', 1], ['head_size', 40], ['paged', false]]"}
      statistic-shape:
        holds: >-
          softmaxLse is not null and softmaxLse.shape == ([tokens, numHeads, 1] if packed else [batch,
          numHeads, tokens, 1]) if softmaxLseFlag else softmaxLse is null or softmaxLse.shape in [[0], [1]]
        says: softmaxLse has an element for each head of each query, or is a placeholder if not asked for
      other-scales-unused:
        holds: >-
          all(one is null for one in ([keyAntiquantOffsetOptional, valueAntiquantScaleOptional,
          valueAntiquantOffsetOptional] if is_joint else [antiquantScaleOptional, antiquantOffsetOptional]))
          and (keyAntiquantMode == valueAntiquantMode == 0 if is_joint else antiquantMode == 0)
          and (quantised or antiquantMode == 0)
        says: the scales come in one tensor or apart, and the modes of those that are absent are 0
      scale-shape:
        holds: >-
          (same(scale_modes) and scales[-1] is not null and scales[0].shape == scales[-1].shape or scale_modes
          == [0, 1] and decoding and cache.rank < 5 and query.dtype == FLOAT16 and scales[0].rank > 1) and
          all(one is not null and own in [0, 1, 2] and one.shape in scale_shapes[own] for one, own in
          zip(scales, scale_modes))
        when: quantised
        says: >-
          each scale has a shape of its mode, and both have one mode, or the key's is by channel and the
          value's by token
        witness: {forced: "[['kind', 'int8-decode'], ['joint', false]]", valueAntiquantMode: "2"}
      quantised-prefill:
        holds: >-
          not (packed or roped) and (not paged or is_joint and api != 'V2') and len(key) == 1 and mode != 9
          and (query.dtype == FLOAT16 and antiquantMode == 0 and innerPrecise in [0, 2] if is_joint
          else query.dtype == BF16 and tokens <= 16 and keyAntiquantMode in [0, 1])
        when: quantised and not decoding and (cache.rank < 5 or api != 'V4')
        says: >-
          over an INT8 cache, several queries are padded: precise FLOAT16 with joint scales, which since V3
          may be paged, or up to 16 of BF16 with separate ones
        witness: {forced: "[['kind', 'int8-prefill'], ['queries', 17], ['joint', false]]"}
    compared: [head-size-aligned, layout-for-several-queries, cache-order]
    untestable:
      "*Scale[12]Optional-*": any such tensor puts a call in a mode that is left out
      "quantOffset2Optional-*": any such tensor puts a call in a mode that is left out
      "*PaddingSizeOptional-*": any such tensor puts a call in a mode that is left out
      "*SharedPrefixOptional-*": any such tensor puts a call in a mode that is left out
    left_out:
      quantised-products:
        when: >-
          any(one is not null for one in [deqScale1Optional, quantScale1Optional, deqScale2Optional,
          quantScale2Optional, quantOffset2Optional])
        says: the scales of an INT8 query or output
      narrow-key:
        when: any(one.dtype == INT4 for one in key)
        says: an INT4 key
      narrow-value:
        when: any(one.dtype == INT4 for one in value)
        says: an INT4 value
      scales-by-token-and-head:
        when: keyAntiquantMode in [3, 4, 5] and keyAntiquantScaleOptional is not null
        says: scales for each token of each head, or in pages of their own
      left-padding:
        when: queryPaddingSizeOptional is not null or kvPaddingSizeOptional is not null
        says: sequences that are padded on the left
      shared-prefix:
        when: >-
          any(one is not null for one in [keySharedPrefixOptional, valueSharedPrefixOptional,
          actualSharedPrefixLenOptional])
        says: a prefix of keys that all sequences share
    draw:
      queryPaddingSizeOptional: "null"
      kvPaddingSizeOptional: "null"
      keySharedPrefixOptional: "null"
      valueSharedPrefixOptional: "null"
      actualSharedPrefixLenOptional: "null"
    faults:
      bias-on-the-wrong-side-of-scale: precision
      infinite-bias-read-as-zero: special-values
      cache-scale-of-first-sequence: specialised-path
      log-sum-exp-without-maximum: precision
      log-sum-exp-in-base-2: precision
      log-sum-exp-of-first-split: tail
      log-sum-exp-in-other-order: dispatch
  queryRopeOptional:  # packed sequences, and MLA
    let:
      query_rope: queryRopeOptional
      key_rope: keyRopeOptional
      sizes: "[head_size, value_size]"
      powers: "[1, 2, 4, 8, 16, 32, 64, 128]"
    rules:
      ropes-fit:
        holds: >-
          query_rope is not null and key_rope is not null and head_size in [128, 512] and not quantised and
          query_rope.shape == replaced(query.shape, query.rank - 1, 64 * (numHeads if source == 'BSH' else 1))
          and key_rope.shape == (replaced(cache.shape, 2, 4) if cache.rank == 5 else replaced(cache.shape,
          cache.rank - 1, 64 * (key_heads if has_h else 1)))
        when: query_rope is not null or key_rope is not null
        says: both ropes are given, each like its operand but with a D of 64, beside a D of 128 or 512
        witness: {forced: "[['kind', 'roped']]", keyRopeOptional: "null"}
      latent-cache:
        holds: >-
          paged and key_heads == 1 and (packed or tokens == 1 or query_given is null)
          and inputLayout in ['BSH', 'BSND', 'BNSD', 'BSH_NBSD', 'BSND_NBSD', 'BNSD_NBSD', 'TND', 'TND_NTD']
        when: latent
        says: a latent cache is paged and has one head, and padded queries have no lengths
        witness: {forced: "[['kind', 'latent'], ['paged', false]]"}
      layout-for-latent:
        holds: latent
        when: target in ['NBSD', 'NTD'] and source != target
        says: only a latent cache gives an output with the heads first
        witness: {forced: "[['kind', 'prefill'], ['layout', 'BSND_NBSD']]"}
      packed-sizes:
        holds: packed_sizes_fit
        when: packed and not roped
        says: packed sequences have a D that the page lists
        witness: {forced: "[['kind', 'packed'], ['layout', 'TND'], ['sizes', [272, 272]]]"}
      packed-precision:
        holds: innerPrecise == 0 or (innerPrecise == 1 and query.dtype == FLOAT16 and key_heads == numHeads)
        when: (packed or roped) and not latent
        says: packed sequences have innerPrecise 0, or 1 for FLOAT16 without groups
        witness: {forced: "[['kind', 'packed'], ['precision', 2]]"}
      statistic-in-this-mode:
        holds: has_statistic
        when: softmaxLseFlag
        says: the page offers softmaxLse in this layout and at this D
        witness: {forced: "[['kind', 'latent'], ['layout', 'TND_NTD'], ['statistic', true]]"}
    compared:
      [head-size-aligned, layout-for-several-queries, cache-order, layout-for-latent, packed-sizes,
       packed-precision, statistic-in-this-mode]
    untestable:
      "keyRopeAntiquantScaleOptional-*": any such tensor puts a call in a mode that is left out
    left_out:
      reserved-scale: {when: keyRopeAntiquantScaleOptional is not null, says: a scale that is reserved}
    draw:
      keyRopeAntiquantScaleOptional: "null"
    faults:
      rope-ignored: dispatch
      rope-of-neighbouring-block: specialised-path
