format: 1
op: aclnnGRU
extends: recurrent
page: ops-nn/rnn/gru/docs/aclnnGRU.md
header: aclnn_gru.h
products: [a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: [2, 3], strided: true}
  params: {in: tensor_list, like: input, rank: [1, 2], dtype: input.dtype, shape: weight_shapes}
  hx: {in: tensor, optional: true, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  batchSizes: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  hasBias: {in: bool}
  numLayers: {in: int64}
  dropout: {in: double}
  train: {in: bool}
  bidirection: {in: bool}
  batchFirst: {in: bool}
  output: {out: tensor, like: input, dtype: input.dtype, shape: "input.shape[:-1] + [directions * hidden]"}
  hy: {out: tensor, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  rOut: &saved {out: tensor_list, optional: true, like: input, dtype: input.dtype, shape: saved_shapes}
  zOut: *saved
  nOut: *saved
  hnOut: *saved
  hOut: *saved
let:
  sequence: input
  weights: params
  states: null if hx is null else [hx]
  batch_sizes: "null"
  gates: 3
  layers: numLayers
  both_ways: bidirection
  biased: hasBias
  layout: "'batch-first' if batchFirst else 'steps-first'"
  lists: "[rOut, zOut, nOut, hnOut, hOut]"
rules:
  params-shape:
    holds: member_shapes(params) == weight_shapes
    when: runs > 0 and input.rank == 3
    says: the weights are [3H, I] or [3H, D * H], and [3H, H], and the biases [3H]
  input-has-batch: {holds: input.rank != 2, says: "input has three axes, since two are for batchSizes"}
  output-has-batch: {holds: output.rank == 3, when: batchSizes is null, says: output has three axes}
  lists-for-training:
    {holds: all(one is not null for one in lists), when: train, says: training has the lists that it fills}
  lists-length:
    holds: all(len(one) == runs for one in lists)
    when: train
    says: each list has a member for each layer and direction
  lists-dtype:
    holds: all(member.dtype == input.dtype for one in lists for member in one)
    when: train
    says: the lists of training have the dtype of input
  no-lists-for-inference:
    holds: all(one is null for one in lists)
    when: not train
    says: inference has no lists
  fixed-length:
    holds: batchSizes is null
    says: batchSizes is null
    witness: {batchSizes: "[drawn_steps]"}
  batchSizes-dtype: {witness: {batchSizes: "[drawn_steps]", batchSizes.dtype: INT32}}
  batchSizes-format: {witness: {batchSizes: "[drawn_steps]", batchSizes.format: NCHW}}
  batchSizes-rank-min: {witness: {batchSizes: "[]"}}
  batchSizes-rank-max: {witness: {batchSizes: "[drawn_steps, 1]"}}
errors:
  161001: ["*-null", lists-for-training]
  161002:
    [input-dtype, params-dtype, hx-dtype, output-dtype, hy-dtype, params-same-dtype, hx-same-dtype,
     output-same-dtype, hy-same-dtype, lists-dtype, weights-count, lists-length, input-rank, params-rank,
     hx-rank, hy-rank, output-has-batch, params-shape, fixed-length]
compared: [no-lists-for-inference]
draw:
  input: drawn_sequence
  params: drawn_weights
  batchSizes: "null"
  numLayers: drawn_layers
  dropout: pick([0, 0, 0.5, 1])
  rOut: &if_training saved_shapes if train else null
  zOut: *if_training
  nOut: *if_training
  hnOut: *if_training
  hOut: *if_training
data: recurrent_data.forward(network, 'input', 'params')
independent: {"*": 1, input: 0 if batchFirst else 1, output: 0 if batchFirst else 1, params: "[]"}
kernel: recurrent_kernel.gru(network, train)
faults:
  recurrent-product-in-bf16: precision
  state-bias-ignored: dispatch
  bias-escapes-reset-gate: dispatch
  first-layers-state-for-all: dispatch
  reverse-runs-forwards: dispatch
oracle: recurrent.gru(network, train)
example:
  args:
    input:
      {shape: [2, 3, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1]}
    params:
      [{shape: [15, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1]}, {shape: [15, 5], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}]
    hx: null
    batchSizes: null
    hasBias: false
    numLayers: 1
    dropout: 0
    train: true
    bidirection: false
    batchFirst: false
    output: &steps {shape: [2, 3, 5], dtype: FLOAT}
    hy: {shape: [1, 3, 5], dtype: FLOAT}
    rOut: [*steps]
    zOut: [*steps]
    nOut: [*steps]
    hnOut: [*steps]
    hOut: [*steps]
  result:
    hy:
      [0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467,
       0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467, 0.03413467]
    hnOut:
      [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.08987073, 0.08987073, 0.08987073, 0.08987073,
       0.08987073, 0.08987073, 0.08987073, 0.08987073, 0.08987073, 0.08987073, 0.08987073, 0.08987073,
       0.08987073, 0.08987073, 0.08987073]]
errata:
  rOut: The header gives the lists the shape of output, and the page [T, B, H], which counts.
  hy: It is called the last layer's state, but its shape has every layer's.
earlier:
  "9.1": {page: null}
