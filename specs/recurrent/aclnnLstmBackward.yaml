format: 1
op: aclnnLstmBackward
extends: recurrent
page: ops-nn/rnn/single_layer_lstm_grad/docs/aclnnLstmBackward.md
header: aclnn_lstm_backward.h
products: [950, a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: [2, 3], strided: true}
  hx: {in: tensor_list, like: input, rank: 3, dtype: input.dtype, shape: "[state_shape, state_shape]"}
  params: {in: tensor_list, like: input, rank: [1, 2], dtype: input.dtype, shape: weight_shapes}
  dy: {in: tensor, like: input, dtype: input.dtype, shape: "input.shape[:-1] + [directions * hidden]"}
  dh: &state {in: tensor, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  dc: *state
  i: &saved
    {in: tensor_list, like: input, rank: 3, dtype: input.dtype, shape: saved_shapes,
     values: {duplicates: true}}
  g: *saved
  f: *saved
  o: *saved
  h: *saved
  c: *saved
  tanhc: *saved
  batchSizesOptional:
    {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true, values: {duplicates: true}}
  hasBias: {in: bool}
  numLayers: {in: int64}
  dropout: {in: double}
  train: {in: bool}
  bidirectional: {in: bool}
  batchFirst: {in: bool}
  outputMask: {in: bool_array, optional: true, length: 4}
  dxOut: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  dhPrevOut: &first {out: tensor, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  dcPrevOut: *first
  dparamsOut: {out: tensor_list, like: input, rank: [1, 2], dtype: input.dtype, shape: weight_shapes}
let:
  sequence: input
  weights: params
  states: hx
  batch_sizes: batchSizesOptional
  gates: 4
  layers: numLayers
  both_ways: bidirectional
  biased: hasBias
  layout: "'padded' if batch_sizes is not null else 'batch-first' if batchFirst else 'steps-first'"
  saved: "[i, f, g, o, h, c, tanhc]"
rules:
  input-layout:
    holds: input.rank == 2 and input.shape[0] == steps * batch if is_merged else input.rank == 3
    says: input has steps and batch as one axis with batch sizes, and as two without
  no-dropout: {holds: dropout == 0, says: "dropout is 0, since the call has no mask"}
  training: {holds: train, says: "train is true, or the forward pass has saved nothing"}
  all-gradients:
    holds: outputMask is null or all(outputMask)
    says: no gradient is masked, which is not supported yet
    witness: {outputMask: "[true, false, true, true]"}
  sizes-steps-first:
    holds: not batchFirst
    when: is_merged
    says: batchFirst is false with batch sizes, whose layout it does not change
    witness: {batchSizesOptional: "[drawn_steps]", batchFirst: "true"}
  # The error table has a row for the shapes in a list, and none for its length.
  weights-fit:
    holds: >-
      all(one.shape == shape for given in [params, dparamsOut] for one, shape in zip(given, weight_shapes))
    when: len(params) == len(dparamsOut) == per_run * runs
    says: each weight and its gradient have the shape of their place in the list
  saved-fit:
    holds: all(one.shape == [steps, batch, hidden] for given in saved for one in given)
    says: each saved tensor has the shape [steps, batch, hidden]
  states-fit: {holds: all(one.shape == state_shape for one in hx), says: hx holds states of every run}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", dy-shape, dh-shape, dc-shape, "*PrevOut-shape", dxOut-shape,
    weights-fit, saved-fit, states-fit, "*-rank", input-layout, has-layers]
compared: [training, sizes-steps-first]
draw:
  input: drawn_sequence
  params: drawn_weights
  batchSizesOptional: "[drawn_steps] if lead.rank == 2 else null"
  numLayers: drawn_layers
  dropout: 0
  train: "true"
  batchFirst: batchSizesOptional is null and chance(0.5)
  outputMask: maybe([true, true, true, true])
data: recurrent_data.backward(network, dy, ['i', 'f', 'g', 'o', 'h', 'c', 'tanhc'], 'batchSizesOptional')
kernel: recurrent_kernel.gradients(network, dy, [dh, dc], saved)
faults:
  recurrent-product-in-bf16: precision
  cell-gradient-dropped: dispatch
  first-state-taken-as-zero: dispatch
  weight-gradient-of-one-step: dispatch
  directions-not-added: dispatch
  ended-sequence-goes-on: specialised-path
oracle: recurrent_backward.gradients(network, dy, [dh, dc], saved)
example:
  args:
    input: &ones {shape: [1, 1, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    hx: [*ones, *ones]
    params:
      [&weight {shape: [32, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]},
       *weight, &bias {shape: [32], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}, *bias]
    dy: *ones
    dh: *ones
    dc: *ones
    i: [*ones]
    g: [*ones]
    f: [*ones]
    o: [*ones]
    h: [*ones]
    c: [*ones]
    tanhc:
      [{shape: [1, 1, 8], dtype: FLOAT, data: [0.7615942, 0.7615942, 0.7615942, 0.7615942, 0.7615942,
       0.7615942, 0.7615942, 0.7615942]}]
    batchSizesOptional: null
    hasBias: true
    numLayers: 1
    dropout: 0
    train: true
    bidirectional: false
    batchFirst: false
    outputMask: null
    dxOut: &state {shape: [1, 1, 8], dtype: FLOAT}
    dhPrevOut: *state
    dcPrevOut: *state
    dparamsOut:
      [&matrix {shape: [32, 8], dtype: FLOAT}, *matrix, &vector {shape: [32], dtype: FLOAT}, *vector]
  result:
    dxOut: [0, 0, 0, 0, 0, 0, 0, 0]
    dhPrevOut: [0, 0, 0, 0, 0, 0, 0, 0]
    dcPrevOut: [1.839949, 1.839949, 1.839949, 1.839949, 1.839949, 1.839949, 1.839949, 1.839949]
errata:
  params: Its length is given as D * B * num_layers, but the members that are listed are twice as many.
  gates: The page gives no order for the gates in a weight. It uses PyTorch's names, so i, f, g, o counts.
  formula: It starts from gradients of 0, though dh and dc give them.
  example: It tags its tensors of three axes as NCL, where the table has ND alone.
  infinity: An infinite input is said to give NaN, where the formulas may give infinity. Either passes.
earlier:
  "9.1": {products: [a3, a2]}
  "8.5": {page: null}
