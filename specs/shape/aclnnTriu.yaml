format: 1
op: aclnnTriu
extends: triangle
page: ops-math/conversion/triu/docs/aclnnTriu&aclnnInplaceTriu.md
header: aclnn_triu.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes:
      [DOUBLE, FLOAT, FLOAT16, INT16, INT32, INT64, INT8, UINT16, UINT32, UINT64, UINT8, BOOL, BF16,
       COMPLEX32, COMPLEX64]
    except: {a3 a2 310p 910: [COMPLEX32, COMPLEX64], 310p 910: [BF16]}
    formats: [ND, NCHW, NHWC, HWCN, NDHWC, NCDHW]
    rank: [2, 8]
  diagonal: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
rules:
  not-a-vector: {holds: self.rank != 1, says: self does not have exactly one axis}
  format-not-private:
    holds: all(t.format in [ND, NCHW, NHWC, HWCN, NDHWC, NCDHW, NCL, NC, 'UNDEFINED'] for t in [self, out])
    says: neither self nor out has a private format
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", format-not-private, out-same-dtype, out-shape, out-same-format, self-rank-max, not-a-vector]
independent: range(-self.rank, -2)
aten: triu(self, diagonal)
oracle: shape.triu(self, diagonal)
piecewise: long_moves.triangle(self, diagonal, upper=true)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [9, 6, 3, 1, 2, 3, 3, 4, 1]}
    diagonal: -1
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [9, 6, 3, 1, 2, 3, 0, 4, 1]}
errata:
  self: The parameter table admits a 0-d tensor and the error table refuses it, so that is open.
earlier:
  "8.5":
    params: {self out: {has: {a3 a2: [COMPLEX32, COMPLEX64], 310p 910: [BF16, COMPLEX32, COMPLEX64]}}}
    rules:  # the parameter table admits empty tensors in place of 0-d ones
      not-a-vector: {holds: self.rank > 1, when: self.numel > 0, says: a self with elements has two axes}
