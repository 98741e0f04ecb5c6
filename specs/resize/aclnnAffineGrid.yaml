format: 1
op: aclnnAffineGrid
extends: aclnn
page: ops-math/math/affine_grid/docs/aclnnAffineGrid.md
header: aclnn_affine_grid.h
products: [a3, a2, 910]
params:
  theta: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {"910": [BF16]}, rank: 3, strided: true}
  size: {in: int_array, length: [4, 5]}
  alignCorners: {in: bool}
  out: {out: tensor, like: theta, rank: [4, 5], dtype: theta.dtype, shape: "size[:1] + plane + [len(plane)]"}
let: {plane: "size[2:]"}
rules:
  theta-shape:
    holds: theta.shape == [size[0], len(plane), len(plane) + 1]
    says: theta is [N, 2, 3] for a size of four elements, and [N, 3, 4] for one of five
  size-positive: {holds: all(n > 0 for n in size), says: every element of size is above 0}
  size-within-100000:
    holds: max(size[:1] + size[-2:]) <= 100000
    says: N, H and W are at most 100,000
errors:
  161001: ["*-null"]
  161002: [theta-dtype, out-same-dtype, theta-rank, size-length, theta-shape, out-shape]
dims: {batch: "size[0]", depth: "size[2] if len(size) == 5 else null", height: "size[-2]", width: "size[-1]"}
draw:
  sizes: shape(pick([3, 4]))
  theta: "[sizes[0], len(sizes) - 1, len(sizes)]"
  size: sizes[:1] + [between(1, 5)] + sizes[1:]
independent: {theta: 0, size: 0, out: 0}
aten: affine_grid_generator(theta, size, alignCorners)
oracle: affine_grid.grid(theta, plane, alignCorners)
example:
  args:
    theta: {shape: [1, 2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5]}
    size: [1, 1, 2, 3]
    alignCorners: false
    out: {shape: [1, 2, 3, 2], dtype: FLOAT}
  result: {out: [1.5, 1, 1.5, 3, 1.5, 5, 2.5, 5, 2.5, 7, 2.5, 9]}
errata:
  formula: >-
    The page has none. As in PyTorch, theta maps (x, y, z, 1), with each coordinate from -1 to 1. The one
    element of an aligned axis may lie at 0 or at -1.
earlier:
  "8.5": {products: [a3, a2]}
