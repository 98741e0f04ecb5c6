# The products along the axis of `input` that the scalar `dim` names.
format: 1
extends: aclnn
params:
  input: {values: {multiplied: "input.shape[dim.value] if input.rank else 1"}}
let:
  along: wrapped(dim.value, input.rank)
rules:
  has-axis:
    holds: input.rank > 0
    says: input has an axis, or the range of dim would be empty
    witness: {input: "[]"}
  dim-finite: {says: dim is finite, untestable: an INT32 always is}
compared: [has-axis]
dims:
  rows: prod(input.shape[:along])
  reduced: input.shape[along]
  columns: prod(input.shape[along + 1:])
draw:
  dim: axis(input.rank)
