format: 1
op: aclnnBaddbmm
extends: matmul_scaled
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnBaddbmm&aclnnInplaceBaddbmm.md
header: aclnn_baddbmm.h
deterministic: true
rename: {mat1: batch1, mat2: batch2}
params:
  self: {rank: [1, 3], unclear: {a3 a2: [FRACTAL_NZ]}}
  batch1: {rank: 3}
  batch2: {rank: 3}
  beta: {dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]}
  out: {rank: 3, strided: true}
let:
  widened: product in ['a3', 'a2'] and same_halves and out.dtype == FLOAT
rules:
  batches-broadcast:
    holds: "broadcasts(batch1.shape[:-2], batch2.shape[:-2])"
    says: the batch sizes are equal, or one is 1
  self-broadcasts: {holds: "broadcasts(self.shape, product_shape)", says: self and the product broadcast together}
  empty-together:
    holds: (self.numel == 0) == (0 in product_shape)
    when: batch1.shape[-1] > 0
    says: self and the product are both empty, or neither is
  not-empty: {holds: "batch1.shape[-1] > 0", says: k is not 0}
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
  cube-fp16-not-bf16: null
  cube-hf32-needs-float: null
errors:
  161001: [self-null, batch1-null, batch2-null]
  161002:
    [self-dtype, batch1-dtype, batch2-dtype, out-dtype, "*-format", out-like-self, one-format, self-broadcasts,
     empty-together, promotable, bf16-not-mixed]
compared: [not-empty, one-dtype]
draw:
  batch: between(1, 4) if batch1.shape[0] == 1 else pick([batch1.shape[0], batch1.shape[0], 1])
  batch2: "[batch, batch1.shape[-1], columns]"
  self.dtype: batch1.dtype
  batch2.dtype: batch1.dtype
  out.dtype: batch1.dtype
oracle: matmul.scaled_sum(self, batch1, batch2, beta.value, alpha.value, out, precision, adds_in_float32, true)
errata:
  dtypes: The table lets the dtypes differ, and an error row refuses that. Such calls are open.
  self: >-
    The example broadcasts the product to self, and the table forbids that. Such calls are open.
  example: It passes alpha before beta, against the prototype.
