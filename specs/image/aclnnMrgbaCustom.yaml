format: 1
op: aclnnMrgbaCustom
extends: blending
page: ops-cv/objdetect/mrgba_custom/docs/aclnnMrgbaCustom.md
header: aclnn_mrgba_custom.h
products: [310p]
params:
  rgb: {in: tensor, dtypes: [UINT8], rank: [2, 3], strided: true, values: {often: [200, 255]}}
  alpha: {in: tensor, like: rgb, values: {often: [0, 128, 254, 255]}}
  out: {out: tensor, like: rgb, strided: false, shape: rgb.shape}
let:
  front: rgb
rules:
  channels: {holds: "rgb.shape[-1] == 3 and alpha.shape[-1] == 1", says: rgb has three channels and alpha one}
  alpha-fits:
    holds: broadcast(rgb.shape, alpha.shape) == rgb.shape if broadcasts(rgb.shape, alpha.shape) else false
    says: alpha broadcasts to rgb
errors:
  161001: ["*-null"]
  161002: [rgb-dtype, alpha-dtype, rgb-rank, alpha-rank, channels]
draw:
  rgb: pixels + [3]
  alpha: ([pick([1, n]) for n in pixels] if chance(0.15) else pixels) + [1]
independent: other_axes(out, -1)
kernel: blending_kernel.blended(rgb, null, alpha, 255)
faults: {alpha-over-256: precision}
oracle: blending.blended(rgb, null, alpha, 255)
example:
  args:
    rgb: {shape: [4, 3], dtype: UINT8, data: &colours [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120]}
    alpha: {shape: [4, 1], dtype: UINT8, data: [255, 255, 255, 255]}
    out: {shape: [4, 3], dtype: UINT8}
  result: {out: *colours}
errata:
  shape: The table says HWC, and the example has the pixels on one axis. Both are valid.
earlier:
  "8.5":
    page: ops-cv/objdetect/mrgba_custom/doc/aclnnMrgbaCustom.md
    params: {rgb alpha: {strided: false}}
