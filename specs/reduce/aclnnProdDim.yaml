format: 1
op: aclnnProdDim
extends: aclnn
page: ops-math/math/reduce_prod/docs/aclnnProdDim.md
header: aclnn_prod.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values:
      multiplied: self.numel // max(out.numel, 1)
      # 1e39 is just past float32, so that several such factors still fit a DOUBLE.
      points: "[1e39, 1, -1] if self.dtype == 'DOUBLE' else [1, -1]"
  dim: {in: int64}
  keepDim: {in: bool}
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, dtype: dtype, shape: "reduced(self.shape, dim, keepDim)"}
rules:
  self-castable: {holds: "castable(self, dtype)", says: self's dtype converts to dtype}
  self-cast-undisputed:
    holds: not cast_disputed(self, dtype)
    says: self is not converted from float to integer, or from complex to float
  empty-not-complex:
    holds: not is_complex(out)
    when: self.numel == 0
    says: an empty self does not have a complex result
  dim-in-range:
    holds: in_range(dim, self.rank)
    says: dim lies in [-rank, rank - 1]
errors:
  161001: ["*-null"]
  161002: [self-dtype, "*-rank-max", self-castable, dim-in-range, out-same-dtype]
compared: [self-cast-undisputed]
dims:
  rows: prod(self.shape[:wrapped(dim, self.rank)])
  reduced: self.shape[dim]
  columns: prod(self.shape[wrapped(dim, self.rank) + 1:])
draw:
  dim: axis(self.rank)
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepDim else axes_of(out)
aten: prod.dim_int(self, dim, keepDim, dtype=dtype)
oracle: accumulate.product(self, [dim], dtype)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    dim: 0
    keepDim: true
    dtype: FLOAT
    out: {shape: [1, 2], dtype: FLOAT}
  result: {out: [5.2521, 123.4761]}
earlier:
  "8.5": {products: [a3, a2]}
