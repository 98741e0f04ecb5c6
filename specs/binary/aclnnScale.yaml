format: 1
op: aclnnScale
extends: aclnn
page: ops-math/math/scale/docs/aclnnScale.md
header: aclnn_scale.h
products: [950, a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
  scale: {in: tensor, like: x, dtype: x.dtype}
  bias: {in: tensor, optional: true, like: x, dtype: scale.dtype, shape: scale.shape}
  axis: {in: int64}
  numAxes: {in: int64}
  scaleFromBlob: {in: bool}
  y: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
let:
  first: axis + x.rank if axis < 0 else axis
  span: scale.rank if not scaleFromBlob else x.rank - first if numAxes == -1 else numAxes
  is_single: scaleFromBlob and numAxes == 0
  scaled_axes: "[n - x.rank for n in range(first, first + span)]"
  plain_axes: "[n for n in axes_of(x) if n not in scaled_axes]"
rules:
  axis-in-range: {holds: -x.rank <= axis < x.rank, says: "axis lies in [-rank, rank)"}
  numAxes-least: {holds: numAxes >= -1, when: scaleFromBlob, says: numAxes is at least -1}
  axes-inside:
    holds: first + numAxes <= x.rank
    when: scaleFromBlob
    says: the numAxes axes from axis on exist
  ignored-numAxes-in-range:
    holds: -1 <= numAxes <= x.rank - first
    when: not scaleFromBlob
    says: numAxes is in range where it is ignored, since the error table makes no exception for that
    witness: {scaleFromBlob: "false", numAxes: 9}
  one-factor:
    holds: scale.shape == [1]
    when: is_single
    says: with numAxes 0, scale has the shape [1]
    witness: {scaleFromBlob: "true", numAxes: 0, scale: "[2]"}
  scale-shape:
    holds: scale.shape == x.shape[first:first + span]
    when: not is_single
    says: scale has the sizes of the axes of x that it lies along
errors:
  161001: ["*-null"]
  161002: [x-dtype, "*-same-dtype", "*-shape", x-rank, scale-rank, axis-in-range, numAxes-least, one-factor,
    axes-inside]
compared: [ignored-numAxes-in-range]
dims:
  before: prod(x.shape[:first])
  factors: scale.numel
  after: prod(x.shape[first + span:])
draw:
  axis: axis(x.rank)
  count: between(0, x.rank - first)
  numAxes: -1 if first + count == x.rank and chance(0.5) else count if scaleFromBlob else pick([count, 0, 1])
  scale: "[1] if is_single else x.shape[first:first + count]"
  bias: maybe(scale.shape)
independent:
  - {x: plain_axes, y: plain_axes}
  - {x: scaled_axes, y: scaled_axes, scale: "axes_of(scale)", bias: "axes_of(scale)"}
kernel: binary_kernel.along_axes(x, scale, bias, first)
faults: {factors-along-last-axes: dispatch, bias-before-scale: specialised-path}
oracle: scaling.along_axes(x, scale, bias, first, y)
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    scale: {shape: [4], dtype: FLOAT, data: [2, 2, 2, 2]}
    bias: {shape: [4], dtype: FLOAT, data: [2, 2, 2, 2]}
    axis: 0
    numAxes: 1
    scaleFromBlob: true
    y: {shape: [4, 2], dtype: FLOAT}
  result: {y: [2, 4, 6, 8, 10, 12, 14, 16]}
errata:
  x: The table allows it no axes, but then no axis is in range.
earlier:
  "9.1": {products: [a3, a2, 310p]}
  "8.5": {products: [a3, a2]}
