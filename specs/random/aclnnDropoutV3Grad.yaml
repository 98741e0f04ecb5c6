format: 1
op: aclnnDropoutV3Grad
extends: masked
page: ops-math/random/drop_out_v3_grad/docs/aclnnDropoutV3Grad.md
header: aclnn_dropout_v3_grad.h
products: [950]
params:
  gradY: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  mask: {in: tensor, dtypes: [UINT8], rank: [0, 8], strided: true}
  scale: {in: double}
  gradX: {out: tensor, like: gradY, shape: gradY.shape}
let:
  masked: gradY
rules:
  scale-in-range: {holds: not (scale < 1 and scale != 0), says: "scale is 0, or at least 1"}
  mask-size: {holds: mask.numel == mask_bytes, says: "mask has a bit for each element, in blocks of 128"}
compared: [scale-in-range]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", gradX-shape, mask-size]
kernel: dropout_kernel.masked_product(gradY, mask, scale)
faults: {selects-by-the-bit: special-values, mask-ignored-at-a-scale-of-1: special-values}
oracle: dropout.masked_product(gradY, mask, scale)
example:
  args:
    gradY: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mask: {shape: [16], dtype: UINT8, data: [42, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
    scale: 2
    gradX: {shape: [4, 2], dtype: FLOAT}
  result: {gradX: [0, 2, 0, 6, 0, 10, 0, 0]}
earlier:
  "9.1": {page: null}
