# Where `self` would go in the lines of `sortedSequence`, which are sorted, or which `sorter` sorts.
format: 1
extends: aclnn
params:
  sortedSequence: {dims: [lines..., length]}
  sorter: {values: {index_below: "sortedSequence.shape[-1]"}}
rules:
  promotable: {holds: len(readings) > 0, says: sortedSequence and self have a promoted dtype}
data: search.in_order(sortedSequence, self, sorter)
