# Products of groups along k, each added to its matrix of yRef. x lies as (K, M).
format: 1
extends: aclnn
params:
  groupList: {values: {duplicates: false}}  # a broadcast view would repeat its entries
let:
  g: groupList.shape[0]
  k: x.shape[0]
  m: x.shape[1]
  n: weight.shape[1]
  most_columns: 65535
  arguments: "[x, weight, groupList, groupListType, yRef]"
rules:
  x-transposed: {holds: transposeX, says: transposeX is true}
  weight-not-transposed: {holds: not transposeWeight, says: transposeWeight is false}
  same-depth: {holds: "weight.shape[0] == k", when: transposeX and not transposeWeight, says: x and weight agree on K}
  yRef-size:
    holds: yRef.numel == g * m * n
    when: transposeX and not transposeWeight and groupList.rank == 1 and g > 0
    says: yRef has M times N elements for each group
  yRef-axes:
    holds: yRef.shape in [[g, m, n], [g * m, n]] or yRef.numel != g * m * n
    says: yRef is (groups, M, N), or has the first two of those as one axis
    witness: {x: "[8, 3]", weight: "[8, 5]", yRef: "[g, 5, 3]"}
  not-empty: {holds: "min(g, k, m, n) > 0", says: no tensor is empty}
  group-count:
    holds: g <= 1024
    says: there are at most 1,024 groups
    witness: {x: "[8, 2]", weight: "[8, 2]", groupList: "[1025]"}
  axes-fit:
    holds: max(m, n) <= most_columns and k < 2**31 - 16
    says: M and N are within the page's limit, and K fits INT32 when aligned
    witness: {x: "[1, most_columns + 1]", weight: "[1, 1]", groupList: "[1]"}
draw:
  x: "[size(pick([1, 40, 130])), size(pick([1, 1, 17]), 65535)]"
  weight: "[k, size(pick([1, 1, 17]), 65535)]"
  groupList: "[size(pick([1, 2, 3]), 1024)]"
  yRef: "[g, m, n]"
  transposeX: "true"
  transposeWeight: "false"
dims: {groups: g, m: m, k: k, n: n}
data: grouped_add.data(arguments)
faults:
  boundary-one-late: tail
  boundary-rounded-to-tile: tail
  last-group-takes-the-rest: tail
  depth-tail-lost: tail
  tile-sums-in-16-bits: precision
  product-in-input-dtype: precision
  target-overwritten: stale-state
