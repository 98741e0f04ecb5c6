format: 1
op: aclnnExpandIntoJaggedPermute
extends: aclnn
page: ops-nn/index/expand_into_jagged_permute/docs/aclnnExpandIntoJaggedPermute.md
header: aclnn_expand_into_jagged_permute.h
products: [a3, a2]
params:
  permute:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    dims: [tables]
    values: {index_below: permute.numel, unique_over: [0], duplicates: false}
  inputOffset: &offsets
    in: tensor
    like: permute
    dtype: permute.dtype
    shape: "[permute.numel + 1]"
    values: {duplicates: false}
  outputOffset: *offsets
  outputSize: {in: int64}
  outputPermuteOut: {out: tensor, like: permute, dtype: permute.dtype, shape: "[outputSize]"}
rules:
  lengths-agree:
    holds: inputOffset.numel == outputOffset.numel == permute.numel + 1
    when: permute.rank == inputOffset.rank == outputOffset.rank == 1
    says: both offsets have one element more than permute
  offsets-can-rise:
    holds: outputSize >= permute.numel and (permute.numel > 0 or outputSize == 0)
    says: the offsets can rise strictly from 0 to outputSize
  attribute-fits-inputs:
    says: outputSize matches the shapes of the inputs
    untestable: the page relates outputSize to the elements of the inputs, and to no input's shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002: [lengths-agree, attribute-fits-inputs]
dims: {elements: outputSize}
draw:
  outputSize: max(size(), permute.numel * pick([1, 2, 3, 5])) + between(0, 3) if permute.numel else 0
data: jagged.fitted(permute, outputSize)
oracle: jagged.expanded(permute, inputOffset, outputOffset, outputSize)
allows:
  input-zero-stride-as-one: {says: no two offsets and no two tables are equal}
example:
  args:
    permute: {shape: [3], dtype: INT32, data: [1, 0, 2]}
    inputOffset: {shape: [4], dtype: INT32, data: [0, 3, 5, 8]}
    outputOffset: {shape: [4], dtype: INT32, data: [0, 2, 4, 6]}
    outputSize: 6
    outputPermuteOut: {shape: [6], dtype: INT32}
  result: {outputPermuteOut: [3, 4, 0, 1, 5, 6]}
errata:
  inputOffset: >-
    The table wants it to end at outputSize, and the example's does not. In the other cases it does.
earlier:
  "8.5": {params: {outputPermuteOut: {called: outputPermuteOutOut}}}
