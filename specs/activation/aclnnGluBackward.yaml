format: 1
op: aclnnGluBackward
extends: two_halves
rename: {x: self}
page: ops-nn/activation/glu_grad/docs/aclnnGluBackward.md
header: aclnn_glu_backward.h
products: [950, a3, a2, 310p, 910]
signature: [gradOut, self, dim, out]
lead: self
params:
  gradOut: {in: tensor, like: self, dtype: self.dtype, shape: halved}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range, even-axis, "*-shape", "*-same-dtype", "*-rank-max", self-rank-min]
allows:
  single-element: {says: self and out have an axis of even size}
independent: other_axes(self, dim)
aten: glu_backward(gradOut, self, dim)
kernel: gated_kernel.glu_gradient(gradOut, self, dim)
faults: {gradients-swapped: dispatch, sigmoid-overflows: special-values}
# Before 950, the header chains Sigmoid, Mul and Sub with no cast between them.
oracle: gated_backward.glu(gradOut, self, dim, in_steps=product != '950')
example:
  args:
    gradOut:
      shape: [2, 4, 3]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    self:
      shape: [2, 4, 6]
      dtype: FLOAT
      data: [0.2948, 1.6331, 2.3158, -0.6872, 0.3036, 0.1575, 0.2992, 1.0893, -0.1126, 0.191, -1.3675, 0.5587,
        0.4928, 1.4385, 0.6834, -0.6529, 1.0361, -0.616, 1.2554, -2.0038, 0.5361, -1.4009, -0.7497, -0.8814,
        0.4113, 0.7549, -1.2869, -1.4354, 0.6939, 0.2192, 0.3932, 1.8506, -0.7737, 3.6379, -0.9404, -1.1261,
        -1.6927, 0.8456, 0.65, 0.2738, 0.5115, 0.3356, 0.5763, 0.2667, -0.657, -0.4159, 1.5258, 0.0843]
    dim: -1
    out: {shape: [2, 4, 6], dtype: FLOAT}
  result:
    out: [0.3346562, 0.5753223, 0.5392938, 0.0656406, 0.3990097, 0.5753744, 0.5476054, 0.2030241, 0.6361517,
      0.07412193, 0.1762545, -0.0260627, 0.3423363, 0.7380968, 0.3506917, 0.1109501, 0.2780763, 0.155615,
      0.1976733, 0.3208867, 0.2928878, 0.1991047, -0.4366649, 0.1110287, 0.1922587, 0.6668339, 0.5545816,
      0.06387295, 0.1677134, -0.3178911, 0.9743668, 0.2808196, 0.2448816, 0.009820612, 0.373747, -0.1430684,
      0.5680256, 0.625158, 0.5831213, -0.4153421, 0.1981541, 0.158009, 0.3974983, 0.821391, 0.5210625,
      0.13802, 0.03912698, -0.1639585]
earlier:
  "9.1": {page: ops-nn/activation/sigmoid/docs/aclnnGluBackward.md}
  "8.5": {products: [950, a3, a2]}
