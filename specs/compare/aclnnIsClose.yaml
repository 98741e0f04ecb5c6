format: 1
op: aclnnIsClose
extends: tensor_predicate
page: ops-math/math/is_close/docs/aclnnIsClose.md
header: aclnn_isclose.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self, dtype: self.dtype}
  rtol: {in: double}
  atol: {in: double}
  equalNan: {in: bool}
  out: {out: tensor, like: self, dtypes: [BOOL], except: {}, shape: broadcast(*shapes)}
rules:
  tolerances-not-negative:
    holds: rtol >= 0 and atol >= 0
    says: no tolerance is negative, on which the page is silent
    witness: {rtol: -1}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, out-shape]
draw:
  rtol: pick([1e-5, 1e-5, 1e-3, 0.01, 0.25, 0.5, 1, 0])
  atol: pick([1e-8, 1e-8, 1e-3, 0.1, 0.5, 1, 2, 0])
  out.dtype: BOOL
data: likeness.about_the_limit(self, other, rtol, atol)
independent: elementwise
aten: isclose(self, other, rtol, atol, equalNan)
allows:
  int*-through-float: {says: "the tolerances are real, so integers are compared in float32"}
oracle: likeness.is_close(self, other, rtol, atol, equalNan)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 1, 2, 3, 3]}
    rtol: 1
    atol: 1
    equalNan: false
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [1, 1, 1, 1, 0, 1, 1, 1]}
errata:
  other: The parameter table wants the dtype of self, and the error table only one that promotes with it.
earlier:
  "9.0":
    params:
      equalNan: {called: equal_nan}
      # The page lists floats alone, and the header has integers too.
      self other: {unclear: {950 a3 a2 310p 910: [BOOL, INT16, INT32, INT64, INT8, UINT8]}}
    compared: ["*-unclear", other-same-dtype]
  "8.5":
    products: [a3, a2]
    params:
      # The two must have one dtype, but other has a shorter list.
      self other: {unclear: {a3 a2: [BOOL, DOUBLE, INT16, INT64, INT8, UINT8]}}
    rules:
      self-whole:
        holds: self.shape == broadcast(*shapes)
        says: self does not grow by broadcasting, since the parameter table gives out its shape
        witness: {self: "[1, 3]", other: "[2, 3]"}
    open: [out-dtype, promotable]
    errors: {161002: [other-same-dtype, self-rank-max, other-rank-max]}
    compared: ["*-unclear", self-whole]
    draw: {self: whole}
