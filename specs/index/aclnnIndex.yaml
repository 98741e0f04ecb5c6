format: 1
op: aclnnIndex
extends: index_list
page: ops-nn/index/index/docs/aclnnIndex.md
header: aclnn_index.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64]
    except: {a3 a2 310p 910: [COMPLEX64], 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  indices: {in: tensor_list, dtypes: [INT32, INT64, BOOL], rank: [1, 8], strided: true}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype}
let:
  # Only out tells how many elements the masks select.
  selected: out.shape[out.rank - len(after) - 1] if masks else null
  picked: broadcast([selected] if masks else [], *lists)
rules:
  out-shape:
    holds: out.shape == before + picked + after
    says: out has the shape of the broadcast indices, with the axes of self that they leave
  masks-hold-enough:
    holds: selected <= max(one.numel for one in masks) or [selected] == broadcast([], *lists)[-1:]
    when: len(masks) > 0
    says: out is no longer than a mask can select
    witness: {self: "[3, 4]", indices: "[[3]]", indices.dtype: BOOL, out: "[4, 4]"}
errors:
  161001: [self-null]
  161002: [self-dtype, out-dtype, out-same-dtype]
compared: [one-kind, no-leading-axis-skipped, no-inner-axis-skipped, indices-rank-min]
sample: index_list.sample_take(lead.rank, lead.dtype, mode)
data: index_list.fitted(self, indices, selected)
independent:
  - {self: "range(taken - self.rank, 0)", out: "range(taken - self.rank, 0)"}
  - {indices: "range(-len(picked), 0) if plain else []", out: "range(len(picked)) if plain else []"}
aten: index.Tensor(self, [null if one.shape == [0] else one for one in indices])
oracle: index_list.take(self, indices, out)
example:
  args:
    self: {shape: [3, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    indices: [{shape: [1], dtype: INT64, data: [0]}, {shape: [1], dtype: INT64, data: [2]}]
    out: {shape: [1], dtype: FLOAT}
  result: {out: [3]}
errata:
  indices: >-
    The page writes Python's self[indices] and limits indices only from above, so negative ones count back.
earlier:
  "9.0": {params: {self out: {lacks: {950 310b: [COMPLEX64]}}}}
  "8.5":
    errata:
      self.rank: 'The table admits a 0-d self, which has no axis for an index to name. Such a call is open.'
    products: [a3, a2]
