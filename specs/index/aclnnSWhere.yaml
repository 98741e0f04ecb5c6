format: 1
op: aclnnSWhere
extends: aclnn
page: ops-math/math/select/docs/aclnnSWhere.md
header: aclnn_s_where.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  condition: {in: tensor, dtypes: [UINT8, BOOL], rank: [0, 8], strided: true, values: {points: [0]}}
  self:
    in: tensor
    dtypes: [FLOAT, INT32, UINT64, INT64, UINT32, FLOAT16, UINT16, INT16, INT8, UINT8, DOUBLE, BOOL,
      COMPLEX64, COMPLEX128, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out: {out: tensor, like: self, dtype: common, shape: broadcast(*shapes), dims: [rows..., columns]}
let:
  shapes: "[condition.shape, self.shape, other.shape]"
  common: promote(self, other)
rules:
  inputs-promote: {holds: common is not null, says: self and other have a common dtype}
  inputs-broadcast: {holds: broadcasts(*shapes), says: the three inputs broadcast}
  few-broadcast-axes:
    holds: merged_rank(*shapes) < 6
    when: limits_broadcast(common)
    says: the broadcast document allows these dtypes at most five axes after merging
    witness: {whole: "[2] * 6", other: "[2, 1, 2, 1, 2, 1]", self.dtype: DOUBLE, other.dtype: DOUBLE}
errors:
  161001: ["*-null"]
  161002: [condition-dtype, self-dtype, other-dtype, condition-rank, self-rank, other-rank, inputs-promote,
    inputs-broadcast, out-shape]
compared: [few-broadcast-axes]
draw:
  whole: shape(lead.rank)
  self: "[pick([1, n]) for n in whole] if chance(0.2) else whole"
  condition: broadcastable(whole) if self.shape == whole else whole
  other: broadcastable(whole)
  condition.dtype: pick([BOOL, BOOL, BOOL, UINT8])
independent: elementwise
aten: where.self(condition, self, other)
oracle: index.where(condition, self, other, out.dtype)
example:
  args:
    condition: {shape: [4, 2], dtype: BOOL, data: [0, 0, 0, 0, 1, 1, 1, 1]}
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0, 0, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 0, 0, 0, 7]}
errata:
  out: The page does not relate its dtype to the inputs, so any but their common one is open.
earlier:
  "8.5": {products: [950, a3, a2]}
