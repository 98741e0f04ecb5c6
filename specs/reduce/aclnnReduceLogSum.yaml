format: 1
op: aclnnReduceLogSum
extends: over_axes_or_all
page: ops-math/math/reduce_log_sum/docs/aclnnReduceLogSum.md
header: aclnn_reduce_log_sum.h
products: [950, a3, a2, 310p]
rename: {self: data, dim: axes}
params:
  data:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {a3 a2 310p: [BF16]}
    rank: [0, 8]
    strided: true
    # Most sums should be positive, and still have terms of both signs.
    values: {min: -0.25, summed: "data.numel // max(reduce.numel, 1)", points: [0, 1]}
  axes: {in: int_array}
  keepDims: {in: bool}
  noopWithEmptyAxes: {in: bool}
  reduce:
    out: tensor
    like: data
    dtype: data.dtype
    shape: data.shape if unchanged else reduced(data.shape, axes, keepDims)
let:
  unchanged: noopWithEmptyAxes and len(axes) == 0
rules:
  scalar-has-no-axis:
    holds: not axes
    when: data.rank == 0
    says: axes names no axis of a 0-d tensor, for which the page's range is empty
errors:
  161001: ["*-null"]
  161002: ["*-dtype", reduce-shape, axes-in-range, axes-distinct]
compared: [scalar-has-no-axis]
draw:
  axes: "[] if data.rank == 0 or chance(0.25) else axes(data.rank)"
independent:
  data: axes_of(data) if unchanged else other_axes(data, axes)
  reduce: other_axes(reduce, axes) if keepDims and not unchanged else axes_of(reduce)
oracle: totals.logarithm_or_same(data, axes, unchanged)
example:
  args:
    data: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    axes: [0]
    keepDims: false
    noopWithEmptyAxes: false
    reduce: {shape: [2], dtype: FLOAT}
  result: {reduce: [2.484907, 2.772589]}
errata:
  noopWithEmptyAxes: Page and header give the input back as it is, where ONNX still takes its logarithm.
earlier:
  "9.0": {products: [a3, a2, 310p]}
  "8.5": {products: [a3, a2]}
