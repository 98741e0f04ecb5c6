format: 1
op: aclnnLogSoftmax
extends: softmax_axis
page: ops-nn/activation/log_softmax_v2/docs/aclnnLogSoftmax.md
header: aclnn_logsoftmax.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {weighed: "prod(self.shape[dim:][:1])"}
  dim: {in: int64}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  dim-in-range:
    holds: in_range(dim, self.rank)
    says: dim lies in [-rank, rank - 1]
errors:
  161001: ["*-null"]
  161002: [dim-in-range, "*-dtype"]
compared: ["*-rank-min"]
independent: other_axes(out, dim)
aten: _log_softmax(self, dim, false)
oracle: softmax.log_softmax(self, dim)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    dim: 1
    out: {shape: [3, 3], dtype: FLOAT}
  result:
    out: [-2.407606, -1.407606, -0.407606, -2.407606, -1.407606, -0.407606, -2.407606, -1.407606, -0.407606]
earlier:
  "8.5":
    page: ops-nn/activation/logsoftmax_v2/docs/aclnnLogSoftmax.md
    products: [a3, a2]
