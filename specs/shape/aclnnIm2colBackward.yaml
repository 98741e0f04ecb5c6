format: 1
op: aclnnIm2colBackward
extends: aclnn
page: ops-cv/image/col2im/docs/aclnnIm2colBackward.md
header: aclnn_im2col_backward.h
products: [950, a3, a2]
params:
  gradOutput: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 3], strided: true}
  inputSize: {in: int_array, length: 2}
  kernelSize: {in: int_array, length: 2}
  dilation: {in: int_array, length: 2}
  padding: {in: int_array, length: 2}
  stride: {in: int_array, length: 2}
  out:
    out: tensor
    like: gradOutput
    rank: [3, 4]
    dtype: gradOutput.dtype
    shape: gradOutput.shape[:-2] + [gradOutput.shape[-2] // prod(kernelSize)] + inputSize
    dims: [batch, channels, height, width]
let:
  counts: window_counts(inputSize, kernelSize, stride, padding, dilation, false)
rules:
  kernel-positive: {holds: all(n > 0 for n in kernelSize), says: every element of kernelSize is above 0}
  dilation-positive: {holds: all(n > 0 for n in dilation), says: every dilation is above 0}
  stride-positive: {holds: all(n > 0 for n in stride), says: every stride is above 0}
  padding-not-negative: {holds: all(n >= 0 for n in padding), says: no padding is negative}
  image-not-empty: {holds: all(n > 0 for n in inputSize), says: every element of inputSize is above 0}
  window-fits: {holds: all(n > 0 for n in counts), says: a window fits into the padded image}
  whole-channels:
    holds: gradOutput.shape[-2] % prod(kernelSize) == 0
    says: gradOutput has a row for each channel and place of the kernel
  column-for-each-window:
    holds: gradOutput.shape[-1] == prod(counts)
    when: all(n > 0 for n in counts)
    says: gradOutput has a column for each window
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, "*-rank", "*-length", kernel-positive, dilation-positive, stride-positive,
    padding-not-negative, whole-channels, column-for-each-window, out-shape]
dims: {window: prod(kernelSize), windows: prod(counts)}
sample: columns.sample_backward(lead.rank)
independent: {gradOutput: "[0] if out.rank == 4 else []", out: "[0] if out.rank == 4 else []"}
aten: col2im(gradOutput, inputSize, kernelSize, dilation, padding, stride)
oracle: columns.fold(gradOutput, inputSize, kernelSize, dilation, padding, stride)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    inputSize: [1, 1]
    kernelSize: [2, 2]
    dilation: [1, 1]
    padding: [1, 1]
    stride: [1, 2]
    out: {shape: [1, 1, 1], dtype: FLOAT}
  result: {out: [9.2]}
errata:
  formula: It describes the forward operator's shape. The order of the elements is PyTorch's.
earlier:
  "9.0": {deterministic: false}
  "8.5": {products: [a3, a2]}
