format: 1
op: aclnnLSTM
extends: recurrent
page: ops-nn/rnn/dynamic_rnn/docs/aclnnLSTM.md
header: aclnn_lstm.h
products: [950, a3, a2, 310p, 910]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: [2, 3], strided: true}
  params: {in: tensor_list, like: input, rank: [1, 2], dtype: input.dtype, shape: weight_shapes}
  hx:
    {in: tensor_list, optional: true, like: input, rank: 3, dtype: input.dtype,
     shape: "[state_shape, state_shape]"}
  batchSizes:
    {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true, values: {duplicates: true}}
  hasBias: {in: bool}
  numLayers: {in: int64}
  dropout: {in: double}
  train: {in: bool}
  bidirectional: {in: bool}
  batchFirst: {in: bool}
  output:
    out: tensor
    like: input
    rank: 3
    dtype: input.dtype
    shape: ([steps, batch] if is_merged else input.shape[:2]) + [directions * hidden]
  hy: &state {out: tensor, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  cy: *state
  iOut: &saved
    {out: tensor_list, optional: true, like: input, rank: 3, dtype: input.dtype, shape: saved_shapes}
  jOut: *saved
  fOut: *saved
  oOut: *saved
  hOut: *saved
  cOut: *saved
  tanhCOut: *saved
let:
  sequence: input
  weights: params
  states: hx
  batch_sizes: batchSizes
  gates: 4
  layers: numLayers
  both_ways: bidirectional
  biased: hasBias
  layout: "'padded' if batchSizes is not null else 'batch-first' if batchFirst else 'steps-first'"
  has_lists: all(one is not null for one in [iOut, jOut, fOut, oOut, hOut, cOut, tanhCOut])
rules:
  input-layout:
    holds: input.rank == 2 and input.shape[0] == steps * batch if is_merged else input.rank == 3
    says: input has steps and batch as one axis with batchSizes, and as two without
  lists-for-training: {holds: has_lists, when: train, says: training has the lists that it fills}
  lists-for-inference:
    holds: has_lists
    when: not train
    says: the lists are given, though nothing is written to them
    witness:
      {train: "false", iOut: "null", jOut: "null", fOut: "null", oOut: "null", hOut: "null", cOut: "null",
       tanhCOut: "null"}
  no-dropout: {holds: dropout == 0, says: dropout is not supported}
  sizes-steps-first:
    holds: not batchFirst
    when: is_merged
    says: batchFirst is false with batchSizes, whose layout it does not change
    witness: {batchSizes: "[drawn_steps]", batchFirst: "true"}
errors:
  161001: ["*-null", lists-for-training]
  161002: [input-dtype, batchSizes-dtype, output-dtype, hy-dtype, cy-dtype]
compared: [lists-for-inference, sizes-steps-first]
draw:
  input: drawn_sequence
  params: drawn_weights
  batchSizes: "[drawn_steps] if lead.rank == 2 else null"
  numLayers: drawn_layers
  dropout: 0
  batchFirst: batchSizes is null and chance(0.5)
  iOut: saved_shapes
  jOut: saved_shapes
  fOut: saved_shapes
  oOut: saved_shapes
  hOut: saved_shapes
  cOut: saved_shapes
  tanhCOut: saved_shapes
data: recurrent_data.forward(network, 'input', 'params', 'batchSizes')
independent:
  "*": "[] if is_merged else 1"
  input: &batch "[] if is_merged else 0 if batchFirst else 1"
  output: *batch
  params: "[]"
kernel: recurrent_kernel.lstm(network, train)
faults:
  recurrent-product-in-bf16: precision
  state-bias-ignored: dispatch
  forget-gate-biased: dispatch
  first-layers-state-for-all: dispatch
  reverse-runs-forwards: dispatch
  ended-sequence-goes-on: specialised-path
oracle: recurrent.lstm(network, train)
example:
  args:
    input: {shape: [1, 1, 1], dtype: FLOAT, data: [1]}
    params:
      [{shape: [4, 1], dtype: FLOAT, data: [1, 1, 1, 1]}, {shape: [4, 1], dtype: FLOAT, data: [1, 1, 1, 1]}]
    hx: null
    batchSizes: null
    hasBias: false
    numLayers: 1
    dropout: 0
    train: true
    bidirectional: false
    batchFirst: false
    output: &one {shape: [1, 1, 1], dtype: FLOAT}
    hy: *one
    cy: *one
    iOut: [*one]
    jOut: [*one]
    fOut: [*one]
    oOut: [*one]
    hOut: [*one]
    cOut: [*one]
    tanhCOut: [*one]
  result:
    output: [0.3696064]
    hy: [0.3696064]
    cy: [0.5567699]
    iOut: [[0.7310586]]
    jOut: [[0.7615942]]
    fOut: [[0.7310586]]
    oOut: [[0.7310586]]
    hOut: [[0.3696064]]
    cOut: [[0.5567699]]
    tanhCOut: [[0.5055769]]
errata:
  input.rank: The column says 3, but with batchSizes the note gives two axes.
  gates: The page gives no order for the gates in a weight. It uses PyTorch's names, so i, f, g, o counts.
  batchSizes: The page gives no content to the steps after a sequence has ended.
earlier:
  "9.1": {products: [a3, a2, 310p, 910]}
  "8.5": {page: null}
