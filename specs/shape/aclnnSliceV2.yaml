format: 1
op: aclnnSliceV2
extends: aclnn
page: ops-math/conversion/strided_slice_v3/docs/aclnnSliceV2.md
header: aclnn_slice_v2.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT32, INT64, BOOL]
    except: {"910": [BF16]}
    rank: [1, 8]
    strided: true
    dims: [batch..., rows, columns]
  starts: {in: int_array}
  ends: {in: int_array}
  axes: {in: int_array}
  steps: {in: int_array}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: kept}
let:
  cuts: zip(wrapped(axes, self.rank), starts, ends, steps)
  kept: >-
    [min([n] + [slice_length(n, start, end, step) for axis, start, end, step in cuts if axis == place])
     for place, n in enumerate(self.shape)]
  ends_inside: all(end >= -self.shape[axis] for axis, end in zip(axes, ends))
rules:
  lengths-agree:
    holds: len(starts) == len(ends) == len(axes) == len(steps)
    says: starts, ends, axes and steps are equally long
  axes-given: {holds: len(axes) > 0, says: axes is not empty}
  axes-in-range: {holds: "in_range(axes, self.rank)", says: "every axis lies in [-rank, rank - 1]"}
  axes-distinct:
    holds: distinct(wrapped(axes, self.rank))
    says: no axis comes twice
    witness: {self: "[3, 4]", axes: "[1, -1]"}
  steps-positive: {holds: all(step > 0 for step in steps), says: every step is above 0}
  ends-not-before-axis:
    holds: ends_inside
    says: no end counts back past the start of its axis, where the formula would wrap it round again
    witness: {self: "[3, 4]", axes: "[1]", ends: "[-6]"}
  out-shape:
    holds: out.shape == kept
    when: ends_inside and len(axes) > 0 and self.rank > 0
    says: out has the shape of the slice
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank-max, axes-in-range, axes-distinct, steps-positive, out-same-dtype, out-shape,
    lengths-agree]
draw:
  axes: axes(self.rank, 1)
sample: slices.sample_read(self.shape, axes)
independent: other_axes(self, axes)
aten: {call: "slice.Tensor(self, axes[0], starts[0], ends[0], steps[0])", when: len(axes) == 1}
oracle: slices.read(self, axes, starts, ends, steps)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    starts: [1, 1]
    ends: [3, 2]
    axes: [0, 1]
    steps: [1, 1]
    out: {shape: [2, 1], dtype: FLOAT}
  result: {out: [3, 5]}
earlier:
  "8.5": {products: [a3, a2]}
