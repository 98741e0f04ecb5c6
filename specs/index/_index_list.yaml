# `self[indices]`, as Python writes it. Each member of `indices` takes the next axis of self, or as a mask as
# many as it has. For an axis that is skipped, as in `x[:, i]`, torch_npu passes a tensor of shape [0] in the
# dtype of self. No page mentions that, so such calls are open, and judged as it means them.
format: 1
extends: aclnn
params:
  indices:
    values:
      index_below: null if masks else max(self.shape[:taken])
      min: null if masks else -max(self.shape[:taken])
let:
  given: "[one for one in indices if one.shape != [0]]"
  masks: "[one for one in given if is_bool(one)]"
  lists: "[one.shape for one in given if not is_bool(one)]"
  widths: "[one.rank if is_bool(one) else 1 for one in indices]"
  taken: sum(widths)
  starts: "[sum(widths[:number]) for number in range(len(indices))]"
  named: "[number for number, one in enumerate(indices) if one.shape != [0]]"
  skipped: "[self.shape[start] for start, one in zip(starts, indices) if one.shape == [0]]"
  # The axes of the indices take the place of those that they name if these are neighbours, and else go first.
  before: skipped[:named[0]] if named[-1] - named[0] < len(named) else []
  after: skipped[len(before):] + self.shape[taken:]
  plain: len(given) == len(indices) and not masks
rules:
  indices-dtype:
    holds: all(one.dtype in [INT32, INT64, BOOL] for one in given)
    says: every index is INT32, INT64 or BOOL
  some-index: {holds: len(given) > 0, says: indices has a member that is not of shape 0}
  indices-within-rank:
    holds: len(indices) <= max(self.rank, 1)
    says: indices has no more members than self has axes
    witness: {self: "[3]", indices: "[[2], [2]]", indices.dtype: INT64}
  masks-fit:
    holds: >-
      all(one.shape == self.shape[start:start + one.rank] for start, one in zip(starts, indices)
          if is_bool(one) and one.shape != [0])
    says: a mask has the shape of the axes that it stands for
    witness: {self: "[3, 4]", indices: "[[2]]", indices.dtype: BOOL}
  masks-leave-axes:
    holds: taken <= self.rank and 0 not in widths
    when: len(masks) > 0 and len(indices) <= self.rank
    says: each mask stands for some axes, and they leave one for each further index
    witness: {self: "[3, 4]", indices: "[[3, 4], [1]]", indices.dtype: "[BOOL, INT64]"}
  indices-broadcast:
    holds: broadcasts([], *lists)
    says: the indices broadcast
    witness: {self: "[3, 4]", indices: "[[2], [3]]", indices.dtype: INT64}
  places-to-name:
    holds: all(self.shape[start] > 0 for start, one in zip(starts, indices) if one.numel > 0)
    says: an axis has a position for its indices to name
  one-kind:
    holds: same([one.dtype for one in given])
    says: the indices have one dtype
    witness: {mode: "'mixed'"}
  no-leading-axis-skipped:
    holds: len(given) == 0 or named[0] == 0
    says: the first index is not of shape 0
    witness: {mode: "'leading'"}
  no-inner-axis-skipped:
    holds: len(given) == 0 or named[-1] - named[0] < len(named)
    says: no index between two others is of shape 0
    witness: {mode: "'inner'"}
  no-last-axis-skipped:
    holds: len(given) == 0 or named[-1] == len(indices) - 1
    says: the last index is not of shape 0, which may also mean that it names nothing
compared: [one-kind, no-leading-axis-skipped, no-inner-axis-skipped]
dims:
  rows: prod(self.shape[:taken])
  columns: prod(self.shape[taken:])
  indices: prod(picked)
draw:
  mode: "'masks' if chance(0.2) else 'lists'"
allows:
  "inputs-stop-at-*": {says: indices has no more members than self has axes}
