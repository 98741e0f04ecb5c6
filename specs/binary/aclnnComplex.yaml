format: 1
op: aclnnComplex
extends: unpromoted_tensors
page: ops-math/math/complex/docs/aclnnComplex.md
header: aclnn_complex.h
products: [950, a3, a2, 310p, 910]
rename: {self: real, other: imag}
params:
  real:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE]
    rank: [0, 8]
    strided: true
  imag: {in: tensor, like: real, dtype: real.dtype}
  out:
    out: tensor
    like: real
    dtypes: [COMPLEX32, COMPLEX64, COMPLEX128]
    dtype: promote(real, COMPLEX32)
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: [real-dtype, imag-dtype, real-format, imag-format, broadcastable, real-rank, imag-rank,
    imag-same-dtype]
draw:
  out.dtype: null
independent: elementwise
aten: complex(real, imag)
oracle: complex_parts.from_parts(real, imag)
example:
  args:
    real: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    imag: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: COMPLEX64}
  result: {out: [[0, 1], [1, 1], [2, 1], [3, 2], [4, 2], [5, 2], [6, 3], [7, 3]]}
errata:
  out: >-
    The page pairs its dtypes with those of the inputs on 950 and a3 alone. No other pair is tried anywhere.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
