format: 1
op: aclnnBatchMatMul
extends: on_cube
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnBatchMatMul.md
header: aclnn_batch_matmul.h
products: [950, a3, a2, 310p, 910]
deterministic: [950, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: 3
    strided: true
    values: {summed: "self.shape[-1]"}
  mat2: {in: tensor, like: self, dims: [_, k, n], values: {summed: "self.shape[-1]"}}
  out: {out: tensor, like: self, strided: false, shape: product_shape, dims: [batch, m, n]}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let:
  left: self
  right: mat2
  keeps_float32: product == '950' and same_halves and out.dtype == FLOAT
rules:
  same-depth: {holds: "same_depth(self.shape, mat2.shape)", says: the two operands agree on k}
  not-empty: {holds: self.numel > 0 and mat2.numel > 0, says: neither operand is empty}
  cube-keeps-float:
    holds: cubeMathType not in [0, 4]
    when: promoted == FLOAT
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_FP32_ADD, which converts nothing either, is used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
  batches-broadcast:
    holds: "broadcasts(self.shape[:-2], mat2.shape[:-2])"
    says: the batch sizes are equal, or one is 1
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", self-rank, mat2-rank, same-depth]
compared: [not-empty]
draw:
  self: left_shape
  batch: between(1, 4) if self.shape[0] == 1 else pick([self.shape[0], self.shape[0], 1])
  mat2: "[batch, self.shape[-1], columns]"
  cubeMathType: pick([0, 0, 1, 2, 3])
independent: [{"*": 0}, {self: 1, out: 1}, {mat2: 2, out: 2}]
aten:
  - {call: "bmm(self, mat2)", when: "self.shape[0] == mat2.shape[0]"}
  - {call: "matmul(self, mat2)"}  # bmm does not broadcast
oracle: matmul.product(self, mat2, precision, keeps_float32, grouped)
example:
  args:
    self: {shape: [1, 2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5]}
    mat2: {shape: [1, 3, 4], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]}
    out: {shape: [1, 2, 4], dtype: FLOAT}
    cubeMathType: 1
  result: {out: [8, 10, 11, 11, 26, 31, 35, 38]}
earlier:
  "9.1": {let: {keeps_float32: false}}  # a FLOAT out is allowed, with no word on its precision
  "9.0":
    rules: {out-promoted: {holds: out.dtype == promoted, says: out has the promoted dtype}}
    compared: [not-empty, out-promoted]
    draw: {out.dtype: promoted}
  "8.5": {products: [950, a3, a2]}
