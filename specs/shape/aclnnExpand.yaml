format: 1
op: aclnnExpand
extends: aclnn
page: ops-math/math/expand/docs/aclnnExpand.md
header: aclnn_expand.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT32, INT64, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  size: {in: int_array}
  out: {out: tensor, like: self, dtype: self.dtype, shape: size, dims: [batch..., rows, columns]}
rules:
  size-for-each-axis: {holds: len(size) >= self.rank, says: size has an element for each axis of self}
  size-not-negative: {holds: all(n >= 0 for n in size), says: "no size is negative, as PyTorch's -1 is"}
  only-ones-grow:
    holds: all(own in [1, n] or n == -1 for own, n in zip(self.shape[::-1], size[::-1]))
    says: each axis of self is 1, or has its size
  out-shape: {holds: out.shape == size, when: -1 not in size, says: out has the shape size}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-same-dtype, size-for-each-axis, only-ones-grow, out-shape,
    self-rank-max]
draw:
  size: shape(min(lead.rank + pick([0, 0, 1, 2]), 8))
  self: "[1 if chance(0.4) else n for n in size[len(size) - lead.rank:]]"
independent: {self: axes_of(self), size: axes_of(out), out: axes_of(out)}
aten: expand_copy(self, size)
oracle: shape.expand(self, size)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    size: [4, 2]
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 4, 5, 6, 7]}
earlier:
  "8.5": {products: [a3, a2]}
