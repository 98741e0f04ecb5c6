format: 1
op: aclnnAngleV2
extends: aclnn
page: ops-math/math/angle_v2/docs/aclnnAngleV2.md
header: aclnn_angle_v2.h
products: [950, a3, a2]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, COMPLEX64, INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.41421356237309503, -2.414213562373095]}
  out: {out: tensor, like: x, dtypes: [FLOAT, FLOAT16, BF16], shape: x.shape}
let:
  natural: x.dtype if is_float(x) else FLOAT
rules:
  out-natural:
    holds: out.dtype == natural
    says: out has the dtype of a real floating x, and is otherwise FLOAT, since the page pairs no dtypes
errors:
  161001: ["*-null"]
  161002: [x-dtype, x-rank-max, out-shape]
compared: [out-natural]
draw:
  out.dtype: natural
independent: elementwise
aten: angle(x)
oracle: unary.angle(x)
example:
  args:
    x: {shape: [2, 3], dtype: FLOAT, data: [1, 0, 0, 1, -1, 0]}
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 3.141593, 0]}
earlier:
  "9.1": {params: {x out: {lacks: {950 a3 a2: [BF16]}}}}
  "9.0": {products: [a3, a2]}
  "8.5": {page: null}
