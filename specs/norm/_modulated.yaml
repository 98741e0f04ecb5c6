# `x` holds sequences of rows, and each sequence has one row of `scale` and one of `shift`.
format: 1
extends: aclnn
params:
  x: {dims: [batch..., rows, columns]}
let:
  row_shapes: "[x.shape[:-2] + x.shape[-1:], x.shape[:-2] + [1] + x.shape[-1:]]"
rules:
  scale-fits:
    holds: scale is null or scale.shape in row_shapes
    says: the scale has the input's shape, with its last axis but one left out or of size 1
  shift-fits:
    holds: shift is null or shift.shape in row_shapes
    says: the shift has the input's shape, with its last axis but one left out or of size 1
draw:
  scale: pick(row_shapes)
  shift: pick(row_shapes)
faults:
  scale-of-first-sequence: dispatch
with:
  epsilon:
    params:
      x: {values: {averaged: "x.shape[-1]"}}
    rules:
      not-empty: {holds: x.numel > 0, says: no tensor is empty}
      epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
    draw:
      # A row of one element has no variance, so a tiny epsilon would leave only rounding errors.
      epsilon: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2] + ([1e-12] if x.shape[-1] > 1 else []))
    faults:
      shift-before-scale: dispatch
      bias-needs-weight: specialised-path
      mean-misses-last-tile: tail
      variance-about-zero: precision
      variance-unbiased: precision
      squares-miss-last-tile: tail
      mean-counts-padding: tail
      epsilon-outside-root: precision
      epsilon-fixed: dispatch
      beta-before-gamma: dispatch
