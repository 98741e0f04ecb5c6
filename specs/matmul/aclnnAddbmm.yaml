format: 1
op: aclnnAddbmm
extends: on_cube
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnAddbmm&aclnnInplaceAddbmm.md
header: aclnn_addbmm.h
products: [950, a3, a2, 310p, 910]
deterministic: [950, 310p, 910]
lead: batch1
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [1, 2], strided: true}
  batch1: {in: tensor, like: self, rank: 3, dims: [batch, m, k], values: {summed: terms}}
  batch2: {in: tensor, like: self, rank: 3, dims: [_, _, n], values: {summed: terms}}
  beta: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL]}
  alpha: {in: scalar, like: beta}
  out: {out: tensor, like: self, rank: 2, dtype: self.dtype, shape: plane}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let:
  left: batch1
  right: batch2
  promoted: promote(self, batch1, batch2)
  plane: "[batch1.shape[1], batch2.shape[2]]"
  terms: max(batch1.shape[0], batch2.shape[0]) * batch1.shape[-1]
rules:
  same-depth: {holds: "same_depth(batch1.shape, batch2.shape)", says: the two operands agree on k}
  batches-broadcast:
    holds: "broadcasts(batch1.shape[:-2], batch2.shape[:-2])"
    says: "the batch sizes are equal, or one is 1"
  self-stretches:
    holds: broadcasts(self.shape, plane) and broadcast(self.shape, plane) == plane
    says: self broadcasts to the last two axes of the product
  empty-together:
    holds: (self.numel == 0) == (0 in plane)
    says: self and the product are both empty, or neither is
  has-terms:
    holds: 0 not in [batch1.shape[0], batch2.shape[0], batch1.shape[-1]]
    says: neither k nor a batch is 0, which may count as an empty product
  promotable: {says: the tensors have a common dtype, untestable: any supported dtypes have one}
  bf16-not-mixed:
    holds: (batch1.dtype == BF16) == (batch2.dtype == BF16)
    products: [a3, a2]
    says: a BF16 batch meets no other dtype
  cube-keeps-float:
    holds: cubeMathType != 0
    when: promoted == FLOAT
    products: [310p, 910]
    says: KEEP_DTYPE is not used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
errors:
  161001: [self-null, batch1-null, batch2-null]
  161002:
    [self-dtype, batch1-dtype, batch2-dtype, out-dtype, promotable, self-stretches, batches-broadcast,
     batch1-rank, batch2-rank, same-depth, empty-together]
compared: [has-terms]
draw:
  batch1: left_shape
  batch: between(1, 4) if batch1.shape[0] == 1 else pick([batch1.shape[0], batch1.shape[0], 1])
  batch2: "[batch, batch1.shape[-1], columns]"
  self: broadcastable(plane) or [1]
  # With both at 1, the addend can go to the cube unit as a bias.
  unscaled: chance(0.3)
  beta: 1 if unscaled else pick([1, 2, 0, 0, -1, 0.5, -2.5, 0.1, 7])
  alpha: 1 if unscaled else pick([1, 2, 0, -1, 3, 0.5, -2.5, 1.2])
  cubeMathType: pick([0, 0, 1, 2, 3])
independent: [{self: -2, batch1: -2, out: -2}, {self: -1, batch2: -1, out: -1}]
aten:  # which does not broadcast the batches, and whose BLAS may scale an operand by alpha first
  call: addbmm(self, batch1, batch2, beta=beta, alpha=alpha)
  when: batch1.shape[0] == batch2.shape[0] and alpha.value != 0
  up_to: 3e38 / max(abs(alpha.value), 1)
oracle: matmul.sum_of_batches(self, batch1, batch2, beta.value, alpha.value, out, precision)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    batch1: {shape: [1, 2, 3], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2]}
    batch2: {shape: [1, 3, 4], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]}
    beta: {value: 1, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [2, 4], dtype: FLOAT}
    cubeMathType: 1
  result: {out: [7.2, 9.4, 11.6, 13.8, 18.4, 21.8, 25.2, 28.6]}
errata:
  batch1: >-
    One error row refuses batches that differ or do not broadcast. The table lets a batch of 1 broadcast.
earlier:
  "8.5": {products: [950, a3, a2]}
