# FlashAttentionScore and its relatives: dense or packed sequences, forward or backward.
format: 1
extends: aclnn
params:
  # The elements follow from the mode, so no view of it may overlap itself.
  attenMaskOptional: {values: {duplicates: false}}
let:
  packed: "false"
  packing: packed
  may_idle: "false"
  scales_bias: "true"
  sink: "null"
  ropes: "[null, null]"
  rope_names: "[]"
  rope_chance: "0"
  is_latent: "false"
  rope_dtypes: "[BF16]"
  batch: query.shape[1 if inputLayout == 'SBH' else 0]
  s_axis: 2 if inputLayout == 'BNSD' else 1 if inputLayout in ['BSH', 'BSND'] else 0
  n_axis: 2 if inputLayout == 'BSND' else 1
  has_h: inputLayout in ['BSH', 'SBH']
  head_size: query.shape[2] // headNum if has_h else query.shape[-1]
  key_heads: key.shape[2] // head_size if has_h else key.shape[n_axis]
  value_size: value.shape[2] // key_heads if has_h else value.shape[-1]
  output_shape: replaced(query.shape, query.rank - 1, value_size * (headNum if has_h else 1))
  query_ends: "[query.shape[s_axis]]"
  key_ends: "[key.shape[s_axis]]"
  query_lengths: "[max(end - start, 0) for start, end in zip([0] + query_ends, query_ends)]"
  key_lengths: "[max(end - start, 0) for start, end in zip([0] + key_ends, key_ends)]"
  queries: max(query_lengths)
  keys: max(key_lengths)
  statistics_shapes: "[[batch, headNum, queries, 8]]"
  orders: "['BNS']"
  mask: attenMaskOptional
  mode: sparseMode if mask is not null else null
  own_masks: "[[batch, headNum, queries, keys], [batch, 1, queries, keys]]"
  shared_masks: "[[1, 1, queries, keys], [queries, keys]]"
  biases: "[[batch, headNum, queries, keys], [batch, headNum, 1, keys], [1, headNum, queries, keys]]"
  takes_bias: "true"
  is_causal_square: >-
    query_lengths == key_lengths
    and (mode in [2, 3] or (mode == 0 and nextTokens == 0 and preTokens >= queries))
  alibis: >-
    [[batch, headNum, 1024, keys], [1, headNum, 1024, keys]] if is_causal_square and queries > 1024 else []
  call: >-
    [query, key, value, bias, mask, prefixOptional, query_ends, key_ends, scaleValue, preTokens, nextTokens,
    headNum, key_heads, inputLayout, sparseMode, orders, scales_bias, sink] + ropes
rules:
  operands-have-layout:
    holds: query.rank == key.rank == value.rank == len(inputLayout)
    says: query, key and value have an axis for each letter of inputLayout
  not-empty:
    holds: query.numel > 0 and key.numel > 0 and value.numel > 0
    says: query, key and value are not empty
  query-has-heads:
    holds: headNum > 0 and (query.shape[2] % headNum == 0 if has_h else query.shape[n_axis] == headNum)
    says: the N of query is headNum, or its H is a multiple of that
  key-fits-query:
    holds: >-
      key.shape[-1] == head_size * (key_heads if has_h else 1)
      and (packed or key.shape[1 if inputLayout == 'SBH' else 0] == batch)
    says: key has the B and the D of query
  heads-in-groups:
    holds: key_heads > 0 and headNum % key_heads == 0
    says: the N of key divides that of query
  value-fits-key:
    holds: >-
      value.shape[:-1] == key.shape[:-1] and value_size <= head_size
      and (not has_h or value.shape[2] % key_heads == 0)
    says: value has the shape of key, but for a D that may be smaller
  heads-at-most-256: {holds: headNum <= 256, says: N is at most 256}
  head-size-within-limit: {holds: head_size <= 768, says: D is at most 768}
  length-within-limit:
    holds: max(query_ends + key_ends) <= 1000000
    says: S, or T for packed sequences, is at most a million
  batch-within-limit:
    holds: batch <= (2048 if prefixOptional else 2000000)
    says: B is at most two million, or 2,048 with a prefix
  statistics-shape:
    holds: all(one is null or one.shape in statistics_shapes for one in statistics)
    says: the statistics have 8 lanes for each head of each query
  bias-shape:
    holds: takes_bias and bias.shape in biases + alibis
    when: bias is not null
    says: >-
      the bias has a shape that the page lists, with 1,024 rows for more only if causal and square,
      and no sequence is empty or cut
  mask-shape:
    holds: >-
      mask.shape in (own_masks + shared_masks if mode in [0, 1] else own_masks if mode == 5
      else [[3072, 2048]] if mode == 6 else [[2048, 2048]])
    when: mask is not null
    says: the mask has the size of the scores in modes 0, 1 and 5, and is the compressed one in the others
  band-not-empty:
    holds: preTokens + nextTokens >= 0 and min(preTokens, nextTokens) > -min(queries, keys)
    when: mode in [0, 4]
    says: preTokens and nextTokens enclose some of the scores
    witness: {sparseMode: "4", attenMaskOptional: "[2048, 2048]", preTokens: "-1", nextTokens: "0"}
  prefix-in-range:
    holds: >-
      prefixOptional is not null and len(prefixOptional) == batch
      and all(max(other - own, 0) <= count <= other for count, own, other in zip(prefixOptional,
      query_lengths if packed else [queries for one in prefixOptional],
      key_lengths if packed else [keys for one in prefixOptional]))
    when: sparseMode in [5, 6]
    says: each sequence has a prefix between Skv - Sq, or 0, and Skv
    witness: {sparseMode: "6", attenMaskOptional: "[3072, 2048]", prefixOptional: "[-1]"}
  keep-probability: {holds: 0 < keepProb <= 1, says: "keepProb lies in (0, 1]"}
  # Only a mask of dropout that is malformed is outside the mode that is left out.
  dropMaskOptional-dtype: {witness: {dropMaskOptional: "[4096]", dropMaskOptional.dtype: FLOAT}}
  dropMaskOptional-format: {witness: {dropMaskOptional: "[4096]", dropMaskOptional.format: FRACTAL_NZ}}
  dropMaskOptional-rank-max: {witness: {dropMaskOptional: "[64, 64]"}}
  no-padding-mask:
    holds: paddingMaskOptional is null
    says: paddingMaskOptional, which is reserved, is null
    witness: {paddingMaskOptional: "[1]"}
untestable:
  paddingMaskOptional-same-dtype: the page gives this reserved parameter no dtype
  paddingMaskOptional-format: the page gives this reserved parameter no format
  paddingMaskOptional-rank-max: the page gives this reserved parameter no shape
left_out:
  dropout:
    when: >-
      0 < keepProb < 1 or (dropMaskOptional is not null and dropMaskOptional.dtype == UINT8
      and dropMaskOptional.format == ND and dropMaskOptional.rank <= 1)
    says: dropout, since no page gives the size of its mask or the order of its bits
dims:
  batch: batch
  heads: key_heads
  group: headNum // key_heads
  queries: queries
  keys: keys
  head_size: head_size
allows:
  "zeros-if-*heads*-past-300": {says: the page allows at most 256 heads}
  "zeros-if-*group*-past-300": {says: the page allows at most 256 heads}
  "zeros-if-*heads*group*-past-64": {says: the page allows at most 256 heads}
  axis-past-10-million: {says: "B is at most two million, and S one million"}
faults:
  last-key-tile-dropped: tail
  mask-ignored-on-last-tile: tail
  diagonal-hidden-past-one-tile: tail
  compressed-mask-read-as-whole: buffer-budget
  heads-share-keys-in-turn: specialised-path
  causal-from-the-other-corner: specialised-path
  band-from-the-other-corner: specialised-path
  band-starts-one-late: specialised-path
  band-ends-one-late: specialised-path
  prefix-of-first-sequence: specialised-path
  prefix-one-short: specialised-path
  mask-of-first-sequence: specialised-path
  mask-of-first-head: specialised-path
  bias-of-first-sequence: specialised-path
  bias-of-first-head: specialised-path
  bias-on-the-wrong-side-of-scale: precision
  scores-in-16-bits: precision
  scale-from-head-size: dispatch
with:
  attentionOutOut:  # forward
    let:
      bias: realShiftOptional
      statistics: "[softmaxMaxOut, softmaxSumOut]"
    rules:
      reserved-is-empty:
        holds: softmaxOutOut is null or softmaxOutOut.numel == 0
        says: softmaxOutOut, which is reserved, is null or empty
        witness: {softmaxOutOut: "[1]"}
      # Before 9.1, no small call of packed sequences has a bias to change.
      realShiftOptional-dtype: {witness: {realShiftOptional: "[1, 1, 1, 1]", realShiftOptional.dtype: INT32}}
      realShiftOptional-format:
        witness: {realShiftOptional: "[1, 1, 1, 1]", realShiftOptional.format: FRACTAL_NZ}
      realShiftOptional-rank-min: {witness: {realShiftOptional: "[]"}}
      realShiftOptional-rank-max: {witness: {realShiftOptional: "[1, 1, 1, 1, 1]"}}
    untestable:
      softmaxOutOut-same-dtype: the page gives this reserved parameter no dtype
      softmaxOutOut-format: the page gives this reserved parameter no format
      softmaxOutOut-rank-max: the page gives this reserved parameter no shape
    sample: >-
      flash_sample.forward(lead.rank, packing, may_idle,
      [rope_names, rope_chance if lead.dtype in rope_dtypes else 0, is_latent])
    data: flash_data.forward(call, rope_names)
    faults:
      softmax-not-rescaled: tail
      output-not-rescaled: tail
      maximum-not-taken-off: special-values
      maximum-saved-unscaled: precision
      total-in-first-lane-only: stale-state
  dy:  # backward
    params:
      softmaxMaxOptional: {values: {duplicates: false}}
      softmaxSumOptional: {values: {duplicates: false}}
      attentionInOptional: {values: {duplicates: false}}
    let:
      key: keyIn
      bias: pseShiftOptional
      statistics: "[softmaxMaxOptional, softmaxSumOptional]"
      saved: "[dy, attentionInOptional, softmaxMaxOptional, softmaxSumOptional]"
      gradients: "['query', 'key', 'value', 'bias']"
    rules:
      forward-is-saved:
        holds: all(one is not null for one in saved[1:])
        says: the forward's output and statistics are given
      mask-for-mode:
        holds: sparseMode == 0 or mask is not null
        says: a sparse mode has a mask, since only the forward's page says what it does without
      reserved-is-empty:
        holds: >-
          (softmaxInOptional is null or softmaxInOptional.numel == 0)
          and (dpseOut is null or (dpseOut.numel == 0 if bias is null else dpseOut.shape == bias.shape))
        says: the reserved softmaxInOptional and dpseOut are null or empty, but dpseOut is like any bias
        witness: {softmaxInOptional: "[1]"}
      pseShiftOptional-dtype:
        witness: {pseShiftOptional: "[1, 1, 1, 1]", pseShiftOptional.dtype: INT32, dpseOut: "null"}
      pseShiftOptional-format:
        witness: {pseShiftOptional: "[1, 1, 1, 1]", pseShiftOptional.format: FRACTAL_NZ, dpseOut: "null"}
      pseShiftOptional-rank-min: {witness: {pseShiftOptional: "[]", dpseOut: "null"}}
      pseShiftOptional-rank-max: {witness: {pseShiftOptional: "[1, 1, 1, 1, 1]", dpseOut: "null"}}
    compared: [mask-for-mode]
    untestable:
      softmaxInOptional-same-dtype: the page gives this reserved parameter no dtype
      softmaxInOptional-format: the page gives this reserved parameter no format
      softmaxInOptional-rank-max: the page gives this reserved parameter no shape
      dpseOut-same-dtype: the page gives this reserved parameter no dtype
      dpseOut-format: the page gives this reserved parameter no format
      dpseOut-rank-max: the page gives this reserved parameter no shape
    draw: {attentionInOptional: output_shape}
    sample: >-
      flash_sample.backward(lead.rank, packing, may_idle,
      [rope_names, rope_chance if lead.dtype in rope_dtypes else 0, is_latent])
    data: flash_data.backward(call, dy, rope_names)
    faults:
      dk-not-summed-over-group: specialised-path
      dv-not-summed-over-group: specialised-path
      dk-not-scaled: precision
      dq-of-last-tile-only: tail
      last-query-tile-dropped: tail
      mean-of-first-columns: tail
      unseen-keys-not-cleared: stale-state
  actualSeqQLenOptional:  # packed
    let:
      packed: "true"
      batch: len(query_ends)
      query_ends: actualSeqQLenOptional
      key_ends: actualSeqKvLenOptional
      # Those with queries, each as [Sq, Skv].
      used: "[pair for pair in zip(query_lengths, key_lengths) if pair[0] > 0]"
      excess: max(own - other for own, other in used)
      cut: used[-1 if mode == 7 else 0]
      by_token: "[query.shape[0], headNum, 8]"
      statistics_shapes: "[by_token] if orders[0] == 'TN' else [by_token, [headNum, query.shape[0], 8]]"
      by_head: "['NT in each sequence', 'NT']"
      orders: by_head
      own_masks: >-
        [[batch, headNum, queries, keys], [batch, 1, queries, keys]]
        if same(query_lengths) and same(key_lengths) else []
      biases: "[[headNum * sum(own * other for own, other in used)]]"
      takes_bias: len(used) == batch and sparseMode not in [7, 8]
      most_sequences: "2048"
    rules:
      lengths-given:
        holds: query_ends is not null and key_ends is not null and len(query_ends) == len(key_ends) > 0
        says: both lists of lengths have an item for each sequence
      lengths-add-up:
        holds: >-
          all(max(ends) == one.shape[0] and min(ends) >= 0 and sorted(ends[:active]) == ends[:active]
          for ends, one in [[query_ends, query], [key_ends, key]]
          for active in [max(place + 1 for place, end in enumerate(ends) if end)
          if may_idle and any(ends) else len(ends)])
        says: the lengths are running sums that end at T
      queries-have-keys:
        holds: all(other > 0 for own, other in used)
        says: a sequence with queries has keys
      batch-within-limit:
        holds: batch <= (1024 if prefixOptional else most_sequences)
        says: there are no more sequences than the page allows, and at most 1,024 with a prefix
        witness: {prefixOptional: "[0]", actualSeqQLenOptional: "[1 for one in range(1025)]"}
      every-query-sees-a-key:
        holds: >-
          nextTokens >= 0 and preTokens >= excess if mode == 0
          else preTokens >= 0 and nextTokens >= excess if mode == 4
          else all(count > 0 or own <= other
          for count, own, other in zip(prefixOptional, query_lengths, key_lengths))
          if mode == 6 else excess <= 0
        when: mode in [0, 3, 4, 6, 7]
        says: the mode hides no row of a sequence altogether
        witness: {sparseMode: "4", attenMaskOptional: "[2048, 2048]", preTokens: "-1", nextTokens: "1"}
      cut-band:
        holds: >-
          preTokens >= cut[1] and nextTokens >= cut[0] - cut[1] and (mode == 8 or nextTokens <= 0)
          and len(used) == len([one for one in key_lengths if one > 0])
        when: mode in [7, 8]
        says: the band of the sequence that was cut is what a causal mask leaves of it
        witness: {sparseMode: "7", attenMaskOptional: "[2048, 2048]", preTokens: "0"}
      statistics-by-token:
        holds: all(one is null or one.shape == by_token for one in statistics)
        says: the statistics have the shape [T, N, 8] of the example, and not the [N, T, 8] of a table
    faults:
      lengths-of-next-sequence: specialised-path
      cut-sequence-taken-as-whole: specialised-path
  pseType:
    let: {scales_bias: pseType == 1}
    rules:
      bias-for-type: {holds: bias is not null or pseType != 0, says: pseType is 1 without a bias}
      starts-at-zero:
        holds: all(not one or one == [0] for one in [qStartIdxOptional, kvStartIdxOptional])
        says: no start index is other than 0, since the pages give those no formula
        witness: {qStartIdxOptional: "[1]"}
    left_out:
      generated-bias:
        when: pseType in [2, 3]
        says: a bias that is generated from slopes, for which the page has no formula
    draw:
      pseType: 0 if chance(0.6) and bias is not null else 1
      qStartIdxOptional: maybe([0])
      kvStartIdxOptional: qStartIdxOptional
  sinkOptional:
    let: {sink: sinkOptional, takes_sink: product != '950'}
    params:
      sinkOptional: {values: {duplicates: false}}
    rules:
      sink-supported:
        holds: sink is null or takes_sink
        products: ["950"]
        says: the page has a sink for this product and dtype
        witness: {sinkOptional: "[headNum]"}
    draw: {sinkOptional: "[headNum] if chance(0.6) and takes_sink else null"}
    faults:
      sink-ignored: dispatch
      sink-of-first-head: specialised-path
      sink-scaled: precision
      maximum-without-sink: precision
  sinkInOptional:
    let: {sink: sinkInOptional, takes_sink: product != '950', gives_dsink: product != '950'}
    params:
      sinkInOptional: {values: {duplicates: false}}
    rules:
      sink-supported:
        holds: sink is null or takes_sink
        products: ["950"]
        says: the page has a sink for this product and dtype
        witness: {sinkInOptional: "[headNum]"}
      dsink-given:
        holds: (dsinkOut is not null) == gives_dsink
        says: dsinkOut is given wherever the page has it, and only there
    draw:
      sinkInOptional: "[headNum] if chance(0.6) and takes_sink else null"
      dsinkOut: "[headNum] if gives_dsink else null"
    faults:
      sink-ignored: dispatch
      dsink-of-first-sequence: specialised-path
  queryRope:
    let:
      rope_size: queryRope.shape[-1]
      rope_chance: "0.5"
    rules:
      ropes-fit:
        holds: >-
          all(rope is not null and rope.shape == one.shape[:-1] + [rope_size]
          for rope, one in zip(ropes, [query, key]))
        when: any(one is not null for one in ropes)
        says: both rotary parts are given, and differ from query and key in a D that they share
      rope-sizes:
        holds: >-
          all(one % 8 == 0 for one in [head_size, value_size, rope_size]) and 0 < rope_size <= value_size
        when: queryRope is not null
        says: every D is a multiple of 8, and that of the rotary parts is the smallest
      rope-mode:
        holds: bias is null and mask is not null
        when: queryRope is not null
        says: rotary parts come with a mask, and without a bias
        witness: {attenMaskOptional: "null", sparseMode: "0"}
    faults: {rotary-part-ignored: dispatch}
  dqRopeOut:
    rules:
      rope-gradients:
        holds: all((one is null) == (rope is null) for one, rope in zip([dqRopeOut, dkRopeOut], ropes))
        says: each rotary part has a gradient, and there is none without
        witness: {dqRopeOut: "null"}
    draw:
      dqRopeOut: null if ropes[0] is null else ropes[0].shape
      dkRopeOut: null if ropes[1] is null else ropes[1].shape
  queryRopeOptional:  # dense or packed
    let:
      packed: inputLayout == 'TND'
      packing: "null"
      may_idle: "true"
      batch: len(query_ends) if packed else query.shape[1 if inputLayout == 'SBH' else 0]
      query_ends: actualSeqQLenOptional if packed else [query.shape[s_axis]]
      key_ends: actualSeqKvLenOptional if packed else [key.shape[s_axis]]
      statistics_shapes: >-
        [[batch, headNum, queries, 8]] if not packed
        else [by_token] if orders[0] == 'TN' else [by_token, [headNum, query.shape[0], 8]]
      biases: >-
        [] if packed
        else [[batch, headNum, queries, keys], [batch, headNum, 1, keys], [1, headNum, queries, keys]]
      takes_bias: not packed or (len(used) == batch and sparseMode not in [7, 8])
      takes_sink: query.dtype != FLOAT
      ropes: "[queryRopeOptional, keyRopeOptional]"
      rope_names: "['queryRopeOptional', 'keyRopeOptional']"
      rope_chance: "0.2"
      rope_dtypes: "[FLOAT16, BF16]"
      is_latent: "true"
    rules:
      every-query-sees-a-key: {when: "packed and mode in [0, 3, 4, 6, 7]"}
      statistics-by-token: {when: packed}
      lengths-add-up: {when: packed}
      mode-for-layout:
        holds: sparseMode not in ([5] if packed else [7, 8])
        says: mode 5 is for dense sequences, and modes 7 and 8 are for packed ones
      ropes-fit:
        holds: >-
          head_size == value_size == 128 and all(rope is not null and rope.shape[:-1] == one.shape[:-1]
          and 2 * rope.shape[-1] == one.shape[-1] for rope, one in zip(ropes, [query, key]))
        when: any(one is not null for one in ropes)
        says: both rotary parts are given, and differ from query and key in a D of 64 for 128
    draw: {seed: "pick([0, 7])", offset: "pick([0, 4])"}
    faults: {rotary-part-ignored: dispatch}
