format: 1
op: aclnnGRUBackward
extends: recurrent
page: ops-nn/rnn/gru_grad/docs/aclnnGRUBackward.md
header: aclnn_gru_backward.h
products: [a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: [2, 3], strided: true}
  params: {in: tensor_list, like: input, rank: [1, 2], dtype: input.dtype, shape: weight_shapes}
  hx: &state {in: tensor, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  dy: {in: tensor, like: input, rank: 3, dtype: input.dtype, shape: "input.shape[:2] + [directions * hidden]"}
  dh: *state
  r: &saved
    {in: tensor_list, like: input, rank: 3, dtype: input.dtype, shape: saved_shapes,
     values: {duplicates: true}}
  z: *saved
  n: *saved
  hn: *saved
  h: *saved
  batchSizes: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  hasBias: {in: bool}
  numLayers: {in: int64}
  bidirection: {in: bool}
  batchFirst: {in: bool}
  dxOut: {out: tensor, like: input, rank: 3, dtype: input.dtype, shape: input.shape}
  dhPrevOut: {out: tensor, like: input, rank: 3, dtype: input.dtype, shape: state_shape}
  dparamsOut: {out: tensor_list, like: input, rank: [1, 2], dtype: input.dtype, shape: weight_shapes}
let:
  sequence: input
  weights: params
  states: "[hx]"
  batch_sizes: "null"
  gates: 3
  layers: numLayers
  both_ways: bidirection
  biased: hasBias
  layout: "'batch-first' if batchFirst else 'steps-first'"
  saved: "[r, z, n, hn, h]"
rules:
  input-has-batch: {holds: input.rank == 3, when: batchSizes is null, says: input has three axes}
  fixed-length:
    holds: batchSizes is null
    says: batchSizes is null, since it is not supported yet
    witness: {batchSizes: "[drawn_steps]"}
  batchSizes-dtype: {witness: {batchSizes: "[drawn_steps]", batchSizes.dtype: INT32}}
  batchSizes-format: {witness: {batchSizes: "[drawn_steps]", batchSizes.format: NCHW}}
  batchSizes-rank-min: {witness: {batchSizes: "[]"}}
  batchSizes-rank-max: {witness: {batchSizes: "[drawn_steps, 1]"}}
  # The error table has a row for the shapes in a list, and none for its length.
  weights-fit:
    holds: >-
      all(one.shape == shape for given in [params, dparamsOut] for one, shape in zip(given, weight_shapes))
    when: len(params) == len(dparamsOut) == per_run * runs
    says: each weight and its gradient have the shape of their place in the list
  saved-fit:
    holds: all(one.shape == [steps, batch, hidden] for given in saved for one in given)
    says: each saved tensor has the shape [steps, batch, hidden]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", hx-shape, dy-shape, dh-shape, dxOut-shape, dhPrevOut-shape,
    weights-fit, saved-fit, "*-rank", input-has-batch, has-layers]
draw:
  input: drawn_sequence
  params: drawn_weights
  batchSizes: "null"
  numLayers: drawn_layers
data: recurrent_data.backward(network, dy, ['r', 'z', 'n', 'hn', 'h'])
kernel: recurrent_kernel.gradients(network, dy, [dh], saved)
faults:
  recurrent-product-in-bf16: precision
  reset-gate-skipped: dispatch
  first-state-taken-as-zero: dispatch
  weight-gradient-of-one-step: dispatch
  directions-not-added: dispatch
oracle: recurrent_backward.gradients(network, dy, [dh], saved)
example:
  args:
    input: &halves {shape: [2, 1, 4], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]}
    params:
      [&weight {shape: [12, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1,
       0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1,
       0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]}, *weight, &bias
       {shape: [12], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}, *bias]
    hx: &state {shape: [1, 1, 4], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5]}
    dy: {shape: [2, 1, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    dh: *state
    r: [{shape: [2, 1, 4], dtype: FLOAT, data: [0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3]}]
    z: [*halves]
    n: [{shape: [2, 1, 4], dtype: FLOAT, data: [0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2]}]
    hn: [{shape: [2, 1, 4], dtype: FLOAT, data: [0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3]}]
    h: [*halves]
    batchSizes: null
    hasBias: true
    numLayers: 1
    bidirection: false
    batchFirst: false
    dxOut: {shape: [2, 1, 4], dtype: FLOAT}
    dhPrevOut: {shape: [1, 1, 4], dtype: FLOAT}
    dparamsOut:
      [&matrix {shape: [12, 4], dtype: FLOAT}, *matrix, &vector {shape: [12], dtype: FLOAT}, *vector]
  result:
    dxOut: [0.4446757, 0.4446757, 0.4446757, 0.4446757, 0.351144, 0.351144, 0.351144, 0.351144]
    dhPrevOut: [1.139149, 1.139149, 1.139149, 1.139149]
errata:
  hx: The page and its example pass a list, and the header one tensor, which counts.
  params: Its length is given as D * B * num_layers, but the members that are listed are twice as many.
  formula: It joins the gates' gradients as z, r, n. The weights of aclnnGRU have r, z, n, which counts.
earlier:
  "9.1": {page: null}
