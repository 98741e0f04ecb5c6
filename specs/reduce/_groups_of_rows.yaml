# The sum of each group of the rows of `gradY`. The operator says under `let` whether the groups `are_sizes`.
format: 1
extends: aclnn
params:
  gradY: {values: {summed: "gradY.shape[-2]"}}
  groupIdxOptional: {values: {duplicates: true}}  # no view overlaps itself, so that the groups add up
let:
  groups: gradY.shape[0] if groupIdxOptional is null else groupIdxOptional.shape[0]
rules:
  rank-fits-the-mode:
    holds: gradY.rank == (3 if groupIdxOptional is null else 2)
    says: gradY has two axes beside a list of groups, and three without
  list-at-most-2048:
    holds: groupIdxOptional.shape[0] <= 2048
    when: groupIdxOptional is not null
    says: the list has at most 2048 groups
    witness: {gradY: "[2049, 2]", groupIdxOptional: "[2049]"}
  at-most-2048-groups:
    holds: groups <= 2048
    says: there are at most 2048 groups, also without a list
    witness: {gradY: "[2049, 2, 2]", groupIdxOptional: "null"}
  not-empty: {holds: gradY.numel > 0 and groups > 0, says: no tensor is empty}
compared: [at-most-2048-groups]
dims:
  groups: groups
  rows: gradY.shape[-2]
  columns: gradY.shape[-1]
draw:
  count: size(1, 2048)
  gradY: "[count, size(), size()] if lead.rank == 3 else [size() + pick([0, count, 3 * count]), size()]"
  groupIdxOptional: null if gradY.rank == 3 else [count]
data: grouped_sums.uneven_groups(groupIdxOptional, gradY.shape[0], are_sizes)
faults:
  end-row-counted: tail
  empty-group-keeps-last-sum: stale-state
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
