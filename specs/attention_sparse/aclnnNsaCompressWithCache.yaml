format: 1
op: aclnnNsaCompressWithCache
extends: aclnn
page: ops-transformer/attention/nsa_compress_with_cache/docs/aclnnNsaCompressWithCache.md
header: aclnn_nsa_compress_with_cache.h
products: [a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  weight: {in: tensor, like: input, dtype: input.dtype, rank: 2}
  slotMapping:
    in: tensor
    dtypes: [INT32]
    rank: 1
    values: {index_below: "outputCache.shape[0]", unique_over: [0], duplicates: false}
  actSeqLenOptional: {in: int_array}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2, values: {index_below: "input.shape[0]"}}
  layoutOptional: {in: string, choices: [TND, BSH, SBH, BSND, BNSD]}
  compressBlockSize: {in: int64}
  compressStride: {in: int64, choices: [16, 32, 48, 64]}
  actSeqLenType: {in: int64, choices: [1]}
  pageBlockSize: {in: int64, choices: [64, 128]}
  outputCache: {inout: tensor, dtypes: [FLOAT16, BF16], dtype: input.dtype, rank: 3}
let:
  is_paged: blockTableOptional is not null
  tokens: prod(input.shape[:-2])
rules:
  not-empty:
    holds: input.numel > 0 and weight.numel > 0 and outputCache.numel > 0
    says: input, weight and outputCache are not empty
  heads-agree:
    holds: input.shape[2] == weight.shape[1]
    when: input.rank == 4 and weight.rank == 2
    says: the third axis of input is the second of weight
  block-aligned:
    holds: compressBlockSize % 16 == 0
    says: compressBlockSize is a multiple of 16
    witness: {compressStride: 16, compressBlockSize: 24}
  stride-aligned: {holds: compressStride % 16 == 0, says: compressStride is a multiple of 16, witness: {compressStride: 8}}
  head-size-aligned: {holds: "input.shape[-1] % 16 == 0", says: D is a multiple of 16, witness: {head_size: 24}}
  experts-not-negative: {untestable: "the row names activeNum, expertNum and expertCapacity, which this API lacks"}
  paged:
    holds: is_paged
    says: there is a block table, since the error table takes the third axis of input for its heads
    witness: {blockTableOptional: "null", layoutOptional: "'TND'", input: "[sum(actSeqLenOptional), heads, head_size]"}
  input-shape:
    holds: >-
      input.shape[1:-1] == [pageBlockSize, weight.shape[1]] if is_paged
      else input.shape[:-1] == [sum(actSeqLenOptional), weight.shape[1]] and layoutOptional == 'TND'
    says: input is (blockNum, pageBlockSize, N, D) with a block table, and else TND
  weight-for-each: {holds: "weight.shape[0] == compressBlockSize", says: weight has a row for each token of a window}
  stride-within-block:
    holds: compressStride <= compressBlockSize
    says: compressStride is at most compressBlockSize
    witness: {compressStride: 32, compressBlockSize: 16}
  block-at-most-64: {holds: compressBlockSize <= 64, says: compressBlockSize is at most 64, witness: {compressBlockSize: 80}}
  head-size-at-most-256: {holds: "input.shape[-1] <= 256", says: D is at most 256, witness: {head_size: 272, heads: 1}}
  heads-supported:
    holds: weight.shape[1] <= 50 or weight.shape[1] in range(52, 65, 2)
    says: N is at most 64, and even past 50
    witness: {heads: "pick([51, 66])", head_size: 16, pages: 1}
  one-for-each-sequence:
    holds: 0 < len(actSeqLenOptional) == slotMapping.numel == (blockTableOptional.shape[0] if is_paged else slotMapping.numel)
    says: slotMapping, actSeqLenOptional and the block table have one B, which is not 0
  lengths-within-table:
    holds: all(0 <= one <= (blockTableOptional.shape[1] * pageBlockSize if is_paged else one) for one in actSeqLenOptional)
    says: no length is negative, or beyond the pages of a sequence
  cache-shape:
    holds: outputCache.shape[1:] == input.shape[-2:] and outputCache.shape[0] * compressStride > tokens - compressBlockSize
    says: outputCache has the N and D of input, and a row for each of its windows
  slot-for-each: {holds: "slotMapping.numel <= outputCache.shape[0]", says: each sequence can have its own slot}
errors:
  161001: [input-null, weight-null, slotMapping-null, outputCache-null]
  161002: ["*-dtype", "*-format", not-empty]
  561002:
    [heads-agree, experts-not-negative, block-aligned, stride-aligned, actSeqLenType-choice, layoutOptional-choice,
     pageBlockSize-choice, head-size-aligned]
compared: [paged]
dims:
  batch: slotMapping.numel
  pages: input.shape[0]
  heads: weight.shape[1]
  head_size: input.shape[-1]
draw:
  compressBlockSize: 16 * between(ceil_div(compressStride, 16), 4)
  layoutOptional: pick(['TND', 'TND', pick(['BSH', 'SBH', 'BSND', 'BNSD'])])
  sequences: size(1, 1024)
  pages: size(1)
  any_heads: size(1, 64)
  heads: any_heads + (any_heads % 2 if any_heads > 50 else 0)
  head_size: ceil_div(size(16, 256), 16) * 16
  width: between(1, min(pages, 4))
  strides: (width * pageBlockSize - compressBlockSize) // compressStride
  # Mostly at the end of a window, and now and then a token before or after it.
  actSeqLenOptional: >-
    [min(compressBlockSize + compressStride * between(0, max(strides, 0)) + pick([0, 0, 0, 0, -1, 1]),
    width * pageBlockSize) for _ in range(sequences)]
  input: "[pages, size(pageBlockSize, pageBlockSize), heads, head_size]"
  weight: "[compressBlockSize, heads]"
  slotMapping: "[sequences]"
  blockTableOptional: "[sequences, width]"
  outputCache: "[max(prod(input.shape[:-2]) // compressStride, sequences) + between(0, 2), heads, head_size]"
data: nsa_data.compression(input, blockTableOptional, actSeqLenOptional)
kernel: >-
  nsa_compress_kernel.into_cache(input, weight, slotMapping, actSeqLenOptional, blockTableOptional, compressStride,
  outputCache)
faults:
  window-stays-in-its-first-page: tail
  weight-of-first-head: specialised-path
  window-summed-in-16-bits: precision
oracle: >-
  nsa_compress.into_cache(input, weight, slotMapping, actSeqLenOptional, blockTableOptional, compressStride, outputCache)
example:
  args:  # with 2 of the page's 24 heads, and D 16 for 192
    input: {shape: [16, 128, 2, 16], dtype: FLOAT16}
    weight: {shape: [32, 2], dtype: FLOAT16}
    slotMapping: {shape: [4], dtype: INT32}
    actSeqLenOptional: [32, 0, 0, 0]
    blockTableOptional: {shape: [4, 4], dtype: INT32}
    layoutOptional: TND
    compressBlockSize: 32
    compressStride: 16
    actSeqLenType: 1
    pageBlockSize: 128
    outputCache: {shape: [512, 2, 16], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  outputCache: >-
    The table calls it an output, but only the slots of sequences that have just filled a window are written. The
    formula lacks the sum over the window. Between two strides it gives a result, and the text none; either passes.
  actSeqLenOptional: The table asks for null beside a block table, but the formula and the example need the lengths.
earlier:
  "9.0":
    params: {outputCache: {dtypes: [FLOAT16, BF16, INT64], unclear: {a3 a2: [INT64]}}}
    errata: {outputCache.dtypes: "The table lists INT64 alone, beside a note that demands the dtype of input."}
  "8.5":
    deterministic: false
    open: [not-empty, outputCache-format]
    errors: {561002: [stride-within-block]}
    errata: {outputCache.dtypes: "The table lists INT64 alone, beside a note that demands the dtype of input."}
