format: 1
op: aclnnUpsampleBilinear2dAA
extends: resizing
page: ops-cv/image/upsample_bilinear2d_aa/docs/aclnnUpsampleBilinear2dAA.md
header: aclnn_upsample_bilinear2d_aa.h
products: [950, a3, a2]
rename: {self: input}
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND]
    rank: 4
    strided: true
    values: {averaged: "input.numel // max(out.numel, 1)"}
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out:
    out: tensor
    like: input
    dtype: input.dtype
    format: input.format
    shape: "with_spatial(input, outputSize)"
let:
  axes: 2
  multipliers: [scalesH, scalesW]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
rules:
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  shrinks-within-50:
    holds: all(n <= 50 * m for n, m in zip(plane, outputSize) if m > 0)
    products: [a3, a2]
    says: no axis shrinks more than 50 times
    witness: {input: [1, 1, 2, 101], outputSize: [2, 2], drawn: [0, 0]}
  axes-below-2p31:
    holds: max(input.shape + out.shape) < 2**31
    products: [a3, a2]
    says: every axis is below 2^31
  rows-below-2p31:
    holds: input.shape[0] * channels * plane[0] < 2**31
    products: [a3, a2]
    says: N * C * H is below 2^31
    witness: {input: [2048, 1024, 1024, 1], outputSize: [1024, 1], drawn: [0, 0]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-same-format, input-rank, outputSize-not-*, scales-not-negative]
dims: {height: "plane[0]"}
draw:
  scalesH: drawn[0]
  scalesW: drawn[1]
independent: plane_axes(input, axes)
aten:
  call: _upsample_bilinear2d_aa(input, outputSize, alignCorners, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale, and repeats the first row of a lone
  # column.
  when: >-
    outputSize[1] > 1 and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: antialias.linear(input, out, alignCorners, multipliers)
errata:
  formula: >-
    It takes more elements for a longer step, and gives them no weight. As in PyTorch, the filter widens by a
    step above 1, and the weights of the elements inside the plane are scaled to add up to 1.
  alignCorners: The page says that corners are aligned, and PyTorch only changes the step. Either passes.
  scales: The constraint admits no scale of 0, but the formula does. All 0 means "derive from the sizes".
  out: Its row gives it the shape of input, which holds only for N and C.
  example: It calls aclnnUpsampleBilinear2d.
earlier:
  "9.1":
    rules: {axes-below-2p31: null, rows-below-2p31: null}
  "8.5": {products: [a3, a2]}
