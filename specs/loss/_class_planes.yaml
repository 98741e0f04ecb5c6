# A loss of `self`, [samples, classes, height, width], with a label for each place under `target`.
format: 1
extends: aclnn
params:
  self: {dims: [batch, channels, rows, columns]}
  target: {values: {index_below: classes, points: "[ignoreIndex] if 0 <= ignoreIndex < classes else []"}}
let:
  classes: self.shape[1]
  places: removed(self.shape, 1)
rules:
  has-classes: {holds: classes > 0, says: C is not 0}
draw:
  ignoreIndex: pick([-100, -1, classes, 2**32] + ([0, between(0, classes - 1)] if classes > 1 else []))
