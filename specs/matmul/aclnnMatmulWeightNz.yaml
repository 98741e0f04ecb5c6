format: 1
op: aclnnMatmulWeightNz
extends: on_cube
page: ops-nn/matmul/mat_mul_v3/docs/aclnnMatmulWeightNz.md
header: aclnn_matmul.h
products: [950, a3, a2, 310p]
deterministic: [950, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    except: {"950": [FLOAT], 310p: [BF16]}
    unclear: {a3 a2 310p: [FLOAT]}
    rank: 2
    strided: true
    dims: [m, k]
    values: {summed: "self.shape[-1]"}
  mat2:
    in: tensor
    like: self
    formats: [FRACTAL_NZ]
    unclear: {a3 a2 310p: [FLOAT], "950": [FRACTAL_NZ_C0_16]}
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
    values: {summed: "self.shape[-1]"}
  out: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, shape: product_shape}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
let:
  left: self
  right: mat2
  keeps_float32: product == '950' and same_halves and out.dtype == FLOAT
rules:
  mat2-contiguous: {holds: mat2.contiguous or is_transposed(mat2), says: mat2 is contiguous or transposed}
  same-depth: {holds: "same_depth(self.shape, mat2.shape)", says: the two operands agree on k}
  not-empty: {holds: self.numel > 0 and mat2.numel > 0, says: neither operand is empty}
  mat2-no-single-line: {holds: 1 not in mat2.shape, says: neither k nor n is 1}
  promotable:
    holds: sorted([self.dtype, mat2.dtype]) != [BF16, FLOAT16]
    says: self and mat2 are not one of BF16 and one of FLOAT16
  out-castable: {holds: "castable(promoted, out)", says: the promoted dtype can be cast to that of out}
  out-promoted:
    holds: out.dtype == promoted or keeps_float32
    says: out has the promoted dtype, or on 950 is FLOAT
  cube-on-950: {holds: "cubeMathType not in [1, 3, 4]", products: [950], says: cubeMathType is 0 or 2}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [self.dtype, mat2.dtype]
    says: USE_FP16 is not used on BF16
    witness: {cubeMathType: 2}
  cube-hf32-needs-float: {holds: cubeMathType != 3, when: promoted != FLOAT, says: USE_HF32 is used on FLOAT only}
errors:
  161001: ["*-null"]
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, promotable, out-castable]
compared: [out-promoted, cube-on-950, cube-hf32-needs-float]
draw:
  self: "[left_shape[0], max(left_shape[1], 2)]"
  n: max(columns, 2)
  mat2: "[self.shape[-1], n]"
  mat2.dtype: self.dtype
  mat2.strides: transposed_strides([self.shape[-1], n]) if chance(0.4) else null
  out.dtype: FLOAT if product == '950' and chance(0.25) else promoted
  cubeMathType: pick([0] + ([] if product == '950' else [1, 4]) + ([2] if promoted == FLOAT16 else []))
independent: [{self: 0, out: 0}, {mat2: 1, out: 1}]
aten: mm(self, mat2)
oracle: matmul.product(self, mat2, precision, keeps_float32)
errata:
  mat2.rank: The four axes that the table gives are those of the storage. In every example the view is (k, n).
  self.dtypes: >-
    The table lists FLOAT, but the header does not, and aclnnTransMatmulWeight, by which mat2 must be made,
    does not take it.
  cubeMathType: The example for 950 passes 1, which the notes rule out there.
allows:
  "*-element": {says: the page allows neither k nor n to be 1}
  column-path: {says: the page allows neither k nor n to be 1}
earlier:
  "9.1":  # every product may give FLOAT for two halves, with no word on its precision
    let: {keeps_float32: false}
    rules:
      out-promoted:
        holds: out.dtype == promoted or (same_halves and out.dtype == FLOAT)
        says: out has the promoted dtype, or is FLOAT for two operands of one half dtype
    draw: {out.dtype: FLOAT if same_halves and chance(0.25) else promoted}
  "9.0":
    products: [950, a3, a2]
    params: {self: {lacks: {a3 a2: [FLOAT]}}}
    rules: {out-promoted: {holds: out.dtype == promoted, says: out has the promoted dtype}}
    draw: {out.dtype: promoted}
  "8.5":
    deterministic: false
    deterministic_on_request: [950]
    params:
      mat2: {strided: true, lacks: {a3 a2: [FLOAT]}}
      out: {lacks: {950 a3 a2: [FLOAT]}}
