format: 1
op: aclnnCumsumV2
extends: along_lines
page: ops-math/math/cumsum/docs/aclnnCumsumV2.md
header: aclnn_cumsum.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {summed: line}
  dim: {in: int64}
  exclusive: {in: bool}
  reverse: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range, out-shape, "*-rank-max"]
independent: other_axes(self, dim)
aten: {call: "cumsum(self, dim)", when: not (exclusive or reverse)}
oracle: accumulate.running_total(self, dim, out, product, exclusive, reverse)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    dim: 0
    exclusive: true
    reverse: false
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
