format: 1
op: aclnnRepeatInterleaveGrad
extends: repeated_by_counts
page: ops-nn/index/repeat_interleave_grad/docs/aclnnRepeatInterleaveGrad.md
header: aclnn_repeat_interleave_grad.h
products: [950]
params:
  yGrad:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [1, 8]
    strided: true
    values: {summed: "min(total, 8 * total // max(slices, 1))"}
  repeats: {in: tensor, dtypes: [INT32, INT64], rank: [0, 1], strided: true}
  axis: {in: int64}
  out: {out: tensor, like: yGrad, rank: [0, 8], strided: false, dtype: yGrad.dtype}
let:
  total: yGrad.shape[axis]
  others: prod(removed(yGrad.shape, axis))
  # With one count, only out tells how many slices there are.
  slices: repeats.numel if repeats.numel != 1 else out.numel // others if others else total
rules:
  axis-in-range: {holds: "in_range(axis, yGrad.rank)", says: "axis lies in [-rank, rank - 1]"}
  repeats-not-empty: {holds: repeats.numel > 0, says: repeats is not empty}
  out-size:
    holds: out.numel == slices * others and (repeats.numel > 1 or total > 0 or slices == 0)
    says: out has as many elements as the sums, in any shape
errors:
  161001: ["*-null"]
  161002: [yGrad-dtype, repeats-dtype, out-same-dtype]
  561002: [repeats-not-empty]
dims:
  batch: prod(yGrad.shape[:wrapped(axis, yGrad.rank)])
  columns: prod(yGrad.shape[wrapped(axis, yGrad.rank) + 1:])
draw:
  sums: shape(lead.rank)
  axis: axis(lead.rank)
  repeats: "[sums[axis]] if sums[axis] and chance(0.75) else pick([[], [1]])"
  copies: size()
  yGrad: >-
    replaced(sums, axis, max(sums[axis] * copies - (between(0, sums[axis] - 1) if repeats.numel > 1 else 0),
    0))
  out: "[prod(sums)] if chance(0.15) else sums"
independent:
  "*": other_axes(yGrad, axis) if out.shape == replaced(yGrad.shape, axis, slices) else []
  repeats: []
oracle: repeats.backward(yGrad, repeats, axis, slices, out.shape)
example:
  args:
    yGrad: {shape: [4, 3], dtype: FLOAT, data: [3, 4, 5, 3, 4, 5, -3, -4, -5, -3, -4, -5]}
    repeats: {shape: [2], dtype: INT64, data: [2, 2]}
    axis: 0
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [6, 8, 10, -6, -8, -10]}
errata:
  yGrad.rank: The page admits a 0-d yGrad, but its range for axis is then empty. Such a call is open.
earlier:
  "9.0":
    open: [repeats-not-empty]
    rules:
      counts-for-elements:
        holds: repeats.numel > 0 or yGrad.numel == 0
        says: repeats is not empty unless yGrad is
    errors: {561002: [counts-for-elements]}
  "8.5":
    open: [counts-for-elements]
    errors: {561002: [yGrad-rank-max]}
