# The prolog of latent attention. An operator defines `weight_mode` and `cache_mode`, in the numbers of V3, and
# `index`, `ends`, `clip`, `factors`, `modes`, `cache_modes` and the sizes that its page lists.
format: 1
extends: aclnn
params:
  tokenX: {values: {min: -128, max: 127}}
  # Tables far past 1 would only saturate the codes of the cache.
  ropeSin: {values: {finite: true, min: -2, max: 2}}
  ropeCos: {values: {finite: true, min: -2, max: 2}}
let:
  mode: cacheModeOptional
  is_paged: mode not in ['BSND', 'TND']
  by_block: mode in ['PA_BLK_BSND', 'PA_BLK_NZ']
  is_packed: cache_mode == 3
  token_axes: tokenX.shape[:-1]
  tokens: prod(token_axes)
  hidden: tokenX.shape[-1]
  query_rank: rmsnormGammaCq.shape[0]
  heads: weightUk.shape[0]
  head_size: weightUk.shape[1]
  up_columns: heads * (head_size + 64)
  blocks: kvCacheRef.shape[0]
  block_size: kvCacheRef.shape[1]
  cache_axes: "[blocks, block_size, 1] if is_paged else token_axes + [1]"
  addresses: blocks * (1 if by_block else block_size)
  operands: >-
    [tokenX, weightDq, weightUqQr, weightUk, weightDkvKr, rmsnormGammaCq, rmsnormGammaCkv, ropeSin, ropeCos,
     kvCacheRef, krCacheRef, index, ends, dequantScaleXOptional, dequantScaleWDqOptional,
     dequantScaleWUqQrOptional, dequantScaleWDkvKrOptional, quantScaleCkvOptional, quantScaleCkrOptional,
     smoothScalesCqOptional, clip, rmsnormEpsilonCq, rmsnormEpsilonCkv, factors[0], factors[1], mode,
     cache_mode == 1]
rules:
  hidden-size: {holds: hidden in hidden_sizes, says: He is one of the sizes that the page lists}
  query-rank: {holds: query_rank in query_ranks, says: Hcq is one of the sizes that the page lists}
  head-count:
    holds: heads in [1, 2, 4, 8, 16, 32, 64, 128]
    says: N is a power of two up to 128
    witness: {drawn_heads: "pick([3, 12, 256])"}
  head-size:
    holds: head_size in head_sizes and weightUk.shape[2] == 512
    says: weightUk is (N, D, 512), with a D that the page lists
  batch-at-most-65536:
    holds: tokenX.rank != 3 or tokenX.shape[0] <= 65536
    says: B is at most 65,536
    witness: {drawn_axes: "[65537, 1]"}
  weights-fit:
    holds: >-
      all(weight.rank != 2 or weight.shape == wanted for weight, wanted in
          [[weightDq, [hidden, query_rank]], [weightUqQr, [query_rank, up_columns]], [weightDkvKr, [hidden, 576]]])
    says: the weights are (He, Hcq), (Hcq, N * (D + 64)) and (He, 576)
  caches-fit:
    holds: >-
      kvCacheRef.shape == cache_axes + [656 if is_packed else 512]
      and (krCacheRef.numel == 0 if is_packed else krCacheRef.shape == cache_axes + [64])
    says: the caches have one head, the axes of their mode, and rows of 512 and 64, or else of 656 and none
  block-size:
    holds: block_size % 16 == 0 and 16 <= block_size <= 1024
    when: is_paged
    says: the block size is a multiple of 16 from 16 to 1,024
    witness: {cacheModeOptional: "'PA_BSND'", drawn_rows: "pick([8, 24, 1040])"}
  cache-has-room:
    holds: blocks == 0 or index.numel <= addresses
    when: is_paged
    says: a cache that is not empty has a place for every token
    witness: {cacheModeOptional: "'PA_BSND'", drawn_axes: "[17]", drawn_rows: 16, drawn_blocks: 1}
  scales-given:
    holds: >-
      all((one is not null) == wanted for one, wanted in
          [[dequantScaleXOptional, weight_mode == 2], [dequantScaleWDqOptional, weight_mode == 2],
           [dequantScaleWDkvKrOptional, weight_mode == 2], [dequantScaleWUqQrOptional, weight_mode > 0],
           [quantScaleCkvOptional, cache_mode in [1, 2]], [quantScaleCkrOptional, cache_mode == 2]])
      and (weight_mode > 0 or smoothScalesCqOptional is null)
    says: just the scales of the mode of quantisation are given
  token-scale-fits:
    holds: dequantScaleXOptional is null or dequantScaleXOptional.shape in [[tokens, 1], [tokens]]
    says: dequantScaleXOptional has an element for each token
  token-scale-is-a-column:
    holds: dequantScaleXOptional is null or dequantScaleXOptional.rank != 1
    says: dequantScaleXOptional has two axes, as most places of the pages say
  query-scale-fits:
    holds: dequantScaleQNopeOutOptional is not null and dequantScaleQNopeOutOptional.shape == [tokens, heads, 1]
    when: cache_mode == 1
    says: a quantised query has a scale of the shape (T, N, 1)
  epsilon-not-negative:
    holds: not (rmsnormEpsilonCq < 0 or rmsnormEpsilonCkv < 0)
    says: no epsilon is negative
  runtime-works: {untestable: no argument makes the runtime fail}
dims:
  tokens: tokens
  heads: heads
  hidden: hidden
  slots: blocks * block_size if is_paged else null
draw:
  drawn_modes: pick([pair for pair in modes if (pair[0] == 2) == (lead.dtype == INT8)])
  cacheModeOptional: pick(cache_modes)
  # A size of a weight is the least, unless it is aimed within the page's range. Many heads come with a wide model.
  head_share: size()
  drawn_heads: ([2**n for n in range(8) if 4 * 2**n >= head_share] + [1])[0]
  least_hidden: max(size(), 7168 if drawn_heads >= 16 else 0)
  drawn_hidden: >-
    pick([one for one in hidden_sizes if one >= least_hidden] if hidden_sizes[0] < least_hidden <= hidden_sizes[-1]
         else hidden_sizes[:1])
  drawn_query_rank: pick(query_ranks[:1] * 2 + query_ranks)
  drawn_head_size: pick(head_sizes[:1] * 2 + head_sizes)
  drawn_axes: "[size() + pick([0, 0, 0, 16, 128])] if lead.rank == 2 else [size(), size(1, longest_sequence)]"
  drawn_rows: pick(block_sizes)
  drawn_blocks: ceil_div(index.numel, 1 if by_block else drawn_rows) + size() // 4 if is_paged else 0
  drawn_cache_axes: >-
    [0 if chance(0.05) and tokens < 10 else drawn_blocks, drawn_rows, 1] if is_paged else token_axes + [1]
  tokenX: drawn_axes + [drawn_hidden]
  weightDq: "[drawn_hidden, drawn_query_rank]"
  weightUqQr: "[drawn_query_rank, up_columns]"
  weightUk: "[drawn_heads, drawn_head_size, 512]"
  weightDkvKr: "[drawn_hidden, 576]"
  rmsnormGammaCq: "[drawn_query_rank]"
  kvCacheRef: drawn_cache_axes + [656 if drawn_modes[1] == 3 else 512]
  krCacheRef: "[0] if drawn_modes[1] == 3 else drawn_cache_axes + [64]"
  dequantScaleXOptional: "[tokens, 1] if weight_mode == 2 else null"
  dequantScaleWDqOptional: "[1, query_rank] if weight_mode == 2 else null"
  dequantScaleWUqQrOptional: "[1, up_columns] if weight_mode > 0 else null"
  dequantScaleWDkvKrOptional: "[1, 576] if weight_mode == 2 else null"
  quantScaleCkrOptional: "[1, 64] if cache_mode == 2 else null"
  smoothScalesCqOptional: "[1, query_rank] if weight_mode > 0 and chance(0.5) else null"
  rmsnormEpsilonCq: pick([1e-5, 1e-6, 1e-3, 0.5])
  rmsnormEpsilonCkv: pick([1e-5, 1e-6, 1e-3, 0.5])
faults:
  prolog-depth-in-whole-kilos: tail
  prolog-sum-of-codes-through-float16: precision
  prolog-token-scales-of-first-round: tail
  prolog-norm-takes-rotated-part: specialised-path
  prolog-norm-drops-last-vector: tail
  prolog-epsilon-outside-root: precision
  prolog-epsilon-of-query-for-key: specialised-path
  prolog-angles-of-first-sequence: specialised-path
  prolog-smoothing-ignored: specialised-path
  prolog-channel-scales-of-first-head: specialised-path
  prolog-rotated-columns-after-all-heads: specialised-path
  prolog-heads-past-even-share-lost: tail
  prolog-last-short-round-lost: tail
  prolog-rotated-query-over-first-scale: specialised-path
  prolog-first-cache-scale-for-all: specialised-path
  rotary-pairs-not-gathered: specialised-path
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-last-tile-keeps-table: tail
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-nz-as-plain: specialised-path
  cache-nz-run-of-16: specialised-path
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  codes-truncated: precision
  codes-not-saturated: special-values
  maximum-without-abs: special-values
  scales-stored-a-place-late: tail
allows:
  crash-on-one-element: {says: a token has at least 1024 elements}
  row-above-256-kb: {says: no row has more than 32768 elements}
  "zeros-if-*heads*-past-300": {says: there are at most 128 heads}
  input-tail-unread: {says: a token is a multiple of 512 elements}
with:
  weightQuantMode:  # from V3 on, arguments name the modes
    let:
      weight_mode: weightQuantMode
      cache_mode: kvCacheQuantMode
      modes: "[[0, 0], [0, 0], [1, 0], [1, 2], [1, 3], [2, 0], [2, 1], [2, 3]]"
      cache_modes: >-
        ['PA_BSND'] * 3 + ['TND' if tokenX.rank == 2 else 'BSND']
        + ([] if is_packed else ['PA_NZ'] * 3 + ['PA_BLK_BSND', 'PA_BLK_NZ'])
      block_sizes: "[16, 16, 48, 64, 128, 128, 256, 1024]"  # those that are drawn
      longest_sequence: "null"
      index: cacheIndexOptional
      ends: actualSeqLenOptional
      clip: kNopeClipAlphaOptional
      factors: "[qcQrScale, kcScale]"
      small_floats: "[FLOAT8_E4M3FN, HIFLOAT8]"
    left_out:
      small-floats:
        when: tokenX.dtype in small_floats or weightQuantMode in [3, 4, 5]
        products: [950]
        says: the modes FP8, HIF8 and MXFP8, for whose quantisation the page has no formula
    rules:
      caches-fit:
        when: "[weight_mode, cache_mode] in modes"  # the page gives the caches a shape only in its scenes
      modes-go-together:
        holds: >-
          [weight_mode, cache_mode] in modes and queryQuantMode == int(cache_mode == 1)
          and ckvkrRepoMode == int(is_packed) and quantScaleRepoMode == int(is_packed)
        says: the modes of quantisation and of storage are those of one of the page's scenes
      scales-are-floats:
        holds: >-
          all(one is null or one.dtype != FLOAT8_E8M0 for one in [dequantScaleXOptional, dequantScaleWDqOptional,
              dequantScaleWUqQrOptional, dequantScaleWDkvKrOptional, dequantScaleQNormOutOptional])
        products: [950]
        says: only the mode MXFP8 has scales in FLOAT8_E8M0
      cache-mode-fits:
        holds: mode in cache_modes
        says: TND has tokens of two axes and BSND of three, and packed rows are in one of those or in PA_BSND
      index-given:
        holds: (index is not null) == is_paged and (ends is not null) == (by_block and tokenX.rank == 2)
        says: just a paged cache has an index, and just a BLK mode with tokens of two axes has lengths
      index-fits:
        holds: >-
          index.shape == token_axes if not by_block else index.rank == 1 if tokenX.rank == 2 else
          index.shape == [token_axes[0], ceil_div(token_axes[1], block_size)]
        when: is_paged and index is not null
        says: the index has an element for each token, or in a BLK mode for each block of a sequence
      lengths-can-fit:
        holds: >-
          index.numel == 0 if tokens == 0 else
          1 <= ends.numel <= index.numel and (index.numel - ends.numel) * block_size + ends.numel <= tokens
          and tokens <= index.numel * block_size
        when: by_block and tokenX.rank == 2 and ends is not null
        says: some sequences, of which none is empty, have these tokens and begin these blocks
        witness: {drawn_axes: "[5]", cacheModeOptional: "'PA_BLK_BSND'", kvCacheQuantMode: 0, sequences: 2, begun: 3}
      clip-given:
        holds: (clip is not null) == is_packed
        says: just packed rows have kNopeClipAlphaOptional
      tile-size:
        holds: tileSize == 128
        when: is_packed
        says: beside packed rows tileSize is 128, for which alone the page gives their size
      unused-tile-size:
        holds: tileSize == 128
        when: not is_packed
        says: without packed rows tileSize has its default of 128, and any other has no effect
      unused-query-scale:
        holds: cache_mode == 1 or dequantScaleQNopeOutOptional is null
        says: a query that is not quantised has no scale, as the table of dtypes says against the constraints
        witness: {dequantScaleQNopeOutOptional: "[tokens, heads, 1]"}
      latent-scale-given:
        holds: (dequantScaleQNormOutOptional is not null) == (queryNormOutOptional is not null and weight_mode > 0)
        says: just a quantised queryNormOutOptional has a scale
    compared: [unused-tile-size]
    draw:
      weightQuantMode: drawn_modes[0]
      kvCacheQuantMode: drawn_modes[1]
      queryQuantMode: int(cache_mode == 1)
      ckvkrRepoMode: int(is_packed)
      quantScaleRepoMode: int(is_packed)
      tileSize: 128
      dequantScaleXOptional.dtype: FLOAT
      dequantScaleWDqOptional.dtype: FLOAT
      dequantScaleWUqQrOptional.dtype: FLOAT
      dequantScaleWDkvKrOptional.dtype: FLOAT
      dequantScaleQNormOutOptional.dtype: FLOAT
      sequences: between(1, min(max(tokens, 1), 5))
      begun: >-
        between(max(sequences, ceil_div(tokens, drawn_rows)), (tokens - sequences) // drawn_rows + sequences)
        if tokens else 0
      cacheIndexOptional: >-
        null if not is_paged else token_axes if not by_block else [begun] if tokenX.rank == 2 else
        [token_axes[0], ceil_div(token_axes[1], drawn_rows)]
      actualSeqLenOptional: "[sequences] if by_block and tokenX.rank == 2 else null"
      kNopeClipAlphaOptional: "[1] if is_packed else null"
      quantScaleCkvOptional: "[null, [1], [1, 512], null][cache_mode]"
      qcQrScale: pick([1.0, 1.0, 2.0, 0.6])
      kcScale: pick([1.0, 1.0, 0.5, 1.7])
      dequantScaleQNopeOutOptional: "[tokens, heads, 1] if cache_mode == 1 else null"
      dequantScaleQNormOutOptional: "[tokens, 1] if queryNormOutOptional is not null and weight_mode > 0 else null"
    data: prolog_data.telling_inputs(operands, 'cacheIndexOptional')
    faults:
      prolog-factor-misses-rotated-query: specialised-path
      prolog-factor-on-rotated-key: specialised-path
      prolog-head-size-taken-as-128: specialised-path
      prolog-blocks-counted-over-batch: specialised-path
      prolog-one-scale-for-all-tiles: specialised-path
      prolog-packed-rotation-in-float16: specialised-path
