# An RMS norm of `x` over its last `axes` axes, which `gamma` weighs. The operator gives `axes` under `let`.
format: 1
extends: aclnn
params:
  x: {values: {averaged: gamma.numel}}
let:
  kept: x.rank - axes
rules:
  x-ends-in-gamma: {holds: "kept >= 0 and x.shape[kept:] == gamma.shape", says: gamma has the last axes of x}
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
dims:
  rows: prod(x.shape[:kept])
  reduced: gamma.numel
draw:
  gamma: "x.shape[-pick([1, between(1, x.rank)]):]"
  epsilon: pick([1e-6, 1e-6, 1e-5, 1e-12, 1e-3, 0.1, 2])
faults:
  squares-in-16-bits: precision
  squares-miss-last-tile: tail
  mean-counts-padding: tail
  epsilon-outside-root: precision
  epsilon-fixed: dispatch
  weight-of-first-tile: buffer-budget
  saves-root: dispatch
