format: 1
op: aclnnXlog1py
extends: unpromoted_tensors
page: ops-math/math/xlog1py/docs/aclnnXlog1py.md
header: aclnn_xlog1py.h
products: [950]
rename: {self: x, other: y, out: z}
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1]}
  y: {in: tensor, like: x, dtype: x.dtype, values: {points: [0, -1, -2, -0.99, 1.0e-4, -1.0e-7, 1.0e-10]}}
  z: {out: tensor, like: x, rank: [1, 8], dtype: x.dtype, shape: broadcast(*shapes)}
rules:
  few-broadcast-runs: null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-same-dtype", "*-rank-max"]
compared: [z-rank-min]
draw:
  z.dtype: null
independent: elementwise
aten: special_xlog1py(x, y)
oracle: logarithmic.x_log1p_y(x, y, z)
example:
  args:
    x: {shape: [1, 2, 1, 4], dtype: FLOAT, data: [3, 3, 3, 3, 3, 3, 3, 3]}
    y: {shape: [1, 2, 4, 4], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}
    z: {shape: [1, 2, 4, 4], dtype: FLOAT}
  result: {z: [3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369,
    3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369,
    3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369,
    3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369, 3.2958369]}
errata:
  z: The table gives it 1 to 8 axes, and the constraints give every tensor 0 to 8.
earlier:
  "9.0": {page: null}
