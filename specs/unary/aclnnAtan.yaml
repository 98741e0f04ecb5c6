format: 1
op: aclnnAtan
extends: aclnn
page: ops-math/math/atan/docs/aclnnAtan&aclnnInplaceAtan.md
header: aclnn_atan.h
products: [950, a3, a2, 310p, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16], 950: [DOUBLE]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.41421356237309503, 2.414213562373095]}
  out: {out: tensor, like: input, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: input.shape}
rules:
  integers-give-float:
    holds: out.dtype == FLOAT
    when: is_integer(input) or is_bool(input)
    says: an integer or BOOL input has a FLOAT output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: [integers-give-float]
draw:
  out.dtype: FLOAT if is_integer(input) or is_bool(input) else null
independent: elementwise
aten: atan(input)
oracle: transcendental.atan(input, out)
example:
  args:
    input: {shape: [4, 2], dtype: DOUBLE, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [0.09966865, 0.1973956, 0.2914568, 0.3805064, 0.4636476, 0.5404195, 0.610726, 0.6747409]}
earlier:
  "9.1": {params: {input out: {has: {950: [DOUBLE]}}}}
  "8.5": {products: [a3, a2]}
