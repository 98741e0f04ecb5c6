format: 1
op: aclnnNsaCompressGrad
extends: nsa_compression
page: ops-transformer/attention/nsa_compress_grad/docs/aclnnNsaCompressGrad.md
header: aclnn_nsa_compress_grad.h
products: [a2]
params:
  outputGrad: {in: tensor, like: input, dtype: input.dtype, shape: compressed_shape}
  input: {in: tensor, dtypes: [BF16, FLOAT16], rank: 3, strided: true}
  weight: {in: tensor, like: input, dtype: input.dtype, rank: 2}
  actSeqLenOptionalOptional: {in: int_array}
  compressBlockSize: {in: int64}
  compressStride: {in: int64}
  actSeqLenType: {in: int64, choices: [0]}
  layoutOptionalOptional: {in: string, choices: [TND]}
  inputGradOut: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  weightGradOut: {out: tensor, like: weight, dtype: weight.dtype, shape: weight.shape}
lead: input
let:
  ends: actSeqLenOptionalOptional
  layout: layoutOptionalOptional
rules:
  stride-within-block: {holds: compressStride <= compressBlockSize, says: compressStride is at most compressBlockSize}
  windows-overlap:
    holds: compressStride != compressBlockSize
    says: compressStride is not compressBlockSize, though the forward allows that
    witness: {compressStride: compressBlockSize}
errors:
  161001: [input-null, weight-null, outputGrad-null, inputGradOut-null, weightGradOut-null]
  161002: [input-dtype, weight-dtype, heads-broadcast, layout-known]
compared: [windows-overlap]
draw:
  shortest: 0
  compressBlockSize: pick([32, 32, 16 * between(2, 8)])
  compressStride: 16 * between(1, compressBlockSize // 16 - 1)
  actSeqLenOptionalOptional: running
independent: 1
kernel: nsa_compress_kernel.backward(outputGrad, input, weight, ends, compressStride)
faults:
  overlapping-windows-overwrite: stale-state
oracle: nsa_compress.backward(outputGrad, input, weight, ends, compressStride)
example:
  args:  # with 4 of the page's 64 heads
    outputGrad: {shape: [15, 4, 128], dtype: FLOAT16}
    input: {shape: [272, 4, 128], dtype: FLOAT16}
    weight: {shape: [32, 4], dtype: FLOAT16}
    actSeqLenOptionalOptional: [0, 128, 272]
    compressBlockSize: 32
    compressStride: 16
    actSeqLenType: 0
    layoutOptionalOptional: TND
    inputGradOut: {shape: [272, 4, 128], dtype: FLOAT16}
    weightGradOut: {shape: [32, 4], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  input: The page limits neither N nor D, nor the window. Beyond the limits of NsaCompress a call is open.
  actSeqLenOptionalOptional: >-
    The page lets it be null for sequences of one length, but no other argument gives their number. Such a call is open.
earlier:
  "8.5":
    deterministic: false
    errata: {a2: Of this line the page names only the training products.}
