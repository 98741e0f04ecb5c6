format: 1
op: aclnnMaskedCausalConv1d
extends: masked_conv
page: ops-transformer/attention/masked_causal_conv1d/docs/aclnnMaskedCausalConv1d.md
header: aclnn_masked_causal_conv1d.h
products: [950]
params:
  x: {in: tensor, dtypes: [BF16, FLOAT16], rank: 3, strided: true}
  weight: {in: tensor, like: x, rank: 2, dtype: x.dtype, shape: "[3, x.shape[2]]"}
  maskOptional:
    {in: tensor, optional: true, dtypes: [BOOL], rank: 2, strided: true, shape: "[x.shape[1], x.shape[0]]"}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
let:
  most_batches: 524288
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-same-dtype"]
  561002: ["*-rank", "*-shape", some-tokens, tokens-limit, hidden-least, hidden-limit, hidden-aligned]
draw:
  x: sizes
independent: [{x: 1, maskOptional: 0, out: 1}, {x: 2, weight: 1, out: 2}]
oracle: causal_conv.masked(x, weight, maskOptional)
kernel: causal_conv_kernel.masked(x, weight, maskOptional)
example:  # with drawn elements in place of the constants
  args:
    x: {shape: [1, 2, 384], dtype: FLOAT16}
    weight: {shape: [3, 384], dtype: FLOAT16}
    maskOptional: {shape: [2, 1], dtype: BOOL, data: [true, true]}
    out: {shape: [1, 2, 384], dtype: FLOAT16}
  result: {}
earlier:
  "9.0": {page: null}
