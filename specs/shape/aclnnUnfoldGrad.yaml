format: 1
op: aclnnUnfoldGrad
extends: aclnn
page: ops-math/conversion/unfold_grad/docs/aclnnUnfoldGrad.md
header: aclnn_unfold_grad.h
products: [950, a3, a2]
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [2, 8]
    shape: replaced(inputSizes, dim, windows) + [size]
    values: {summed: "min(windows, ceil_div(size, step))"}
  inputSizes: {in: int_array, length: [1, 8]}
  dim: {in: int64}
  size: {in: int64}
  step: {in: int64}
  gradIn: {out: tensor, like: gradOut, rank: [1, 8], dtype: gradOut.dtype, shape: inputSizes}
let:
  last: len(inputSizes) - 1
  windows: (inputSizes[dim] - size) // step + 1
  limit: (49088 if dim == last else 88) if gradOut.dtype == FLOAT else (32720 if dim == last else 72)
rules:
  one-axis-more: {holds: gradOut.rank == last + 2, says: gradOut has one axis more than inputSizes}
  window-count:
    holds: gradOut.shape[dim] == windows
    when: dim >= 0 and step > 0
    says: gradOut has a place along dim for each window
  size-in-range: {holds: "0 < size <= inputSizes[dim]", says: size is above 0 and at most the size of dim}
  step-positive: {holds: step > 0, says: step is above 0}
  dim-among-last-two: {holds: "dim in [last, last - 1, -1, -2]", says: dim is one of the last two axes}
  dim-not-negative: {holds: dim >= 0, says: dim counts from the front}
  size-within-limit:
    holds: size <= limit
    when: gradOut.dtype in [FLOAT, FLOAT16] and dim >= 0
    says: size is at most 49088 on the last axis and 88 on the one before, or 32720 and 72 in FLOAT16
    witness: {inputSizes: "[90, 2]", dim: 0, size: 89 if lead.dtype == FLOAT else 73, step: 1}
  both-within-limit:
    holds: max(size, step) <= limit
    says: step is within that limit too, which the table and the error row word differently, and so is BF16
    witness: {inputSizes: "[90, 2]", dim: 0, size: 2, step: 89}
errors:
  161001: [gradOut-null, gradIn-null]
  161002: ["*-dtype", "*-format"]
  561002: [window-count, one-axis-more, size-in-range, step-positive, dim-among-last-two, size-within-limit]
compared: [gradOut-contiguous, gradIn-contiguous, both-within-limit]
dims:
  batch: prod(inputSizes[:dim])
  windows: windows
  size: size
  step: step
  columns: prod(inputSizes[dim + 1:])
draw:
  counts: shape(min(max(lead.rank - 1, 1), 7))
  dim: len(counts) - pick([1, 2] if len(counts) > 1 else [1])
  most: >-
    (49088 if dim == len(counts) - 1 else 88) if lead.dtype == FLOAT else (32720 if dim == len(counts) - 1
    else 72)
  size: size(1, most)
  step: min(pick([1, 1, 2, size, ceil_div(size, 2), size + 1, size + 3]), most)
  inputSizes: replaced(counts, dim, (counts[dim] - 1) * step + size + between(0, step - 1))
independent:
  "*": "[place for place in range(last + 1) if place != dim]"
  inputSizes: "[place for place in range(last + 1) if place != dim]"
aten: unfold_backward(gradOut, inputSizes, dim, size, step)
oracle: columns.fold_line(gradOut, inputSizes, dim, size, step)
example:
  args:
    gradOut:
      {shape: [3, 2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]}
    inputSizes: [8, 2]
    dim: 0
    size: 3
    step: 2
    gradIn: {shape: [8, 2], dtype: FLOAT}
  result: {gradIn: [1, 4, 2, 5, 10, 16, 8, 11, 22, 28, 14, 17, 15, 18, 0, 0]}
errata:
  gradOut.rank: The table admits one axis, which leaves none for dim.
  size: The constraints demand a size and a step above their limits, which the error table refuses.
  example: Its data stops two elements short, and is counted on here.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5":
    rules:
      dim-among-last-two: null
      size-within-limit: null
      both-within-limit: null
      dim-below-rank: {holds: dim <= last, says: dim is below the length of inputSizes}
    errors: {561002: [dim-not-negative, dim-below-rank]}
    compared: [gradOut-contiguous, gradIn-contiguous]
    draw:
      dim: between(0, len(counts) - 1)
      most: 2**31
