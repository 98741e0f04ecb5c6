format: 1
op: aclnnDropoutV3
extends: random
page: ops-math/random/drop_out_v3/docs/aclnnDropoutV3.md
header: aclnn_dropout_v3.h
products: [950]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  optionalNoiseShape: {in: tensor, optional: true, dtypes: [INT64], strided: true}
  p: {in: double}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  # Where nothing is drawn, it keeps what it held.
  maskOut: {inout: tensor, dtypes: [UINT8], rank: 1, strided: true, shape: "[mask_bytes]"}
random: [seed, offset]
rules:
  p-in-range: {holds: not (p < 0 or p > 1), says: p is from 0 to 1}
  no-noise-shape:
    holds: optionalNoiseShape == null
    says: optionalNoiseShape is reserved, and null
    witness: {optionalNoiseShape: "[1]"}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, says: offset is a multiple of 4}
compared: ["offset-*", out-same-dtype]
errors:
  161001: ["*-null"]
  161002: [input-dtype, out-dtype, maskOut-dtype, p-in-range, input-rank-max, out-shape, maskOut-shape]
untestable:
  optionalNoiseShape-*: no valid call has an optionalNoiseShape to change
draw:
  optionalNoiseShape: "null"
kernel: dropout_kernel.dropout(input, p, maskOut, stream)
oracle: dropout.dropout(input, p, maskOut)
example:
  args:
    input: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    optionalNoiseShape: null
    p: 0.5
    seed: 1234
    offset: 0
    out: {shape: [4, 2], dtype: FLOAT}
    maskOut: {shape: [16], dtype: UINT8, data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
  result: {}
errata:
  mask: The page gives no order of the bits. That of DropoutV3Grad does, with the lowest of a byte first.
  out: The page lets out have another dtype than input, and the header does not, so that is open.
  optionalNoiseShape.rank: The table says 0 and the header 1. It must be null anyway.
earlier:
  "9.0":
    rules: {offset-aligned: null}
