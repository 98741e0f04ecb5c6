format: 1
op: aclnnNsaCompress
extends: nsa_compression
page: ops-transformer/attention/nsa_compress/docs/aclnnNsaCompress.md
header: aclnn_nsa_compress.h
products: [a2]
params:
  input: {in: tensor, dtypes: [FLOAT16, BF16], rank: 3, strided: true}
  weight: {in: tensor, like: input, dtype: input.dtype, rank: 2}
  actSeqLenOptional: {in: int_array}
  layoutOptional: {in: string, choices: [TND]}
  compressBlockSize: {in: int64}
  compressStride: {in: int64}
  actSeqLenType: {in: int64, choices: [0]}
  output: {out: tensor, like: input, dtype: input.dtype, shape: compressed_shape}
let:
  ends: actSeqLenOptional
  layout: layoutOptional
rules:
  stride-within-block: {holds: compressStride <= compressBlockSize, says: compressStride is at most compressBlockSize}
  no-empty-sequence: {holds: 0 not in lengths, says: no sequence is empty}
errors:
  161001: [input-null, weight-null, actSeqLenOptional-null, output-null]
  161002: [input-dtype, weight-dtype, heads-broadcast, layout-known]
compared: [no-empty-sequence]
draw:
  shortest: 1
  actSeqLenOptional: running
independent: [{input: 1, weight: 1, output: 1}, {input: 2, output: 2}]
kernel: nsa_compress_kernel.forward(input, weight, ends, compressStride)
faults:
  window-summed-in-16-bits: precision
oracle: nsa_compress.forward(input, weight, ends, compressStride)
example:
  args:
    input: {shape: [64, 4, 32], dtype: FLOAT16}
    weight: {shape: [32, 4], dtype: FLOAT16}
    actSeqLenOptional: [64]
    layoutOptional: TND
    compressBlockSize: 32
    compressStride: 32
    actSeqLenType: 0
    output: {shape: [2, 4, 32], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  output: >-
    The formula does not define its function of a window. By the pages of the gradient and of NsaCompressWithCache it
    is the sum of the tokens times their weights. The example gives a sequence below one window no result.
earlier:
  "8.5":
    deterministic: false
    errata: {a2: Of this line the page names only the training products.}
