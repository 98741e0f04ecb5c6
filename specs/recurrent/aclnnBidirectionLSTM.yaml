format: 1
op: aclnnBidirectionLSTM
extends: recurrent
page: ops-nn/rnn/bidirection_lstm/docs/aclnnBidirectionLSTM.md
header: aclnn_bidirection_lstm.h
products: [310p]
params:
  x: {in: tensor, dtypes: [FLOAT16], rank: 3, strided: true}
  initH: &state {in: tensor, like: x, rank: 3, shape: state_shape}
  initC: *state
  wIh: {in: tensor, like: x, rank: 2, shape: "[rows, width]"}
  wHh: {in: tensor, like: x, rank: 2, shape: "[rows, hidden]"}
  bIhOptional: &bias {in: tensor, optional: true, like: x, rank: 1, shape: "[rows]"}
  bHhOptional: *bias
  wIhReverseOptional: {in: tensor, optional: true, like: x, rank: 2, shape: "[rows, width]"}
  wHhReverseOptional: {in: tensor, optional: true, like: x, rank: 2, shape: "[rows, hidden]"}
  bIhReverseOptional: *bias
  bHhReverseOptional: *bias
  numLayers: {in: int64, choices: [1]}
  isbias: {in: bool}
  batchFirst: {in: bool}
  bidirection: {in: bool}
  yOut: {out: tensor, like: x, shape: "x.shape[:-1] + [directions * hidden]"}
  outputHOut: &last {out: tensor, like: x, rank: 3, shape: state_shape}
  outputCOut: *last
let:
  sequence: x
  offered: >-
    [wIh, wHh, bIhOptional, bHhOptional, wIhReverseOptional, wHhReverseOptional, bIhReverseOptional,
    bHhReverseOptional]
  names: >-
    ['wIh', 'wHh', 'bIhOptional', 'bHhOptional', 'wIhReverseOptional', 'wHhReverseOptional',
    'bIhReverseOptional', 'bHhReverseOptional']
  used: "[k for k in range(4 * directions) if k % 4 < per_run]"
  weights: "[offered[k] for k in used]"
  hidden: wHh.shape[1]
  states: "[initH, initC]"
  gates: 4
  layers: 1
  both_ways: bidirection
  biased: isbias
  batch_sizes: "null"
  layout: "'steps-first'"
rules:
  has-layers: null
  weights-count: null
  not-empty: {holds: steps > 0, says: "there is a step, or no state is the last", witness: {drawn_steps: 0}}
  steps-first: {holds: not batchFirst, says: batchFirst is false}
  weights-given:
    holds: all(one is not null for one in weights)
    says: the weights and biases that isbias and bidirection call for are given
  no-spare-weights:
    holds: all(offered[k] is null for k in range(8) if k not in used)
    says: no other weight or bias is given
    witness: {isbias: "false", bIhOptional: "[drawn_rows]"}
left_out: {deep: null}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: ["*-shape", "*-rank"]
compared: [no-spare-weights]
draw:
  x: drawn_sequence
  wIh: "[drawn_rows, width]"
  wHh: "[drawn_rows, drawn_hidden]"
  bIhOptional: &if_biased "[drawn_rows] if isbias else null"
  bHhOptional: *if_biased
  wIhReverseOptional: wIh.shape if bidirection else null
  wHhReverseOptional: wHh.shape if bidirection else null
  bIhReverseOptional: &if_both "[drawn_rows] if isbias and bidirection else null"
  bHhReverseOptional: *if_both
  batchFirst: "false"
data: recurrent_data.forward(network, 'x', [names[k] for k in used])
independent: {x: 1, initH: 1, initC: 1, yOut: 1, outputHOut: 1, outputCOut: 1}
kernel: recurrent_kernel.lstm_inference(network)
faults:
  state-bias-ignored: dispatch
  forget-gate-biased: dispatch
  reverse-runs-forwards: dispatch
oracle: recurrent.lstm_inference(network)
example:  # with drawn elements, since the page's are all 0
  args:
    x: &cube {shape: [2, 32, 32], dtype: FLOAT16}
    initH: *cube
    initC: *cube
    wIh: &matrix {shape: [128, 32], dtype: FLOAT16}
    wHh: *matrix
    bIhOptional: &vector {shape: [128], dtype: FLOAT16}
    bHhOptional: *vector
    wIhReverseOptional: *matrix
    wHhReverseOptional: *matrix
    bIhReverseOptional: *vector
    bHhReverseOptional: *vector
    numLayers: 1
    isbias: true
    batchFirst: false
    bidirection: true
    yOut: {shape: [2, 32, 64], dtype: FLOAT16}
    outputHOut: *cube
    outputCOut: *cube
  result: {}
errata:
  gates: The page gives no order for the gates in a weight. PyTorch's passes, and so do i, g, f, o and f, i, o, g.
