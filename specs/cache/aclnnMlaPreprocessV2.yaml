format: 1
op: aclnnMlaPreprocessV2
extends: preprocess
page: ops-transformer/attention/mla_preprocess_v2/docs/aclnnMlaPreprocessV2.md
header: aclnn_mla_preprocess_v2.h
products: [a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2}
  gamma0: {in: tensor, like: input, rank: 1, shape: "[hidden]"}
  beta0: {in: tensor, like: gamma0, shape: "[hidden]"}
  quantScale0: {in: tensor, like: gamma0, shape: "[1]"}
  quantOffset0: {in: tensor, dtypes: [INT8], rank: 1, shape: "[1]"}
  wdqkv: {in: tensor, dtypes: [INT8, FLOAT16, BF16], formats: [FRACTAL_NZ], rank: 2, storage: tiled_shape(wdqkv), bulky: true}
  deScale0: {in: tensor, dtypes: [INT64, FLOAT, INT32], unclear: {a3 a2: [INT32]}, rank: 1, shape: "[down_rows]", called: descale0}
  bias0: {in: tensor, dtypes: [INT32], rank: 1}
  gamma1: {in: tensor, like: input, rank: 1}
  beta1: {in: tensor, like: gamma0, shape: "[query_rank]"}
  quantScale1: {in: tensor, like: gamma0, shape: "[1]"}
  quantOffset1: {in: tensor, dtypes: [INT8], rank: 1, shape: "[1]"}
  wuq: {in: tensor, dtypes: [INT8, FLOAT16, BF16], formats: [FRACTAL_NZ], rank: 2, storage: tiled_shape(wuq), bulky: true}
  deScale1: {in: tensor, dtypes: [INT64, FLOAT], rank: 1, shape: "[up_rows]", called: descale1}
  bias1: {in: tensor, dtypes: [INT32], rank: 1, shape: "[up_rows]"}
  gamma2: {in: tensor, like: gamma0, shape: "[512]"}
  cos: {in: tensor, optional: true, like: input, shape: "[tokens, 64]"}
  sin: {in: tensor, optional: true, like: input, shape: "[tokens, 64]"}
  wuk: {in: tensor, like: input, rank: 3, bulky: true}
  kvCache:
    inout: tensor
    dtypes: [INT8, FLOAT16, BF16]
    formats: [ND, FRACTAL_NZ]
    rank: 4
    dtype: main_dtype
    format: cache_format
  kvCacheRope: {inout: tensor, optional: true, like: kvCache, dtypes: [FLOAT16, BF16], dtype: input.dtype, format: cache_format}
  slotMapping: {in: tensor, dtypes: [INT32], rank: 1, shape: "[tokens]"}
  ctkvScale: {in: tensor, optional: true, like: gamma0, shape: "[1]"}
  qNopeScale: {in: tensor, optional: true, like: gamma0}
  wdqDim: {in: int64, choices: [1536]}
  qRopeDim: {in: int64, choices: [64]}
  kRopeDim: {in: int64, choices: [64]}
  epsilon: {in: double}
  qRotaryCoeff: {in: int64, choices: [2]}
  kRotaryCoeff: {in: int64, choices: [2]}
  transposeWdq: {in: bool, called: transeposeWdq}
  transposeWuq: {in: bool, called: transeposeWuq}
  transposeWuk: {in: bool, called: transeposeWuk}
  cacheMode: {in: int64, choices: [0, 1, 2, 3]}
  quantMode: {in: int64, choices: [0]}  # 1 to 3 are listed as unimplemented
  doRmsNorm: {in: bool}
  wdkvSplitCount: {in: int64, choices: [1]}
  qDownOutFlag: {in: bool}
  qOut:
    out: tensor
    dtypes: [INT8, FLOAT16, BF16]
    rank: 3
    dtype: main_dtype
    shape: "[tokens, heads, 512 if cacheMode else 576]"
    called: qOutOut
  kvCacheOut:
    in: tensor
    like: kvCache
    dtype: kvCache.dtype
    format: kvCache.format
    same_as: kvCache
    called: kvCacheOutOut
  qRopeOut: {out: tensor, optional: true, like: wuk, dtype: input.dtype, shape: "[tokens, heads, 64]", called: qRopeOutOut}
  krCacheOut:
    in: tensor
    optional: true
    like: kvCacheRope
    dtype: input.dtype
    format: cache_format
    same_as: kvCacheRope
    called: krCacheOutOut
  qDownOut: {out: tensor, like: input, dtype: input.dtype, shape: "[tokens, 1536]", called: qDownOutOut}
let:
  gives_latent: qDownOutFlag
  head_counts: range(1, 129)
  query_ranks: "[32, 32, 96, 288, 1536]"
  head_sizes: "[16, 48, 128, 128, 256]"
rules:
  qDownOut-null: {holds: qDownOut is not null, when: qDownOutFlag, says: qDownOut is given where it is asked for}
  unused-latent-given:
    holds: qDownOut is not null
    when: not qDownOutFlag
    says: qDownOut is given even where it is not written, of which the page says nothing
  latent-fits:
    holds: query_rank == 1536
    when: qDownOutFlag
    says: beside qDownOut, qLoraDim is its 1,536
errors:
  161001: ["*-null", scales-given]
  # The rows speak of the dtypes and shapes of inputs alone. The example gives each tiled weight four axes.
  161002: ["[ibdwcs]*-dtype", "gamma?-dtype", "quant*-dtype", qNopeScale-dtype, kvCache-dtype, kvCacheRope-dtype,
           kvCache-same-dtype, kvCacheRope-same-dtype, descales-follow-input]
  361001: [runtime-works]
  561002:
    - input-rank
    - wuk-rank
    - "w[du]q*-rank-min"
    - "gamma?-shape"
    - "b*-shape"
    - "quant*-shape"
    - "deScale?-shape"
    - cos-shape
    - sin-shape
    - slotMapping-shape
    - token-count
    - hidden-size
    - head-count
    - query-rank
    - head-size
    - weights-fit
    - first-bias-fits
    - rope-cache-fits
interchangeable: [161002, 561002]
oracle: preprocess.preprocess(operands, outputs=5)
kernel: preprocess_kernel.preprocess(operands, outputs=5)
errata:
  deScale0.dtypes: The column says INT32, but the text and the example have INT64.
  deScale0: The page does not say what an INT64 holds. It is a scale as aclnnTransQuantParamV2 packs it.
  quantScale0: >-
    The formula multiplies by a deqScale and has no offset, while the table has a scale of quantisation and an offset,
    which is added last. A scale may multiply or divide, and so may those of mode 2.
  wdqkv: >-
    The page does not order the key's rows and the query's, so either may be first. The example gives a tiled weight
    its storage shape as the view's too; here it has the table's two axes.
  kvCache: >-
    The range of blockNum is given as 192, and is taken as up to 192. The example has rows of 576 in mode 1, so a
    cache with other axes is open.
  example: It breaks the page's rules for wdqDim, qRopeDim, kRopeDim, the shapes of its mode and the shared caches.
  qDownOut: The page does not say whether it is taken before the norm, after it, or after its beta. Each passes.
earlier:
  "9.1":
    params:
      cos sin: {optional: false}
      deScale0 deScale1 transposeWdq transposeWuq transposeWuk qOut kvCacheOut qRopeOut krCacheOut qDownOut: {called: null}
    rules: {tables-go-together: null}
    draw: {cos: "[tokens, 64]"}
  "9.0":
    params:
      wuk: {has: {a3 a2: [FRACTAL_NZ]}}
    let: {head_counts: "[16, 32, 64, 128]", query_ranks: "[1536]", head_sizes: "[128]"}
    left_out:
      tiled-wuk: {when: wuk.format == FRACTAL_NZ, says: "a wuk in NZ, to which the page gives three different shapes"}
    rules:
      latent-fits: null
      head-count: {holds: heads in head_counts, says: "headNum is 16, 32, 64 or 128"}
      query-rank: {holds: query_rank == 1536, says: gamma1 has 1536 elements}
      head-size: {holds: "wuk.shape[1:] == [128, 512]", says: "wuk is (headNum, 128, 512)"}
  "8.5": {page: null}
