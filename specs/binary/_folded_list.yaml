# A list of tensors of one dtype, which are combined element by element.
format: 1
extends: aclnn
params:
  out: {dims: [rows..., columns]}
let:
  shapes: member_shapes(tensors)
rules:
  tensors-given: {holds: len(tensors) > 0, says: the list is not empty}
  tensors-one-dtype: {holds: same(member_dtypes(tensors)), says: the tensors have one dtype}
  broadcastable: {holds: broadcasts(*shapes), when: len(tensors) > 0, says: the tensors broadcast}
dims:
  members: len(tensors)
draw:
  whole: shape(lead.rank)
  # Long lists are added in groups, and only small tensors get them.
  count: pick([1, 2, 2, 2, 3, 3, 4, 5] + ([8, 16, 17, 33, 65] if prod(whole) <= 512 else []))
  tensors: shuffled([whole] + [broadcastable(whole) for n in range(count - 1)])
faults: {last-group-missed: tail, odd-member-missed: tail}
