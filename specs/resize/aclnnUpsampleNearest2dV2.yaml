format: 1
op: aclnnUpsampleNearest2dV2
extends: resizing_maybe_empty
page: ops-cv/image/upsample_nearest3d/docs/aclnnUpsampleNearest2dV2.md
header: aclnn_upsample_nearest_2d_v2.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, BF16, FLOAT16, DOUBLE, UINT8]
    except: {310p 910: [FLOAT, BF16]}
    formats: [NCHW, NHWC]
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  scalesH: {in: float}
  scalesW: {in: float}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let:
  narrow_index: self.dtype in [DOUBLE, UINT8]
rules:
  # The page allows N = 0 and C = 0, and names no status for a wrong shape of out.
  outputSize-not-zero: {holds: 0 not in outputSize, says: no element of outputSize is 0}
  outputSize-not-negative:
    holds: all(n >= 0 for n in outputSize)
    says: no element of outputSize is negative
  plane-not-empty: {holds: 0 not in plane, says: no spatial axis of self is 0}
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  plane-below-2p24:
    holds: max(plane) < 2**24
    when: narrow_index
    says: H and W of a DOUBLE or UINT8 tensor are below 2^24
  axes-below-2p31:
    holds: max(self.shape + out.shape) < 2**31
    when: not narrow_index
    says: every axis of a FLOAT, FLOAT16 or BF16 tensor is below 2^31
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-same-dtype, "*-format", self-rank, outputSize-not-zero]
independent: plane_axes(self, axes)
aten:
  call: upsample_nearest2d.default(self, outputSize, multipliers[0], multipliers[1])
  # For DOUBLE, PyTorch rounds an exact position to float32, which can carry it to the next element.
  when: self.format != NHWC and (self.dtype != DOUBLE or (unscaled and max(plane + outputSize) < 4096))
oracle: nearest.upsample(self, outputSize, multipliers)
piecewise: nearest.upsample(self, outputSize, multipliers)
example:
  args:
    self: {shape: [1, 1, 4, 2], dtype: FLOAT, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    outputSize: [8, 4]
    scalesH: 0
    scalesW: 0
    out: {shape: [1, 1, 8, 4], dtype: FLOAT, format: NCHW}
  result:
    out: [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3, 4, 4, 5, 5, 4, 4, 5, 5, 6, 6, 7, 7, 6, 6, 7, 7]
errata:
  formula: It multiplies the position by out / in. It must be in / out, so that 2 to 4 reads [0, 0, 1, 1].
  example: It passes scales of 0, against the page's own constraint. Both 0 means "derive from the sizes".
earlier:
  "8.5":
    products: [a3, a2]
    # One scale of 0 or less sets both aside.
    let: {multipliers: "[scalesH, scalesW] if min(scalesH, scalesW) > 0 else [0, 0]"}
    draw:
      no_scale: pick([0, 0, -1, -2.5])
      drawn: >-
        shuffled([no_scale, pick([no_scale, no_scale, factors[0]])]) if style == 'sizes'
        else factors if style == 'scales' else [m / n for m, n in zip(outputSize, plane)]
