format: 1
op: aclnnDropoutGenMask
extends: random
page: ops-math/random/dsa_gen_bit_mask/docs/aclnnDropoutGenMask.md
header: aclnn_dropout_gen_mask.h
products: [950, a3, a2, 310p, 910]
params:
  shape: {in: int_array, length: [1, 8], dims: [rows..., columns]}
  prob: {in: double}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, dtypes: [UINT8], rank: 1, strided: true, shape: "[mask_bytes]"}
random: [seed, offset]
rules:
  prob-in-range: {holds: not (prob < 0 or prob > 1), says: prob is from 0 to 1}
  sizes-not-negative: {holds: all(size >= 0 for size in shape), says: shape is that of a tensor}
  out-shape:
    holds: out.shape == [mask_bytes]
    when: all(size >= 0 for size in shape)
    says: out has a bit for each element, in blocks of 128
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
compared: ["offset-*"]
errors:
  161001: [shape-null, out-null]
  161002: [out-dtype, prob-in-range, out-shape]
kernel: dropout_kernel.random_mask(shape, prob, out, stream)
allows:
  "*-element row-one-past-256-bytes": {says: a mask is a multiple of 16 bytes}
oracle: dropout.random_mask(shape, prob)
example:
  args:
    shape: [4, 2]
    prob: 0.5
    seed: 1234
    offset: 0
    out: {shape: [16], dtype: UINT8}
  result: {}
errata:
  out: >-
    The page does not say what a bit means. For DropoutDoMask a 1 keeps its element, and for DropoutV3Grad the
    lowest bit of a byte comes first.
earlier:
  "8.5": {products: [a3, a2]}
