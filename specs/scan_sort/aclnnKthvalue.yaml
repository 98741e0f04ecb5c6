format: 1
op: aclnnKthvalue
extends: along_lines
page: ops-nn/index/gather_v2/docs/aclnnKthvalue.md
header: aclnn_kthvalue.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64], 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  k: {in: int64}
  dim: {in: int64}
  keepdim: {in: bool}
  valuesOut: {out: tensor, like: self, dtype: self.dtype, shape: "reduced(self.shape, [dim], keepdim)"}
  indicesOut:
    {out: tensor, dtypes: [INT64], rank: [1, 8], strided: true, shape: "reduced(self.shape, [dim], keepdim)"}
rules:
  k-in-range: {holds: 0 <= k <= line, says: k lies between 0 and the size of the axis dim}
  k-names-an-element: {holds: k != 0, says: "k is not 0, which the page admits and gives no result"}
  outputs-agree:
    holds: valuesOut.shape == indicesOut.shape
    says: valuesOut and indicesOut have one shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", outputs-agree, dim-in-range, k-in-range]
compared: ["*-rank-min"]
dims: {k: k}
draw:
  k: pick([between(1, line), between(1, line), ceil_div(line, 2), min(2, line)])
  keepdim: self.rank == 1 or chance(0.5)
independent:
  self: other_axes(self, dim)
  "*": other_axes(self, dim) if keepdim else axes_of(valuesOut)
aten: kthvalue(self, k, dim, keepdim)
oracle: order.kth(self, k, dim)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [0, 1.1, 2, 3, 4, 5, 6, 7]}
    k: 2
    dim: 1
    keepdim: true
    valuesOut: {shape: [2, 1], dtype: FLOAT}
    indicesOut: {shape: [2, 1], dtype: INT64}
  result: {valuesOut: [1.1, 5], indicesOut: [1, 1]}
errata:
  keepdim: >-
    With it the outputs are said to be as large as self, and their own rows give dim the size 1 whatever it
    is. The shapes are PyTorch's, and only outputs that differ from each other must be refused.
earlier:
  "8.5": {products: [a3, a2]}
