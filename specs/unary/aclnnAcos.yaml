format: 1
op: aclnnAcos
extends: aclnn
page: ops-math/math/acos/docs/aclnnAcos&aclnnInplaceAcos.md
header: aclnn_acos.h
products: [a3, a2, 310p, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    unclear: {a2: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.5, -0.5, 0.7071067811865476]}
  out: {out: tensor, like: input, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: input.shape}
rules:
  integers-give-float:
    holds: out.dtype == FLOAT
    when: is_integer(input) or is_bool(input)
    says: an integer or BOOL input has a FLOAT output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: ["*-unclear", integers-give-float]
draw:
  out.dtype: FLOAT if is_integer(input) or is_bool(input) else null
independent: elementwise
aten: acos(input)
oracle: transcendental.acos(input, out)
example:
  args:
    input: {shape: [4, 2], dtype: DOUBLE, data: [1, -1, 0, 0.5, -0.866, 12, nan, -inf]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [0, 3.141593, 1.570796, 1.047198, 2.617943, nan, nan, nan]}
errata:
  input.dtypes: A note grants the further dtypes to A3 alone, while the header names them for every product.
earlier:
  "8.5": {products: [a3, a2]}
