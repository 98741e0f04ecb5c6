format: 1
op: aclnnInplacePartialRotaryMul
extends: _rotating_a_slice
page: ops-transformer/posembedding/inplace_partial_rotary_mul/docs/aclnnInplacePartialRotaryMul.md
header: aclnn_inplace_partial_rotary_mul.h
products: [950, a3, a2]
params:
  xRef: {inout: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: 4}
  cos: {in: tensor, like: xRef}
  sin: {in: tensor, like: xRef, dtype: cos.dtype, shape: cos.shape}
  rotary_mode: {in: int64, choices: [1]}
  partialSlice: {in: int_array, optional: true, length: 2}
let:
  rotated: xRef
  # Which of B, S and N the tables have.
  layouts: "[[1, 1, 1], [1, 0, 1], [1, 0, 0], [0, 0, 0]] if product == '950' else [[1, 1, 0], [1, 0, 0]]"
  table_shapes: "[[size if has else 1 for size, has in zip(xRef.shape[:3], one)] for one in layouts]"
rules:
  head-size-is-even:
    holds: head_size % 2 == 0
    says: D is even
    witness: {drawn_size: 17, drawn_width: 8}
  table-fits-a-layout:
    holds: cos.shape[:3] in table_shapes
    says: cos is BS1D or B11D; on 950 it is BSND, B1ND, B11D or 111D
    witness: {sizes: "[2, 3, 4, drawn_size]", cos: "[1, 3, 1, drawn_width]"}
  not-empty: {holds: xRef.numel > 0, says: xRef is not empty}
errors:
  161002: ["*-dtype", sin-same-dtype, table-dtype-pairs, rotary_mode-choice, partialSlice-length, slice-within-head,
           xRef-rank, cos-rank, sin-rank, sin-shape, head-size-within-limit, head-size-is-even, slice-is-even]
compared: [table-fits-a-layout]
draw:
  xRef: sizes
  partialSlice: null if drawn_width == drawn_size and chance(0.2) else [start, start + drawn_width]
  cos: pick(table_shapes) + [drawn_width]
independent: "[0, 1, 2]"
oracle: rotary.of_slice(xRef, cos, sin, span, false)
kernel: rotary_kernel.of_slice(xRef, cos, sin, span, false)
example:
  args:
    xRef: {shape: [96, 1, 1, 512], dtype: FLOAT}
    cos: {shape: [96, 1, 1, 64], dtype: FLOAT}
    sin: {shape: [96, 1, 1, 64], dtype: FLOAT}
    rotary_mode: 1
    partialSlice: [448, 512]
  result: {}  # the page gives no data
earlier:
  "9.1": {page: null}
