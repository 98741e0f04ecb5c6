format: 1
op: aclnnInplaceAddmm
in_place_of: aclnnAddmm
page: ops-nn/matmul/mat_mul_v3/docs/aclnnAddmm&aclnnInplaceAddmm.md
header: aclnn_addmm.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef: {rank: 2}
let:
  # The page's notes on the precision of 950 are about aclnnAddmm alone.
  keeps_float32: adds_in_float32
rules:
  selfRef-stretches: null
  selfRef-promoted: null
  cube-fp32-add-whole-self: null
errors:
  161001: [selfRef-null, mat1-null, mat2-null]
  161002: [selfRef-dtype, mat2-dtype, selfRef-format, mat2-format, same-depth, selfRef-shape]
compared: [not-empty, cube-hf32-needs-float]
draw:
  selfRef: product_shape
example:
  args:
    selfRef: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mat1: {shape: [2, 3], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2]}
    mat2: {shape: [3, 4], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]}
    beta: {value: 1, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
    cubeMathType: 1
  result: {selfRef: [7.2, 9.4, 11.6, 13.8, 18.4, 21.8, 25.2, 28.6]}
errata:
  mat1: >-
    The table asks selfRef to share the reduced axis, and mat1 and mat2 to broadcast. The formula needs
    neither.
earlier:
  "9.0":
    rules: {cube-has-fp32-add: {products: [950, 310p, 910]}}
  "8.5":
    products: [950, a3, a2]
    deterministic: false
    deterministic_on_request: [950]
    params: {cubeMathType: {choices: [0, 1, 2, 3]}}
    rules: {cube-has-fp32-add: null}
    draw: {cubeMathType: "pick([0, 0, 1, 2, 3])"}
