format: 1
op: aclnnBlendImagesCustom
extends: blending
page: ops-cv/objdetect/blend_images_custom/docs/aclnnBlendImagesCustom.md
header: aclnn_blend_images_custom.h
products: [310p]
params:
  rgb: {in: tensor, dtypes: [UINT8], rank: [2, 3], strided: true, values: {often: [200, 255]}}
  alpha: {in: tensor, like: rgb, values: {often: [0, 128, 254, 255]}}
  frame: {in: tensor, like: rgb, values: {often: [200, 255]}}
  out: {out: tensor, like: rgb, strided: false, shape: frame.shape}
let:
  front: rgb
rules:
  channels:
    holds: rgb.shape[-1] == 3 and frame.shape[-1] == 3 and alpha.shape[-1] == 1
    says: rgb and frame have three channels, and alpha one
  broadcastable: {holds: "broadcasts(rgb.shape, alpha.shape, frame.shape)", says: the inputs broadcast}
  frame-is-whole:
    holds: broadcast(rgb.shape, alpha.shape, frame.shape) == frame.shape
    says: frame has the shape that they broadcast to, since out has its shape
    witness: {frame: "[1 for n in pixels] + [3]"}
  images-alike:
    holds: rgb.shape == frame.shape
    says: rgb has the shape of frame, since only alpha is said to broadcast
    witness: {rgb: "[1 for n in pixels] + [3]"}
errors:
  161001: ["*-null"]
  161002:
    [rgb-dtype, alpha-dtype, frame-dtype, rgb-format, alpha-format, frame-format, rgb-rank, alpha-rank,
     frame-rank, channels, broadcastable]
compared: [images-alike]
draw:
  rgb: pixels + [3]
  alpha: ([pick([1, n]) for n in pixels] if chance(0.15) else pixels) + [1]
  frame: pixels + [3]
independent: other_axes(out, -1)
kernel: blending_kernel.blended(rgb, frame, alpha, 255)
faults: {alpha-over-256: precision}
oracle: blending.blended(rgb, frame, alpha, 255)
example:
  args:
    rgb: &image
      {shape: [4, 3], dtype: UINT8, data: &colours [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120]}
    alpha: {shape: [4, 1], dtype: UINT8, data: [255, 255, 255, 255]}
    frame: *image
    out: {shape: [4, 3], dtype: UINT8}
  result: {out: *colours}
errata:
  shape: The table says HWC, and the example has the pixels on one axis. Both are valid.
  example: It copies floats into its tensors of bytes. Here they hold the numbers that it writes.
earlier:
  "8.5":
    page: ops-cv/objdetect/blend_images_custom/doc/aclnnBlendImagesCustom.md
    params: {rgb alpha frame: {strided: false}}
