format: 1
op: aclnnStridedSliceAssignV2
extends: aclnn
page: ops-math/conversion/strided_slice_assign_v2/docs/aclnnStridedSliceAssignV2.md
header: aclnn_strided_slice_assign_v2.h
products: [a3, a2]
params:
  varRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT32, INT64]
    rank: [1, 8]
    strided: true
    dims: [batch..., rows, columns]
  inputValue:
    in: tensor
    like: varRef
    dtype: varRef.dtype
    shape: >-
      [min([n] + [slice_length(n, start, stop, step) for axis, start, stop, step in cuts if axis == place])
       for place, n in enumerate(varRef.shape)]
  begin: {in: int_array}
  end: {in: int_array}
  strides: {in: int_array}
  axesOptional: {in: int_array, optional: true}
let:
  named: range(len(begin)) if axesOptional == null else axesOptional
  cuts: zip(wrapped(named, varRef.rank), begin, end, strides)
rules:
  lengths-agree:
    holds: len(begin) == len(end) == len(strides) == len(named) > 0
    says: begin, end, strides and any axes are equally long, and not empty
  axes-sound:
    holds: in_range(named, varRef.rank) and distinct(wrapped(named, varRef.rank))
    says: the axes exist, and none comes twice
  axes-not-negative: {holds: all(axis >= 0 for axis in named), says: no axis counts from the end}
  every-axis-named:
    holds: len(begin) == varRef.rank
    when: axesOptional == null
    says: without axes, the lists have an element for each axis of varRef
    witness: {varRef: "[3, 4]", axesOptional: null, chosen: "[0]"}
  strides-positive: {holds: all(step > 0 for step in strides), says: every stride is above 0}
  last-stride-is-one:
    holds: all(step == 1 for axis, _, _, step in cuts if axis == varRef.rank - 1)
    says: the stride of the last axis is 1
  not-crossed:
    holds: all(slice_length(varRef.shape[axis], stop, start, 1) == 0 for axis, start, stop, _ in cuts)
    says: no slice ends before it begins, for which the formula gives a negative size
    witness: {varRef: "[4]", axesOptional: null, begin: "[3]", end: "[1]"}
errors:
  161001: [varRef-null, inputValue-null]
  161002: ["*-dtype"]
compared: [axes-not-negative, every-axis-named, last-stride-is-one]
draw:
  axesOptional: wrapped(axes(varRef.rank, 1), varRef.rank) if chance(0.6) else null
  chosen: range(varRef.rank) if axesOptional == null else axesOptional
sample: slices.sample_write(varRef.shape, chosen)
independent: other_axes(varRef, named)
aten:
  call: slice_scatter(varRef, inputValue, named[0], begin[0], end[0], strides[0])
  when: len(named) == 1
oracle: slices.write(varRef, inputValue, named, begin, end, strides)
example:
  args:
    varRef: {shape: [4, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    inputValue: {shape: [2, 2], dtype: FLOAT, data: [-1, -2, -3, -4]}
    begin: [1, 0]
    end: [4, 2]
    strides: [2, 1]
    axesOptional: [0, 1]
  result: {varRef: [0, 1, 2, -1, -2, 5, 6, 7, 8, -3, -4, 11]}
errata:
  errors: The row on null pointers names self, out and dim, which do not exist. It is read as the tensors.
earlier:
  "9.0": {products: [950, a3, a2]}
  "8.5": {products: [a3, a2]}
