format: 1
op: aclnnMaskedSelect
extends: aclnn
page: ops-math/conversion/masked_select_v3/docs/aclnnMaskedSelect.md
header: aclnn_masked_select.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, UINT16, UINT32, UINT64]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64], 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  mask: {in: tensor, dtypes: [BOOL, UINT8], rank: [0, 8], strided: true, values: {min: 0, max: 1}}
  out:
    out: tensor
    like: self
    strided: false
    dtype: self.dtype
    shape: "[prod(broadcast(self.shape, mask.shape))]"
    shape_from_data: true
rules:
  broadcastable: {holds: "broadcasts(self.shape, mask.shape)", says: self and mask broadcast}
errors:
  161001: ["*-null"]
  161002: [self-dtype, mask-dtype, broadcastable, out-shape]
dims:
  rows: prod(broadcast(self.shape, mask.shape)[:-1])
  columns: prod(broadcast(self.shape, mask.shape)[-1:])
draw:
  whole: shape(lead.rank)
  self: broadcastable(whole)
  mask: broadcastable(whole)
  mask.dtype: pick([BOOL, BOOL, BOOL, UINT8])
aten: {call: "masked_select(self, mask)", when: is_bool(mask)}
oracle: indexing.masked_select(self, mask)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mask: {shape: [4, 2], dtype: BOOL, data: [0, 0, 0, 0, 1, 1, 1, 1]}
    out: {shape: [8], dtype: FLOAT}
  result: {}
errata:
  out: The page does not say that the launch shortens it, which torch_npu relies on to learn the count.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {out: {rank: [1, 1]}}
