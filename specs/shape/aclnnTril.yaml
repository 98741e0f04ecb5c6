format: 1
op: aclnnTril
extends: triangle
page: ops-math/conversion/tril/docs/aclnnTril&aclnnInplaceTril.md
header: aclnn_tril.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes:
      [DOUBLE, FLOAT, FLOAT16, INT16, INT32, INT64, INT8, UINT16, UINT32, UINT64, UINT8, BOOL, BF16,
       COMPLEX32, COMPLEX64]
    except: {a3 a2 310p 910: [COMPLEX32, COMPLEX64], 310p 910: [BF16]}
    rank: [2, 8]
    strided: true
  diagonal: {in: int64}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape, out-same-format, self-rank]
independent: range(-self.rank, -2)
aten: tril(self, diagonal)
oracle: shape.tril(self, diagonal)
piecewise: long_moves.triangle(self, diagonal, upper=false)
example:
  args:
    self: {shape: [3, 3], dtype: INT32, data: [9, 6, 3, 1, 2, 3, 3, 4, 1]}
    diagonal: 1
    out: {shape: [3, 3], dtype: INT32}
  result: {out: [9, 6, 0, 1, 2, 3, 3, 4, 1]}
errata:
  out: The parameter table calls it an input.
  errors: The row on differing shapes appears twice.
  formula: The worked examples say triu for tril.
earlier:
  "8.5":
    params:
      # The complex dtypes are listed for out but not for self, whose dtype it must have.
      self out: {except: {310p: [BF16]}, unclear: {950 a3 a2 310p 910: [COMPLEX32, COMPLEX64]}}
