format: 1
op: aclnnTopk
extends: along_lines
page: ops-math/math/topk/docs/aclnnTopk.md
header: aclnn_topk.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64]
    except: {a3 a2: [UINT16, UINT32, UINT64]}
    rank: [1, 8]
    strided: true
  k: {in: int64}
  dim: {in: int64}
  largest: {in: bool}
  sorted: {in: bool}
  valuesOut: {out: tensor, like: self, dtype: self.dtype, shape: "replaced(self.shape, dim, k)"}
  indicesOut:
    {out: tensor, dtypes: [INT64], rank: [1, 8], strided: true, shape: "replaced(self.shape, dim, k)"}
rules:
  k-in-range: {holds: 0 <= k <= line, says: k lies between 0 and the size of the axis dim}
  sorted-true: {holds: sorted, says: sorted is true}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", dim-in-range, k-in-range]
dims: {k: k}
draw:
  # Mostly k follows the line. Otherwise it is a size of its own, for which the line makes room.
  own_k: size() if chance(0.35) else 0
  dim: axis(lead.rank)
  self: >-
    [max(length, own_k * pick([1, 2, 3])) if place == wrapped(dim, lead.rank) else length
     for place, length in zip(range(lead.rank), shape(lead.rank))]
  k: min(own_k, line) or (0 if line == 0 or chance(0.03) else between(1, pick([line, line, min(line, 16)])))
  sorted: true
independent: other_axes(self, dim)
aten: topk(self, k, dim, largest, sorted)
oracle: order.top(self, k, dim, largest)
piecewise:
  call: long_lines.sort(self, dim, largest, stable=false)
  when: self.numel == line
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2.5, 3, 4, 5.5, 6, 7]}
    k: 2
    dim: 1
    largest: true
    sorted: true
    valuesOut: {shape: [2, 2], dtype: FLOAT}
    indicesOut: {shape: [2, 2], dtype: INT64}
  result: {valuesOut: [3, 2.5, 7, 6], indicesOut: [3, 2, 3, 2]}
earlier:
  "9.1": {params: {self valuesOut: {has: {a3 a2: [UINT16, UINT32, UINT64]}}}}
  "8.5":
    page: ops-nn/index/gather_elements/docs/aclnnTopk.md
    products: [a3, a2]
    params:  # The page has a list for a3 alone.
      self valuesOut: {lacks: {a3: [UINT16, UINT32, UINT64]}, unclear: {a2: [UINT16, UINT32, UINT64]}}
    compared: ["*-unclear"]
