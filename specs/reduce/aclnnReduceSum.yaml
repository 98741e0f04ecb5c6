format: 1
op: aclnnReduceSum
extends: total_over_axes
page: ops-math/math/reduce_sum/docs/aclnnReduceSum.md
header: aclnn_reduce_sum.h
products: [950, a3, a2, 310p, 910]
rename: {dim: dims, keepDim: keepDims}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values:
      summed: self.numel // max(out.numel, 1)
      points: "[1e39] if self.dtype == 'DOUBLE' else [1, -1]"  # just past float32
  dims: {in: int_array}
  keepDims: {in: bool}
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, dtype: dtype, shape: "reduced(self.shape, dims, keepDims)"}
rules:
  empty-not-complex:
    holds: not is_complex(out)
    when: self.numel == 0
    says: an empty self does not have a complex result
  conversion-defined:
    holds: castable(self, dtype)
    says: the conversion document, on which the page is silent, lets self's dtype convert to dtype
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dims-in-range, dims-distinct, out-shape, out-same-dtype]
compared: [dims-given, conversion-defined]
independent:
  self: other_axes(self, dims)
  out: other_axes(out, dims) if keepDims else axes_of(out)
aten: sum.dim_IntList(self, dims, keepDims, dtype=dtype)
oracle: accumulate.total(self, dims, dtype)
piecewise:
  call: long_lines.total(self, dims)
  when: self.dtype == dtype == out.dtype and (is_float(self) or is_integer(self)) and self.dtype != UINT64
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dims: [0]
    keepDims: false
    dtype: FLOAT
    out: {shape: [2], dtype: FLOAT}
  result: {out: [12, 16]}
errata:
  dims: Its range is empty for the 0-d tensor that the table allows. That counts as having one axis.
earlier:
  "8.5":
    page: ops-math/math/reduce_sum_op/docs/aclnnReduceSum.md
    products: [a3, a2]
