format: 1
op: aclnnUpsampleNearestExact1d
extends: resizing
page: ops-cv/image/upsample_nearest/docs/aclnnUpsampleNearestExact1d.md
header: aclnn_upsample_nearest_exact1d.h
products: [950, a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, UINT8]
    except: {310p: [BF16, UINT8], "950": [UINT8]}
    formats: [NCL, ND]
    rank: 3
    strided: true
  outputSize: {in: int_array, length: 1, dims: [out_width]}
  scales: {in: double}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let:
  axes: 1
  multipliers: [scales]
  unscaled: all(scale == 0 for scale in multipliers)
rules:
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  axes-within-2p20:
    products: [950]
    holds: max(self.shape + out.shape) <= 2**20
    says: no axis is longer than 2^20
  memory-below-60gb:
    products: [950]
    holds: padded_bytes < 60 * 1024**3
    says: both tensors, with C rounded up to 16, take less than 60 GB
    witness: {self: "[4096, 4096, 4096]", outputSize: "[2]", scales: 0}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, self-rank]
draw:
  scales: drawn[0]
independent: plane_axes(self, axes)
aten: _upsample_nearest_exact1d.default(self, outputSize, scales)
oracle: nearest.resample(self, outputSize, multipliers, 0.5)
piecewise: nearest.resample(self, outputSize, multipliers, 0.5)
example:
  args:
    self: {shape: [1, 3, 3], dtype: FLOAT, format: NCL, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    outputSize: [5]
    scales: 0
    out: {shape: [1, 3, 5], dtype: FLOAT, format: NCL}
  result: {out: [0, 0, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6, 7, 8, 8]}
errata:
  example: It passes scales of 0, against the page's own constraint. All 0 means "derive from the sizes".
earlier:
  "9.1": {params: {self out: {lacks: {a3 a2: [UINT8]}}}}
  "9.0":
    products: [a3, a2, 310p]
    errata: {formula: &multiplies "It multiplies the position by scales, which is out / in. It must divide."}
  "8.5":
    products: [a3, a2]
    let: {unscaled: scales <= 0}
    draw: {no_scale: "pick([0, 0, -1, -2.5])"}
    errata: {formula: *multiplies}
