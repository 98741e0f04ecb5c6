format: 1
op: aclnnAddmmWeightNz
extends: on_cube
page: ops-nn/matmul/mat_mul_v3/docs/aclnnAddmmWeightNz.md
header: aclnn_addmm.h
products: [950, a3, a2]
lead: mat1
params:
  self: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 2], strided: true}
  mat1:
    in: tensor
    dtypes: [FLOAT16, BF16]
    rank: 2
    strided: true
    dims: [m, k]
    values: {summed: "mat1.shape[-1]"}
  mat2:
    in: tensor
    like: mat1
    formats: [FRACTAL_NZ]
    unclear: {"950": [FRACTAL_NZ_C0_16]}
    strided: false
    dims: [k, n]
    storage: tiled_shape(mat2, 16)
    made_by:
      - when: product == '950'
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
      - calls:
          - aclnnCalculateMatmulWeightSize(shape, &elements)
          - aclnnTransMatmulWeight(made)
    values: {summed: "mat1.shape[-1]"}
  beta: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]}
  alpha: {in: scalar, like: beta}
  out: {out: tensor, like: self, rank: 2, strided: false, shape: product_shape}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
let:
  left: mat1
  right: mat2
  adds_in_float32: product in ['a3', 'a2'] and cubeMathType == 4 and same_halves and self.dtype == mat1.dtype
  widened: product == '950' and same_halves and out.dtype == FLOAT
  keeps_float32: >-
    adds_in_float32 or widened or (product == '950' and same_halves and cubeMathType == 4 and self.rank == 2)
rules:
  mat2-contiguous: {holds: mat2.contiguous or is_transposed(mat2), says: mat2 is contiguous or transposed}
  mat2-no-single-line: {holds: "1 not in mat2.shape[-2:]", says: neither k nor n is 1}
  same-depth: {holds: "same_depth(mat1.shape, mat2.shape)", says: the two operands agree on k}
  not-empty: {holds: mat1.numel > 0 and mat2.numel > 0, says: neither operand is empty}
  bf16-not-mixed:
    {holds: (mat1.dtype == BF16) == (mat2.dtype == BF16), says: a BF16 operand meets no other dtype}
  self-stretches:
    holds: >-
      self.shape == product_shape[1:] if self.rank == 1
      else broadcasts(self.shape, product_shape) and broadcast(self.shape, product_shape) == product_shape
    says: self is (n), or has two axes that broadcast to the product
  out-promoted:
    holds: out.dtype == promote(self, mat2)
    when: not (widened or adds_in_float32)
    says: out has the promoted dtype, unless the product keeps FLOAT intermediates
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [self.dtype, mat1.dtype, mat2.dtype]
    says: USE_FP16 is not used on BF16
  cube-hf32-needs-float: {holds: cubeMathType != 3, says: "USE_HF32, which needs FLOAT operands, is not used"}
  cube-fp32-add-whole-self:
    holds: self.shape == product_shape
    when: cubeMathType == 4
    products: [950]
    says: USE_FP32_ADD is not used with a self that broadcasts
errors:
  161001: [self-null, mat1-null, mat2-null, out-null]
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, same-depth, out-shape]
compared: [out-promoted, cube-hf32-needs-float]
draw:
  mat1: "[left_shape[0], max(left_shape[1], 2)]"
  n: max(columns, 2)
  mat2: "[mat1.shape[-1], n]"
  mat2.dtype: mat1.dtype
  mat2.strides: transposed_strides([mat1.shape[-1], n]) if chance(0.4) else null
  self: pick([[n], [n], [1, n], [mat1.shape[0], 1], [1, 1], [mat1.shape[0], n], [mat1.shape[0], n]])
  out.dtype: >-
    pick([FLOAT, FLOAT16, BF16]) if adds_in_float32 and chance(0.5)
    else FLOAT if product == '950' and chance(0.25) else promote(self, mat1)
  # With both at 1, the addend can go to the cube unit as a bias.
  unscaled: chance(0.3)
  beta: 1 if unscaled else pick([1, 2, 0, 0, -1, 0.5, -2.5, 0.1, 7])
  alpha: 1 if unscaled else pick([1, 2, 0, -1, 3, 0.5, -2.5, 1.2])
  cubeMathType: pick([0, 0, 1, 4] + ([2] if mat1.dtype == FLOAT16 else []))
independent: [{self: -2, mat1: -2, out: -2}, {self: -1, mat2: -1, out: -1}]
aten:  # BLAS may scale an operand by alpha first, which overflows where the product does not
  call: addmm(self, mat1, mat2, beta=beta, alpha=alpha)
  up_to: 3e38 / max(abs(alpha.value), 1)
oracle: matmul.scaled_sum(self, mat1, mat2, beta.value, alpha.value, out, precision, keeps_float32, false)
errata:
  mat2.rank: The four axes that the table gives are those of the storage. In the example the view is (k, n).
  beta: The page does not say whether a beta of 0 hides NaN and infinity in self. Either is accepted.
allows:
  "*-element": {says: the page allows neither k nor n to be 1}
  column-path: {says: the page allows neither k nor n to be 1}
earlier:
  "9.1":  # every product may give FLOAT for two halves, with no word on its precision
    params: {cubeMathType: {choices: [0, 1, 2, 3]}}
    let: {adds_in_float32: false, widened: same_halves and out.dtype == FLOAT, keeps_float32: false}
    rules:
      self-stretches:
        holds: self.shape in [product_shape[1:], [1] + product_shape[1:], product_shape]
        says: "self is (n), (1, n) or (m, n)"
      out-promoted: {when: not widened, says: "out has the promoted dtype, or is FLOAT"}
      cube-fp32-add-whole-self: null
    draw:
      self: pick([[n], [1, n], [mat1.shape[0], n]])
      out.dtype: FLOAT if chance(0.25) else promote(self, mat1)
      cubeMathType: pick([0, 0, 1] + ([2] if mat1.dtype == FLOAT16 else []))
  "9.0":
    rules: {out-promoted: {when: null, says: out has the promoted dtype}}
    draw: {out.dtype: "promote(self, mat1)"}
  "8.5":
    products: [a3, a2]
    deterministic: false
