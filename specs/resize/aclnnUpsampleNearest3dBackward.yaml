format: 1
op: aclnnUpsampleNearest3dBackward
extends: resizing_gradient
page: ops-cv/image/upsample_nearest3d_grad/docs/aclnnUpsampleNearest3dBackward.md
header: aclnn_upsample_nearest_3d_backward.h
products: [950, a3, a2, 910]
rename: {out: gradInput}
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    formats: [NCDHW, NDHWC, ND]
    rank: 5
    strided: true
  outputSize: {in: int_array, length: 3, dims: [out_depth, out_height, out_width]}
  inputSize: {in: int_array, length: 5}
  scalesD: {in: double}
  scalesH: {in: double}
  scalesW: {in: double}
  gradInput: {out: tensor, like: gradOut, dtype: gradOut.dtype, format: gradOut.format}
let:
  axes: 3
  multipliers: [scalesD, scalesH, scalesW]
  sizes_follow_format: false
rules:
  inputSize-order-known:
    holds: order_known
    says: >-
      a channels-last result has one size for C and its spatial axes, so inputSize reads the same either way
  plane-positive: {when: len(inputSize) == 5}  # the row is on every element, in either order
  result-has-batch-and-channels:
    holds: with_spatial(gradInput, plane) == inputSize
    when: comparable
    says: gradInput has the N and C of inputSize
  axes-within-2p20: {holds: max(gradOut.shape + gradInput.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: footprint * item_size(gradOut) < 60 * 2**30
    says: both tensors and what lies between the passes take less than 60 GB
    witness:
      gradOut: [128, 128, 128, 128, 128]
      gradOut.format: NCDHW
      inputSize: [128, 128, 128, 128, 128]
      drawn: [0, 0, 0]
  rows-below-2p31:
    holds: inputSize[0] * channels * prod(outputSize[:-1]) < 2**31
    says: the incoming gradient has fewer than 2^31 rows
    witness:
      gradOut: [4096, 2048, 16, 16, 1]
      gradOut.format: NCDHW
      inputSize: [4096, 2048, 16, 16, 1]
      drawn: [0, 0, 0]
  area-below-2p31:
    holds: plane[1] * plane[2] < 2**31
    says: H * W of the result is below 2^31
    witness:
      {gradOut: [1, 1, 1, 1, 1], gradOut.format: NCDHW, inputSize: [1, 1, 1, 65536, 32768], drawn: [0, 0, 0]}
errors:
  161001: ["*-null"]
  161002:
    [gradOut-dtype, gradInput-same-dtype, gradOut-rank, "*-length", outputSize-positive, plane-positive,
     planes-positive, gradient-has-outputSize, result-has-batch-and-channels, result-has-inputSize]
independent:
  gradOut: plane_axes(gradOut, axes)
  inputSize: plane_axes(gradOut, axes)
  gradInput: plane_axes(gradOut, axes)
aten:
  call: >-
    upsample_nearest3d_backward(gradOut, outputSize, inputSize, multipliers[0], multipliers[1],
                                multipliers[2])
  # PyTorch ignores the scale of an axis that keeps its size or doubles it.
  when: >-
    not channels_last and
    all(m not in [n, 2 * n] or s in [0, m / n] for n, m, s in zip(plane, outputSize, multipliers))
oracle: nearest.gradient(gradOut, plane, multipliers, 0, false)
allows:
  scale-dropped: {says: the formula sets each scale to the ratio of the sizes}
example:
  args:
    gradOut:
      shape: [2, 2, 2, 2, 2]
      dtype: FLOAT
      format: NCDHW
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
             27, 28, 29, 30, 31, 32]
    outputSize: [2, 2, 2]
    inputSize: [2, 2, 1, 1, 1]
    scalesD: 0
    scalesH: 0
    scalesW: 0
    gradInput: {shape: [2, 2, 1, 1, 1], dtype: FLOAT, format: NCDHW}
  result:
    gradInput: [36, 100, 164, 228]
errata:
  gradOut.formats: &plain The table lacks ND, but the constraints take any other format as NCDHW.
  gradInput.formats: *plain
  inputSize: Its row has C last in NDHWC, while the error table has C second in every format.
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "9.0":
    rules:
      memory-below-60gb:
        holds: footprint * 4 < 60 * 2**30
        says: both tensors and what lies between the passes take less than 60 GB as FLOAT
    oracle: nearest.gradient(gradOut, plane, multipliers)
    allows: {scale-dropped: null}
    errata: {formula: "It names only the first element of a window. A gradient adds them all."}
  "8.5":
    let: {multipliers: '[scalesD, scalesH, scalesW] if min(scalesD, scalesH, scalesW) > 0 else [0, 0, 0]'}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    errata: {formula: It names only the first element of a window. A gradient adds them all.}
    products: [a3, a2]
    deterministic: false
    deterministic_on_request: true
