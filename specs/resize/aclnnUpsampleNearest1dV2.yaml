format: 1
op: aclnnUpsampleNearest1dV2
extends: resizing
page: ops-cv/image/upsample_nearest3d/docs/aclnnUpsampleNearest1dV2.md
header: aclnn_upsample_nearest_1d_v2.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, UINT8]
    except: {310p 910: [BF16]}
    formats: [NCL]
    rank: 3
    strided: true
  outputSize: {in: int_array, length: 1, dims: [out_width]}
  scaleL: {in: float}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let:
  axes: 1
  multipliers: [scaleL]
  unscaled: all(scale == 0 for scale in multipliers)
rules:
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  axes-below-2p31: {holds: max(self.shape + out.shape) < 2**31, says: every axis is below 2^31}
  length-within-2p24:
    holds: max(plane + outputSize) <= 2**24
    when: self.dtype in [DOUBLE, UINT8]
    says: L of a DOUBLE or UINT8 tensor is at most 2^24
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-same-format, self-rank, outputSize-not-zero]
draw:
  scaleL: drawn[0]
independent: plane_axes(self, axes)
aten:
  call: upsample_nearest1d.default(self, outputSize, scaleL)
  # For DOUBLE, PyTorch rounds an exact position to float32, which can carry it to the next element.
  when: self.dtype != DOUBLE or (unscaled and max(plane + outputSize) < 4096)
oracle: nearest.resample(self, outputSize, multipliers, 0, false)
piecewise: nearest.resample(self, outputSize, multipliers, 0, false)
example:
  args:
    self: {shape: [1, 3, 3], dtype: FLOAT, format: NCL, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    outputSize: [6]
    scaleL: 0
    out: {shape: [1, 3, 6], dtype: FLOAT, format: NCL}
  result: {out: [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8]}
errata:
  formula: It multiplies the position by out / in. It must be in / out, so that 2 to 4 reads [0, 0, 1, 1].
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
allows:
  scale-dropped: {says: the page also allows stepping by the sizes}
earlier:
  "8.5":
    products: [a3, a2]
    let: {unscaled: scaleL <= 0}
    draw: {no_scale: "pick([0, 0, -1, -2.5])"}
