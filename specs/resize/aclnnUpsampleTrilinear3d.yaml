format: 1
op: aclnnUpsampleTrilinear3d
extends: resizing
page: ops-cv/image/resize_upsample_trilinear/docs/aclnnUpsampleTrilinear3d.md
header: aclnn_upsample_trilinear_3d.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p: [BF16, DOUBLE], "910": [BF16], "950": [DOUBLE]}
    formats: [NCDHW, NDHWC, ND]
    rank: 5
    strided: true
    # The points lie past the range of float32, which a DOUBLE kernel must not go through.
    values: {finite: product == '310p', points: "[1e100, -1e100] if self.dtype == DOUBLE else []"}
  outputSize: {in: int_array, length: 3, dims: [out_depth, out_height, out_width]}
  alignCorners: {in: bool}
  scalesD: {in: double}
  scalesH: {in: double}
  scalesW: {in: double}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let:
  axes: 3
  multipliers: [scalesD, scalesH, scalesW]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
  between_passes: self.shape[0] * channels * plane[0] * (plane[1] + outputSize[1]) * outputSize[2]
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
    when: all(0 < scale < inf for scale in multipliers)
    says: positive scales give outputSize, rounding aside
  scales-within-50: {holds: not any(scale > 50 for scale in multipliers), says: no scale is above 50}
  shrinks-within-50:
    holds: all(n <= 50 * m for n, m in zip(plane, outputSize) if m > 0)
    says: no axis shrinks more than 50 times
    witness: {self: [1, 1, 2, 2, 101], self.format: NCDHW, outputSize: [2, 2, 2], drawn: [0, 0, 0]}
  axes-within-2p20: {holds: max(self.shape + out.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: (self.numel + out.numel + between_passes) * item_size(self) < 60 * 1024**3
    says: both tensors and those between the passes take less than 60 GB
    witness: {self: [128, 128, 128, 128, 128], outputSize: [4, 4, 4], drawn: [0, 0, 0]}
  rows-below-2p31:
    holds: self.shape[0] * channels * plane[0] * plane[1] < 2**31
    says: N * C * D * H is below 2^31
    witness: {self: [4096, 2048, 16, 16, 1], self.format: NCDHW, outputSize: [1, 1, 1], drawn: [0, 0, 0]}
  out-plane-below-2p31:
    holds: outputSize[1] * outputSize[2] < 2**31
    says: H * W of out is below 2^31
    witness: {self: [1, 1, 1, 1, 1], outputSize: [1, 65536, 32768], drawn: [0, 0, 0]}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, out-same-dtype, self-rank, outputSize-length, channels-not-empty, plane-not-empty,
     outputSize-not-*]
compared: [scales-not-negative]
dims: {depth: "plane[0]", height: "plane[1]"}
draw:
  scalesD: drawn[0]
  scalesH: drawn[1]
  scalesW: drawn[2]
independent: plane_axes(self, axes)
aten:
  call: upsample_trilinear3d.default(self, outputSize, alignCorners, scalesD, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: >-
    self.format != NDHWC and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: interpolate.linear(self, outputSize, alignCorners, multipliers)
piecewise: interpolate.linear(self, outputSize, alignCorners, multipliers)
example:
  args:
    self: {shape: [1, 1, 2, 2, 2], dtype: FLOAT, format: NCDHW, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    outputSize: [4, 4, 4]
    alignCorners: false
    scalesD: 0
    scalesH: 0
    scalesW: 0
    out: {shape: [1, 1, 4, 4, 4], dtype: FLOAT, format: NCDHW}
  result:
    # 1 + 4 * d + 2 * h + w, with each position in [0, 0.25, 0.75, 1]
    out: [1, 1.25, 1.75, 2, 1.5, 1.75, 2.25, 2.5, 2.5, 2.75, 3.25, 3.5, 3, 3.25, 3.75, 4,
          2, 2.25, 2.75, 3, 2.5, 2.75, 3.25, 3.5, 3.5, 3.75, 4.25, 4.5, 4, 4.25, 4.75, 5,
          4, 4.25, 4.75, 5, 4.5, 4.75, 5.25, 5.5, 5.5, 5.75, 6.25, 6.5, 6, 6.25, 6.75, 7,
          5, 5.25, 5.75, 6, 5.5, 5.75, 6.25, 6.5, 6.5, 6.75, 7.25, 7.5, 7, 7.25, 7.75, 8]
errata:
  formula: >-
    It reads past the last element, which stands in there, and divides by 0 for one aligned output, which is
    the first element.
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "9.0":
    products: [a3, a2, 310p, 910]
    rules:
      memory-below-60gb:
        holds: (self.numel + out.numel + between_passes) * 4 < 60 * 1024**3
        says: both tensors and those between the passes take less than 60 GB as FLOAT
  "8.5": {products: [a3, a2]}
