format: 1
op: aclnnNsaCompressAttentionInfer
extends: nsa_step
page: ops-transformer/attention/nsa_compress_attention_infer/docs/aclnnNsaCompressAttentionInfer.md
header: aclnn_nsa_compress_attention_infer.h
products: [a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype, rank: 3}
  value: {in: tensor, like: key, dtype: query.dtype}
  attentionMaskOptional: {in: tensor, optional: true, dtypes: [BOOL]}  # the page names no dtype
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32]}
  actualQSeqLenOptional: {in: int_array, optional: true}
  actualCmpKvSeqLenOptional: {in: int_array, optional: true}
  actualSelKvSeqLenOptional: {in: int_array, optional: true}
  topKMaskOptional: {in: tensor, optional: true, dtypes: [BOOL]}  # reserved, and the page names no dtype
  numHeads: {in: int64}
  numKeyValueHeads: {in: int64}
  selectBlockSize: {in: int64}
  selectBlockCount: {in: int64}
  compressBlockSize: {in: int64, choices: [16, 32, 48, 64, 80, 96, 112, 128]}
  compressBlockStride: {in: int64, choices: [16, 32, 48, 64]}
  scaleValue: {in: double}
  layoutOptional: {in: string, choices: [TND, BSND]}
  pageBlockSize: {in: int64}
  sparseMode: {in: int64}
  output: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
  topKOutput: {out: tensor, dtypes: [INT32], rank: [3, 4], shape: "leading + [numKeyValueHeads, selectBlockCount]"}
let:
  kv_lengths: actualCmpKvSeqLenOptional
  whole: actualSelKvSeqLenOptional
  is_several: >-
    actualQSeqLenOptional is not null and whole is not null and len(actualQSeqLenOptional) == batch
    and all(1 <= one <= 4 for one in actualQSeqLenOptional)
    and [(one - compressBlockSize) // compressBlockStride + 1 for one in whole] == kv_lengths
  covered: "[(one - 1) * compressBlockStride + compressBlockSize for one in kv_lengths]"
  blocks: "[compressBlockSize, compressBlockStride, selectBlockSize, selectBlockCount]"
  shapes: "[output.shape, topKOutput.shape]"
left_out:
  mask: {when: attentionMaskOptional is not null, says: "a mask, to which the page gives no dtype, shape or meaning"}
rules:
  topKMaskOptional-dtype: {untestable: the parameter is reserved}
  topKMaskOptional-format: {untestable: the parameter is reserved}
  topKMaskOptional-rank-max: {untestable: the parameter is reserved}
  topKMaskOptional-contiguous: {untestable: the parameter is reserved}
  attentionMaskOptional-dtype: {untestable: a mask is left out}
  attentionMaskOptional-format: {untestable: a mask is left out}
  attentionMaskOptional-rank-max: {untestable: a mask is left out}
  attentionMaskOptional-contiguous: {untestable: a mask is left out}
  no-block-mask:
    holds: topKMaskOptional is null
    says: topKMaskOptional, which is reserved, is null
    witness: {topKMaskOptional: "[1, 1]", topKMaskOptional.dtype: BOOL}
  whole-for-each:
    holds: len(whole) == len(kv_lengths)
    when: whole is not null
    says: actualSelKvSeqLenOptional has B elements
    witness: {actualSelKvSeqLenOptional: uncompressed + uncompressed}
  head-sizes:
    holds: value_size <= key_size <= 192 and value_size <= 128
    says: D is at most 192 for key, and for value at most that and 128
    witness: {head_size: "pick([16, 208])", value_width: 32}
  group-divides-128:
    holds: 128 % (numHeads // numKeyValueHeads) == 0
    says: the number of heads that share a key divides 128
    witness: {group: "pick([3, 256])"}
  page-aligned:
    holds: pageBlockSize in range(16, 129, 16)
    says: pageBlockSize is a multiple of 16 up to 128
    witness: {pageBlockSize: "pick([24, 144])"}
  batch-at-most-10000: {untestable: "no list of 10,001 lengths can be written"}
  keys-at-most-8192:
    holds: max(kv_lengths) <= 8192
    says: a sequence has at most 8,192 keys
    witness: {longest: 8193, compressBlockStride: 16, selectBlockSize: 128, sequences: 1}
  sizes-nest:
    holds: compressBlockStride <= compressBlockSize <= selectBlockSize and selectBlockSize % compressBlockStride == 0
    says: the stride is at most the window, and that at most selectBlockSize, which is a multiple of the stride
  blocks-at-most-4096:
    holds: max(covered) <= 4096 * selectBlockSize
    says: a sequence has at most 4,096 blocks to select from
    witness: {longest: 4097, compressBlockStride: 16, selectBlockSize: 16, sequences: 1}
  count-within-blocks:
    holds: 0 < selectBlockCount * selectBlockSize <= min(covered)
    says: each sequence has selectBlockCount whole blocks
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  161001: [query-null, key-null, value-null, output-null, topKOutput-null]
  161002: [query-dtype, key-dtype, value-dtype, blockTableOptional-dtype, output-dtype, topKOutput-dtype]
  361001: [runtime-works]
dims:
  head_size: key_size
draw:
  layoutOptional: "'TND' if lead.rank == 3 else 'BSND'"
  compressBlockStride: pick([16, 16, 16 * between(1, 4)])
  selectBlockSize: compressBlockStride * between(1, 128 // compressBlockStride)
  compressBlockSize: 16 * between(compressBlockStride // 16, min(selectBlockSize, 128) // 16)
  selectBlockCount: pick([1, 2, 3, 4, 16, between(1, 32)])
  pageBlockSize: pick([16, 128, 16 * between(1, 8)])
  sequences: size(1, 4096)
  numKeyValueHeads: size(1)
  group: 2 ** pick([0, 1, 2, 4, between(0, 7)])
  any_size: size(16, 192)
  head_size: pick([192, any_size, ceil_div(any_size, 16) * 16, 16 * between(1, 12)])
  value_width: pick([min(head_size, 128), min(head_size, 16 * between(1, 8))])
  shortest: selectBlockCount * selectBlockSize // compressBlockStride
  longest: min(size(shortest + 1, 8192) + between(0, 2 * shortest + 16), 8192)
  sizes: shuffled([longest] + [between(shortest, longest) for _ in range(sequences - 1)])
  uncompressed: "[one + between(0, compressBlockStride - 1) for one in covered]"
  key: "[pages, size(pageBlockSize, pageBlockSize), numKeyValueHeads * head_size]"
  value: "[pages, pageBlockSize, numKeyValueHeads * value_width]"
  attentionMaskOptional: "null"
  topKMaskOptional: "null"
  actualQSeqLenOptional: tokens if most_tokens > 1 else maybe(tokens)
  actualCmpKvSeqLenOptional: sizes
  actualSelKvSeqLenOptional: uncompressed if most_tokens > 1 else maybe(uncompressed)
data: nsa_data.compressed(call, blocks, null, null)
kernel: nsa_kernel.compressed_step(call, blocks, shapes)
faults:
  importance-of-first-head: specialised-path
  importance-not-normalised: dispatch
  importance-without-overlap: tail
oracle: nsa_importance.decode(call, blocks, whole, shapes)
example:
  args:  # with 1 of the page's 20 sequences, 256 of its 4,096 keys, and 1 of its 4 heads of keys
    query: {shape: [1, 16, 192], dtype: FLOAT16}
    key: {shape: [2, 128, 192], dtype: FLOAT16}
    value: {shape: [2, 128, 128], dtype: FLOAT16}
    attentionMaskOptional: null
    blockTableOptional: {shape: [1, 2], dtype: INT32}
    actualQSeqLenOptional: null
    actualCmpKvSeqLenOptional: [256]
    actualSelKvSeqLenOptional: null
    topKMaskOptional: null
    numHeads: 16
    numKeyValueHeads: 1
    selectBlockSize: 64
    selectBlockCount: 16
    compressBlockSize: 32
    compressBlockStride: 16
    scaleValue: 0.088388
    layoutOptional: TND
    pageBlockSize: 128
    sparseMode: 0
    output: {shape: [1, 16, 128], dtype: FLOAT16}
    topKOutput: {shape: [1, 1, 16], dtype: INT32}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  topKOutput: >-
    Its N is that of key, as in the example. The page does not say in which order the blocks come, whether a short last
    one takes part, or how l / d is rounded. Each way passes.
  output: >-
    Several new tokens see all the keys by the formula, but the lengths before compression serve only to show each the
    windows up to its own. Either passes.
earlier:
  "8.5": {deterministic: false}
