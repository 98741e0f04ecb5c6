format: 1
op: aclnnMatmul
extends: matmul_plain
page: ops-nn/matmul/mat_mul_v3/docs/aclnnMatmul.md
header: aclnn_matmul.h
params:
  self: {rank: [1, 6]}
  out: {rank: [0, 6]}
let:
  two_vectors: self.rank == 1 and mat2.rank == 1
  keeps_float32: false
rules:
  batches-broadcast: {holds: "broadcasts(self.shape[:-2], mat2.shape[:-2])", says: the leading axes broadcast}
  bf16-not-mixed:
    holds: (self.dtype == BF16) == (mat2.dtype == BF16)
    products: [a3, a2]
    says: a BF16 operand meets no other dtype
  cube-keeps-float: {when: promoted == FLOAT and not two_vectors}
  cube-has-hf32: {when: not two_vectors}
  cube-fp16-not-bf16: {when: "BF16 in [self.dtype, mat2.dtype] and not two_vectors"}
  cube-hf32-needs-float: {when: promoted != FLOAT and not two_vectors}
errors:
  161002: [self-dtype, mat2-dtype, self-format, mat2-format, promotable, bf16-not-mixed, out-castable]
compared: [not-empty, cube-hf32-needs-float]
draw:
  batch: "[between(2, 3) if n == 1 and chance(0.3) else n for n in broadcastable(self.shape[:-2])]"
  outer: "[between(1, 3) for _ in range(between(1, 6 - max(self.rank, 2)))] if self.rank < 6 and chance(0.2) else []"
  mat2: >-
    self.shape[-1:] if chance(0.4 if self.rank == 1 else 0.15)
    else outer + (self.shape[:-2] if outer else batch) + [self.shape[-1], columns]
oracle: matmul.product(self, mat2, promoted if two_vectors else precision, keeps_float32, grouped and not two_vectors)
errata:
  out.rank: The table gives it 1 to 6 axes, but the constraints make the product of two vectors a scalar.
