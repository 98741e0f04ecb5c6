format: 1
op: aclnnBidirectionLSTMV2
extends: recurrent
page: ops-nn/rnn/bidirection_lstmv2/docs/aclnnBidirectionLSTMV2.md
header: aclnn_bidirection_lstmv2.h
products: [310p]
params:
  x: {in: tensor, dtypes: [FLOAT16], rank: [2, 3], strided: true}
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
  batchSizeOptional:
    {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true, values: {duplicates: true}}
  numLayers: {in: int64, choices: [1]}
  isbias: {in: bool}
  batchFirst: {in: bool}
  bidirection: {in: bool}
  packed: {in: bool}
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
  batch_sizes: batchSizeOptional
  layout: "'compact' if packed and batch_sizes is not null else 'steps-first'"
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
  x-layout: {holds: x.rank == (2 if is_merged else 3), says: "x has two axes if it is packed, and else three"}
  size-for-each-step:
    holds: batch_sizes.shape == [steps]
    when: batch_sizes is not null and batch_sizes.numel > 0
    says: there is a batch size for each step
  sizes-not-empty:
    holds: batch_sizes is null or batch_sizes.numel > 0
    says: batchSizeOptional is not empty, which may or may not stand for null
  rows-can-be-packed:
    holds: 0 < batch and batch + steps - 1 <= x.shape[0] and x.shape[0] <= batch * steps
    when: is_merged
    says: the rows of a packed x are the whole batch, and up to as many for each further step
  as-wide-as-hidden:
    holds: width == hidden
    says: input_size is hidden_size, since the page mixes them up
    witness: {drawn_width: drawn_hidden + size(1)}
left_out: {deep: null}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: ["*-shape", "*-rank", x-layout, size-for-each-step]
compared: [no-spare-weights, as-wide-as-hidden]
draw:
  drawn_width: drawn_hidden
  x: >-
    [between(drawn_batch + drawn_steps - 1, drawn_batch * drawn_steps), drawn_width] if is_merged
    else drawn_sequence
  initH: "[directions, drawn_batch, drawn_hidden]"
  initC: initH.shape
  wIh: "[drawn_rows, width]"
  wHh: "[drawn_rows, drawn_hidden]"
  bIhOptional: &if_biased "[drawn_rows] if isbias else null"
  bHhOptional: *if_biased
  wIhReverseOptional: wIh.shape if bidirection else null
  wHhReverseOptional: wHh.shape if bidirection else null
  bIhReverseOptional: &if_both "[drawn_rows] if isbias and bidirection else null"
  bHhReverseOptional: *if_both
  batchFirst: "false"
  batchSizeOptional: "[drawn_steps] if lead.rank == 2 or chance(0.6) else null"
  packed: lead.rank == 2 or (batchSizeOptional is null and chance(0.3))
data: recurrent_data.forward(network, 'x', [names[k] for k in used], 'batchSizeOptional')
independent:
  x: &batch 1 if batch_sizes is null else []
  initH: *batch
  initC: *batch
  yOut: *batch
  outputHOut: *batch
  outputCOut: *batch
kernel: recurrent_kernel.lstm_inference(network)
faults:
  state-bias-ignored: dispatch
  forget-gate-biased: dispatch
  reverse-runs-forwards: dispatch
  ended-sequence-goes-on: specialised-path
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
    batchSizeOptional: null
    numLayers: 1
    isbias: true
    batchFirst: false
    bidirection: true
    packed: false
    yOut: {shape: [2, 32, 64], dtype: FLOAT16}
    outputHOut: *cube
    outputCOut: *cube
  result: {}
errata:
  x.rank: The column says 3, and the note gives both shapes for a packed x. Two axes are the packed one.
  yOut: Three of its four shapes, and that of wHhReverseOptional, have input_size in place of hidden_size.
  batchSizeOptional: Its dtype is INT, which is read as INT32. Steps after a sequence's end have no content.
  gates: The page gives no order for the gates in a weight. PyTorch's passes, and so do i, g, f, o and f, i, o, g.
