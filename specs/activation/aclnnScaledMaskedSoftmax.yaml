format: 1
op: aclnnScaledMaskedSoftmax
extends: masked_scores
page: ops-nn/vfusion/scaled_masked_softmax_v2/docs/aclnnScaledMaskedSoftmax.md
header: aclnn_scaled_masked_softmax.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 4, strided: true}
  mask: {in: tensor, dtypes: [BOOL], rank: 4, strided: true}
  scale: {in: double}
  fixTriuMask: {in: bool, called: fixedTriuMask}
  y: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
rules:
  mask-null: {holds: mask is not null, when: not fixTriuMask, says: the mask is given}
errors:
  161001: ["*-null"]
  161002: [x-dtype, mask-dtype, y-dtype, "*-rank", row-in-range, y-shape, mask-stretches]
data: masked_softmax.some_shown(mask)
independent: [-4, -3, -2]
kernel: masked_softmax_kernel.scaled(x, mask, scale)
faults:
  scaled-after-masking: special-values
  maximum-not-taken-off: special-values
  scores-in-16-bits: precision
oracle: masked_softmax.scaled(x, mask, scale)
example:
  args:
    x: {shape: [2, 2, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}
    mask: {shape: [2, 2, 2, 2], dtype: BOOL, data: [1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0]}
    scale: 1
    fixTriuMask: false
    y: {shape: [2, 2, 2, 2], dtype: FLOAT}
  result: {}  # it depends on how the mask is read
errata:
  mask: >-
    The formula multiplies the scores by the mask. The backward operator is that of hiding them where it is
    true. Either is accepted.
