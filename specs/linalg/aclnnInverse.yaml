format: 1
op: aclnnInverse
extends: square_matrices
page: ops-nn/index/matrix_inverse/docs/aclnnInverse.md
header: aclnn_inverse.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE]
    except: {a2: [DOUBLE]}
    unclear: {950 a3 a2: [COMPLEX64, COMPLEX128]}
    rank: [2, 8]
    strided: true
    values: {duplicates: false}  # a view that overlaps itself is singular, which a launch may refuse
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  out-same-dtype: {holds: out.dtype == self.dtype, says: out has the dtype of self}
  has-rows: {holds: self.numel > 0, says: self is not empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape, square]
data: matrix_data.invertible(self)
independent: range(-self.rank, -2)
aten: linalg_inv(self)
oracle: elimination.inverse(self)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [-2, 1, 1.5, -0.5]}
errata:
  self.dtypes: The header also lists the complex dtypes, so those are open.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5":
    params:
      self: {unclear: null, has: {a3: [COMPLEX128, COMPLEX64], a2: [COMPLEX128, COMPLEX64, DOUBLE]}}
      out: {unclear: null, has: {a3: [COMPLEX128, COMPLEX64], a2: [COMPLEX128, COMPLEX64, DOUBLE]}, dtype: null}
    rules:
      out-same-dtype: null
      out-castable: {holds: "castable(self, out)", says: the dtype of self can be cast to that of out}
      out-cast-agreed:
        holds: not cast_disputed(self, out)
        says: out needs no cast from complex to float, on which the documents conflict
    open: [out-dtype]
    errors: {161002: [out-castable, self-rank, out-rank-max]}
    draw: {out.dtype: null if chance(0.2) else self.dtype}
