format: 1
op: aclnnThnnFusedLstmCellBackward
extends: aclnn
page: ops-nn/rnn/thnn_fused_lstm_cell_grad/docs/aclnnThnnFusedLstmCellBackward.md
header: aclnn_thnn_fused_lstm_cell_backward.h
products: [a3, a2]
lead: cx
params:
  gradHyOptional: &above {in: tensor, optional: true, like: cx, dtype: cx.dtype, shape: cx.shape}
  gradCOptional: *above
  cx: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 2, strided: true, dims: [batch, hidden]}
  cy: {in: tensor, like: cx, dtype: cx.dtype, shape: cx.shape, values: {points: sigmoid_points()}}
  storage: {in: tensor, like: cx, dtype: cx.dtype, shape: "[cx.shape[0], 4 * cx.shape[1]]"}
  hasBias: {in: bool}
  gradGatesOut: {out: tensor, like: cx, dtype: cx.dtype, shape: storage.shape}
  gradCxOut: {out: tensor, like: cx, dtype: cx.dtype, shape: cx.shape}
  gradBiasOut: {out: tensor, optional: true, like: cx, rank: 1, dtype: cx.dtype}
rules:
  bias-given: {holds: gradBiasOut is not null, when: hasBias, says: gradBiasOut is given under hasBias}
  bias-fits:
    holds: gradBiasOut.shape == storage.shape[1:]
    when: hasBias
    says: gradBiasOut has an element for each column of storage
  unused-bias-fits:
    holds: gradBiasOut is not null and gradBiasOut.shape == storage.shape[1:]
    when: not hasBias
    says: gradBiasOut is given in that shape, though it is not computed
  some-gradient:
    holds: gradHyOptional is not null or gradCOptional is not null
    says: a gradient is given, since the page does not say what comes of none
    witness: {gradHyOptional: "null", gradCOptional: "null"}
  not-empty: {holds: cx.numel > 0, says: "no size is 0, on which the page is silent"}
errors:
  161001: ["*-null", bias-given]
  161002: ["*-dtype", "*-same-dtype", gradHyOptional-rank, gradCOptional-rank, cx-rank, cy-rank,
    storage-rank, gradGatesOut-rank, gradCxOut-rank, "*-shape", bias-fits]
compared: [unused-bias-fits, some-gradient, not-empty]
draw:
  gradCOptional: cx.shape if gradHyOptional is null else maybe(cx.shape)
  gradBiasOut: storage.shape[1:]
data: recurrent_data.activated(storage)
kernel: recurrent_kernel.cell_backward([gradHyOptional, gradCOptional], cx, cy, storage, hasBias)
faults:
  cell-gradient-dropped: dispatch
  bias-gradient-misses-tail: tail
oracle: lstm_cell.backward(gradHyOptional, gradCOptional, cx, cy, storage, hasBias)
example:
  args:
    gradHyOptional: &ones {shape: [1, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    gradCOptional: *ones
    cx: *ones
    cy: *ones
    storage:
      {shape: [1, 32], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    hasBias: true
    gradGatesOut: {shape: [1, 32], dtype: FLOAT}
    gradCxOut: {shape: [1, 8], dtype: FLOAT}
    gradBiasOut: {shape: [32], dtype: FLOAT}
  result:
    gradGatesOut:
      [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    gradCxOut: [1.419974, 1.419974, 1.419974, 1.419974, 1.419974, 1.419974, 1.419974, 1.419974]
    gradBiasOut:
      [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
errata:
  infinity: An infinite input is said to give NaN, where the formulas may give infinity. Either passes.
earlier:
  "8.5": {page: null}
