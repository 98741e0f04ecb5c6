format: 1
op: aclnnGroupNormSiluV2
extends: activated_groups
rename: {x: self}
page: ops-nn/norm/group_norm_silu/docs/aclnnGroupNormSiluV2.md
header: aclnn_group_norm_silu.h
products: [950, a3, a2, 310p]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [2, 8], strided: true}
  gamma: &affine {in: tensor, optional: true, like: self, rank: 1, shape: "self.shape[1:2]"}
  beta: *affine
  group: {in: int64}
  eps: {in: double}
  activateSilu: {in: bool}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, shape: self.shape}
  meanOut: &statistic {out: tensor, like: out, rank: 2, dtype: statistic_dtype, shape: statistic_shape}
  rstdOut: *statistic
let:
  statistic_dtype: (affine_dtypes + [self.dtype])[0] if product == '950' else self.dtype
  may_lack_affine: product == '950'
rules:
  affine-given:
    holds: may_lack_affine or (gamma is not null and beta is not null)
    products: [a3, a2, 310p]
    says: gamma and beta are given
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", "group-*", eps-positive,
    affine-pairs-with-input]
compared: [affine-given]
draw:
  gamma: null if may_lack_affine and chance(0.25) else [channels]
  beta: null if may_lack_affine and chance(0.25) else [channels]
independent: {self: 0, out: 0, meanOut: 0, rstdOut: 0}
kernel: fused_norm_kernel.group_swish(self, group, gamma, beta, eps, 1 if activateSilu else null)
faults: {always-activated: dispatch}
oracle: fused_norm.group_swish(self, group, gamma, beta, eps, 1 if activateSilu else null)
example:
  args:
    self:
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    gamma: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    beta: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    group: 1
    eps: 1.0e-5
    activateSilu: true
    out: {shape: [2, 3, 4], dtype: FLOAT}
    meanOut: {shape: [2, 1], dtype: FLOAT}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result:
    out: [-0.27750532, -0.21414623, -0.013696233, 0.34998397, 0.85501633, 1.4484292, 2.0790752, 2.7149655,
      3.342146, 3.9572837, 4.5616172, 5.1576696, -0.27750532, -0.21414623, -0.013696233, 0.34998397,
      0.85501633, 1.4484292, 2.0790752, 2.7149655, 3.342146, 3.9572837, 4.5616172, 5.1576696]
    meanOut: [6.5, 18.5]
    rstdOut: [0.28968261, 0.28968261]
errata:
  gamma: Only 950 is said to do without gamma and beta, but they are nowhere called required. Null is open.
earlier:
  "9.0":
    let: {may_lack_affine: false}
    rules: {affine-given: {products: [950, a3, a2, 310p]}}
  "8.5":
    let: {may_lack_affine: true}
    rules: {affine-given: null}
    errors: {161002: [affine-agrees, not-empty]}
    open: ['*-format', meanOut-same-dtype, rstdOut-same-dtype]
    products: [950, a2]
    deterministic: false
    params: {out meanOut rstdOut: {strided: true}}
