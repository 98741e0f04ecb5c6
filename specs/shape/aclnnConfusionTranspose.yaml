format: 1
op: aclnnConfusionTranspose
extends: aclnn
page: ops-math/conversion/confusion_transpose_d/docs/aclnnConfusionTranspose.md
header: aclnn_confusion_transpose.h
products: [950]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64]
    rank: [1, 8]
    dims: [batch..., rows, columns]
  perm: {in: int_array}
  shape: {in: int_array}
  transpose_first: {in: bool}
  out:
    out: tensor
    like: x
    dtype: x.dtype
    format: x.format
    shape: shape if transpose_first else [shape[axis] for axis in perm]
let:
  before: "[x.shape[axis] for axis in perm] if transpose_first else x.shape"
  # How many elements lie before each cut between two axes, in either shape of the reshape.
  cuts: sorted([prod(sizes[:end]) for sizes in [before, shape] for end in range(1, len(sizes))])
rules:
  perm-length:
    holds: len(perm) == (x.rank if transpose_first else len(shape))
    says: perm has an element for each axis of what is transposed
  each-axis-once:
    holds: distinct(perm) and all(axis < len(perm) and axis >= -len(perm) for axis in perm)
    says: the elements of perm differ, and lie within its length
  perm-not-negative: {holds: all(axis >= 0 for axis in perm), says: no element of perm is negative}
  shape-holds-x: {holds: prod(shape) == x.numel, says: the product of shape is the number of elements of x}
  shape-is-one:
    holds: 1 <= len(shape) <= 8 and min(shape) >= 0
    says: shape has 1 to 8 sizes, none negative
  axes-split-or-merge:
    holds: all(later % earlier == 0 for earlier, later in zip(cuts, cuts[1:]))
    when: x.numel > 0 and prod(shape) == x.numel
    says: the reshape only splits axes and merges neighbours
    witness: {x: "[2, 3]", shape: "[3, 2]", perm: "[1, 0]", transpose_first: false}
errors:
  161001: [x-null, out-null]
  161002: ["*-dtype"]
  561103: [x-rank, perm-length, each-axis-once, perm-not-negative, shape-holds-x]
compared: [axes-split-or-merge]
sample: shape.sample_confusion(lead.rank)
oracle: shape.reshape_and_permute(x, perm, shape, transpose_first)
example:
  args:
    x: {shape: [2, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    perm: [1, 0]
    shape: [2, 4]
    transpose_first: true
    out: {shape: [2, 4], dtype: FLOAT}
  result: {out: [1, 5, 2, 6, 3, 7, 4, 8]}
errata:
  x: The table calls it an output too, and the header makes it const.
  shape: The constraint has lost its rule, and keeps an example. By that, a reshape only splits and merges.
earlier:
  "8.5": {page: null}
