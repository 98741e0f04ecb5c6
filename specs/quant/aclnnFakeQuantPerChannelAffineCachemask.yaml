format: 1
op: aclnnFakeQuantPerChannelAffineCachemask
extends: fake_quant
page: ops-nn/quant/fake_quant_affine_cachemask/docs/aclnnFakeQuantPerChannelAffineCachemask.md
header: aclnn_fake_quant_per_channel_affine_cachemask.h
products: [a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT16, FLOAT], strided: true}
  scale: {in: tensor, like: self, rank: 1}
  zeroPoint: {in: tensor, dtypes: [INT32], rank: 1, strided: true, shape: scale.shape}
  axis: {in: int64}
  quantMin: {in: int64}
  quantMax: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
  mask: {out: tensor, dtypes: [BOOL], strided: true, shape: self.shape}
rules:
  axis-in-range: {holds: -self.rank <= axis < self.rank, when: self.rank > 0, says: self has the axis}
  has-an-axis: {holds: self.rank > 0, says: self has an axis, witness: {self: "[]", axis: "0", scale: "[1]"}}
  scale-for-each-channel:
    holds: "scale.numel == self.shape[axis]"
    says: scale has the size of self along axis
errors:
  161002: ["*-dtype", out-shape, mask-shape, scale-rank, zeroPoint-rank, zeroPoint-shape, axis-in-range,
    scale-for-each-channel, limits-in-order]
dims:
  outer: prod(self.shape[:axis % self.rank])
  channels: self.shape[axis]
  inner: prod(self.shape[axis % self.rank + 1:])
draw:
  axis: axis(self.rank)
  scale: "[self.shape[axis]]"
data: fake_quant.data(self, scale, zeroPoint, axis, quantMin, quantMax)
independent:
  - {self: &others "other_axes(self, axis)", out: *others, mask: *others}
  - {"*": axis, scale: 0, zeroPoint: 0}
oracle: fake_quant.quantised(self, scale, zeroPoint, axis, quantMin, quantMax)
kernel: fake_quant_kernel.quantised(self, scale, zeroPoint, axis, quantMin, quantMax)
faults:
  channels-along-last-axis: specialised-path
  offset-of-first-channel: specialised-path
example:
  args:
    self: {shape: [1], dtype: FLOAT, data: [1]}
    scale: {shape: [1], dtype: FLOAT, data: [1]}
    zeroPoint: {shape: [1], dtype: INT32, data: [1]}
    axis: 0
    quantMin: 1
    quantMax: 3
    out: {shape: [1], dtype: FLOAT}
    mask: {shape: [1], dtype: BOOL}
  result: {out: [1], mask: [true]}
errata:
  self: The row allows a tensor with no axis, for which no value of axis is in range. That is open.
