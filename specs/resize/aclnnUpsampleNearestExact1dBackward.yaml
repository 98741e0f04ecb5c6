format: 1
op: aclnnUpsampleNearestExact1dBackward
extends: resizing_gradient
page: ops-cv/image/upsample_nearest_exact2d_grad/docs/aclnnUpsampleNearestExact1dBackward.md
header: aclnn_upsample_nearest_exact1d_backward.h
products: [950, a3, a2]
rename: {gradOut: gradOutput}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCL, ND]
    rank: 3
    strided: true
  outputSize: {in: int_array, length: 1, dims: [out_width]}
  inputSize: {in: int_array, length: 3}
  scales: {in: double}
  out: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, format: gradOutput.format}
let:
  axes: 1
  multipliers: [scales]
rules:
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  grows-within-50:
    holds: all(m <= 50 * n for n, m in zip(plane, outputSize) if n > 0)
    says: no axis grew more than 50 times
    witness: {gradOutput: [1, 1, 101], gradOutput.format: NCL, inputSize: [1, 1, 2], drawn: [0]}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", out-same-dtype, out-same-format, gradOutput-rank, plane-positive, scales-not-negative]
draw:
  least: "[ceil_div(m, 50) for m in outputSize]"
independent:
  gradOutput: plane_axes(gradOutput, axes)
  inputSize: plane_axes(gradOutput, axes)
  out: plane_axes(gradOutput, axes)
aten:
  call: _upsample_nearest_exact1d_backward(gradOutput, outputSize, inputSize, scales)
  # PyTorch ignores the scale of an axis that keeps its size or doubles it.
  when: >-
    all(m not in [n, 2 * n] or s in [0, m / n] for n, m, s in zip(plane, outputSize, multipliers))
oracle: nearest.gradient(gradOutput, plane, multipliers, 0.5, false)
allows:
  scale-dropped: {says: the formula sets each scale to the ratio of the sizes}
example:
  args:
    gradOutput: {shape: [1, 1, 2], dtype: FLOAT, format: NCL, data: [1, 2]}
    outputSize: [2]
    inputSize: [1, 1, 4]
    scales: 0.5
    out: {shape: [1, 1, 4], dtype: FLOAT, format: NCL}
  result:
    out: [0, 1, 0, 2]
errata:
  scales: >-
    The constraint admits no scale of 0, but only negative ones are refused. 0 means "derive from the sizes".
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
