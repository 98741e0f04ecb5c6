# A network defines sequence, weights, states, batch_sizes, gates, layers, both_ways, biased, layout.
format: 1
extends: aclnn
let:
  directions: 2 if both_ways else 1
  runs: directions * layers
  per_run: 4 if biased else 2
  is_merged: layout in ['padded', 'compact']
  steps: "batch_sizes.shape[0] if is_merged else sequence.shape[1 if layout == 'batch-first' else 0]"
  batch: >-
    sequence.shape[0] // steps if layout == 'padded' else states[0].shape[1] if layout == 'compact'
    else sequence.shape[0 if layout == 'batch-first' else 1]
  width: sequence.shape[-1]
  hidden: weights[0].shape[0] // gates
  rows: gates * hidden
  state_shape: "[runs, batch, hidden]"
  saved_shapes: "[[steps, batch, hidden] for run in range(min(runs, 32))]"
  weight_shapes: >-
    [[[rows, width if k < per_run * directions else directions * hidden], [rows, hidden], [rows],
    [rows]][k % per_run] for k in range(per_run * min(runs, 32))]
  # These products have no float32 matrix unit.
  precision: "'FLOAT16' if product in ['310p', '910'] else sequence.dtype"
  network: "[sequence, weights, states, batch_sizes, batch, directions, biased, layout, precision]"
rules:
  has-layers: {holds: layers > 0, says: there is a layer}
  weights-count: {holds: len(weights) == per_run * runs, when: runs > 0, says: each run has its weights}
  not-empty: {holds: sequence.numel > 0 and hidden > 0, says: no size is 0}
left_out:
  deep: {when: layers > 16, says: "more than 16 layers, through which no bound is left"}
dims: {steps: steps, batch: batch, inputs: width, hidden: hidden}
draw:
  # Each step is computed after the one before, so long sequences are rare.
  drawn_steps: size(1, 65) if chance(0.1) else between(1, 4)
  drawn_batch: size()
  drawn_width: size()
  drawn_hidden: size(0, 1025)
  drawn_layers: pick([1, 1, 1, 2, 2, 3])
  drawn_sequence: >-
    [drawn_steps * drawn_batch, drawn_width] if is_merged else [drawn_batch, drawn_steps, drawn_width]
    if layout == 'batch-first' else [drawn_steps, drawn_batch, drawn_width]
  drawn_rows: gates * drawn_hidden
  drawn_weights: >-
    [[[drawn_rows, width if k < per_run * directions else directions * drawn_hidden],
    [drawn_rows, drawn_hidden], [drawn_rows], [drawn_rows]][k % per_run]
    for k in range(per_run * min(runs, 32))]
faults:
  recurrent-product-misses-tail: tail
