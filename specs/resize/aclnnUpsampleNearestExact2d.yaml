format: 1
op: aclnnUpsampleNearestExact2d
extends: resizing_maybe_empty
page: ops-cv/image/upsample_nearest/docs/aclnnUpsampleNearestExact2d.md
header: aclnn_upsample_nearest_exact2d.h
products: [950, a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, UINT8]
    except: {310p: [BF16, UINT8], "950": [UINT8]}
    formats: [NCHW, NHWC, ND]
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  scalesH: {in: double}
  scalesW: {in: double}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
rules:
  outputSize-not-negative:
    holds: all(n >= 0 for n in outputSize)
    says: no element of outputSize is negative
  plane-not-empty:
    holds: 0 not in plane
    when: out.numel > 0
    says: H and W are not 0, unless out is empty
  out-keeps-batch-and-channels:
    holds: with_spatial(out, plane) == self.shape
    when: same_layout
    says: out has the N and C of self
  out-has-outputSize:
    holds: spatial(out, axes) == outputSize
    when: same_layout
    says: the spatial axes of out are outputSize
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  axes-within-2p20:
    products: [950]
    holds: max(self.shape + out.shape) <= 2**20
    says: no axis is longer than 2^20
  memory-below-60gb:
    products: [950]
    holds: padded_bytes < 60 * 1024**3
    says: both tensors, with C rounded up to 16, take less than 60 GB
    witness: {self: "[512, 512, 512, 512]", outputSize: "[2, 2]", drawn: [0, 0]}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-same-dtype, self-rank, out-keeps-batch-and-channels, "*-format"]
independent: plane_axes(self, axes)
aten:
  call: _upsample_nearest_exact2d.default(self, outputSize, scalesH, scalesW)
  when: self.format != NHWC  # ATen takes channels first
oracle: nearest.resample(self, outputSize, multipliers, 0.5)
piecewise: nearest.resample(self, outputSize, multipliers, 0.5)
errata:
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "9.1": {params: {self out: {lacks: {a3 a2: [UINT8]}}}}
  "9.0": {products: [a3, a2, 310p]}
  "8.5": {products: [a3, a2]}
