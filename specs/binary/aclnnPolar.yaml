format: 1
op: aclnnPolar
extends: aclnn
page: ops-math/math/polar/docs/aclnnPolar.md
header: aclnn_polar.h
products: [950, a3, a2, 310p]
params:
  input:
    in: tensor
    dtypes: [FLOAT]
    rank: [0, 8]
    strided: true
  angle:
    in: tensor
    like: input
    dtype: input.dtype
    shape: input.shape
    values: {points: circular_points()}
  out: {out: tensor, like: input, dtypes: [COMPLEX64], shape: input.shape}
rules:
  ranks-agree:
    holds: input.rank == angle.rank == out.rank
    says: the tensors have one rank
    witness: {input: "[2, 3]", angle: "[3]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", angle-same-dtype, "*-rank", ranks-agree]
independent: elementwise
aten: polar(input, angle)
oracle: complex_parts.polar(input, angle, out)
example:
  args:
    input: {shape: [1, 2], dtype: FLOAT, data: [1, 2]}
    angle: {shape: [1, 2], dtype: FLOAT, data: [1, 2]}
    out: {shape: [1, 2], dtype: COMPLEX64}
  result: {out: [[0.54030228, 0.84147096], [-0.83229369, 1.8185948]]}
errata:
  errors: >-
    The word for what the tensors must share may mean the rank or the shape. Only another rank has a status.
earlier:
  "9.0":
    page: ops-math/math/complex/docs/aclnnPolar.md
    products: [a3, a2, 310p]
  "8.5": {products: [a3, a2]}
