format: 1
op: aclnnUpsampleBicubic2d
extends: resizing
page: ops-cv/image/upsample_bicubic2d/docs/aclnnUpsampleBicubic2d.md
header: aclnn_upsample_bicubic_2d.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND, NHWC]
    except: {310b 310p 910: [BF16, NHWC], a3 a2: [NHWC]}
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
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
  scales-near:
    holds: >-
      all(m * 0.999999 <= n * scale < (m + 1) * 1.000001
          for n, m, scale in zip(plane, outputSize, multipliers))
    when: all(isfinite(scale) and scale != 0 for scale in multipliers)
    says: scales other than 0 give outputSize, rounding aside
  axes-within-2p20: {holds: max(self.shape + out.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: >-
      (self.numel + out.numel + self.shape[0] * channels * plane[0] * outputSize[1]) * item_size(self)
      < 60 * 1024**3
    says: both tensors and the one between the two passes take less than 60 GB
    witness: {self: [512, 512, 512, 512], outputSize: [2, 2], drawn: [0, 0]}
  rows-below-2p31:
    holds: self.shape[0] * channels * plane[0] < 2**31
    says: N * C * H is below 2^31
    witness: {self: [2048, 1024, 1024, 1], self.format: NCHW, outputSize: [1, 1], drawn: [0, 0]}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, out-same-dtype, self-format, out-same-format, "*-rank", outputSize-length,
     channels-not-empty, plane-not-empty, outputSize-not-*, out-keeps-batch-and-channels, out-has-outputSize,
     scales-near]
compared: [scales-not-negative]
dims: {height: "plane[0]"}
draw:
  scalesH: drawn[0]
  scalesW: drawn[1]
independent: plane_axes(self, axes)
aten:
  call: upsample_bicubic2d.default(self, outputSize, alignCorners, scalesH, scalesW)
  when: self.format != NHWC  # ATen takes channels first
oracle: interpolate.cubic(self, outputSize, alignCorners, multipliers)
piecewise: interpolate.cubic(self, outputSize, alignCorners, multipliers)
errata:
  formula: >-
    It gives neither the source position nor the rule at the border, and calls the weights antialiased.
    As in PyTorch, the position is that of bilinear resizing without the clamp at 0, and the border repeats.
  example: >-
    It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes". Negative
    scales break the constraint.
earlier:
  "9.0":
    rules:
      memory-below-60gb:
        holds: (self.numel + out.numel + self.shape[0] * channels * plane[0] * outputSize[1]) * 4 < 60 * 2**30
        says: both tensors and the one between the two passes take less than 60 GB as FLOAT
  "8.5":
    products: [a3, a2]
    rules: {scales-near: null, scales-not-negative: null}
    draw: {no_scale: "pick([0, 0, -1, -2.5])"}
