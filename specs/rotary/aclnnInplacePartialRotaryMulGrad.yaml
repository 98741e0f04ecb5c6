format: 1
op: aclnnInplacePartialRotaryMulGrad
extends: _rotating_a_slice
page: ops-transformer/posembedding/inplace_partial_rotary_mul_grad/docs/aclnnInplacePartialRotaryMulGrad.md
header: aclnn_inplace_partial_rotary_mul_grad.h
products: [950]
params:
  dyRef: {inout: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: 4}
  cos: {in: tensor, like: dyRef}
  sin: {in: tensor, like: dyRef, dtype: cos.dtype, shape: cos.shape}
  rotaryMode: {in: int64, choices: [0, 1, 2, 3]}
  partialSlice: {in: int_array, length: 2}
let:
  rotated: dyRef
  has_elements: dyRef.numel > 0 and cos.numel > 0
rules:
  mode-is-implemented: {holds: rotaryMode == 1, says: "rotaryMode is 1, the only one that is implemented"}
  table-has-slice: {when: has_elements and width > 0}
  table-broadcasts: {when: has_elements and width != 0}
  idle-shapes-match:
    holds: broadcasts_to_heads and (width == 0 or cos.shape[3] == width)
    when: not has_elements or width == 0
    says: the shapes match in a call that does nothing too, since the page does not say which comes first
    witness: {cos: "[1, 1, 1, 0]", drawn_size: 16, drawn_width: 8}
errors:
  161001: [dyRef-null, cos-null, sin-null]
  161002: [dyRef-dtype, cos-dtype, sin-dtype, "*-format"]
  561002: [dyRef-rank, sin-shape, head-size-within-limit, slice-is-even, table-has-slice, table-broadcasts,
           rotaryMode-choice]
compared: [table-dtype-pairs]  # which only the forward operator's page demands
draw:
  rotaryMode: 1
  dyRef: sizes
  cos: "[pick([1, one, one]) for one in sizes[:3]] + [drawn_width or pick([0, drawn_size])]"
independent: "[0, 1, 2]"
oracle: rotary.of_slice(dyRef, cos, sin, span, true)
kernel: rotary_kernel.of_slice(dyRef, cos, sin, span, true)
faults: {rotary-gradient-by-opposite-angle: specialised-path}
example:
  args:
    dyRef: {shape: [1, 1, 1, 128], dtype: FLOAT}
    cos: {shape: [1, 1, 1, 128], dtype: FLOAT}
    sin: {shape: [1, 1, 1, 128], dtype: FLOAT}
    rotaryMode: 1
    partialSlice: [0, 128]
  result: {}  # the page prints none
errata:
  cos: The formula slices cos and sin too, but the constraints give them only the length of the slice.
earlier:
  "9.1": {page: null}
