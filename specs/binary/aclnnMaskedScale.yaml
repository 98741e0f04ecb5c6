format: 1
op: aclnnMaskedScale
extends: aclnn
page: ops-math/math/masked_scale/docs/aclnnMaskedScale.md
header: aclnn_masked_scale.h
products: [950]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    strided: true
  mask:
    in: tensor
    dtypes: [UINT8, INT8, FLOAT16, FLOAT]
    shape: self.shape
    values: {often: [0, 0, 1, 1, 255], points: [0, 1, 127, 128, 255]}
  scale: {in: float}
  y: {out: tensor, called: out, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", y-same-dtype, "*-shape"]
compared: [mask-contiguous]
draw:
  scale: pick([1 / 0.9, 1 / 0.7, 2, 1.2, 1, -0.3, 10, 0.001, 0])
independent: elementwise
kernel: binary_kernel.masked_scale(self, mask, scale)
faults: {mask-as-truth: specialised-path, unsigned-mask-as-signed: dispatch, scale-in-16-bits: precision}
oracle: scaling.masked_scale(self, mask, scale, y)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mask: {shape: [4, 2], dtype: UINT8, data: [7, 6, 5, 4, 3, 2, 1, 0]}
    scale: 1.2
    y: {shape: [4, 2], dtype: FLOAT}
  result: {y: [0, 7.2, 12, 14.4, 14.4, 12, 7.2, 0]}
errata:
  example: It passes floats as the UINT8 mask. Its stated result is that of their values.
