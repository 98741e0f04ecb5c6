format: 1
op: aclnnUpsampleNearest1d
extends: resizing
page: ops-cv/image/resize_nearest_neighbor_v2/docs/aclnnUpsampleNearest1d.md
header: aclnn_upsample_nearest_1d.h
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
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let: {axes: 1}
rules:
  length-below-2p24:
    holds: plane[0] < 2**24
    when: self.dtype in [DOUBLE, UINT8]
    says: L of a DOUBLE or UINT8 input is below 2^24
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank, outputSize-not-zero]
draw:
  outputSize: "[resized(n) for n in plane]"
independent: plane_axes(self, axes)
aten:
  call: upsample_nearest1d.default(self, outputSize)
  # For DOUBLE, PyTorch rounds an exact position to float32, which can carry it to the next element.
  when: self.dtype != DOUBLE or max(plane + outputSize) < 4096
oracle: nearest.resample(self, outputSize, [0])
piecewise: nearest.resample(self, outputSize, [0])
example:
  args:
    self: {shape: [1, 3, 3], dtype: FLOAT, format: NCL, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    outputSize: [5]
    out: {shape: [1, 3, 5], dtype: FLOAT, format: NCL}
  result: {out: [0, 0, 1, 1, 2, 3, 3, 4, 4, 5, 6, 6, 7, 7, 8]}
earlier:
  "8.5": {products: [a3, a2]}
