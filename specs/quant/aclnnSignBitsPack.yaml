format: 1
op: aclnnSignBitsPack
extends: aclnn
page: ops-math/math/sign_bits_pack/docs/aclnnSignBitsPack.md
header: aclnn_sign_bits_pack.h
products: [a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16]
    rank: 1
    strided: true
    dims: [elements]
    values: {points: [0, 1, -1]}
  size: {in: int64}
  out: {out: tensor, dtypes: [UINT8], rank: 2, shape: "[size, octets // size]"}
let:
  octets: ceil_div(self.numel, 8)
rules:
  size-not-negative: {holds: size >= 0, says: size is not negative}
  size-divides: {holds: octets % size == 0, when: size > 0, says: size divides the length of out}
  size-within-length:
    holds: size != 0 and (size <= octets or octets == 0)
    says: size is not 0, nor above the length of an out with elements
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", self-rank, size-not-negative, size-divides]
draw:
  size: pick([n for n in [1, 2, 3, 4, 5, 7, 8, 16, 64, max(octets, 1)] if octets % n == 0])
data: sign_bits.without_nan(self)
kernel: sign_bits_kernel.pack(self)
faults:
  sign-bits-lose-partial-byte: tail
  sign-bits-zero-is-negative: special-values
  sign-bits-through-half: precision
  sign-bits-later-tiles-reversed: specialised-path
oracle: sign_bits.pack(self, out)
example:
  args:
    self: {shape: [14], dtype: FLOAT, data: [5, 4, 3, 2, 0, -1, -2, 4, 3, 2, 1, 0, -1, -2]}
    size: 2
    out: {shape: [2, 1], dtype: UINT8}
  result: {out: [159, 15]}
errata:
  formula: >-
    The page does not say which sign is 1, nor where a byte starts, and the vendor's other sources disagree.
    Each of the four ways passes. The bits that fill the last byte are all 0 or all 1.
earlier:
  "8.5": {products: [a3, a2]}
