format: 1
op: aclnnThnnFusedLstmCell
extends: aclnn
page: ops-nn/rnn/thnn_fused_lstm_cell/docs/aclnnThnnFusedLstmCell.md
header: aclnn_thnn_fused_lstm_cell.h
products: [a3, a2]
params:
  inputGates:
    {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 2, strided: true, shape: gates_shape,
     values: {points: sigmoid_points()}}
  hiddenGates: {in: tensor, like: inputGates, dtype: inputGates.dtype, shape: gates_shape}
  cx: {in: tensor, like: inputGates, dtype: inputGates.dtype, dims: [batch, hidden]}
  inputBiasOptional: &bias
    {in: tensor, optional: true, like: inputGates, rank: 1, dtype: inputGates.dtype, shape: "gates_shape[1:]"}
  hiddenBiasOptional: *bias
  hyOut: &state {out: tensor, like: inputGates, dtype: inputGates.dtype, shape: cx.shape}
  cyOut: *state
  storageOut: {out: tensor, like: inputGates, dtype: inputGates.dtype, shape: gates_shape}
let:
  gates_shape: "[cx.shape[0], 4 * cx.shape[1]]"
  terms: "[inputGates, hiddenGates, inputBiasOptional, hiddenBiasOptional]"
rules:
  both-biases-or-none:
    holds: (inputBiasOptional is null) == (hiddenBiasOptional is null)
    says: the biases are given together
  not-empty: {holds: cx.numel > 0, says: "no size is 0, on which the page is silent"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape"]
compared: [both-biases-or-none, not-empty]
draw:
  state: shape(2)
  inputGates: "[state[0], 4 * state[1]]"
  cx: state
  hiddenBiasOptional: null if inputBiasOptional is null else inputBiasOptional.shape
independent: {"*": -2}
kernel: recurrent_kernel.cell(terms, cx)
faults:
  state-bias-ignored: dispatch
  forget-gate-biased: dispatch
  cell-tanh-overflows: special-values
oracle: lstm_cell.forward(terms, cx)
example:
  args:
    inputGates: &ones
      {shape: [3, 20], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1]}
    hiddenGates: *ones
    cx: {shape: [3, 5], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    inputBiasOptional: null
    hiddenBiasOptional: null
    hyOut: {shape: [3, 5], dtype: FLOAT}
    cyOut: {shape: [3, 5], dtype: FLOAT}
    storageOut: {shape: [3, 20], dtype: FLOAT}
  result:
    hyOut:
      [0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083,
       0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083, 0.8271083]
    cyOut:
      [1.72991, 1.72991, 1.72991, 1.72991, 1.72991, 1.72991, 1.72991, 1.72991, 1.72991, 1.72991, 1.72991,
       1.72991, 1.72991, 1.72991, 1.72991]
errata:
  gates: >-
    The page has the order i, g, f, o. PyTorch and the page of the gradient, which reads storageOut, have
    i, f, g, o. Either passes.
earlier:
  "8.5": {page: null}
