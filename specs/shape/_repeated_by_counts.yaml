# Each of `slices` slices comes as often as `repeats` says, which makes `total` of them. One count serves all.
format: 1
extends: aclnn
params:
  repeats: {values: {min: 0, duplicates: false}}  # only a drawn view may tie the counts together
rules:
  total-reachable:
    holds: total >= 0 and (total == 0 if slices == 0 else repeats.numel != 1 or total % slices == 0)
    says: natural counts can add up to the size after repeating
dims: {slices: slices, copies: "total // max(slices, 1)"}
data: repeats.adding_up(repeats, slices, total)
with:
  outputSize:
    let: {total: outputSize}
    draw:
      copies: size() if chance(0.6) else pick([1, 2, 2, 3])
      outputSize: >-
        slices * copies if repeats.numel == 1 or slices == 0 or not repeats.contiguous
        else max(slices * copies - between(0, slices - 1), 0)
  self:
    rules:
      count-for-each-slice:
        holds: repeats.numel in [1, slices]
        when: repeats.rank <= 1
        says: repeats has one element, or one for each slice
    draw:
      repeats: "[slices] if chance(0.75) else pick([[], [1]])"
