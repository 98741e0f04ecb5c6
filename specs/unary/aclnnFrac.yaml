format: 1
op: aclnnFrac
extends: aclnn
page: ops-math/math/sub/docs/aclnnFrac&aclnnInplaceFrac.md
header: aclnn_frac.h
products: [950, a3, a2, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: rounding_points()}
  out: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, out-same-dtype, "*-rank-max"]
independent: elementwise
aten: {call: frac(input), when: is_float(input)}
oracle: unary.frac(input)
example:
  args:
    input: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
earlier:
  "8.5": {products: [950, a3, a2]}
