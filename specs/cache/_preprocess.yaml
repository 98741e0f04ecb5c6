# The prolog of latent attention with static quantisation. An operator defines `gives_latent`, and the sizes that
# are drawn: `head_counts`, `query_ranks` and `head_sizes`.
format: 1
extends: aclnn
params:
  # Tables far past 1 would only hide the other term of a rotation.
  cos: {values: {finite: true, min: -2, max: 2}}
  sin: {values: {finite: true, min: -2, max: 2}}
  slotMapping: {values: {index_below: "max(blocks * 128, 1)", duplicates: false}}
let:
  tokens: input.shape[0]
  hidden: input.shape[1]
  query_rank: gamma1.shape[0]
  heads: wuk.shape[0]
  head_size: wuk.shape[1]
  down_rows: query_rank + 576
  up_rows: heads * (head_size + 64)
  blocks: kvCache.shape[0]
  is_coded: cacheMode == 2
  main_dtype: INT8 if is_coded else input.dtype
  cache_format: FRACTAL_NZ if cacheMode >= 2 else ND
  block_shapes: "[[128, 1, 576], [128, 1, 512], [16, 128, 32], [32, 128, 16]]"
  rope_shape: "[blocks, 4, 128, 16] if cacheMode >= 2 else [blocks, 128, 1, 64]"
  block_axis: 2 if cacheMode >= 2 else 1
  operands: >-
    [input, [gamma0, beta0, quantScale0, quantOffset0, wdqkv, deScale0, bias0],
     [gamma1, beta1, quantScale1, quantOffset1, wuq, deScale1, bias1], gamma2, cos, sin, wuk, kvCache, kvCacheRope,
     slotMapping, ctkvScale, qNopeScale, epsilon, cacheMode, doRmsNorm, gives_latent]
left_out:
  float-weights:
    when: wdqkv.dtype in [FLOAT16, BF16] or wuq.dtype in [FLOAT16, BF16]
    says: weights that are not quantised, whose quantMode the page calls unimplemented
rules:
  token-count: {holds: tokens <= 256, says: there are at most 256 tokens, witness: {drawn_tokens: 257}}
  hidden-size:
    holds: 2048 <= hidden <= 10240 and hidden % 256 == 0
    says: hiddenSize is a multiple of 256 from 2,048 to 10,240
    witness: {drawn_hidden: "pick([1792, 2176, 10496])"}
  head-count: {holds: 1 <= heads <= 128, says: headNum is from 1 to 128, witness: {drawn_heads: 129}}
  query-rank:
    holds: 32 <= query_rank <= 4096 and query_rank % 32 == 0
    says: qLoraDim is a multiple of 32 from 32 to 4,096
    witness: {drawn_query_rank: "pick([48, 4128])"}
  head-size:
    holds: 16 <= head_size <= 256 and head_size % 16 == 0 and wuk.shape[2] == 512
    says: wuk is (headNum, qNoRopeDim, 512), with a multiple of 16 from 16 to 256
    witness: {drawn_head_size: "pick([24, 272])"}
  weights-fit:
    holds: >-
      all(weight.rank != 2 or weight.shape == wanted
          for weight, wanted in [[wdqkv, [down_rows, hidden]], [wuq, [up_rows, query_rank]]])
    says: the weights are (qLoraDim + 576, hiddenSize) and (headNum * (qNoRopeDim + 64), qLoraDim)
  first-bias-fits: {holds: "bias0.shape in [[down_rows], [0]]", says: bias0 has an element for each row of wdqkv or none}
  descales-follow-input:
    holds: deScale0.dtype == deScale1.dtype == (INT64 if input.dtype == FLOAT16 else FLOAT)
    when: deScale0.dtype != INT32
    says: deScale0 and deScale1 are INT64 beside FLOAT16, and FLOAT beside BF16
  one-float-dtype:
    holds: >-
      all(one is null or one.dtype == input.dtype
          for one in [gamma0, beta0, quantScale0, gamma1, beta1, quantScale1, gamma2, cos, sin, wuk, ctkvScale, qNopeScale])
    says: the floats have the dtype of input, since the page does not say what a mixture gives
  tables-go-together: {holds: (cos is null) == (sin is null), says: cos and sin are both given or both null}
  cache-fits:
    holds: removed(kvCache.shape, block_axis)[1:] == removed(block_shapes[cacheMode], block_axis - 1)
    says: kvCache has the axes of its mode
  cache-size:
    holds: 1 <= blocks <= 192 and kvCache.shape[block_axis] == 128
    says: there are up to 192 blocks of 128 rows
  cache-has-room:
    holds: tokens <= blocks * 128
    says: the cache has a place for every token
    witness: {drawn_tokens: 129, drawn_blocks: 1}
  rope-cache-given:
    holds: kvCacheRope is not null and qRopeOut is not null
    when: cacheMode in [1, 2, 3]
    says: the modes that split off the rope have a cache and an output for it
  rope-cache-fits:
    holds: kvCacheRope.shape == replaced(rope_shape, block_axis, kvCache.shape[block_axis])
    when: cacheMode in [1, 2, 3]
    says: kvCacheRope has the axes of its mode, and the blocks of kvCache
  joined-mode-arguments:
    holds: kvCacheRope is null and qRopeOut is not null
    when: cacheMode == 0
    says: mode 0 has no second cache, and is given the output that it does not write, as null is not promised
  scales-given:
    holds: ctkvScale is not null and qNopeScale is not null
    when: is_coded
    says: mode 2 has both scales
  query-scale-by-head:
    holds: qNopeScale is null or qNopeScale.shape == [heads]
    says: qNopeScale has an element for each head, as the mode and the example say against the table
  transposed:
    holds: transposeWdq and transposeWuq and transposeWuk
    says: the three flags of transposition are true
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
  runtime-works: {untestable: no argument makes the runtime fail}
dims:
  tokens: tokens
  heads: heads
  hidden: hidden
  slots: blocks * 128
draw:
  drawn_tokens: min(size(1, 256) + pick([0, 0, 0, 16, 128]), 256)
  # A size of a weight is near the least, unless it is aimed within the page's range.
  head_share: size(1, 128)
  drawn_heads: min([one for one in head_counts if one >= head_share] + [128])
  least_hidden: size(1, 10240)
  drawn_hidden: max(ceil_div(least_hidden, 256) * 256, pick([2048, 2048, 2304]))
  drawn_query_rank: 1536 if gives_latent else pick(query_ranks)
  drawn_head_size: pick(head_sizes)
  drawn_blocks: min(ceil_div(tokens, 128) + size(1, 192) // 4 + 1, 192)
  cacheMode: pick([0, 1, 2, 3])
  input: "[drawn_tokens, drawn_hidden]"
  gamma1: "[drawn_query_rank]"
  wdqkv: "[down_rows, hidden]"
  wdqkv.dtype: INT8
  wuq: "[up_rows, query_rank]"
  wuq.dtype: INT8
  wuk: "[drawn_heads, drawn_head_size, 512]"
  bias0: "[0 if chance(0.15) else down_rows]"
  deScale0.dtype: INT64 if input.dtype == FLOAT16 else FLOAT
  deScale1.dtype: deScale0.dtype
  gamma0.dtype: input.dtype
  beta0.dtype: input.dtype
  quantScale0.dtype: input.dtype
  gamma1.dtype: input.dtype
  beta1.dtype: input.dtype
  quantScale1.dtype: input.dtype
  gamma2.dtype: input.dtype
  cos.dtype: input.dtype
  sin.dtype: input.dtype
  wuk.dtype: input.dtype
  ctkvScale.dtype: input.dtype
  qNopeScale.dtype: input.dtype
  cos: "[tokens, 64] if chance(0.85) else null"
  sin: null if cos is null else cos.shape
  kvCache: "[drawn_blocks] + block_shapes[cacheMode]"
  kvCacheRope: rope_shape if cacheMode else null
  # The table wants the scales in mode 2 alone, and the example passes them in mode 1.
  ctkvScale: "[1] if is_coded or chance(0.5) else null"
  qNopeScale: null if ctkvScale is null else [heads]
  qRopeOut: "[tokens, heads, 64]"
  kvCacheOut: kvCache.shape
  krCacheOut: kvCacheRope.shape if cacheMode else null
  epsilon: pick([1e-5, 1e-6, 1e-3])
  transposeWdq: "true"
  transposeWuq: "true"
  transposeWuk: "true"
  doRmsNorm: chance(0.75)
data: preprocess_data.telling_inputs(operands)
faults:
  preprocess-beta-ignored: specialised-path
  preprocess-offset-ignored: specialised-path
  preprocess-bias-ignored: specialised-path
  preprocess-always-normalises: specialised-path
  preprocess-short-tile-dropped: tail
  preprocess-neighbours-rotated: specialised-path
  preprocess-scale-of-first-head: specialised-path
  prolog-epsilon-outside-root: precision
  prolog-heads-past-even-share-lost: tail
  prolog-last-short-round-lost: tail
  rotary-sine-negated: specialised-path
  cache-block-and-offset-swapped: specialised-path
  cache-nz-as-plain: specialised-path
  cache-nz-run-of-16: specialised-path
  cache-tokens-past-even-share-lost: tail
  cache-rest-of-block-cleared: tail
  codes-truncated: precision
  codes-not-saturated: special-values
allows:
  crash-on-one-element: {says: a token has at least 2048 elements}
  row-above-256-kb: {says: no row has more than 40960 elements}
  "zeros-if-*heads*-past-300 zeros-if-*tokens*-past-300": {says: there are at most 128 heads and 256 tokens}
  input-tail-unread: {says: a token is a multiple of 256 elements}
