format: 1
op: aclnnStemOamPrepPagedKv
extends: aclnn
page: ops-transformer/attention/stem_oam_prep_paged_kv/docs/aclnnStemOamPrepPagedKv.md
header: aclnn_stem_oam_prep_paged_kv.h
products: ["950"]
deterministic: false
params:
  kCache: {in: tensor, dtypes: [FLOAT8_E4M3FN], rank: 4, strided: true}
  vCache: {in: tensor, like: kCache, shape: kCache.shape}
  kvIndices: {in: tensor, dtypes: [INT32], rank: 2}
  kvSeqLens: {in: int_array}
  kScaleCacheOptional: {in: tensor, dtypes: [FLOAT], rank: 4, strided: true, shape: "replaced(kCache.shape, 3, 1)"}
  vScaleOptional: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "[heads]"}
  lambdaMag: {in: double}
  kvLayout: {in: string, choices: [BBND, BNBD]}
  stemBlockSize: {in: int64}
  stemStride: {in: int64}
  kFlat: {out: tensor, dtypes: [BF16], rank: 4, shape: "[batch, heads, blocks, stemStride * 128]"}
  vBias: {out: tensor, dtypes: [FLOAT], rank: 3, shape: "[batch, heads, blocks]"}
let:
  batch: len(kvSeqLens)
  heads: kCache.shape[2 if kvLayout == 'BBND' else 1]
  page_size: kCache.shape[1 if kvLayout == 'BBND' else 2]
  blocks: ceil_div(max(kvSeqLens), stemBlockSize)
  cache: >-
    [kCache, vCache, kvIndices, kvSeqLens, kScaleCacheOptional, vScaleOptional, lambdaMag, stemBlockSize, stemStride]
rules:
  heads-before-tokens: {holds: kvLayout != 'BBND', says: "kvLayout is BNBD, the only one that is supported so far"}
  head-size: {holds: "kCache.shape[3] == 128", says: D is 128, witness: {head_size: "64"}}
  heads-at-most-8: {holds: heads <= 8, says: H_kv is at most 8, witness: {count_of_heads: "9"}}
  page-size: {holds: "page_size in [64, 128]", says: kvBlockSize is 64 or 128, witness: {page: "32"}}
  rows-contiguous:
    holds: all(one.contiguous or one.strides[3] == 1 for one in [kCache, vCache, kScaleCacheOptional])
    says: the last axis of each cache is contiguous
  not-empty:
    holds: kCache.numel > 0 and batch > 0 and min(kvSeqLens) > 0
    says: kCache and kvSeqLens are not empty, and each sequence has a token to take a mean of
  table-has-batch: {holds: "kvIndices.shape[0] == batch", says: kvIndices has a row for each length}
  table-holds-lengths:
    holds: max(kvSeqLens) <= kvIndices.shape[1] * page_size
    says: kvIndices has the pages of the longest sequence, which keeps that within 262,144
  batch-at-most-16: {holds: batch <= 16, says: the batch is at most 16, witness: {count: "17", longest: "1"}}
  table-at-most-2048:
    holds: kvIndices.shape[1] <= 2048
    says: max_kv_blocks is at most 2,048
    witness: {kvIndices: "[count, 2049]"}
  weight-in-range: {holds: 0 <= lambdaMag <= 1, says: lambdaMag lies between 0 and 1}
  block-size:
    holds: 0 < stemBlockSize <= 256 and stemBlockSize % 32 == 0
    says: stemBlockSize is a multiple of 32, up to 256
  stride-size:
    holds: 0 < stemStride <= 64 and stemStride % 16 == 0
    says: stemStride is a multiple of 16, up to 64
  stride-divides-block:
    holds: stemBlockSize % stemStride == 0
    says: stemStride divides stemBlockSize
    witness: {stemBlockSize: "128", stemStride: "48"}
  runtime-works: {untestable: no argument makes the tiling or the search for a kernel fail}
errors:
  161001: [kCache-null, vCache-null, kFlat-null, vBias-null, kScaleCacheOptional-null, vScaleOptional-null]
  161002:
    [kCache-dtype, kScaleCacheOptional-dtype, vScaleOptional-rank, vScaleOptional-shape, kvLayout-choice, block-size,
     stride-size, stride-divides-block]
  361001: [runtime-works]
dims:
  batch: batch
  heads: heads
  length: max(kvSeqLens)
draw:
  count: size(1, 16)
  count_of_heads: size(1, 8)
  longest: size(pick([40, 130, 260, 520]), 262144)
  head_size: size(128, 128)
  page: pick([64, 128])
  kinds: "[longest, between(1, longest), between(1, longest)]"
  kvSeqLens: "[kinds[(count - 1 - one) % 3] for one in range(count)]"
  kCache: "[sum(ceil_div(one, page) for one in kvSeqLens) + between(0, 1), count_of_heads, page, head_size]"
  kvIndices: "[count, ceil_div(longest, page) + between(0, 1)]"
  kvLayout: "'BNBD'"
  lambdaMag: pick([0.3, 1.0, real(0, 1)])
  stemBlockSize: pick([128, 32 * between(1, 8)])
  stemStride: pick([16, pick([one for one in [16, 32, 48, 64] if stemBlockSize % one == 0])])
data: stem_summaries.cache_inputs(cache)
faults:
  flipped-the-other-way: dispatch
  block-table-ignored: dispatch
  scale-of-first-head: specialised-path
  short-stride-dropped: tail
  last-page-read-whole: tail
  sums-in-16-bits: precision
  norms-averaged: dispatch
  deviation-biased: dispatch
  negative-bias-kept: dispatch
kernel: stem_summaries_kernel.keys_and_values(cache, kFlat, vBias)
oracle: stem_summaries.keys_and_values(cache, kFlat, vBias)
errata:
  example: Its outputs have two blocks, where its 128 tokens make one.
  kFlat: >-
    The page does not say how tokens fill K_blocks and V_rows. They do so in order, and zeros follow up to k_padded.
  kScaleCacheOptional: Both scales may be null beside another dtype than FLOAT8, but the page supports no other.
earlier:
  "9.1": {page: null}
