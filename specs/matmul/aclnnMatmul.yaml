format: 1
op: aclnnMatmul
extends: on_cube
page: ops-nn/matmul/mat_mul_v3/docs/aclnnMatmul.md
header: aclnn_matmul.h
products: [950, a3, a2, 310p, 910]
deterministic: [950, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 6]
    strided: true
    values: {summed: "self.shape[-1]"}
  mat2: {in: tensor, like: self, values: {summed: "self.shape[-1]"}}
  out: {out: tensor, like: self, rank: [0, 6], strided: false, shape: product_shape}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
let:
  left: self
  right: mat2
  two_vectors: self.rank == 1 and mat2.rank == 1
  keeps_float32: false
rules:
  same-depth: {holds: "same_depth(self.shape, mat2.shape)", says: the two operands agree on k}
  not-empty: {holds: self.numel > 0 and mat2.numel > 0, says: neither operand is empty}
  cube-keeps-float:
    holds: cubeMathType not in [0, 4]
    when: promoted == FLOAT and not two_vectors
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_FP32_ADD, which converts nothing either, is used on FLOAT
  cube-has-hf32:
    holds: cubeMathType != 3
    when: not two_vectors
    products: [310p, 910]
    says: USE_HF32 is not used
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [self.dtype, mat2.dtype] and not two_vectors
    products: [950, a3, a2]
    says: USE_FP16 is not used on BF16
  cube-hf32-needs-float:
    holds: cubeMathType != 3
    when: promoted != FLOAT and not two_vectors
    products: [950, a3, a2]
    says: USE_HF32 is used on FLOAT only
  cube-suits-vectors:
    holds: >-
      cubeMathType != 3 and (cubeMathType != 0 or promoted != FLOAT) if product in ['310p', '910']
      else (cubeMathType != 2 or BF16 not in [self.dtype, mat2.dtype]) and (cubeMathType != 3 or promoted == FLOAT)
    when: two_vectors
    says: two vectors have no cubeMathType that the product's notes rule out, although the constraints ignore it
    witness: {self: "[5]", mat2: "[5]", self.dtype: FLOAT16, mat2.dtype: FLOAT16, cubeMathType: 3}
  promotable: {says: self and mat2 have a common dtype, untestable: any two supported dtypes have one}
  out-castable: {holds: "castable(promoted, out)", says: the promoted dtype can be cast to that of out}
  batches-broadcast: {holds: "broadcasts(self.shape[:-2], mat2.shape[:-2])", says: the leading axes broadcast}
  bf16-not-mixed:
    holds: (self.dtype == BF16) == (mat2.dtype == BF16)
    products: [a3, a2]
    says: a BF16 operand meets no other dtype
errors:
  161001: ["*-null"]
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, promotable, bf16-not-mixed, out-castable]
compared: [not-empty, cube-hf32-needs-float, cube-suits-vectors]
dims:
  batch: prod(broadcast(self.shape[:-2], mat2.shape[:-2]))
  m: self.shape[-2] if self.rank > 1 else null
  k: self.shape[-1]
  n: mat2.shape[-1] if mat2.rank > 1 else null
draw:
  self: left_shape
  by_vector: chance(0.4 if self.rank == 1 else 0.15)
  cubeMathType: pick([0, 0, 1, 2, 3, 4])
sample: matmul.sample_mat2(self.shape, null if by_vector else columns, most_axes=6)
independent:
  - self: range(-self.rank, -2)
    mat2: range(-mat2.rank, -2)
    out: range(-out.rank, 2 - min(self.rank, 2) - min(mat2.rank, 2))
  - {self: -2, out: "[] if self.rank == 1 else -min(mat2.rank, 2)"}
  - {mat2: -1, out: "[] if mat2.rank == 1 else -1"}
aten: matmul(self, mat2)
oracle: >-
  matmul.product(self, mat2, promoted if two_vectors else precision, keeps_float32,
  grouped and not two_vectors)
errata:
  out.rank: The table gives it 1 to 6 axes, but the constraints make the product of two vectors a scalar.
earlier:
  "9.1":  # nothing says that the product of two vectors has no axes
    params: {out: {rank: [1, 6]}}
    rules: {out-rank-min: {holds: out.rank > 0, says: out has an axis, witness: {self: "[5]", mat2: "[5]"}}}
    compared: [not-empty, cube-hf32-needs-float, cube-suits-vectors, out-rank-min]
  "9.0":
    rules: {out-promoted: {holds: out.dtype == promoted, says: out has the promoted dtype}}
    compared: [not-empty, cube-hf32-needs-float, cube-suits-vectors, out-rank-min, out-promoted]
    draw: {out.dtype: promoted}
  "8.5": {products: [950, a3, a2]}
