format: 1
op: aclnnUpsampleNearest3d
extends: resizing
page: ops-cv/image/upsample_nearest3d/docs/aclnnUpsampleNearest3d.md
header: aclnn_upsample_nearest_3d.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, UINT8]
    except: {310p: [BF16, DOUBLE, UINT8], "910": [BF16, UINT8], a3 a2: [UINT8]}
    formats: [NCDHW, NDHWC, ND]
    rank: 5
    strided: true
  outputSize: {in: int_array, length: 3, dims: [out_depth, out_height, out_width]}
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
  unscaled: all(scale == 0 for scale in multipliers)
rules:
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  axes-below-2p31: {holds: max(self.shape + out.shape) < 2**31, says: every axis is below 2^31}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, out-same-dtype, self-rank, outputSize-length, channels-not-empty, plane-not-empty,
     outputSize-not-*, out-has-outputSize]
dims: {depth: "plane[0]", height: "plane[1]"}
draw:
  scalesD: drawn[0]
  scalesH: drawn[1]
  scalesW: drawn[2]
independent: plane_axes(self, axes)
aten:
  call: upsample_nearest3d.default(self, outputSize, scalesD, scalesH, scalesW)
  # For DOUBLE, PyTorch rounds an exact position to float32, which can carry it to the next element.
  when: self.format != NDHWC and (self.dtype != DOUBLE or (unscaled and max(plane + outputSize) < 4096))
oracle: nearest.resample(self, outputSize, multipliers)
piecewise: nearest.resample(self, outputSize, multipliers)
errata:
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "8.5":
    products: [a3, a2]
    # No constraint ties a scale to outputSize, and the formula sets it to the ratio of the sizes.
    oracle: nearest.resample(self, outputSize, multipliers, 0, false)
    piecewise: nearest.resample(self, outputSize, multipliers, 0, false)
    allows:
      scale-dropped: {says: the page also allows stepping by the sizes}
