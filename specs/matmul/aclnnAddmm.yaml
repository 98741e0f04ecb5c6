format: 1
op: aclnnAddmm
extends: on_cube
page: ops-nn/matmul/mat_mul_v3/docs/aclnnAddmm&aclnnInplaceAddmm.md
header: aclnn_addmm.h
products: [950, a3, a2, 310p, 910]
deterministic: [950]
deterministic_on_request: [310p, 910]
lead: mat1
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 2]
    strided: true
  mat1: {in: tensor, like: self, rank: 2, dims: [m, k], values: {summed: "mat1.shape[-1]"}}
  mat2: {in: tensor, like: self, rank: 2, dims: [k, n], values: {summed: "mat1.shape[-1]"}}
  beta: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]}
  alpha: {in: scalar, like: beta}
  out: {out: tensor, like: self, rank: 2, strided: false, shape: product_shape}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
let:
  left: mat1
  right: mat2
  promoted: promote(self, mat1, mat2)
  adds_in_float32: product in ['a3', 'a2'] and cubeMathType == 4 and same_halves and self.dtype == mat1.dtype
  widened: product == '950' and same_halves and out.dtype == FLOAT
  keeps_float32: >-
    adds_in_float32 or widened or (product == '950' and same_halves and cubeMathType == 4 and self.rank == 2)
rules:
  same-depth: {holds: "same_depth(mat1.shape, mat2.shape)", says: the two operands agree on k}
  not-empty: {holds: mat1.numel > 0 and mat2.numel > 0, says: neither operand is empty}
  cube-keeps-float:
    holds: cubeMathType not in [0, 4]
    when: promoted == FLOAT
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_FP32_ADD, which converts nothing either, is used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [self.dtype, mat1.dtype, mat2.dtype]
    products: [950, a3, a2]
    says: USE_FP16 is not used on BF16
  cube-hf32-needs-float:
    holds: cubeMathType != 3
    when: promote(mat1, mat2) != FLOAT
    products: [950, a3, a2]
    says: USE_HF32 is used on FLOAT only
  self-stretches:
    holds: broadcasts(self.shape, product_shape) and broadcast(self.shape, product_shape) == product_shape
    says: self broadcasts to the shape of the product
  cube-has-fp32-add: {holds: cubeMathType != 4, products: [310p, 910], says: USE_FP32_ADD is not used}
  out-promoted:
    holds: out.dtype == promote(self, mat2) == promoted
    when: not (widened or adds_in_float32)
    says: out has the promoted dtype, unless the product keeps FLOAT intermediates
  cube-fp32-add-whole-self:
    holds: self.shape == product_shape
    when: cubeMathType == 4 and promote(mat1, mat2) != FLOAT
    products: [950]
    says: USE_FP32_ADD on halves is not used with a self that broadcasts
errors:
  161001: [self-null, mat1-null, mat2-null, out-null]
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, same-depth, out-shape]
compared: [not-empty, out-promoted, cube-hf32-needs-float]
draw:
  mat1: left_shape
  mat2: "[mat1.shape[-1], columns]"
  self: broadcastable(product_shape) or [1]
  out.dtype: >-
    pick([FLOAT, FLOAT16, BF16]) if adds_in_float32 and chance(0.5)
    else FLOAT if product == '950' and same_halves and chance(0.25) else promoted
  # With both at 1, self can go to the cube unit as a bias.
  unscaled: chance(0.3)
  beta: 1 if unscaled else pick([1, 2, 0, 0, -1, 0.5, -2.5, 0.1, 7])
  alpha: 1 if unscaled else pick([1, 2, 0, -1, 3, 0.5, -2.5, 1.2])
  cubeMathType: pick([0, 0, 1, 2, 3, 4])
independent: [{self: -2, mat1: -2, out: -2}, {self: -1, mat2: -1, out: -1}]
aten:
  - {call: "addmm(self, mat1, mat2, beta=beta, alpha=alpha)", when: abs(alpha.value) <= 1}
  # BLAS may scale an operand by alpha first, which overflows where the product does not.
  - {call: "addmm(self, mat1, mat2, beta=beta, alpha=alpha)", up_to: 3e38 / abs(alpha.value)}
oracle: >-
  matmul.scaled_sum(self, mat1, mat2, beta.value, alpha.value, out, precision, keeps_float32, false, grouped)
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
earlier:
  "9.1":
    # Every product may give FLOAT for two halves, but only USE_FP32_ADD promises FLOAT intermediates.
    let:
      widened: same_halves and out.dtype == FLOAT
      keeps_float32: cubeMathType == 4 and same_halves and self.dtype == mat1.dtype
    rules:
      out-promoted: {when: not widened, says: "out has the promoted dtype, or is FLOAT for two like halves"}
      cube-fp32-add-whole-self: {products: [950, a3, a2]}
    draw: {out.dtype: FLOAT if same_halves and chance(0.25) else promoted}
  "9.0":
    rules:
      out-promoted: {when: null, says: out has the promoted dtype}
      cube-has-fp32-add: {products: [950, 310p, 910]}
      cube-fp32-add-whole-self: {products: [a3, a2]}
    draw: {out.dtype: promoted}
  "8.5":
    products: [950, a3, a2]
    deterministic: false
    deterministic_on_request: [950]
    params: {self: {rank: [2, 2]}, cubeMathType: {choices: [0, 1, 2, 3]}}
    rules: {cube-has-fp32-add: null, cube-fp32-add-whole-self: null}
    draw:
      self: ([1, 1] + broadcastable(product_shape))[-2:]
      cubeMathType: pick([0, 0, 1, 2, 3])
