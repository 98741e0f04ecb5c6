# The first versions of MoeInitRouting, whose caller numbers the slots.
format: 1
extends: aclnn
params:
  x: {dims: [tokens, hidden]}
  expertIdx: {dims: [_, k]}
let:
  slots: expertIdx.numel
  expanded_shape: "[min(x.shape[0], activeNum) * expertIdx.shape[1], x.shape[1]]"
rules:
  experts-for-each-token: {holds: "expertIdx.shape[0] == x.shape[0]", says: expertIdx has a row for each token}
  active-not-negative: {holds: activeNum >= 0, says: activeNum is not negative}
  some-index-fits:
    holds: expandedRowIdxOut.shape == [slots] or expandedRowIdxOut.shape == expandedExpertIdxOut.shape
    says: expandedRowIdxOut has an element for each slot, or at least the shape of expandedExpertIdxOut
draw:
  x: "[size(1, 2097152), size()]"
  expertIdx: "[x.shape[0], size(1, min(2097152 // max(x.shape[0], 1), 1024))]"
  activeNum: pick([x.shape[0], x.shape[0], x.shape[0] + 3, between(min(1, x.shape[0]), x.shape[0])])
faults:
  unstable-sort: special-values
  unstable-merge-of-runs: buffer-budget
  experts-sorted-as-16-bit-floats: precision
  gather-and-scatter-indices-swapped: dispatch
  numbers-of-slots-ignored: specialised-path
