# Circular padding, forward and backward. A spec says under `let` how many `padded_axes` it has.
format: 1
extends: aclnn
params:
  self: {dims: [batch, channels, height, width]}
let:
  whole: padded(self.shape, padding)
rules:
  padding-below-size:
    holds: all(amount < self.shape[-1 - i // 2] for i, amount in enumerate(padding))
    says: every padding is below the size of its axis
  padding-not-negative: {holds: min(padding) >= 0, says: no padding is negative}
  only-batch-empty: {holds: "0 not in self.shape[-padded_axes - 1:]", says: no axis of self but N is 0}
  rows-fit-on-chip:
    holds: whole[-1] < width_limit
    says: the last axis after padding is below the page's limit for the dtype
    witness: {self: "[1] * (lead.rank - 1) + [98176]", padding: "[0] * (2 * padded_axes)"}
draw:
  padding: >-
    [between(0, min(n - 1, pick([0, 2, 2, 9, n]))) for n in self.shape[::-1][:padded_axes] for _ in range(2)]
with:
  out:
    rules:
      out-padded:
        holds: out.rank == self.rank and out.shape[-padded_axes:] == whole[-padded_axes:]
        says: the padded axes of out have their size in self and their padding
