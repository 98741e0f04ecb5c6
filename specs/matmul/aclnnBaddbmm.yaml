format: 1
op: aclnnBaddbmm
extends: on_cube
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnBaddbmm&aclnnInplaceBaddbmm.md
header: aclnn_baddbmm.h
products: [950, a3, a2, 310p, 910]
lead: batch1
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    unclear: {a3 a2: [FRACTAL_NZ]}
    rank: [1, 3]
    strided: true
  batch1: {in: tensor, like: self, rank: 3, values: {summed: "batch1.shape[-1]"}}
  batch2: {in: tensor, like: self, rank: 3, dims: [_, k, n], values: {summed: "batch1.shape[-1]"}}
  beta: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]}
  alpha: {in: scalar, like: beta}
  out: {out: tensor, like: self, rank: 3, shape: product_shape, dims: [batch, m, n]}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
let:
  left: batch1
  right: batch2
  promoted: promote(self, batch1, batch2)
  adds_in_float32: >-
    product in ['a3', 'a2'] and cubeMathType == 4 and same_halves and self.dtype == batch1.dtype
  widened: product in ['a3', 'a2'] and same_halves and out.dtype == FLOAT
rules:
  same-depth: {holds: "same_depth(batch1.shape, batch2.shape)", says: the two operands agree on k}
  not-empty: {holds: "batch1.shape[-1] > 0", says: k is not 0}
  cube-keeps-float:
    holds: cubeMathType not in [0, 4]
    when: promoted == FLOAT
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_FP32_ADD, which converts nothing either, is used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
  self-stretches:
    holds: broadcasts(self.shape, product_shape) and broadcast(self.shape, product_shape) == product_shape
    says: self broadcasts to the shape of the product
  cube-has-fp32-add: {holds: cubeMathType != 4, products: [310p, 910], says: USE_FP32_ADD is not used}
  batches-broadcast:
    holds: "broadcasts(batch1.shape[:-2], batch2.shape[:-2])"
    says: the batch sizes are equal, or one is 1
  self-broadcasts:
    holds: broadcasts(self.shape, product_shape)
    says: self and the product broadcast together
  empty-together:
    holds: (self.numel == 0) == (0 in product_shape)
    when: batch1.shape[-1] > 0
    says: self and the product are both empty, or neither is
  out-like-self:
    holds: out.dtype == self.dtype
    when: not (widened or adds_in_float32)
    says: out has the dtype of self, unless the product keeps FLOAT intermediates
  one-dtype:
    holds: same([self.dtype, batch1.dtype, batch2.dtype, out.dtype])
    says: the four tensors have one dtype
    # An unsupported dtype on self alone is also refused for differing from that of out.
    witness: {self.dtype: DOUBLE, out.dtype: DOUBLE}
  bf16-not-mixed:
    holds: (batch1.dtype == BF16) == (batch2.dtype == BF16)
    products: [a3, a2]
    says: a BF16 batch meets no other dtype
  one-format:
    holds: same([batch1.format, batch2.format, out.format])
    says: batch1, batch2 and out have one format
  promotable: {says: the tensors have a common dtype, untestable: any supported dtypes have one}
errors:
  161001: [self-null, batch1-null, batch2-null]
  161002:
    [self-dtype, batch1-dtype, batch2-dtype, out-dtype, "*-format", out-like-self, one-format,
     self-broadcasts, empty-together, promotable, bf16-not-mixed]
compared: [not-empty, one-dtype]
draw:
  batch1: left_shape
  batch: between(1, 4) if batch1.shape[0] == 1 else pick([batch1.shape[0], batch1.shape[0], 1])
  batch2: "[batch, batch1.shape[-1], columns]"
  self: broadcastable(product_shape) or [1]
  self.dtype: batch1.dtype
  batch2.dtype: batch1.dtype
  out.dtype: batch1.dtype
  # With both at 1, self can go to the cube unit as a bias.
  unscaled: chance(0.3)
  beta: 1 if unscaled else pick([1, 2, 0, 0, -1, 0.5, -2.5, 0.1, 7])
  alpha: 1 if unscaled else pick([1, 2, 0, -1, 3, 0.5, -2.5, 1.2])
  cubeMathType: pick([0, 0, 1, 2, 3, 4])
independent: [{"*": -3}, {self: -2, batch1: -2, out: -2}, {self: -1, batch2: -1, out: -1}]
aten:  # which does not broadcast the batches
  - call: baddbmm(self, batch1, batch2, beta=beta, alpha=alpha)
    when: batch1.shape[0] == batch2.shape[0] and abs(alpha.value) <= 1
  # BLAS may scale an operand by alpha first, which overflows where the product does not.
  - call: baddbmm(self, batch1, batch2, beta=beta, alpha=alpha)
    when: batch1.shape[0] == batch2.shape[0]
    up_to: 3e38 / abs(alpha.value)
oracle: >-
  matmul.scaled_sum(self, batch1, batch2, beta.value, alpha.value, out, precision, adds_in_float32, true)
errata:
  dtypes: The table lets the dtypes differ, and an error row refuses that. Such calls are open.
  self: >-
    The example broadcasts the product to self, and the table forbids that. Such calls are open.
  example: It passes alpha before beta, against the prototype.
earlier:
  "9.1":
    rules:
      out-like-self: {when: not widened}
      cube-fp32-add-whole-self:
        holds: self.shape == product_shape
        when: cubeMathType == 4 and promote(batch1, batch2) != FLOAT
        products: [a3, a2]
        says: USE_FP32_ADD on halves is not used with a self that broadcasts
  "9.0":
    params: {self batch1 batch2 out: {lacks: {a3 a2: [FRACTAL_NZ]}}}
    rules: {out-like-self: {when: null, says: out has the dtype of self}}
  "8.5":
    products: [950, a3, a2]
    deterministic: false
    deterministic_on_request: [950]
    params: {self: {rank: [3, 3]}, cubeMathType: {choices: [0, 1, 2, 3]}}
    rules: {cube-has-fp32-add: null, cube-fp32-add-whole-self: null}
    draw:
      self: ([1, 1, 1] + broadcastable(product_shape))[-3:]
      cubeMathType: pick([0, 0, 1, 2, 3])
