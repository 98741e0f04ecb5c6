format: 1
op: aclnnSoftmax
extends: softmax_axis
page: ops-nn/activation/softmax_v2/docs/aclnnSoftmax.md
header: aclnn_softmax.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {weighed: "prod(self.shape[dim:][:1])"}
  dim: {in: int64}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  dim-in-range:
    holds: in_range(dim, self.rank)
    says: dim lies in [-rank, rank - 1]
  dim-dtype: {says: dim is an integer, untestable: the prototype makes it int64_t}
errors:
  161001: ["*-null"]
  161002: [dim-dtype, dim-in-range, self-dtype]
independent: other_axes(out, dim)
aten: _softmax(self, dim, false)
oracle: softmax.softmax(self, dim)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    out: {shape: [4, 2], dtype: FLOAT}
  result:
    out: [0.0021440088, 0.0021440088, 0.015842201, 0.015842201, 0.11705891, 0.11705891, 0.86495488,
      0.86495488]
earlier:
  "8.5": {products: [950, a3, a2]}
