# A convolution of three taps along the first axis of x, which is [steps, batch, hidden].
format: 1
extends: aclnn
params:
  # The pages demand that no intermediate result leaves the dtype's range.
  x: {dims: [steps, batch, hidden], values: {finite: true, min: -128, max: 128}}
  weight: {values: {finite: true, min: -128, max: 128}}
let:
  tokens: x.shape[0] * x.shape[1]
rules:
  some-tokens: {holds: tokens >= 1, says: x has a token}
  tokens-limit:
    holds: tokens <= 524288
    says: x has at most 524,288 tokens
    witness: {sizes: "[524289, 1, 384]"}
  hidden-least: {holds: "x.shape[2] >= 384", says: the hidden size is at least 384, witness: {sizes: "[2, 2, 320]"}}
  hidden-limit:
    holds: x.shape[2] <= 24576
    says: the hidden size is at most 24,576
    witness: {sizes: "[2, 2, 24640]"}
  hidden-aligned:
    holds: x.shape[2] % 64 == 0
    says: the hidden size is a multiple of 64
    witness: {sizes: "[2, 2, 416]"}
draw:
  sizes: "[size(), size(1, most_batches), size(384, 24576) // 64 * 64]"
  maskOptional: maybe([sizes[1], sizes[0]])
faults:
  taps-reversed: dispatch
  window-crosses-batches: tail
  history-lost-between-tiles: tail
  mask-not-transposed: dispatch
