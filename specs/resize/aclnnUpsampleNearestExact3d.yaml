format: 1
op: aclnnUpsampleNearestExact3d
extends: resizing
page: ops-cv/image/upsample_nearest_exact3d/docs/aclnnUpsampleNearestExact3d.md
header: aclnn_upsample_nearest_exact3d.h
products: [950, a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [BF16]}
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
  unscaled: all(scale <= 0 for scale in multipliers)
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
     outputSize-not-*, out-rank, out-keeps-batch-and-channels, out-has-outputSize]
dims: {depth: "plane[0]", height: "plane[1]"}
draw:
  no_scale: pick([0, 0, -1])
  scalesD: drawn[0]
  scalesH: drawn[1]
  scalesW: drawn[2]
independent: plane_axes(self, axes)
aten:
  call: _upsample_nearest_exact3d.default(self, outputSize, multipliers[0], multipliers[1], multipliers[2])
  when: self.format != NDHWC  # ATen takes channels first
oracle: nearest.resample(self, outputSize, multipliers, 0.5)
piecewise: nearest.resample(self, outputSize, multipliers, 0.5)
errata:
  scales: The table says that only a positive scale takes effect, while the constraint admits no other.
earlier:
  "9.0": {products: [a3, a2, 310p]}
  "8.5":
    products: [a3, a2]
    # One scale of 0 or less sets all aside.
    let: {multipliers: "[scalesD, scalesH, scalesW] if min(scalesD, scalesH, scalesW) > 0 else [0, 0, 0]"}
    draw:
      drawn: >-
        shuffled([no_scale] + pick([[no_scale] * 2, [no_scale] * 2, factors[1:]])) if style == 'sizes'
        else factors if style == 'scales' else [m / n for m, n in zip(outputSize, plane)]
