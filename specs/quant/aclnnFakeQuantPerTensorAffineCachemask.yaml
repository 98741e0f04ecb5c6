format: 1
op: aclnnFakeQuantPerTensorAffineCachemask
extends: fake_quant
page: ops-nn/quant/fake_quant_affine_cachemask/docs/aclnnFakeQuantPerTensorAffineCachemask.md
header: aclnn_fake_quant_per_tensor_affine_cachemask.h
products: [a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT16, FLOAT], strided: true}
  scale: {in: tensor, like: self, rank: 1}
  zeroPoint: {in: tensor, dtypes: [INT32], rank: 1, strided: true}
  fakeQuantEnabled: {in: float}
  quantMin: {in: int64}
  quantMax: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
  mask: {out: tensor, dtypes: [BOOL], strided: true, shape: self.shape}
rules:
  one-scale: {holds: scale.numel == 1, says: scale has one element}
  one-zero-point: {holds: zeroPoint.numel == 1, says: zeroPoint has one element}
errors:
  161002: ["*-dtype", one-scale, one-zero-point, out-shape, mask-shape, limits-in-order]
draw:
  scale: "[1]"
  zeroPoint: "[1]"
  fakeQuantEnabled: pick([1, 1, 1, 1, 1, 2.5, 0, 0.5, -1])
data: fake_quant.data(self, scale, zeroPoint, 0, quantMin, quantMax)
independent: {self: axes_of(self), out: axes_of(self), mask: axes_of(self)}
oracle: fake_quant.quantised(self, scale, zeroPoint, 0, quantMin, quantMax, f32(fakeQuantEnabled))
aten:
  call: >-
    fake_quantize_per_tensor_affine_cachemask(self, as_scalar(scale), as_scalar(zeroPoint), quantMin,
    quantMax)
  when: fakeQuantEnabled >= 1 and self.dtype == FLOAT
  up_to: 1000000
kernel: fake_quant_kernel.quantised(self, scale, zeroPoint, 0, quantMin, quantMax, f32(fakeQuantEnabled))
faults:
  any-positive-switch-enables: dispatch
example:
  args:
    self: {shape: [1], dtype: FLOAT, data: [1]}
    scale: {shape: [1], dtype: FLOAT, data: [1]}
    zeroPoint: {shape: [1], dtype: INT32, data: [1]}
    fakeQuantEnabled: 1
    quantMin: 1
    quantMax: 3
    out: {shape: [1], dtype: FLOAT}
    mask: {shape: [1], dtype: BOOL}
  result: {out: [1], mask: [true]}
earlier:
  "9.0": {params: {fakeQuantEnabled: {called: fakeQuantEnbled}}}
