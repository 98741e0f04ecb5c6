format: 1
op: aclnnInplaceMaskedScatter
extends: masked_in_place
page: ops-nn/index/masked_scatter/docs/aclnnInplaceMaskedScatter.md
header: aclnn_masked_scatter.h
products: [950, a3, a2]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
    strided: true
  mask: {in: tensor, dtypes: [BOOL, UINT8], values: {min: 0, max: 1}}
  source: {in: tensor, like: selfRef, strided: false, dtype: selfRef.dtype}
rules:
  mask-rank-within-self:
    holds: mask.rank <= selfRef.rank
    says: mask has no more axes than selfRef
    witness: {selfRef: "[3]", mask: "[1, 3]"}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, mask-dtype, shapes-broadcast, mask-rank-within-self, source-same-dtype]
compared: [mask-contiguous, source-contiguous]
draw:
  mask.dtype: pick([BOOL, BOOL, BOOL, UINT8])
  # Where source is the smaller, the mask is thinned to fit it.
  source: >-
    pick([selfRef.shape, selfRef.shape, [selfRef.numel + between(0, 9)], [ceil_div(selfRef.numel, 3)],
          [2, ceil_div(selfRef.numel, 4)]])
data: indexing.mask_within(selfRef, mask, source)
aten: {call: "masked_scatter_(selfRef, mask, source)", when: is_bool(mask)}
oracle: indexing.masked_scatter(selfRef, mask, source)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mask: {shape: [4, 2], dtype: BOOL, data: [0, 0, 0, 0, 1, 1, 1, 1]}
    source: {shape: [4, 2], dtype: FLOAT, data: [10, 10, 10, 10, 10, 10, 10, 10]}
  result: {selfRef: [0, 1, 2, 3, 10, 10, 10, 10]}
errata:
  formula: >-
    It gives no order. PyTorch's is demanded, in which the selected elements take those of source in turn.
