format: 1
op: aclnnUpsampleNearest2d
extends: resizing
page: ops-cv/image/resize_nearest_neighbor_v2/docs/aclnnUpsampleNearest2d.md
header: aclnn_upsample_nearest_2d.h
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
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let: {axes: 2}
rules:
  axes-within-2p20:
    holds: max(self.shape + out.shape) <= 2**20
    says: no axis is longer than 2^20
  memory-below-60gb:
    holds: padded_bytes < 60 * 1024**3
    says: both tensors, with C rounded up to 16, take less than 60 GB
    witness: {self: "[512, 512, 512, 512]", outputSize: "[2, 2]"}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, out-same-dtype, self-rank, out-keeps-batch-and-channels, "*-format", outputSize-not-zero]
dims: {height: "plane[0]"}
draw:
  outputSize: "[resized(n) for n in plane]"
independent: plane_axes(self, axes)
aten:
  call: upsample_nearest2d.default(self, outputSize)
  # For DOUBLE, PyTorch rounds an exact position to float32, which can carry it to the next element.
  when: self.format != NHWC and (self.dtype != DOUBLE or max(plane + outputSize) < 4096)
oracle: nearest.resample(self, outputSize, [0, 0])
piecewise: nearest.resample(self, outputSize, [0, 0])
example:
  args:
    self: {shape: [1, 1, 4, 2], dtype: FLOAT, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    outputSize: [8, 4]
    out: {shape: [1, 1, 8, 4], dtype: FLOAT, format: NCHW}
  result:
    out: [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3, 4, 4, 5, 5, 4, 4, 5, 5, 6, 6, 7, 7, 6, 6, 7, 7]
earlier:
  "8.5": {products: [a3, a2]}
