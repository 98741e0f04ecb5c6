format: 1
op: aclnnUpsampleNearestExact2dBackward
extends: resizing_gradient
page: ops-cv/image/upsample_nearest_exact2d_grad/docs/aclnnUpsampleNearestExact2dBackward.md
header: aclnn_upsample_nearest_exact2d_backward.h
products: [950, a3, a2]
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
    says: no axis grew more than 50 times
    witness: {gradOutput: [1, 1, 2, 101], gradOutput.format: NCHW, inputSize: [1, 1, 2, 2], drawn: [0, 0]}
errors:
  161001: [gradOutput-null, inputSize-null, out-null]
  161002:
    ["*-dtype", out-same-dtype, gradOutput-rank, plane-positive, scales-not-negative, "*-format",
     out-same-format]
compared: [planes-positive]
draw:
  least: "[ceil_div(m, 50) for m in outputSize]"
independent:
  gradOutput: plane_axes(gradOutput, axes)
  inputSize: plane_axes(gradOutput, axes)
  out: plane_axes(gradOutput, axes)
aten:
  call: _upsample_nearest_exact2d_backward(gradOutput, outputSize, inputSize, scalesH, scalesW)
  # PyTorch ignores the scale of an axis that keeps its size or doubles it.
  when: >-
    all(m not in [n, 2 * n] or s in [0, m / n] for n, m, s in zip(plane, outputSize, multipliers))
oracle: nearest.gradient(gradOutput, plane, multipliers, 0.5, false)
allows:
  scale-dropped: {says: the formula sets each scale to the ratio of the sizes}
example:
  args:
    gradOutput: {shape: [1, 1, 4, 2], dtype: FLOAT, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    outputSize: [4, 2]
    inputSize: [1, 1, 8, 4]
    scalesH: 0.5
    scalesW: 0.5
    out: {shape: [1, 1, 8, 4], dtype: FLOAT, format: NCHW}
  result:
    out: [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 3, 0, 0, 0, 0, 0, 4, 0, 5, 0, 0, 0, 0, 0, 6, 0, 7]
errata:
  scales: >-
    The constraint admits no scale of 0, but only negative ones are refused. 0 means "derive from the sizes".
  empty: The tensors may be empty, but no element of inputSize may be 0, so an empty N or C is open.
earlier:
  "9.0":
    oracle: 'nearest.gradient(gradOutput, plane, multipliers, 0.5)'
    allows: {scale-dropped: null}
    errata: {formula: 'It multiplies by the scale, where resizing divides by it.'}
    products: [a3, a2]
  "8.5":
    errata: {formula: 'It multiplies by the scale, where resizing divides by it.'}
    deterministic: false
    deterministic_on_request: true
