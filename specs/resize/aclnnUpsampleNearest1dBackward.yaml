format: 1
op: aclnnUpsampleNearest1dBackward
extends: resizing_gradient
page: ops-cv/image/upsample_nearest2d_grad/docs/aclnnUpsampleNearest1dBackward.md
header: aclnn_upsample_nearest_1d_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    formats: [NCL, ND]
    except: {310p 910: [FLOAT, BF16, DOUBLE]}
    rank: 3
    strided: true
  outputSize: {in: int_array, length: 1, dims: [out_width]}
  inputSize: {in: int_array, length: 3}
  scales: {in: double}
  out: {out: tensor, like: gradOut, dtype: gradOut.dtype, format: gradOut.format}
let:
  axes: 1
  multipliers: [scales]
rules:
  planes-positive: null
errors:
  161001: ["*-null"]
  161002:
    [gradOut-dtype, out-same-dtype, gradOut-rank, "*-length", outputSize-positive, gradient-has-outputSize,
     same-batch-and-channels]
independent:
  gradOut: plane_axes(gradOut, axes)
  inputSize: plane_axes(gradOut, axes)
  out: plane_axes(gradOut, axes)
aten:
  call: upsample_nearest1d_backward(gradOut, outputSize, inputSize, scales)
  # PyTorch ignores the scale of an axis that keeps its size or doubles it.
  when: >-
    all(m not in [n, 2 * n] or s in [0, m / n] for n, m, s in zip(plane, outputSize, multipliers))
oracle: nearest.gradient(gradOut, plane, multipliers, 0, false)
allows:
  scale-dropped: {says: the formula sets each scale to the ratio of the sizes}
errata:
  scales: The constraint admits no scale of 0, but the formula needs none. 0 means "derive from the sizes".
  example: Its scale breaks the page's own constraint.
earlier:
  "9.0":
    oracle: nearest.gradient(gradOut, plane, multipliers)
    allows: {scale-dropped: null}
    errata: {formula: "It names only the first element of a window. A gradient adds them all."}
  "8.5":
    let: {unscaled: scales <= 0}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    errata: {formula: It names only the first element of a window. A gradient adds them all.}
    products: [a3, a2]
