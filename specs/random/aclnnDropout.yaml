format: 1
op: aclnnDropout
extends: random
page: ops-math/random/dsa_gen_bit_mask/docs/aclnnDropout.md
header: aclnn_dropout.h
products: [a3, a2, 910]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {"910": [BF16]}, rank: [1, 8], strided: true}
  p: {in: double}
  train: {in: bool}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: input, shape: input.shape}
  # Where nothing is drawn, it keeps what it held.
  maskOut: {inout: tensor, dtypes: [UINT8], rank: 1, strided: true, shape: "[mask_bytes]"}
random: [seed, offset]
rules:
  p-in-range: {holds: not (p < 0 or p > 1), says: p is from 0 to 1}
  not-empty: {holds: input.numel > 0, says: input is not empty}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", p-in-range, input-rank-max, out-shape, maskOut-shape]
draw:
  train: not chance(0.1)
kernel: dropout_kernel.dropout(input, p, maskOut, stream, train)
faults: {drops-outside-training: dispatch}
oracle: dropout.dropout(input, p, maskOut, train)
example:
  args:
    input: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    p: 0.5
    train: true
    seed: 1234
    offset: 0
    out: {shape: [4, 2], dtype: FLOAT}
    maskOut: {shape: [16], dtype: UINT8, data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
  result: {}
errata:
  mask: The page gives no order of the bits. That of DropoutV3Grad does, with the lowest of a byte first.
earlier:
  "8.5": {products: [a3, a2]}
