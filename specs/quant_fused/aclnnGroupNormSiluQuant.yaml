format: 1
op: aclnnGroupNormSiluQuant
extends: quantised_layer_norm
page: ops-nn/norm/group_norm_silu_quant/docs/aclnnGroupNormSiluQuant.md
header: aclnn_group_norm_silu_quant.h
products: [950, a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 8], strided: true, values: {averaged: reduced_size}}
  gammaOptional:
    in: tensor
    optional: true
    like: self
    rank: 1
    dtype: self.dtype
    shape: "self.shape[1:2]"
    called: gamma
  betaOptional:
    in: tensor
    optional: true
    like: self
    rank: 1
    dtype: self.dtype
    shape: "self.shape[1:2]"
    called: beta
  quantScale: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, values: {nonzero: true}}
  group: {in: int64}
  eps: {in: double}
  activateSilu: {in: bool}
  out: {out: tensor, dtypes: [INT8], rank: [2, 8], shape: self.shape}
  meanOut: {out: tensor, dtypes: [FLOAT16, BF16], rank: 2, dtype: self.dtype, shape: "[self.shape[0], group]"}
  rstdOut: {out: tensor, like: meanOut, dtype: self.dtype, shape: "[self.shape[0], group]"}
let:
  source: self
  reduced_size: prod(self.shape[1:]) // max(group, 1)
rules:
  groups-divide-channels:
    holds: "group > 0 and self.shape[1] % group == 0"
    says: group divides the channels of self
  scale-fits-channels:
    holds: "quantScale.numel in [1, self.shape[1]]"
    says: "quantScale has one element, or one for each channel"
  eps-above-zero: {holds: eps > 0, says: eps is above 0}
  silu-is-on: {holds: activateSilu, says: activateSilu is true}
errors:
  161002: ["*-dtype", "*-same-dtype", "*-rank", "*-shape", groups-divide-channels, scale-fits-channels,
           eps-above-zero, silu-is-on]
dims:
  groups: group
  plane: prod(self.shape[2:])
draw:
  sizes: shape(lead.rank)
  group: pick([1, 2, 3, 4, 32, max(sizes[1], 1)])
  self: replaced(sizes, 1, ceil_div(sizes[1], group) * group)
  quantScale: "pick([[1], self.shape[1:2]])"
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
  activateSilu: "true"
data: quantised_data.for_norm(gammaOptional, ['quantScale'], [], [quantScale], [], true, INT8)
independent: {self: 0, out: 0, meanOut: 0, rstdOut: 0}
oracle: quantised_layer_norm.group_silu(self, gammaOptional, betaOptional, quantScale, group, eps)
kernel: quantised_layer_norm_kernel.group_silu(self, gammaOptional, betaOptional, quantScale, group, eps)
faults:
  channels-of-first-group: stale-state
  scale-of-first-channel: specialised-path
  silu-left-out: dispatch
  saves-root: dispatch
  codes-not-saturated: special-values
example:
  args:
    self:
      shape: [1, 2, 4, 4]
      dtype: FLOAT16
      data: [1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8]
    gammaOptional: {shape: [2], dtype: FLOAT16, data: [1, 1]}
    betaOptional: {shape: [2], dtype: FLOAT16, data: [0, 0]}
    quantScale: {shape: [1], dtype: FLOAT, data: [1]}
    group: 2
    eps: 1.0e-5
    activateSilu: true
    out: {shape: [1, 2, 4, 4], dtype: INT8}
    meanOut: {shape: [1, 2], dtype: FLOAT16}
    rstdOut: {shape: [1, 2], dtype: FLOAT16}
  result:
    out: [0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1]
    meanOut: [4.5, 4.5]
    rstdOut: [0.43643536, 0.43643536]
errata:
  betaOptional: Its note repeats the default of gammaOptional, 1. The other norms have 0, and either passes.
  saturation: The page is silent on a result that a code cannot hold, which is taken to saturate.
earlier:
  "9.1":
    rules: {not-empty: {holds: self.numel > 0, says: self is not empty}}
    products: [a3, a2]
  "8.5": {page: null}
