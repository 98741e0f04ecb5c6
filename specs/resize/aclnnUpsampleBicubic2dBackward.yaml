format: 1
op: aclnnUpsampleBicubic2dBackward
extends: resizing_gradient
page: ops-cv/image/upsample_bicubic2d_grad/docs/aclnnUpsampleBicubic2dBackward.md
header: aclnn_upsample_bicubic_2d_backward.h
products: [950, a3, a2, 910]
deterministic: false
deterministic_on_request: true
deterministic_on_request_unless: >-
  plane[1] > 130000 or plane[0] >= 50 * outputSize[0] or (plane[1] >= 50 * outputSize[1] and rows > plane[1] /
  2) or (50 * plane[0] < outputSize[0] and 50 * plane[1] < outputSize[1] and rows > plane[1] * 10000)
rename: {out: gradInput}
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND, NHWC]
    except: {"910": [BF16, NHWC], a3 a2: [NHWC]}
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  inputSize: {in: int_array, length: 4}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  gradInput: {out: tensor, like: gradOut, dtype: gradOut.dtype, format: gradOut.format}
let:
  axes: 2
  multipliers: [scalesH, scalesW]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
  rows: inputSize[0] * channels * plane[0]
rules:
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  axes-below-2p31:
    holds: max(gradOut.shape + gradInput.shape) < 2**31
    products: [a3, a2]
    says: every axis is below 2^31
  rows-below-2p31:
    holds: inputSize[0] * channels * prod(outputSize[:-1]) < 2**31
    products: [a3, a2]
    says: the incoming gradient has fewer than 2^31 rows
    witness:
      {gradOut: [2048, 1024, 1024, 1], gradOut.format: NCHW, inputSize: [2048, 1024, 1024, 1], drawn: [0, 0]}
errors:
  161001: ["*-null"]
  161002:
    [gradOut-dtype, "*-format", gradInput-same-dtype, gradOut-rank, "*-length", outputSize-positive,
     plane-positive, planes-positive, inputSize-has-batch-and-channels, gradient-has-outputSize,
     same-batch-and-channels]
compared: [unused-scales-fit, scales-not-negative]
independent:
  gradOut: plane_axes(gradOut, axes)
  inputSize: plane_axes(gradOut, axes)
  gradInput: plane_axes(gradOut, axes)
aten:
  call: upsample_bicubic2d_backward(gradOut, outputSize, inputSize, alignCorners, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: >-
    not channels_last and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: interpolate.cubic_gradient(gradOut, gradInput, alignCorners, multipliers)
example:
  args:
    gradOut: {shape: [1, 1, 2, 2], dtype: FLOAT, format: NCHW, data: [1, 2, 3, 4.1]}
    outputSize: [2, 2]
    inputSize: [1, 1, 3, 3]
    alignCorners: true
    scalesH: 1.1
    scalesW: 1.1
    gradInput: {shape: [1, 1, 3, 3], dtype: FLOAT, format: NCHW}
  result:
    gradInput: [1, 0, 2, 0, 0, 0, 3, 0, 4.1]
errata:
  formula: It is that of resizing. The gradient is the transpose of aclnnUpsampleBicubic2d.
  example: Its scales break the page's own constraint. Aligned corners leave them unused.
  scales: The constraint admits no scale of 0, but the formula does. All 0 means "derive from the sizes".
earlier:
  "9.1":
    rules:
      axes-below-2p31: {products: [950, a3, a2, 910]}
      rows-below-2p31: null
  "8.5":
    rules: {scales-not-negative: null}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    products: [a3, a2]
    deterministic_on_request_unless: "true"
    errata:
      determinism: It demands together the conditions that later pages exclude, so it is promised for no call.
