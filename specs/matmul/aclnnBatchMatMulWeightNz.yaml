format: 1
op: aclnnBatchMatMulWeightNz
extends: on_cube
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnBatchMatMulWeightNz.md
header: aclnn_batch_matmul.h
products: [950, a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT16, BF16], rank: 3, strided: true, values: {summed: "self.shape[-1]"}}
  mat2:
    in: tensor
    like: self
    formats: [FRACTAL_NZ]
    unclear: {"950": [FRACTAL_NZ_C0_16]}
    dims: [_, k, n]
    storage: tiled_shape(mat2, 16)
    made_by:
      - when: product == '950'
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
      - calls:
          - aclnnCalculateMatmulWeightSize(shape, &elements)
          - aclnnTransMatmulWeight(made)
    values: {summed: "self.shape[-1]"}
  out:
    out: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    except: {a3 a2: [FLOAT]}
    rank: 3
    shape: product_shape
    dims: [batch, m, n]
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let:
  left: self
  right: mat2
  keeps_float32: product == '950' and same_halves and out.dtype == FLOAT
rules:
  mat2-contiguous: {holds: mat2.contiguous or is_transposed(mat2), says: mat2 is contiguous or transposed}
  mat2-no-single-line: {holds: "1 not in mat2.shape[-2:]", says: neither k nor n is 1}
  same-depth: {holds: "same_depth(self.shape, mat2.shape)", says: the two operands agree on k}
  batches-broadcast:
    {holds: "broadcasts(self.shape[:-2], mat2.shape[:-2])", says: "the batch sizes are equal, or one is 1"}
  not-empty: {holds: self.numel > 0 and mat2.numel > 0, says: neither operand is empty}
  promotable:
    holds: sorted([self.dtype, mat2.dtype]) != [BF16, FLOAT16]
    says: self and mat2 are not one of BF16 and one of FLOAT16
  out-castable: {holds: "castable(promoted, out)", says: the promoted dtype can be cast to that of out}
  out-promoted:
    {holds: out.dtype == promoted or keeps_float32, says: "out has the promoted dtype, or on 950 is FLOAT"}
  cube-converts-no-float: {holds: "cubeMathType not in [1, 3]", says: cubeMathType is 0 or 2}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [self.dtype, mat2.dtype]
    says: USE_FP16 is not used on BF16
    witness: {cubeMathType: 2}
errors:
  161001: ["*-null"]
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, promotable, out-castable]
compared: [out-promoted, cube-converts-no-float]
draw:
  self: left_shape[:2] + [max(left_shape[2], 2)]
  batch: between(1, 4) if self.shape[0] == 1 else pick([self.shape[0], self.shape[0], 1])
  weights: "[batch, self.shape[-1], max(columns, 2)]"
  mat2: weights
  mat2.dtype: self.dtype
  mat2.strides: transposed_strides(weights) if chance(0.4) else null
  out.dtype: FLOAT if product == '950' and chance(0.25) else promoted
  cubeMathType: pick([0, 0, 2]) if promoted == FLOAT16 else 0
independent: [{"*": 0}, {self: 1, out: 1}, {mat2: 2, out: 2}]
aten: matmul(self, mat2)
oracle: matmul.product(self, mat2, precision, keeps_float32)
errata:
  mat2.rank: >-
    The five axes that the table gives are those of the storage. In the examples the view is (b, k, n).
  out.dtypes: The table lacks FLOAT, which the constraints promise for 950.
allows:
  "*-element": {says: the page allows neither k nor n to be 1}
  column-path: {says: the page allows neither k nor n to be 1}
earlier:
  "9.1":  # every product may give FLOAT for two halves, with no word on its precision
    params: {out: {has: {a3 a2: [FLOAT]}}}
    let: {keeps_float32: false}
    rules:
      out-promoted: {holds: "out.dtype in [promoted, FLOAT]", says: "out has the promoted dtype, or is FLOAT"}
    draw: {out.dtype: FLOAT if chance(0.25) else promoted}
  "9.0":
    params: {out: {lacks: {950 a3 a2: [FLOAT]}}}
    rules: {out-promoted: {holds: out.dtype == promoted, says: out has the promoted dtype}}
    draw: {out.dtype: promoted}
  "8.5":
    products: [a3, a2]
    deterministic: false
