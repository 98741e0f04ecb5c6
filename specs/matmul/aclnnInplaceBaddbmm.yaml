format: 1
op: aclnnInplaceBaddbmm
in_place_of: aclnnBaddbmm
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnBaddbmm&aclnnInplaceBaddbmm.md
header: aclnn_baddbmm.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef: {rank: [2, 3]}
rules:
  same-batch: {holds: "batch1.shape[0] == batch2.shape[0]", says: batch1 and batch2 have one batch size}
  selfRef-shape:
    holds: selfRef.shape == product_shape or [1] + selfRef.shape == product_shape
    says: selfRef has the shape of the product, of which a batch of 1 may be left out
  one-dtype: null
  one-format: {says: "selfRef, batch1 and batch2 have one format"}
  batches-broadcast: null
  selfRef-stretches: null
  selfRef-like-self: null
  promotable: null
errors:
  161001: [selfRef-null, batch1-null, batch2-null]
  161002:
    [selfRef-dtype, batch1-dtype, batch2-dtype, "*-format", one-format, selfRef-broadcasts, same-batch,
     batch1-rank, batch2-rank, same-depth]
compared: [not-empty]
draw:
  batch: batch1.shape[0]
  selfRef: product_shape[1:] if batch == 1 and chance(0.3) else product_shape
  batch2.dtype: FLOAT16 if batch1.dtype == FLOAT and chance(0.15) else batch1.dtype
independent: [{"*": -3}, {selfRef: -2, batch1: -2}, {selfRef: -1, batch2: -1}]
errata:
  selfRef: >-
    The table asks only its last two axes to be the product's. With a smaller batch it cannot hold the result.
  cubeMathType: For 310p and 910 one note rules 4 out and the next ignores it, so it is open there.
earlier:
  "9.0":
    params: {selfRef batch1 batch2: {lacks: {a3 a2: [FRACTAL_NZ]}}}
  "8.5":
    products: [950, a3, a2]
    deterministic: false
    deterministic_on_request: [950]
    params: {cubeMathType: {choices: [0, 1, 2, 3]}}
    rules: {cube-has-fp32-add: null}
    draw: {cubeMathType: "pick([0, 0, 1, 2, 3])"}
    errata: {selfRef.rank: "The table gives two axes, but the example has the product's three."}
