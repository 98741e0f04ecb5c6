format: 1
op: aclnnDropoutDoMask
extends: masked
page: ops-math/random/drop_out_do_mask/docs/aclnnDropoutDoMask.md
header: aclnn_dropout_do_mask.h
products: [950, a3, a2, 310p, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {"910": [BF16]}, rank: [0, 8], strided: true}
  mask: {in: tensor, dtypes: [UINT8], rank: [0, 8], strided: true}
  prob: {in: double}
  out: {out: tensor, like: self, shape: self.shape}
let:
  masked: self
  keep: min(1 - prob, 1 - 2**-53) if prob else 1
rules:
  prob-in-range: {holds: not (prob < 0 or prob > 1), says: prob is from 0 to 1}
  mask-size: {holds: mask.numel == mask_bytes, says: "mask has a bit for each element, in blocks of 128"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", prob-in-range, out-shape, mask-size]
draw:
  prob: pick([0.1, 0.1, 0.5, 0.05, 0.2, 0.3, 0.9, real(0.01, 0.75), 0, 1])
kernel: dropout_kernel.masked(self, mask, keep)
faults: {divides-by-0: special-values, mask-used-though-all-is-kept: special-values}
oracle: dropout.masked(self, mask, keep)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mask: {shape: [16], dtype: UINT8, data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
    prob: 0.5
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 0]}
errata:
  mask: The page gives no order of the bits. That of DropoutV3Grad does, with the lowest of a byte first.
earlier:
  "8.5":
    rules: {mask-is-a-line: {holds: mask.rank == 1, says: the shape of mask is its number of bytes}}
    compared: [mask-is-a-line]
    products: [950, a3, a2]
    params: {mask: {rank: [1, 8]}}
