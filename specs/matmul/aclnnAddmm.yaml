format: 1
op: aclnnAddmm
extends: matmul_scaled
page: ops-nn/matmul/mat_mul_v3/docs/aclnnAddmm&aclnnInplaceAddmm.md
header: aclnn_addmm.h
deterministic: [950]
let:
  widened: product == '950' and same_halves and out.dtype == FLOAT
  keeps_float32: >-
    adds_in_float32 or widened or (product == '950' and same_halves and cubeMathType == 4 and self.rank == 2)
rules:
  out-promoted:
    holds: out.dtype == promote(self, mat2) == promoted
    when: not (widened or adds_in_float32)
    says: out has the promoted dtype, unless the product keeps FLOAT intermediates
  cube-fp32-add-whole-self:
    holds: self.shape == product_shape
    when: cubeMathType == 4 and promote(mat1, mat2) != FLOAT
    products: [950]
    says: USE_FP32_ADD on halves is not used with a self that broadcasts
  cube-fp16-not-bf16: {when: "BF16 in [self.dtype, mat1.dtype, mat2.dtype]"}
  cube-hf32-needs-float: {when: "promote(mat1, mat2) != FLOAT"}
errors:
  161001: [self-null, mat1-null, mat2-null, out-null]
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, same-depth, out-shape]
compared: [not-empty, out-promoted, cube-hf32-needs-float]
draw:
  mat2: "[mat1.shape[-1], columns]"
  out.dtype: >-
    pick([FLOAT, FLOAT16, BF16]) if adds_in_float32 and chance(0.5)
    else FLOAT if product == '950' and same_halves and chance(0.25) else promoted
oracle: matmul.scaled_sum(self, mat1, mat2, beta.value, alpha.value, out, precision, keeps_float32, false, grouped)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mat1: {shape: [2, 3], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2]}
    mat2: {shape: [3, 4], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]}
    beta: {value: 1, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [2, 4], dtype: FLOAT}
    cubeMathType: 1
  result: {out: [7.2, 9.4, 11.6, 13.8, 18.4, 21.8, 25.2, 28.6]}
errata:
  mat1: The error row on dtypes and formats names self and mat2 only, so a bad mat1 is open.
  beta: The page does not say whether a beta of 0 hides NaN and infinity in self. Either is accepted.
