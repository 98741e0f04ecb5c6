format: 1
op: aclnnKvRmsNormRopeCacheV2
extends: _latent
page: ops-transformer/posembedding/kv_rms_norm_rope_cache/docs/aclnnKvRmsNormRopeCacheV2.md
header: aclnn_kv_rms_norm_rope_cache_v2.h
products: [950, a3, a2]
params:
  kv: {in: tensor, dtypes: [BF16, FLOAT16], rank: 4, strided: true, values: {finite: true}}
  gamma: {in: tensor, like: kv, rank: 1, dtype: kv.dtype, values: {finite: true}}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {in: tensor, like: kv, dtype: kv.dtype, values: {finite: true, min: -4, max: 4}}
  sin: {in: tensor, like: kv, dtype: kv.dtype, shape: cos.shape, values: {finite: true, min: -4, max: 4}}
  index:
    in: tensor
    dtypes: [INT64]
    rank: [1, 2]
    strided: true
    values: {min: -1, index_below: "block_size * (blocks if is_paged else 1)", duplicates: false}
  kCacheRef:
    inout: tensor
    dtypes: [FLOAT16, BF16, INT8, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    rank: 4
    strided: true
    values: {finite: true}
  ckvCacheRef: {inout: tensor, like: kCacheRef, values: {finite: true}}
  kRopeScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  cKvScaleOptional: {in: tensor, optional: true, like: kRopeScaleOptional}
  kRopeOffsetOptional: {in: tensor, optional: true, like: kRopeScaleOptional}
  cKvOffsetOptional: {in: tensor, optional: true, like: kRopeScaleOptional}
  vOptional: {in: tensor, optional: true, like: kv, dtype: kv.dtype, values: {finite: true}}
  epsilon: {in: double}
  cacheModeOptional: {in: string, choices: [Norm, PA, PA_BNSD, PA_NZ, PA_BLK_BNSD, PA_BLK_NZ]}
  isOutputKv: {in: bool}
  kRopeOut: {out: tensor, like: kv, dtype: kv.dtype, shape: "kv.shape[:3] + widths[:1]"}
  cKvOut: {out: tensor, like: kv, dtype: kv.dtype, shape: "kv.shape[:3] + widths[1:]"}
let:
  apart: vOptional is not null and product != '950'
  widths: "[kv.shape[3], vOptional.shape[3]] if apart else [rope_size, latent_size]"
left_out:
  tiles-of-several-heads:
    when: is_tiled and heads > 1
    products: [a3, a2]
    says: NZ caches of several heads, whose layout the page gives only for one
rules:
  heads-listed:
    holds: heads in [1, 2, 4, 8]
    products: [a3, a2]
    says: with vOptional, N is 1, 2, 4 or 8
    witness: {separate: "true", cacheModeOptional: "'PA'", drawn_heads: 3}
  key-has-size-of-gamma:
    holds: kv.shape[3] == latent_size and rope_size <= latent_size and rope_size % 2 == 0
    when: apart
    products: [a3, a2]
    says: with vOptional, gamma has the D of kv, and cos an even part of it
    witness: {separate: "true", gamma: "[128]"}
  value-has-tokens:
    holds: vOptional.shape[:3] == kv.shape[:3]
    when: apart
    products: [a3, a2]
    says: vOptional has the B, N and S of kv
    witness: {separate: "true", vOptional: "[sequences, drawn_heads, steps + 1, 128]"}
  separate-sizes-listed:
    holds: widths + [rope_size] == [192, 128, 64]
    when: apart
    products: [a3, a2]
    says: with vOptional, Dk is 192, of which 64 are rotated, and Dv is 128
    witness: {separate: "true", drawn_widths: "[128, 128]"}
  no-value:
    holds: vOptional is null
    products: [950]
    says: vOptional is null on 950, which neither supports nor refuses it
    witness: {vOptional: "[sequences, 1, steps, 128]"}
errors:
  # The table of parameters calls sin optional, and the results are needed only on request.
  161001: [kv-null, gamma-null, cos-null, index-null, kCacheRef-null, ckvCacheRef-null, results-given]
  161002: ["*-dtype"]
  561002:
    - kv-rank
    - gamma-rank
    - cos-rank
    - index-rank
    - kCacheRef-rank
    - ckvCacheRef-rank
    - sin-shape
    - one-head
    - kv-has-both-parts
    - heads-listed
    - key-has-size-of-gamma
    - table-has-tokens
    - index-of-mode
    - caches-of-mode
    - factors-for-each-column
    - gamma-same-dtype
    - cos-same-dtype
    - sin-same-dtype
    - caches-have-dtype-of-kv
    - inputs-have-their-dtypes
    - block-size-aligned
    - tiles-aligned
draw:
  separate: product != '950' and chance(0.6)
  drawn_heads: pick([1, 2, 2, 4, 8]) if separate and not is_tiled else 1
  drawn_widths: "[192, 128] if separate else [64, 512]"
  kv: "[sequences, drawn_heads, steps, drawn_widths[0] if separate else sum(drawn_widths)]"
  gamma: drawn_widths[:1] if separate else drawn_widths[1:]
  cos: "[sequences, drawn_heads, table_steps, 64 if separate else drawn_widths[0]]"
  vOptional: "[sequences, drawn_heads, steps, drawn_widths[1]] if separate else null"
independent:
  "*": "[] if is_paged else 0"
  gamma: "[]"
  kRopeScaleOptional: "[]"
  cKvScaleOptional: "[]"
  kRopeOffsetOptional: "[]"
  cKvOffsetOptional: "[]"
oracle: >-
  cache_latent.normalise_rotate_store(kv, gamma, cos, sin, index, caches, quantisations, epsilon, block_size, mode,
  isOutputKv and (is_paged or (apart and len(factors) > 0)), vOptional if apart else null)
kernel: >-
  cache_kernel.normalise_rotate_store(kv, gamma, cos, sin, index, caches, quantisations, epsilon, block_size, mode,
  vOptional if apart else null)
faults: {cache-heads-first-as-plain: specialised-path}
allows:
  latent-norm-drops-tail: {says: a norm is over 192 or 512 elements}
  latent-offset-before-scale: null
  cache-heads-first-as-plain: {says: 950 has one head, products: [950]}
example:
  args:
    kv: {shape: [32, 2, 64, 192], dtype: FLOAT16}
    gamma: {shape: [192], dtype: FLOAT16}
    cos: {shape: [32, 2, 64, 64], dtype: FLOAT16}
    sin: {shape: [32, 2, 64, 64], dtype: FLOAT16}
    index: {shape: [32, 64], dtype: INT64}
    kCacheRef: {shape: [32, 2, 64, 192], dtype: FLOAT16}
    ckvCacheRef: {shape: [32, 2, 64, 128], dtype: FLOAT16}
    kRopeScaleOptional: null
    cKvScaleOptional: null
    kRopeOffsetOptional: null
    cKvOffsetOptional: null
    vOptional: {shape: [32, 2, 64, 128], dtype: FLOAT16}
    epsilon: 1.0e-5
    cacheModeOptional: Norm
    isOutputKv: false
    kRopeOut: {shape: [32, 2, 64, 192], dtype: FLOAT16}
    cKvOut: {shape: [32, 2, 64, 128], dtype: FLOAT16}
  result: {}  # the page prints none
errata:
  example: Its index is (2048, 1), where Norm needs (B, S).
  cacheModeOptional: One note gives the BNSD modes the runs of NZ, against the table.
  gamma: The table gives it Dv and cos Dk. With vOptional the scenario and the example have Dk and 64.
earlier:
  "9.1": {page: null}
