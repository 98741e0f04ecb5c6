format: 1
op: aclnnCumsum
extends: along_lines
page: ops-math/math/cumsum/docs/aclnnCumsum.md
header: aclnn_cumsum.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {summed: "self.shape[dim] if self.rank > 0 else 1"}
  dim: {in: int64}
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, dtype: dtype, shape: self.shape}
rules:
  self-castable: {holds: "castable(self, out)", says: self's dtype converts to out's}
  self-cast-undisputed:
    holds: not cast_disputed(self, out)
    says: self is not converted from float to integer, or from complex to float
  # Where the dtypes differ, the page makes the constraints of aclnnCast apply.
  cast-input-contiguous:
    holds: self.contiguous
    when: is_complex(self) and self.dtype != dtype
    says: a complex self that must be converted is contiguous
    witness: {self: [2, 4], self.strides: [8, 2], self.dtype: COMPLEX128, dtype: COMPLEX64}
  cast-path-listed:
    holds: self.dtype in [FLOAT, BF16] or dtype in [FLOAT, BF16]
    when: self.dtype != dtype and COMPLEX64 in [self.dtype, dtype]
    products: [950]
    says: COMPLEX64 is converted only from or to FLOAT or BF16
errors:
  161001: ["*-null"]
  161002: [out-dtype, self-castable, dim-in-range, out-same-dtype, out-shape, "*-rank-max"]
compared: [self-cast-undisputed]
independent: other_axes(self, dim)
aten:
  call: cumsum(self, dim, dtype=dtype)
  when: dtype in [self.dtype, FLOAT, DOUBLE]  # in float32, nothing would round the elements to a half dtype
oracle: accumulate.running_total(self, dim, out, product)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    dim: 0
    dtype: FLOAT
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 4]}
earlier:
  "8.5": {products: [950, a3, a2]}
