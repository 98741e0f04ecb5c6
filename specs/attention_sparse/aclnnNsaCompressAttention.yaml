format: 1
op: aclnnNsaCompressAttention
extends: aclnn
page: ops-transformer/attention/nsa_compress_attention/docs/aclnnNsaCompressAttention.md
header: aclnn_nsa_compress_attention.h
products: [a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL]
    rank: 2
    strided: true
    shape: "[max(query_lengths), max(key_lengths)]"
    values: {duplicates: false}
  topkMaskOptional:
    in: tensor
    optional: true
    like: attenMaskOptional
    shape: "[max(query_lengths), max(block_counts)]"
    values: {duplicates: false}
  actualSeqQLenOptional: {in: int_array}
  actualCmpSeqKvLenOptional: {in: int_array}
  actualSelSeqKvLenOptional: {in: int_array}
  scaleValue: {in: double}
  headNum: {in: int64}
  inputLayout: {in: string, choices: [TND]}
  sparseMode: {in: int64, choices: [0, 1]}
  compressBlockSize: {in: int64}
  compressStride: {in: int64}
  selectBlockSize: {in: int64}
  selectBlockCount: {in: int64}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 3, strided: true, shape: "query.shape[:2] + [8]"}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut, shape: "query.shape[:2] + [8]"}
  attentionOut:
    {out: tensor, called: attentionOutOut, like: query, dtype: query.dtype, shape: "query.shape[:2] + value.shape[2:]"}
  topkIndicesOut:
    {out: tensor, dtypes: [INT32], rank: 3, strided: true, shape: "[query.shape[0], key.shape[1], selectBlockCount]"}
let:
  query_lengths: "[end - start for start, end in zip([0] + actualSeqQLenOptional, actualSeqQLenOptional)]"
  key_lengths: "[end - start for start, end in zip([0] + actualCmpSeqKvLenOptional, actualCmpSeqKvLenOptional)]"
  block_counts: "[ceil_div(one, selectBlockSize // compressStride) for one in key_lengths]"
  call: "[query, key, value, scaleValue, headNum, key.shape[1], query_lengths, key_lengths]"
  blocks: "[compressBlockSize, compressStride, selectBlockSize, selectBlockCount]"
rules:
  packed: {holds: query.rank == key.rank == value.rank == 3, says: "query, key and value are TND"}
  not-empty: {holds: query.numel > 0 and key.numel > 0 and value.numel > 0, says: "query, key and value are not empty"}
  lengths-fill-tensors:
    holds: >-
      len(query_lengths) == len(key_lengths) and actualSeqQLenOptional[-1:] == query.shape[:1]
      and actualCmpSeqKvLenOptional[-1:] == key.shape[:1] and min(query_lengths + key_lengths) > 0
    says: the running sums are equally many, and rise to the T of query and of key
  blocks-counted:
    holds: "[end - start for start, end in zip([0] + actualSelSeqKvLenOptional, actualSelSeqKvLenOptional)] == block_counts"
    says: actualSelSeqKvLenOptional has the running sums of the blocks that the keys make
  keys-at-most-14000:
    holds: max(key_lengths) <= 14000
    says: a sequence has at most 14,000 keys
    witness: {longest: 14001, sequences: 1, affordable: 1}
  heads-agree:
    holds: 0 < headNum == query.shape[1] and headNum % key.shape[1] == 0
    says: headNum is the N of query, and a multiple of that of key
  group-divides-64:
    holds: 64 % (headNum // key.shape[1]) == 0
    says: the number of heads that share a key divides 128, and is less
    witness: {group: "pick([3, 128])"}
  head-sizes:
    {holds: "query.shape[-1] == key.shape[-1] >= value.shape[-1]", says: "key has the D of query, and value no more"}
  value-for-each-key: {holds: "value.shape[:2] == key.shape[:2]", says: value has the T and N of key}
  sizes-aligned:
    holds: compressStride in range(16, 65, 16) and all(one in range(16, 129, 16) for one in [compressBlockSize, selectBlockSize])
    says: the stride is a multiple of 16 up to 64, and the two blocks up to 128
  sizes-nest:
    holds: compressStride <= compressBlockSize <= selectBlockSize and selectBlockSize % compressStride == 0
    says: the stride is at most the window, and that at most selectBlockSize, which is a multiple of the stride
  count-in-range:
    holds: 1 <= selectBlockCount <= 32
    says: selectBlockCount lies between 1 and 32
    witness: {selectBlockCount: 33}
  count-within-blocks:
    holds: selectBlockCount <= min(block_counts)
    says: each sequence has selectBlockCount blocks
    witness: {selectBlockCount: 4, key_sizes: "[2 for _ in range(sequences)]"}
  mask-for-sparse-mode:
    holds: attenMaskOptional is not null
    when: sparseMode == 1
    says: sparseMode 1 has a mask
    witness: {sparseMode: 1, attenMaskOptional: "null"}
errors:
  161001: [query-null, key-null, value-null]
  161002: [query-dtype, key-dtype, value-dtype, inputLayout-choice, sparseMode-choice]
dims:
  batch: len(query_lengths)
  queries: max(query_lengths)
  keys: max(key_lengths)
  heads: key.shape[1]
  head_size: key.shape[2]
draw:
  compressStride: pick([16, 16, 16 * between(1, 4)])
  selectBlockSize: compressStride * between(1, 128 // compressStride)
  compressBlockSize: 16 * between(compressStride // 16, selectBlockSize // 16)
  selectBlockCount: pick([1, 2, 3, 4, 16, between(1, 32)])
  sequences: size(1, 1024)
  queries: size(1)
  shortest: (selectBlockCount - 1) * selectBlockSize // compressStride + 1
  longest: min(size(shortest + 1, 14000) + between(0, 2 * shortest + 16), 14000)
  key_heads: size(1)
  group: 2 ** pick([0, 1, 2, 4, between(0, 6)])
  any_size: size(16)
  head_size: pick([192, any_size, ceil_div(any_size, 16) * 16, 16 * between(1, 12)])
  query_sizes: shuffled([queries] + [between(1, queries) for _ in range(sequences - 1)])
  key_sizes: shuffled([longest] + [between(shortest, longest) for _ in range(sequences - 1)])
  # The oracle keeps the weight of every key.
  affordable: pick([1] if sum(query_sizes) * longest * key_heads * group <= 2 ** 23 else [])
  headNum: key_heads * group * affordable
  actualSeqQLenOptional: "[sum(query_sizes[:place + 1]) for place in range(sequences)]"
  actualCmpSeqKvLenOptional: "[sum(key_sizes[:place + 1]) for place in range(sequences)]"
  actualSelSeqKvLenOptional: "[sum(block_counts[:place + 1]) for place in range(sequences)]"
  query: "[sum(query_sizes), headNum, head_size]"
  key: "[sum(key_sizes), key_heads, head_size]"
  value: "[sum(key_sizes), key_heads, pick([head_size, min(head_size, 128), min(head_size, 16 * between(1, 8))])]"
  attenMaskOptional: "[queries, longest] if sparseMode == 1 or chance(0.3) else null"
  topkMaskOptional: maybe([queries, max(block_counts)])
  scaleValue: pick([head_size ** -0.5, head_size ** -0.5, 1.0, real(0.02, 0.5)])
data: nsa_data.compressed(call, blocks, attenMaskOptional, topkMaskOptional)
kernel: nsa_kernel.compressed(call, blocks, attenMaskOptional, topkMaskOptional)
faults:
  importance-of-first-head: specialised-path
  importance-not-normalised: dispatch
  importance-without-overlap: tail
  block-mask-ignored: dispatch
  heads-share-keys-in-turn: specialised-path
  output-not-rescaled: tail
  scores-in-16-bits: precision
oracle: nsa_importance.forward(call, blocks, attenMaskOptional, topkMaskOptional)
example:
  args:  # with 16 of the page's 1,024 queries, and masks of the table's dtype
    query: {shape: [16, 16, 192], dtype: FLOAT16}
    key: {shape: [64, 4, 192], dtype: FLOAT16}
    value: {shape: [64, 4, 128], dtype: FLOAT16}
    attenMaskOptional: {shape: [16, 64], dtype: BOOL}
    topkMaskOptional: {shape: [16, 16], dtype: BOOL}
    actualSeqQLenOptional: [16]
    actualCmpSeqKvLenOptional: [64]
    actualSelSeqKvLenOptional: [16]
    scaleValue: 1
    headNum: 16
    inputLayout: TND
    sparseMode: 1
    compressBlockSize: 32
    compressStride: 16
    selectBlockSize: 64
    selectBlockCount: 16
    softmaxMaxOut: {shape: [16, 16, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [16, 16, 8], dtype: FLOAT}
    attentionOut: {shape: [16, 16, 128], dtype: FLOAT16}
    topkIndicesOut: {shape: [16, 4, 16], dtype: INT32}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  topkIndicesOut: >-
    The formula ranks blocks by a softmax without scale or mask, and that of the API for inference by the attention's own.
    Either passes, as does any order of the blocks, and either rounding of l / d. The sum is over the heads of one key.
  attenMaskOptional: >-
    The example passes UINT8 masks, which the table lacks. The page does not say which value hides a key. True does, as
    on the page of NsaSelectedAttention, and each sequence takes the upper left corner.
  topkMaskOptional: The page does not say whether a marked block is hidden or always chosen. Either passes.
  softmaxMaxOut: >-
    The page has no formula for the statistics. They are those of FlashAttentionScore, in the example's shape (T, N, 8).
earlier:
  "8.5":
    deterministic: false
    errata: {attentionOut: "The table gives it the shape of query, but the formula and the example give it the D of value."}
