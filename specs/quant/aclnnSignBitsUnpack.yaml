format: 1
op: aclnnSignBitsUnpack
extends: aclnn
page: ops-math/math/sign_bits_unpack/docs/aclnnSignBitsUnpack.md
header: aclnn_sign_bits_unpack.h
products: [950, a3, a2, 310p]
params:
  self: {in: tensor, dtypes: [UINT8], rank: 1, strided: true, dims: [octets]}
  size: {in: int64}
  dtype: {in: dtype, dtypes: [FLOAT, FLOAT16]}
  out:
    out: tensor
    dtypes: [FLOAT, FLOAT16]
    rank: 2
    strided: true
    dtype: dtype
    shape: "[size, 8 * self.numel // size]"
rules:
  size-positive: {holds: size > 0, says: size is above 0}
  size-divides: {holds: 8 * self.numel % size == 0, when: size > 0, says: size divides the number of bits}
  size-is-first-axis: {holds: "out.shape[0] == size", says: the first axis of out is size}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, "*-format", size-positive, size-divides, out-same-dtype, self-rank,
    size-is-first-axis]
draw:
  size: >-
    pick([n for n in [1, 2, 3, 4, 5, 7, 8, 16, 64, max(self.numel, 1), max(8 * self.numel, 1)] if 8 *
    self.numel % n == 0])
kernel: sign_bits_kernel.unpack(self)
faults:
  sign-bits-lose-partial-block: tail
  sign-bits-later-tiles-reversed: specialised-path
  clear-bit-gives-zero: special-values
oracle: sign_bits.unpack(self, out)
example:
  args:
    self: {shape: [2], dtype: UINT8, data: [159, 15]}
    size: 2
    dtype: FLOAT
    out: {shape: [2, 8], dtype: FLOAT}
  result: {out: [1, 1, 1, 1, 1, -1, -1, 1, 1, 1, 1, 1, -1, -1, -1, -1]}
errata:
  formula: >-
    The page names 1-bit Adam, whose signs are 1 and -1. It does not say which a set bit is, nor where a byte
    starts. Each of the four ways passes.
earlier:
  "9.1": {products: [a3, a2, 310p]}
  "8.5": {products: [a3, a2]}
