format: 1
op: aclnnSlice
extends: aclnn
page: ops-math/conversion/slice/docs/aclnnSlice.md
header: aclnn_slice.h
products: [950, a3, a2, 910]
deterministic: false
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT32, INT64, BOOL]
    except: {"910": [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  start: {in: int64}
  end: {in: int64}
  step: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "replaced(self.shape, dim, kept)"}
let:
  line: self.shape[dim]
  first: min(start, line) if start >= 0 else max(start + line, 0)
  last: max(first, min(end, line) if end >= 0 else end + line)
  kept: ceil_div(last - first, step)
rules:
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
  step-positive: {holds: step > 0, says: step is above 0}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank, dim-in-range, step-positive, out-same-dtype, out-shape]
dims:
  batch: prod(self.shape[:wrapped(dim, self.rank)])
  rows: line
  columns: prod(self.shape[wrapped(dim, self.rank) + 1:])
draw:
  dim: axis(self.rank)
  low: pick([0, min(1, line // 2), line // 2, between(0, line // 2)])
  high: pick([line, line, between(min(low + 1, line), line)])
  # Past either end, and crossed. PyTorch passes the largest int64 for an open end.
  far: "[line, line + 3, -line - 1, -line - 3, 2**32, -2**32]"
  start: pick(far) if chance(0.1) else pick([low, low, low - line])
  end: >-
    pick(far + [0, low]) if chance(0.1) else pick([high, high - line if high < line else 2**63 - 1])
  step: pick([1, 1, 1, 1, 2, 2, 3, between(1, line + 1)])
independent: other_axes(self, dim)
aten: slice.Tensor(self, dim, start, end, step)
oracle: shape.every(self, dim, first, step, kept)
piecewise: long_moves.every(self, dim, first, step)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    start: 1
    end: 3
    step: 1
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [2, 3, 4, 5]}
earlier:
  "9.0":
    # The formula wraps an end before the start of the axis round again, and later pages do not.
    rules:
      end-not-before-axis: {holds: end >= -line, says: end does not count back past the start of dim}
      out-shape:
        holds: out.shape == replaced(self.shape, dim, kept)
        when: end >= -line
        says: out has the shape of the slice
