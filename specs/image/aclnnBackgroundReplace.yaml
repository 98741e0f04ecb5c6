format: 1
op: aclnnBackgroundReplace
extends: blending
page: ops-cv/objdetect/background_replace/docs/aclnnBackgroundReplace.md
header: aclnn_background_replace.h
products: [310p]
params:
  bkg: {in: tensor, dtypes: [UINT8, FLOAT16], rank: [2, 3], strided: true}
  src: {in: tensor, like: bkg, dtype: bkg.dtype, shape: bkg.shape}
  mask:
    in: tensor
    like: bkg
    dtypes: [FLOAT16]
    shape: bkg.shape[:2] + [1] * (bkg.rank - 2)
    values: {min: 0, max: 1, often: [0, 1]}
  out: {out: tensor, like: bkg, strided: false, dtype: bkg.dtype, shape: bkg.shape}
let:
  front: src
rules:
  channels: {holds: "bkg.shape[2] in [1, 3]", when: bkg.rank == 3, says: an image has one channel or three}
  one-format: {untestable: ND is the only format}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-same-dtype", one-format]
draw:
  bkg: pixels + [pick([1, 3])] if lead.rank == 3 else shape(2)
independent: other_axes(out, -1)
kernel: blending_kernel.blended(src, bkg, mask, 1)
oracle: blending.blended(src, bkg, mask, 1)
example:
  args:
    bkg: {shape: [4, 2], dtype: UINT8, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    src: {shape: [4, 2], dtype: UINT8, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    mask: {shape: [4, 2], dtype: FLOAT16, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    out: {shape: [4, 2], dtype: UINT8}
  result: {out: [1, 2, 3, 4, 5, 6, 7, 8]}
errata:
  shape: The table says HWC, and the example leaves out the one channel. Both are valid.
  example: It copies floats into its FLOAT16 mask. Here that holds the numbers that it writes.
earlier:
  "8.5":
    page: ops-cv/objdetect/background_replace/doc/aclnnBackgroundReplace.md
    params: {bkg src mask: {strided: false}}
