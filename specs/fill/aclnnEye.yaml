format: 1
op: aclnnEye
extends: aclnn
page: ops-math/math/eye/docs/aclnnEye.md
header: aclnn_eye.h
products: [950, a3, a2, 310p, 910]
params:
  n: {in: int64}
  m: {in: int64}
  out:
    out: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64, INT16, INT8, UINT8, BOOL]
    except: {310p 910: [BF16]}
    rank: 2
    shape: [n, m]
    dims: [rows, columns]
rules:
  sizes-not-negative:
    holds: n >= 0 and m >= 0
    says: n and m are not negative
    witness: {n: "pick([-1, 3])", m: -n, out: "[3, 3]"}
errors:
  161001: ["*-null"]
  161002: [out-dtype, out-rank, sizes-not-negative, out-shape]
compared: [out-contiguous]
draw:
  n: size()
  m: resized(n)
aten: eye.m(n, m, dtype=out.dtype)
oracle: fill.eye(out)
piecewise: fill.eye_in_windows(out)
example:
  args:
    n: 3
    m: 3
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [1, 0, 0, 0, 1, 0, 0, 0, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {out: {strided: true}}
    compared: []
