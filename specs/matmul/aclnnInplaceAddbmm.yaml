format: 1
op: aclnnInplaceAddbmm
in_place_of: aclnnAddbmm
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnAddbmm&aclnnInplaceAddbmm.md
header: aclnn_addbmm.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef: {rank: 2}
errors:
  161001: [selfRef-null, batch1-null, batch2-null]
  161002:
    [selfRef-dtype, batch1-dtype, batch2-dtype, promotable, selfRef-stretches, batches-broadcast, batch1-rank,
     batch2-rank, same-depth, empty-together]
draw:
  selfRef: plane
example:
  args:
    selfRef: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    batch1: {shape: [1, 2, 3], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2]}
    batch2: {shape: [1, 3, 4], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]}
    beta: {value: 1, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
    cubeMathType: 1
  result: {selfRef: [7.2, 9.4, 11.6, 13.8, 18.4, 21.8, 25.2, 28.6]}
earlier:
  "8.5": {products: [950, a3, a2]}
