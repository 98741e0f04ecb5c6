format: 1
op: aclnnCos
extends: aclnn
page: ops-math/math/cos/docs/aclnnCos&aclnnInplaceCos.md
header: aclnn_cos.h
products: [a3, a2, 310b, 310p, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: circular_points()}
  out:
    out: tensor
    like: input
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: input.shape
let:
  accurate_to: 65504 if product in ['310b', '310p'] else 10**7
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(input)
    says: a complex input has a complex output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
independent: elementwise
aten: cos(input)
oracle: transcendental.cos(input, out, accurate_to)
example:
  args:
    input: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.9950042, 0.9800666, 0.9553365, 0.921061, 0.8775826, 0.8253356, 0.7648422, 0.6967067]}
allows:
  int64-through-int32: {says: the page promises nothing that far from 0}
earlier:
  "9.0":
    products: [950, a3, a2, 310b, 310p, 910]
    let:
      accurate_to: 65504 if product in ['310b', '310p'] else inf if product == '950' else 10**7
  "8.5": {products: [950, a3, a2], let: {accurate_to: 10**7}}
