format: 1
op: aclnnUpsampleNearest2dBackward
extends: aclnn
page: ops-cv/image/upsample_nearest2d_grad/docs/aclnnUpsampleNearest2dBackward.md
header: aclnn_upsample_nearest_2d_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [FLOAT, BF16]}
    formats: [NCHW, NHWC]
    rank: 4
    strided: true
    values: {summed: "gradOut.numel // max(gradInput.numel, 1)"}
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  inputSize: {in: int_array, length: 4}
  scalesH: {in: double}
  scalesW: {in: double}
  gradInput: {out: tensor, like: gradOut, dtype: gradOut.dtype, format: gradOut.format, shape: inputSize}
let:
  plane: inputSize[1:3] if gradOut.format == NHWC else inputSize[2:]
  multipliers: [scalesH, scalesW]
  known_layout: gradOut.rank == 4 and gradOut.format in [NCHW, NHWC]
rules:
  outputSize-positive: {holds: all(n > 0 for n in outputSize), says: every element of outputSize is above 0}
  inputSize-positive:
    holds: inputSize[2] > 0 and (inputSize[3] > 0 or gradOut.format == NHWC)
    says: H and W, where they are among the last two elements of inputSize, are above 0
  nhwc-inputSize-positive:
    holds: inputSize[1] > 0 and inputSize[3] > 0
    when: gradOut.format == NHWC
    says: H and C of an NHWC inputSize are above 0
  gradOut-has-outputSize:
    holds: spatial(gradOut, 2) == outputSize
    when: known_layout
    says: H and W of gradOut are outputSize
  gradInput-keeps-batch-and-channels:
    holds: with_spatial(gradInput, spatial(gradOut, 2)) == gradOut.shape
    when: known_layout and gradInput.rank == 4 and gradInput.format == gradOut.format
    says: gradInput has the N and C of gradOut
  scales-fit:
    holds: "[scaled(plane[0], scalesH), scaled(plane[1], scalesW)] == outputSize"
    when: multipliers != [0, 0]
    says: outputSize is floor(size * scale) on both axes, unless no scale is given
errors:
  161001: ["*-null"]
  161002:
    [gradOut-dtype, gradInput-same-dtype, gradOut-rank, "*-length", outputSize-positive, inputSize-positive,
     gradOut-has-outputSize, gradInput-keeps-batch-and-channels]
dims:
  batch: inputSize[0]
  channels: inputSize[3 if gradOut.format == NHWC else 1]
  height: plane[0]
  width: plane[1]
draw:
  outputSize: spatial(gradOut, 2)
  inputSize: with_spatial(gradOut, [resized(m) for m in outputSize])
  # Any scale from out / in up to (out + 1) / in gives outputSize.
  drawn: >-
    [0, 0] if chance(0.5) else [(m + pick([0, 0, 0.25, 0.875])) / n for m, n in zip(outputSize, plane)]
  scalesH: drawn[0]
  scalesW: drawn[1]
independent:
  gradOut: plane_axes(gradOut, 2)
  inputSize: plane_axes(gradOut, 2)
  gradInput: plane_axes(gradOut, 2)
aten:
  call: upsample_nearest2d_backward(gradOut, outputSize, inputSize, multipliers[0], multipliers[1])
  # PyTorch ignores the scale of an axis that keeps its size or doubles it.
  when: >-
    gradOut.format != NHWC and
    all(m not in [n, 2 * n] or s in [0, m / n] for n, m, s in zip(plane, outputSize, multipliers))
oracle: nearest.gradient(gradOut, plane, multipliers)
example:
  args:
    gradOut:
      shape: [2, 2, 3, 3]
      dtype: FLOAT
      format: NCHW
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
             19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
    outputSize: [3, 3]
    inputSize: [2, 2, 1, 1]
    scalesH: 0
    scalesW: 0
    gradInput: {shape: [2, 2, 1, 1], dtype: FLOAT, format: NCHW}
  result: {gradInput: [45, 126, 207, 288]}
errata:
  inputSize: >-
    Its last two elements must be positive, which in NHWC are W and C, while the table forbids an empty H or
    W.
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "9.0":
    errata: {formula: &first "It names only the first element of a window. A gradient adds them all."}
  "8.5":
    products: [a3, a2]
    # One scale of 0 or less sets both aside.
    let: {multipliers: "[scalesH, scalesW] if min(scalesH, scalesW) > 0 else [0, 0]"}
    draw:
      drawn: >-
        shuffled([pick([0, -1]), pick([0, 0, -2.5, 1.5])]) if chance(0.5)
        else [(m + pick([0, 0, 0.25, 0.875])) / n for m, n in zip(outputSize, plane)]
    errata: {formula: *first}
