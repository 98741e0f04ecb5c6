format: 1
op: aclnnMaskedCausalConv1dBackward
extends: masked_conv
page: ops-transformer/attention/masked_causal_conv1d_backward/docs/aclnnMaskedCausalConv1dBackward.md
header: aclnn_masked_causal_conv1d_backward.h
products: [950]
signature: [gradY, x, weight, maskOptional, gradXOut, gradWeightOut]
params:
  gradY:
    in: tensor
    dtypes: [BF16, FLOAT16]
    rank: 3
    strided: true
    values: {finite: true, min: -128, max: 128, summed: tokens}
  x: {in: tensor, like: gradY, dtype: gradY.dtype, shape: gradY.shape}
  weight: {in: tensor, like: gradY, rank: 2, dtype: gradY.dtype, shape: "[3, x.shape[2]]"}
  maskOptional:
    {in: tensor, optional: true, dtypes: [BOOL], rank: 2, strided: true, shape: "[x.shape[1], x.shape[0]]"}
  gradXOut: {out: tensor, like: gradY, strided: false, dtype: gradY.dtype, shape: gradY.shape}
  gradWeightOut: {out: tensor, like: gradY, rank: 2, strided: false, dtype: gradY.dtype, shape: weight.shape}
let:
  most_batches: 32
rules:
  batch-limit: {holds: "x.shape[1] <= most_batches", says: the batch is at most 32, witness: {sizes: "[2, 33, 384]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-same-dtype"]
  561002:
    ["*-rank", "*-shape", some-tokens, tokens-limit, batch-limit, hidden-least, hidden-limit, hidden-aligned]
draw:
  gradY: sizes
independent: {gradY: 2, x: 2, weight: 1, gradXOut: 2, gradWeightOut: 1}
oracle: causal_conv.masked_backward(gradY, x, weight, maskOptional)
kernel: causal_conv_kernel.masked_backward(gradY, x, weight, maskOptional)
example:  # with drawn elements, since the page's are all 0
  args:
    gradY: {shape: [1, 2, 384], dtype: FLOAT16}
    x: {shape: [1, 2, 384], dtype: FLOAT16}
    weight: {shape: [3, 384], dtype: FLOAT16}
    maskOptional: {shape: [2, 1], dtype: BOOL, data: [true, true]}
    gradXOut: {shape: [1, 2, 384], dtype: FLOAT16}
    gradWeightOut: {shape: [3, 384], dtype: FLOAT16}
  result: {}
earlier:
  "9.0": {page: null}
