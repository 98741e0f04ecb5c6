format: 1
op: aclnnMlaProlog
extends: prolog
page: ops-transformer/attention/mla_prolog/docs/aclnnMlaProlog.md
header: aclnn_mla_prolog.h
products: [a3, a2]
params:
  tokenX: {in: tensor, dtypes: [BF16], rank: [2, 3]}
  weightDq:
    in: tensor
    like: tokenX
    formats: [FRACTAL_NZ]
    rank: 2
    dtype: tokenX.dtype
    storage: tiled_shape(weightDq)
    bulky: true
  weightUqQr: {in: tensor, like: weightDq, dtypes: [BF16, INT8], storage: tiled_shape(weightUqQr), bulky: true}
  weightUk: {in: tensor, dtypes: [BF16], rank: 3, bulky: true}
  weightDkvKr: {in: tensor, like: weightDq, dtype: tokenX.dtype, storage: tiled_shape(weightDkvKr), bulky: true}
  rmsnormGammaCq: {in: tensor, dtypes: [BF16], rank: 1}
  rmsnormGammaCkv: {in: tensor, like: rmsnormGammaCq, shape: "[512]"}
  ropeSin: {in: tensor, dtypes: [BF16], rank: [2, 3], shape: "token_axes + [64]"}
  ropeCos: {in: tensor, like: ropeSin, shape: "token_axes + [64]"}
  cacheIndex:
    in: tensor
    dtypes: [INT64]
    rank: [1, 2]
    shape: token_axes
    values: {index_below: "max(addresses, 1)", duplicates: false}
  kvCacheRef: {inout: tensor, dtypes: [BF16, INT8], rank: 4}
  krCacheRef: {inout: tensor, dtypes: [BF16, INT8], rank: 4, dtype: INT8 if cache_mode == 2 else BF16}
  dequantScaleXOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2]}
  dequantScaleWDqOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[1, query_rank]"}
  dequantScaleWUqQrOptional: {in: tensor, optional: true, like: dequantScaleWDqOptional, shape: "[1, up_columns]"}
  dequantScaleWDkvKrOptional: {in: tensor, optional: true, like: dequantScaleWDqOptional, shape: "[1, 576]"}
  quantScaleCkvOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[1, 512]"}
  quantScaleCkrOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[1, 64]"}
  smoothScalesCqOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[1, query_rank]"}
  rmsnormEpsilonCq: {in: double}
  rmsnormEpsilonCkv: {in: double}
  cacheModeOptional: {in: string, choices: [PA_BSND, PA_NZ]}
  queryOut:
    out: tensor
    dtypes: [BF16, INT8]
    unclear: {a3 a2: [INT8]}  # no scenario has it
    rank: [3, 4]
    shape: "token_axes + [heads, 512]"
  queryRopeOut: {out: tensor, dtypes: [BF16], rank: [3, 4], shape: "token_axes + [heads, 64]"}
let:
  weight_mode: 1 if weightUqQr.dtype == INT8 else 0
  cache_mode: 0 if kvCacheRef.dtype != INT8 else 2
  modes: "[[0, 0], [1, 0], [1, 2]]"
  cache_modes: "['PA_BSND', 'PA_NZ']"
  hidden_sizes: "[1024, 2048, 3072, 4096, 5120, 6144, 7168, 7680, 8192]"
  query_ranks: "[1536]"
  head_sizes: "[128]"
  block_sizes: "[16, 16, 48, 64, 128, 128, 256, 1024]"  # those that are drawn
  longest_sequence: "null"
  index: cacheIndex
  ends: "null"
  clip: "null"
  factors: "[1.0, 1.0]"
rules:
  dtypes-go-together:
    holds: ([weight_mode, cache_mode] in modes)
    says: the dtypes are those of one of the page's modes of quantisation
  tokens-at-most-1048576:
    holds: tokenX.rank != 2 or tokens <= 1048576
    says: T is at most 1,048,576
    witness: {drawn_axes: "[1048577]"}
  query-scale-fits: null
  token-scale-fits: null
  token-scale-is-a-column: null
untestable:
  "dequantScaleX*": no scenario takes it
  "dequantScaleWD*": no scenario takes it
errors:
  161001: ["token*-null", "weight*-null", "rmsnorm*-null", "rope*-null", cacheIndex-null, "k*Ref-null", "query*-null"]
  # The rows speak of inputs alone. The example gives each tiled weight four axes.
  161002:
    - "tokenX*-dtype"
    - "weight*-dtype"
    - "rmsnorm*-dtype"
    - "rope*-dtype"
    - "cacheIndex*-dtype"
    - "k*-dtype"
    - dequantScaleWUqQrOptional-dtype
    - "quantScale*-dtype"
    - smoothScalesCqOptional-dtype
    - dtypes-go-together
  361001: [runtime-works]
  561002:
    - tokenX-rank
    - "weight*-rank-min"
    - weightUk-rank-max
    - "rmsnorm*-rank-m*"
    - "rmsnorm*-shape"
    - "rope*-shape"
    - dequantScaleWUqQrOptional-shape
    - "quantScale*-shape"
    - smoothScalesCqOptional-shape
    - hidden-size
    - query-rank
    - head-count
    - head-size
    - batch-at-most-65536
    - weights-fit
    - caches-fit
    - block-size
    - cacheIndex-shape
    - "k*Ref-rank-m*"
    - tokens-at-most-1048576
interchangeable: [161002, 561002]
draw:
  weightUqQr.dtype: INT8 if drawn_modes[0] > 0 else BF16
  kvCacheRef.dtype: INT8 if drawn_modes[1] > 0 else BF16
  quantScaleCkvOptional: "[1, 512] if cache_mode > 0 else null"
data: prolog_data.telling_inputs(operands, 'cacheIndex')
oracle: prolog.prolog(operands, outputs=4)
kernel: prolog_kernel.prolog(operands)
faults:
  prolog-token-scales-of-first-round: null
  prolog-rotated-query-over-first-scale: null
example:
  args:
    tokenX: {shape: [8, 1, 7168], dtype: BF16}
    weightDq: {shape: [7168, 1536], dtype: BF16, format: FRACTAL_NZ}
    weightUqQr: {shape: [1536, 6144], dtype: BF16, format: FRACTAL_NZ}
    weightUk: {shape: [32, 128, 512], dtype: BF16}
    weightDkvKr: {shape: [7168, 576], dtype: BF16, format: FRACTAL_NZ}
    rmsnormGammaCq: {shape: [1536], dtype: BF16}
    rmsnormGammaCkv: {shape: [512], dtype: BF16}
    ropeSin: {shape: [8, 1, 64], dtype: BF16}
    ropeCos: {shape: [8, 1, 64], dtype: BF16}
    kvCacheRef: {shape: [16, 128, 1, 512], dtype: BF16}
    krCacheRef: {shape: [16, 128, 1, 64], dtype: BF16}
    cacheIndex: {shape: [8, 1], dtype: INT64}
    dequantScaleXOptional: null
    dequantScaleWDqOptional: null
    dequantScaleWUqQrOptional: null
    dequantScaleWDkvKrOptional: null
    quantScaleCkvOptional: null
    quantScaleCkrOptional: null
    smoothScalesCqOptional: null
    rmsnormEpsilonCq: 1.0e-5
    rmsnormEpsilonCkv: 1.0e-5
    cacheModeOptional: PA_BSND
    queryOut: {shape: [8, 1, 32, 512], dtype: BF16}
    queryRopeOut: {shape: [8, 1, 32, 64], dtype: BF16}
  result: {}  # the page prints none
errata:
  rotation: >-
    The page has no formula. By the design note beside it, neighbours pair up, and the result has the first of every
    pair before the second. The note also gives the layout of PA_NZ and the dynamic quantisation of the latent.
  quantScaleCkvOptional: >-
    The page has no formula for the caches. A scale of quantisation multiplies, as the page of
    aclnnKvRmsNormRopeCacheV2 says, and one of dequantisation is its inverse.
  weightDq: The example gives a tiled weight its storage shape as the view's too. Here it has the table's two axes.
earlier:
  "9.0":
    products: [950, a3, a2]
    let:
      modes: "[[0, 0]] if product == '950' else [[0, 0], [1, 0], [1, 2]]"
      hidden_sizes: "[7168] if product == '950' else [1024, 2048, 3072, 4096, 5120, 6144, 7168, 7680, 8192]"
      longest_sequence: 1 if product == '950' else null
    rules:
      one-step:
        holds: tokenX.rank == 3 and tokenX.shape[1] <= 1 and hidden == 7168 and weight_mode == 0
        products: [950]
        says: S is at most 1, He is 7,168 and nothing is quantised, as for V2, since this page has no limits for 950
      hidden-size: {products: [a3, a2]}
      dtypes-go-together: {products: [a3, a2]}
  "8.5":
    products: [a3, a2]
    deterministic: false
    params:
      tokenX weightDq weightDkvKr:  # no scenario has INT8
        {dtypes: [BF16, INT8], unclear: {a3 a2: [INT8]}}
    let: {hidden_sizes: "[7168, 7680]", block_sizes: "[16, 128]", longest_sequence: 16}
    rules:
      one-step: null
      block-size: {holds: "block_size in [16, 128]", says: the block size is 16 or 128}
      sequence-at-most-16: {holds: "tokenX.rank != 3 or tokenX.shape[1] <= 16", says: S is at most 16}
    errors: {561002: [sequence-at-most-16]}
