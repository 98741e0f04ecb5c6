format: 1
op: aclnnUpsampleBicubic2dAA
extends: resizing
page: ops-cv/image/upsample_bicubic2d_aa/docs/aclnnUpsampleBicubic2dAA.md
header: aclnn_upsample_bicubic2d_aa.h
products: [950, a3, a2]
rename: {self: x}
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND]
    rank: 4
    strided: true
    values: {averaged: "x.numel // max(out.numel, 1)"}
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out: {out: tensor, like: x, dtype: x.dtype, format: x.format, shape: "with_spatial(x, outputSize)"}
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
    witness: {x: [1, 1, 2, 101], outputSize: [2, 2], drawn: [0, 0]}
  batch-not-empty: null
  axes-within-2p20: {holds: max(x.shape + out.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: >-
      (x.numel + out.numel + x.shape[0] * channels * plane[0] * outputSize[1]) * item_size(x) < 60 * 2**30
    says: both tensors and the one between the two passes take less than 60 GB
    witness: {x: [512, 512, 512, 512], outputSize: [16, 16], drawn: [0, 0]}
  rows-below-2p31:
    holds: x.shape[0] * channels * plane[0] < 2**31
    says: N * C * H is below 2^31
    witness: {x: [2048, 1024, 1024, 1], outputSize: [1024, 1], drawn: [0, 0]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, x-rank, outputSize-not-*]
compared: [scales-not-negative]
dims: {height: "plane[0]"}
draw:
  scalesH: drawn[0]
  scalesW: drawn[1]
independent: plane_axes(x, axes)
aten:
  call: _upsample_bicubic2d_aa(x, outputSize, alignCorners, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale, and repeats the first row of a lone
  # column.
  when: >-
    outputSize[1] > 1 and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: antialias.cubic(x, out, alignCorners, multipliers)
example:
  args:
    x: {shape: [1, 1, 3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    outputSize: [5, 5]
    alignCorners: false
    scalesH: 0
    scalesW: 0
    out: {shape: [1, 1, 5, 5], dtype: FLOAT}
  result:
    out: [0.6981132, 1.079555, 1.773585, 2.467615, 2.849057, 1.842439, 2.223881, 2.91791, 3.61194, 3.993382,
          3.924528, 4.30597, 5, 5.69403, 6.075472, 6.006618, 6.38806, 7.08209, 7.776119, 8.157561, 7.150943,
          7.532385, 8.226415, 8.920445, 9.301887]
errata:
  formula: >-
    It gives no source position, and fewer elements for a longer step. As in PyTorch, the filter widens by a
    step above 1, and the weights of the elements inside the plane are scaled to add up to 1.
  alignCorners: The page says that corners are aligned, and PyTorch only changes the step. Either passes.
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "9.0":
    rules:
      memory-below-60gb:
        holds: (x.numel + out.numel + x.shape[0] * channels * plane[0] * outputSize[1]) * 4 < 60 * 2**30
        says: both tensors and the one between the two passes take less than 60 GB as FLOAT
  "8.5":
    rules: {scales-not-negative: null}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    products: [a3, a2]
