# A layer norm of a sum that starts with `x`, over the axes of `gamma`.
format: 1
extends: aclnn
params:
  x: {values: {averaged: gamma.numel}}
let:
  kept: x.rank - gamma.rank
  statistic_shape: "x.shape[:kept] + [1] * gamma.rank"
rules:
  ends-in-gamma: {holds: "kept >= 0 and x.shape[kept:] == gamma.shape", says: gamma has the input's last axes}
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
dims:
  rows: prod(x.shape[:kept])
  reduced: gamma.numel
draw:
  gamma: "x.shape[-pick([1, between(1, x.rank)]):]"
  epsilon: pick([1e-5, 1e-5, 1e-6, 1e-12, 1e-3, 0.1, 2])
faults:
  mean-misses-last-tile: tail
  variance-about-zero: precision
  variance-unbiased: precision
  squares-miss-last-tile: tail
  mean-counts-padding: tail
  epsilon-outside-root: precision
  epsilon-fixed: dispatch
  beta-before-gamma: dispatch
