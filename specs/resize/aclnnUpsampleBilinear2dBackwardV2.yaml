format: 1
op: aclnnUpsampleBilinear2dBackwardV2
extends: resizing_gradient
page: ops-cv/image/upsample_bilinear2d_grad/docs/aclnnUpsampleBilinear2dBackwardV2.md
header: aclnn_upsample_bilinear_2d_backward_v2.h
products: [950, a3, a2, 310p, 910]
deterministic: [a3, a2, 310p, 910]
deterministic_on_request: [950]
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, NHWC]
    except: {310p 910: [BF16]}
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  inputSize: {in: int_array, length: 4}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out: {out: tensor, like: gradOut, dtype: gradOut.dtype, format: gradOut.format}
let:
  axes: 2
  multipliers: [scalesH, scalesW]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
  sizes_follow_format: false
rules:
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  inputSize-order-known:
    holds: order_known
    says: >-
      a channels-last result has one size for C and its spatial axes, so inputSize reads the same either way
  axes-within-2p20: {holds: max(gradOut.shape + out.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: footprint * item_size(gradOut) < 60 * 2**30
    says: both tensors and what lies between the passes take less than 60 GB
    witness:
      {gradOut: [512, 512, 512, 512], gradOut.format: NCHW, inputSize: [512, 512, 512, 512], drawn: [0, 0]}
  rows-below-2p31:
    holds: inputSize[0] * channels * prod(outputSize[:-1]) < 2**31
    says: the incoming gradient has fewer than 2^31 rows
    witness:
      {gradOut: [2048, 1024, 1024, 1], gradOut.format: NCHW, inputSize: [2048, 1024, 1024, 1], drawn: [0, 0]}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", out-same-dtype, gradOut-rank, "*-length", outputSize-positive, plane-positive,
     planes-positive, inputSize-has-batch-and-channels, gradient-has-outputSize, same-batch-and-channels]
compared: [unused-scales-fit, scales-not-negative]
independent:
  gradOut: plane_axes(gradOut, axes)
  inputSize: plane_axes(gradOut, axes)
  out: plane_axes(gradOut, axes)
aten:
  call: upsample_bilinear2d_backward(gradOut, outputSize, inputSize, alignCorners, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: >-
    not channels_last and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: >-
  interpolate.linear_gradient_by_either(gradOut, out, alignCorners, multipliers, product in ['310p', '910'])
allows:
  scale-dropped: {says: there V2 is the same as the first version, products: [310p, 910]}
example:
  args:
    gradOut:
      shape: [1, 1, 6, 6]
      dtype: FLOAT
      format: NCHW
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
             1, 1, 1, 1]
    outputSize: [6, 6]
    inputSize: [1, 1, 3, 3]
    alignCorners: true
    scalesH: 2
    scalesW: 2
    out: {shape: [1, 1, 3, 3], dtype: FLOAT, format: NCHW}
  result:
    out: [3.24, 4.32, 3.24, 4.32, 5.76, 4.32, 3.24, 4.32, 3.24]
errata:
  formula: >-
    It reaches past the last element, which stands in there, and divides by 0 for one aligned output, which is
    the first element.
  inputSize: It is given with C second also for a channels-last tensor, whose own shape has C last.
  scales: The constraint admits no scale of 0, but the formula does. All 0 means "derive from the sizes".
  out: Its row and an error row give it the shape of gradOut, which holds only for N and C.
earlier:
  "9.0":
    rules:
      memory-below-60gb:
        holds: footprint * 4 < 60 * 2**30
        says: both tensors and what lies between the passes take less than 60 GB as FLOAT
    deterministic: true
    deterministic_on_request: false
  "8.5":
    rules: {scales-not-negative: null}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    products: [a3, a2]
