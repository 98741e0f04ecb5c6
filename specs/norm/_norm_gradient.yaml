# The gradients of a norm of `x`, from its `rstd`. The operator gives the normalised sizes as `axes`.
format: 1
extends: aclnn
params:
  x: {values: {averaged: columns}}
  rstd: {values: {min: 0}}
  dy: {values: {summed: rows if rows > 1024 else null, averaged: columns}}
let:
  kept: x.rank - len(axes)
  rows: prod(x.shape[:kept])
  columns: prod(axes)
rules:
  ends-in-normalised-axes:
    {holds: "kept >= 0 and x.shape[kept:] == axes", says: the input ends in the axes that are normalised}
  rstd-for-each-row: {holds: rstd.numel == rows, says: rstd has an element for each row}
dims:
  rows: rows
  reduced: columns
faults:
  variance-term-left-out: precision
  means-without-weight: dispatch
  mean-misses-last-tile: tail
  mean-counts-padding: tail
  weight-gradient-unscaled: dispatch
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
