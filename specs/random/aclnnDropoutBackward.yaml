format: 1
op: aclnnDropoutBackward
extends: masked
page: ops-math/random/drop_out_do_mask/docs/aclnnDropoutBackward.md
header: aclnn_dropout_backward.h
products: [950, a3, a2, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {"910": [BF16]}
    rank: [1, 8]
    strided: true
  mask: {in: tensor, dtypes: [UINT8], rank: [1, 8], strided: true}
  scale: {in: double}
  out: {out: tensor, like: gradOutput, shape: gradOutput.shape}
let:
  masked: gradOutput
  keep: 1 / scale if scale else 0
rules:
  scale-in-range: {holds: not (scale < 1 and scale != 0), says: "scale is 0, or at least 1"}
  mask-size: {holds: mask.numel == mask_bytes, says: "mask has a bit for each element, in blocks of 128"}
  mask-is-a-line: {holds: mask.rank == 1, says: the shape of mask is its number of bytes}
  not-empty: {holds: gradOutput.numel > 0, says: gradOutput is not empty}
compared: [mask-is-a-line]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", scale-in-range, gradOutput-rank-max, out-shape, mask-size]
draw:
  mask: "[mask_bytes]"
kernel: dropout_kernel.masked(gradOutput, mask, keep)
faults: {divides-by-0: special-values, mask-used-though-all-is-kept: special-values}
oracle: dropout.masked(gradOutput, mask, keep)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mask: {shape: [16], dtype: UINT8, data: [42, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
    scale: 2
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 2, 0, 6, 0, 10, 0, 0]}
errata:
  mask: The page gives no order of the bits. That of DropoutV3Grad does, with the lowest of a byte first.
earlier:
  "8.5": {products: [950, a3, a2]}
