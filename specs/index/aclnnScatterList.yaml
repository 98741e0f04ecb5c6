format: 1
op: aclnnScatterList
extends: aclnn
page: ops-nn/index/scatter_list/docs/aclnnScatterList.md
header: aclnn_scatter_list.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  varRef:
    inout: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32]
    rank: [0, 8]
    strided: true
  indice:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [0, 8]
    strided: true
    values: {index_below: "whole[axis] - updates.shape[axis] + 1"}
  updates: {in: tensor, like: varRef, dtype: "varRef[0].dtype"}
  maskOptional:
    in: tensor
    optional: true
    dtypes: [UINT8]
    rank: [0, 8]
    strided: true
    values: {min: 0, max: 1}
  reduceOptional: {in: string, optional: true, choices: [update]}
  axis: {in: int64}
let:
  count: len(varRef)
  whole: "[count] + varRef[0].shape"
  along: wrapped(axis, updates.rank)
  members_alike: same(member_shapes(varRef)) and varRef[0].rank > 0
  axis_inside: 0 < abs(axis) < updates.rank
  updates_fit: >-
    updates.rank == len(whole) and updates.shape[0] == count and (not axis_inside or
    (updates.shape[axis] <= whole[axis] and removed(updates.shape, axis) == removed(whole, axis)))
  indice_fits: indice.shape in [[count], [count, 2]]
  mask_fits: maskOptional == null or maskOptional.shape == [count]
left_out:
  pairs:
    when: varRef != null and indice != null and indice.shape == [count, 2]
    says: an indice of two columns, whose meaning the page does not give
rules:
  one-dtype: {holds: all(one.dtype == updates.dtype for one in varRef), says: varRef has the dtype of updates}
  members-given: {holds: count > 0, says: the list is not empty}
  not-empty: {holds: updates.numel > 0, says: updates has elements}
  members-alike: {holds: members_alike, products: [950], says: "the members have one shape, with an axis"}
  updates-fit:
    holds: updates_fit
    products: [950]
    says: updates has a slice for each member, which has its shape but may be shorter along axis
  indice-fits: {holds: indice_fits, products: [950], says: indice has one or two numbers for each member}
  mask-fits: {holds: mask_fits, products: [950], says: the mask has an element for each member}
  axis-inside: {holds: axis_inside, products: [950], says: axis names an axis of updates other than the first}
  shapes-as-on-950:
    holds: members_alike and updates_fit and indice_fits and mask_fits and axis_inside
    products: [a3, a2]
    says: the shapes are related as the page demands for 950, without which it gives them no meaning
  updates-broadcast:
    holds: broadcasts(varRef[0].shape, updates.shape)
    products: [a3, a2]
    says: updates and the members broadcast
    witness: {varRef: "[[5, 4]]", updates: "[1, 2, 4]", axis: 1}
errors:
  161001: ["*-null"]
  161002: [varRef-dtype, indice-dtype, reduceOptional-choice, one-dtype]
  561002: [members-alike, updates-fit, indice-fits, mask-fits, axis-inside]
compared: [updates-broadcast]
dims:
  members: count
  heads: prod(whole[1:along])
  rows: whole[axis]
  run: updates.shape[axis]
  columns: prod(whole[along + 1:])
draw:
  member: shape(min(max(lead.rank, 1), 7))
  varRef: "[member] * size(1, 128)"
  axis: pick([1, -1]) * between(1, len(member)) if chance(0.6) else -min(2, len(member))
  length: pick([1, 1, between(1, whole[axis]) if product == '950' else pick([1, whole[axis]])])
  updates: replaced(whole, axis, length)
  indice: "[count]"
  maskOptional: "[count] if chance(0.4) else null"
kernel: scatter_runs_kernel.into_members(varRef, indice, updates, maskOptional, along)
faults:
  runs-share-first-offset: specialised-path
  run-offset-in-8-bits: integer-width
  last-runs-lost: tail
  member-mask-ignored: dispatch
oracle: scatter_runs.into_members(varRef, indice, updates, maskOptional, along)
example:
  args:
    varRef:
      - {shape: [3, 2], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0]}
    indice: {shape: [1], dtype: INT64, data: [1]}
    updates: {shape: [1, 1, 2], dtype: FLOAT, data: [10, 11]}
    maskOptional: null
    reduceOptional: update
    axis: -2
  result: {varRef: [[0, 0, 10, 11, 0, 0]]}
errata:
  formula: >-
    It has an index name a member, which fits neither axis nor the shapes under the constraints. By those,
    each member has its own index, which is read as the place along axis where its slice of updates starts.
    A member whose mask is 0 stays as it is.
  errors: The constraints promise 561002 on 950, which the error table lacks.
  example: Its indice has two columns. This is a like call with one.
earlier:
  "9.1": {products: [a3, a2], errors: {561002: null}}
  "9.0":
    params:
      varRef: {called: var}
      indice: {called: indices}
      maskOptional: {called: mask}
      reduceOptional: {called: reduce, optional: false}
    open: [reduceOptional-null]
  "8.5": {page: null}
