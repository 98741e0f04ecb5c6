format: 1
op: aclnnMlaPrologV3WeightNz
extends: prolog
page: ops-transformer/attention/mla_prolog_v3/docs/aclnnMlaPrologV3WeightNz.md
header: aclnn_mla_prolog_v3_weight_nz.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  tokenX:
    in: tensor
    dtypes: [BF16, INT8, FLOAT8_E4M3FN, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, HIFLOAT8]}
    rank: [2, 3]
    dtype: INT8 if weight_mode == 2 else BF16
  weightDq:
    in: tensor
    like: tokenX
    formats: [FRACTAL_NZ]
    rank: 2
    dtype: tokenX.dtype
    storage: tiled_shape(weightDq)
    bulky: true
  weightUqQr:
    in: tensor
    like: weightDq
    dtype: INT8 if weight_mode > 0 else BF16
    storage: tiled_shape(weightUqQr)
    bulky: true
  weightUk: {in: tensor, dtypes: [BF16], rank: 3, bulky: true}
  weightDkvKr: {in: tensor, like: weightDq, dtype: tokenX.dtype, storage: tiled_shape(weightDkvKr), bulky: true}
  rmsnormGammaCq: {in: tensor, dtypes: [BF16], rank: 1}
  rmsnormGammaCkv: {in: tensor, like: rmsnormGammaCq, shape: "[512]"}
  ropeSin: {in: tensor, dtypes: [BF16], rank: [2, 3], shape: "token_axes + [64]"}
  ropeCos: {in: tensor, like: ropeSin, shape: "token_axes + [64]"}
  kvCacheRef: {inout: tensor, like: tokenX, rank: [3, 4], dtype: INT8 if cache_mode > 0 else BF16}
  krCacheRef: {inout: tensor, dtypes: [BF16, INT8], rank: [1, 4], dtype: INT8 if cache_mode == 2 else BF16}
  cacheIndexOptional:
    in: tensor
    optional: true
    dtypes: [INT64]
    rank: [1, 2]
    values: {index_below: "max(addresses, 1)", duplicates: false}
  dequantScaleXOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT8_E8M0]
    except: {a3 a2: [FLOAT8_E8M0]}
    rank: [1, 2]
  dequantScaleWDqOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT8_E8M0]
    except: {a3 a2: [FLOAT8_E8M0]}
    rank: 2
    shape: "[1, query_rank]"
  dequantScaleWUqQrOptional: {in: tensor, optional: true, like: dequantScaleWDqOptional, shape: "[1, up_columns]"}
  dequantScaleWDkvKrOptional: {in: tensor, optional: true, like: dequantScaleWDqOptional, shape: "[1, 576]"}
  quantScaleCkvOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT]
    rank: [1, 2]
    shape: "[1] if cache_mode == 1 else [1, 512]"
  quantScaleCkrOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[1, 64]"}
  smoothScalesCqOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[1, query_rank]"}
  actualSeqLenOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  kNopeClipAlphaOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[1]"}
  rmsnormEpsilonCq: {in: double}
  rmsnormEpsilonCkv: {in: double}
  cacheModeOptional: {in: string, choices: [PA_BSND, PA_NZ, PA_BLK_BSND, PA_BLK_NZ, BSND, TND]}
  weightQuantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  kvCacheQuantMode: {in: int64, choices: [0, 1, 2, 3]}
  queryQuantMode: {in: int64, choices: [0, 1]}
  ckvkrRepoMode: {in: int64, choices: [0, 1]}
  quantScaleRepoMode: {in: int64, choices: [0, 1]}
  tileSize: {in: int64}
  qcQrScale: {in: double}
  kcScale: {in: double}
  queryOut:
    out: tensor
    like: tokenX
    rank: [3, 4]
    dtype: INT8 if cache_mode == 1 else BF16
    shape: "token_axes + [heads, 512]"
  queryRopeOut: {out: tensor, dtypes: [BF16], rank: [3, 4], shape: "token_axes + [heads, 64]"}
  dequantScaleQNopeOutOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: 3}
  queryNormOutOptional:
    out: tensor
    optional: true
    like: tokenX
    dtype: weightUqQr.dtype
    shape: "token_axes + [query_rank]"
  dequantScaleQNormOutOptional: {out: tensor, optional: true, like: dequantScaleWDqOptional, shape: "[tokens, 1]"}
let:
  hidden_sizes: "[1024, 2048, 3072, 4096, 5120, 6144, 7168, 7680, 8192]"
  query_ranks: "[1536, 2048]"
  head_sizes: "[128, 192]"
errors:
  161001: ["token*-null", "weight*-null", "rmsnorm*-null", "rope*-null", "k*Ref-null", "query*-null"]
  # The rows speak of inputs alone. The example gives each tiled weight four axes.
  161002:
    - "tokenX*-dtype"
    - "weight*-dtype"
    - "rmsnorm*-dtype"
    - "rope*-dtype"
    - "cacheIndex*-dtype"
    - "k*-dtype"
    - "dequantScale[XW]*-dtype"
    - "quantScale*-dtype"
    - smoothScalesCqOptional-dtype
    - actualSeqLenOptional-dtype
  361001: [runtime-works]
  561002:
    - tokenX-rank
    - "weight*-rank-min"
    - weightUk-rank-max
    - "rmsnorm*-rank-m*"
    - "rmsnorm*-shape"
    - "rope*-shape"
    - "dequantScaleW*-shape"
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
    - token-scale-fits
    - index-fits
    - "kvCacheRef-rank-m*"
    - "actualSeqLenOptional-rank-m*"
    - kNopeClipAlphaOptional-shape
interchangeable: [161002, 561002]
oracle: prolog.prolog(operands, outputs=7)
kernel: prolog_kernel.prolog(operands)
example:
  args:
    tokenX: {shape: [8, 1, 7168], dtype: INT8}
    weightDq: {shape: [7168, 1536], dtype: INT8, format: FRACTAL_NZ}
    weightUqQr: {shape: [1536, 6144], dtype: INT8, format: FRACTAL_NZ}
    weightUk: {shape: [32, 128, 512], dtype: BF16}
    weightDkvKr: {shape: [7168, 576], dtype: INT8, format: FRACTAL_NZ}
    rmsnormGammaCq: {shape: [1536], dtype: BF16}
    rmsnormGammaCkv: {shape: [512], dtype: BF16}
    ropeSin: {shape: [8, 1, 64], dtype: BF16}
    ropeCos: {shape: [8, 1, 64], dtype: BF16}
    kvCacheRef: {shape: [16, 128, 1, 512], dtype: INT8}
    krCacheRef: {shape: [16, 128, 1, 64], dtype: BF16}
    cacheIndexOptional: {shape: [8, 1], dtype: INT64}
    dequantScaleXOptional: {shape: [8, 1], dtype: FLOAT}
    dequantScaleWDqOptional: {shape: [1, 1536], dtype: FLOAT}
    dequantScaleWUqQrOptional: {shape: [1, 6144], dtype: FLOAT}
    dequantScaleWDkvKrOptional: {shape: [1, 576], dtype: FLOAT}
    quantScaleCkvOptional: {shape: [1], dtype: FLOAT}
    quantScaleCkrOptional: null
    smoothScalesCqOptional: {shape: [1, 1536], dtype: FLOAT}
    actualSeqLenOptional: null
    kNopeClipAlphaOptional: null
    rmsnormEpsilonCq: 1.0e-5
    rmsnormEpsilonCkv: 1.0e-5
    cacheModeOptional: PA_BSND
    weightQuantMode: 2
    kvCacheQuantMode: 1
    queryQuantMode: 1
    ckvkrRepoMode: 0
    quantScaleRepoMode: 0
    tileSize: 128
    qcQrScale: 1.0
    kcScale: 1.0
    queryOut: {shape: [8, 1, 32, 512], dtype: INT8}
    queryRopeOut: {shape: [8, 1, 32, 64], dtype: BF16}
    dequantScaleQNopeOutOptional: {shape: [8, 32, 1], dtype: FLOAT}
    queryNormOutOptional: null
    dequantScaleQNormOutOptional: null
  result: {}  # the page prints none
errata:
  rotation: >-
    The page has no formula. By the design note beside it, neighbours pair up, and the result has the first of every
    pair before the second. The note also gives the layout of PA_NZ and the dynamic quantisation of the latent.
  quantScaleCkvOptional: >-
    The page has no formula for the caches. A scale of quantisation multiplies, as the page of
    aclnnKvRmsNormRopeCacheV2 says, and one of dequantisation is its inverse.
  queryRopeOut: >-
    The formula has no scale. Beside a quantised query, torch_npu's tests multiply by the cache's scale and divide by
    the query's, as attention on codes needs. Either passes.
  weightDq: The example gives a tiled weight its storage shape as the view's too. Here it has the table's two axes.
  qcQrScale: The prose scales the absorbed query alone. The formula and the design note scale the latent, and so both.
  kvCacheRef: >-
    The page gives a packed row only as a sum of sizes. It holds the codes, the rotated key in BF16 and a FLOAT scale
    for each tile, in that order. Clipping has no formula, so the row is judged only where kNopeClipAlphaOptional is 1.
earlier:
  "9.0":
    let:
      modes: >-
        [[0, 0], [0, 0], [1, 0], [1, 2]] + ([] if product == '950' else [[1, 3], [2, 0], [2, 1], [2, 3]])
      query_ranks: "[1536]"
      head_sizes: "[128]"
    params:
      tokenX weightDq weightDkvKr queryOut: {lacks: {"950": [INT8, HIFLOAT8]}}
      weightUqQr kvCacheRef queryNormOutOptional: {lacks: {"950": [HIFLOAT8]}}
      dequantScaleXOptional dequantScaleWDqOptional dequantScaleWDkvKrOptional: {lacks: {"950": [FLOAT]}}
      weightQuantMode: {choices: [0, 1, 2, 3]}
  "8.5":
    products: [a3, a2]
    deterministic_on_request: false
    signature: [tokenX, weightDq, weightUqQr, weightUk, weightDkvKr, rmsnormGammaCq, rmsnormGammaCkv, ropeSin, ropeCos,
      kvCacheRef, krCacheRef, cacheIndexOptional, dequantScaleXOptional, dequantScaleWDqOptional,
      dequantScaleWUqQrOptional, dequantScaleWDkvKrOptional, quantScaleCkvOptional, quantScaleCkrOptional,
      smoothScalesCqOptional, actualSeqLenOptional, rmsnormEpsilonCq, rmsnormEpsilonCkv, cacheModeOptional,
      queryNormFlag, weightQuantMode, kvCacheQuantMode, queryQuantMode, ckvkrRepoMode, quantScaleRepoMode, tileSize,
      kNopeClipAlpha, qcQrScale, kcScale, queryOut, queryRopeOut, dequantScaleQNopeOutOptional, queryNormOutOptional,
      dequantScaleQNormOutOptional]
    params:
      kNopeClipAlphaOptional: null
      queryNormFlag: {in: bool}
      kNopeClipAlpha: {in: double}
      kvCacheRef krCacheRef: {rank: 4}
      cacheModeOptional: {choices: [PA_BSND, PA_NZ]}
    let:
      weight_mode: 0
      cache_mode: 0
      clip: "null"
      modes: "[[0, 0]]"
      cache_modes: "['PA_BSND', 'PA_NZ']"
      hidden_sizes: "[6144, 7168, 7680]"
      block_sizes: "[16, 128]"
      longest_sequence: 16
    left_out:
      small-floats: null
      quantised:
        when: tokenX.dtype == INT8 or weightUqQr.dtype == INT8
        says: quantisation, whose modes and scales this page both reserves and describes
    rules:
      scales-are-floats: null
      lengths-can-fit: null
      clip-given: null
      tile-size: null
      query-scale-fits: null
      scales-given: {witness: {smoothScalesCqOptional: "[1, query_rank]"}}
      block-size: {holds: "block_size in [16, 128]", says: the block size is 16 or 128}
      few-tokens:
        holds: tokenX.shape[1] <= 16 if tokenX.rank == 3 else tokens <= 1048576
        says: S is at most 16, and T at most 1,048,576
      has-tokens: {holds: tokens > 0, says: "there is a token, since the table denies empty outputs"}
      reserved:
        holds: >-
          not queryNormFlag and kNopeClipAlpha == 1 and queryNormOutOptional is null
          and weightQuantMode == 0 and kvCacheQuantMode == 0
        says: the reserved arguments have the values that the page names
    compared: []
    untestable:
      "*quantScale*": only the quantised modes have it
      "smoothScalesCqOptional-*": only the quantised modes have it
      "token-scale-*": only the quantised modes have a scale
      latent-scale-given: only the quantised modes have a scale
      "actualSeqLenOptional-*": no mode of this page has it
      "queryNormOutOptional-*": it is reserved, and null in every valid call
    open: ["actualSeqLenOptional-*"]
    errors: {561002: [few-tokens]}
    draw: {kNopeClipAlphaOptional: null, queryNormFlag: "false", kNopeClipAlpha: 1.0, queryNormOutOptional: "null"}
