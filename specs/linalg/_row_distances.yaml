# The distances between the rows of `self`.
format: 1
extends: aclnn
params:
  self: {dims: [points, features]}
let:
  pairs: self.shape[0] * (self.shape[0] - 1) // 2
  orders: "[2, 2, 2, 1, 1, 0, inf, inf, 0.5, 1.5, 3]"
rules:
  has-features: {holds: "self.shape[1] > 0", says: a row is not empty}
compared: [has-features]
draw:
  features: size()
  # The work grows with the square of the points.
  self: "[min(size(), max(int((8000000 / max(features, 4)) ** 0.5), 2)), features]"
