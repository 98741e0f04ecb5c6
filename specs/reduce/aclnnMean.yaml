format: 1
op: aclnnMean
extends: total_over_axes
page: ops-math/math/reduce_mean/docs/aclnnMean.md
header: aclnn_mean.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values:
      averaged: self.numel // max(out.numel, 1)
      points: "[1e39] if self.dtype == 'DOUBLE' else [1, -1]"  # just past float32
  dim: {in: int_array}
  keepDim: {in: bool}
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, shape: "reduced(self.shape, dim, keepDim)"}
rules:
  empty-not-complex:
    holds: not is_complex(out)
    when: self.numel == 0
    says: an empty self does not have a complex result
  dim-dtype: {says: dim holds INT64, untestable: an aclIntArray is always int64}
  self-castable: {holds: "castable(self, dtype)", says: self's dtype converts to dtype}
  self-cast-undisputed:
    holds: not cast_disputed(self, dtype)
    says: self is not converted from float to integer, or from complex to float
  dtype-castable: {holds: "castable(dtype, out)", says: dtype converts to out's dtype}
  dtype-cast-undisputed:
    holds: not cast_disputed(dtype, out)
    says: the mean is not converted from float to integer, or from complex to float
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", dim-in-range, dim-distinct, out-shape, self-castable, dtype-castable]
compared: [dim-given, self-cast-undisputed]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepDim else axes_of(out)
aten: mean.dim(self, dim, keepDim, dtype=dtype)
oracle: accumulate.mean(self, dim, dtype, out.dtype)
piecewise:
  call: long_lines.total(self, dim, mean=true)
  when: self.dtype == dtype == out.dtype and is_float(self)
example:
  args:
    self: {shape: [2, 2, 2], dtype: INT64, data: [2, 3, 5, 8, 4, 12, 6, 7]}
    dim: [1, 2]
    keepDim: false
    dtype: INT64
    out: {shape: [2], dtype: INT64}
  result: {out: [4, 7]}
errata:
  formula: It divides by the size of dim, which must be read as the number of elements reduced.
  rounding: The page does not say how an integer mean is rounded, so it may be rounded up or down.
earlier:
  "8.5": {products: [a3, a2]}
