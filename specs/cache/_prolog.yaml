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
