format: 1
op: aclnnUpsampleBilinear2dAABackward
extends: resizing_gradient
page: ops-cv/image/upsample_bilinear2d_aa_backward/docs/aclnnUpsampleBilinear2dAABackward.md
header: aclnn_upsample_bilinear2d_aa_backward.h
products: [950, a3, a2]
deterministic: [a3, a2]
deterministic_on_request: [950]
rename: {gradOut: gradOutput}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND]
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  inputSize: {in: int_array, length: 4}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, format: gradOutput.format}
let:
  axes: 2
  multipliers: [scalesH, scalesW]
rules:
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  grows-within-50:
    holds: all(m <= 50 * n for n, m in zip(plane, outputSize) if n > 0)
    products: [a3, a2]
    says: no axis grew more than 50 times
    witness: {gradOutput: [1, 1, 2, 101], gradOutput.format: NCHW, inputSize: [1, 1, 2, 2], drawn: [0, 0]}
  axes-below-2p31:
    holds: max(gradOutput.shape + out.shape) < 2**31
    products: [a3, a2]
    says: every axis is below 2^31
  rows-below-2p31:
    holds: inputSize[0] * channels * prod(outputSize[:-1]) < 2**31
    products: [a3, a2]
    says: the incoming gradient has fewer than 2^31 rows
    witness:
      gradOutput: [2048, 1024, 1024, 1]
      gradOutput.format: NCDHW
      inputSize: [2048, 1024, 1024, 1]
      drawn: [0, 0]
errors:
  161001: [gradOutput-null, inputSize-null, out-null]
  161002:
    ["*-dtype", out-same-dtype, "*-rank", "*-length", outputSize-positive, plane-positive, planes-positive,
     scales-not-negative]
compared: [unused-scales-fit]
draw:
  least: "[ceil_div(m, 50) if product != '950' else 1 for m in outputSize]"
independent:
  gradOutput: plane_axes(gradOutput, axes)
  inputSize: plane_axes(gradOutput, axes)
  out: plane_axes(gradOutput, axes)
aten:
  call: _upsample_bilinear2d_aa_backward(gradOutput, outputSize, inputSize, alignCorners, scalesH, scalesW)
oracle: antialias.linear_gradient(gradOutput, out, alignCorners, multipliers)
example:
  args:
    gradOutput: {shape: [1, 1, 4, 2], dtype: FLOAT, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    outputSize: [4, 2]
    inputSize: [1, 1, 8, 4]
    alignCorners: true
    scalesH: 0.5
    scalesW: 0.5
    out: {shape: [1, 1, 8, 4], dtype: FLOAT, format: NCHW}
  result:
    out: [0, 0, 0.1190476, 0.2380952, 0.02941176, 0.04411765, 0.2310924, 0.4180672, 0.1176471, 0.1764706,
          0.4243697, 0.6722689, 0.2058824, 0.3088235, 0.6176471, 0.9264706, 0.3051471, 0.4577206, 0.8529412,
          1.248162, 0.4044118, 0.6066176, 1.088235, 1.569853, 0.7410714, 1.111607, 1.928571, 2.745536,
          1.196429, 1.794643, 3.071429, 4.348214]
errata:
  formula: >-
    It takes more elements for a longer step, and gives them no weight. As in PyTorch, the filter widens by a
    step above 1, and the weights of the elements inside the plane are scaled to add up to 1.
  alignCorners: The page says that corners are aligned, and PyTorch only changes the step. Either passes.
  scales: The constraint admits no scale of 0, but the formula does. All 0 means "derive from the sizes".
earlier:
  "9.1":
    rules: {axes-below-2p31: null, rows-below-2p31: null}
  "8.5": {products: [a3, a2]}
