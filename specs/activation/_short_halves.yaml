# A gated unit that halves the last axis of `input`, which is short.
format: 1
extends: aclnn
params:
  input: {values: {points: gate_points()}}
let:
  halved: "input.shape[:-1] + [input.shape[-1] // 2]"
rules:
  even-axis: {holds: "input.shape[-1] % 2 == 0", says: the last axis has an even size}
  short-rows:
    holds: input.shape[-1] <= 1024
    says: the last axis has at most 1024 elements
    witness: {input: "[2, 1026]"}
  few-rows:
    holds: prod(input.shape[:-1]) <= 200000
    says: there are at most 200,000 rows
    witness: {input: "[200001, 2]"}
dims:
  rows: prod(input.shape[:-1])
  columns: input.shape[-1] // 2
draw:
  half: size(1, 512)
  # Every longer aim ends at the limit, which leaves no tail.
  input: "shape(max(lead.rank, 1) - 1) + [2 * (half - (pick([0, 0, 1, 37]) if half == 512 else 0))]"
faults:
  halves-swapped: dispatch
  second-half-starts-on-a-block: tail
allows:
  crash-on-one-element: {says: the input has an axis of even size}
