format: 1
op: aclnnSwiGluGrad
extends: two_halves
page: ops-nn/activation/swi_glu_grad/docs/aclnnSwiGluGrad.md
header: aclnn_swi_glu_grad.h
products: [950, a3, a2, 310p]
signature: [yGrad, x, dim, out]
lead: x
params:
  yGrad: {in: tensor, like: x, strided: false, dtype: x.dtype, shape: halved}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8], strided: true}
  dim: {in: int64}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
let:
  aligned_to: 64
rules:
  x-aligned:
    {holds: "x.shape[-1] * item_size(x) % 64 == 0", says: the last axis of x holds a multiple of 64 bytes}
  x-not-empty: {holds: x.numel > 0, says: x is not empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range]
compared: [x-aligned]
allows:
  single-element: {says: x and out have an axis of even size}
  tail-unwritten input-tail-unread row-one-past-256-bytes column-path:
    {says: a row of x is a multiple of 64 bytes}
independent: other_axes(x, dim)
kernel: gated_kernel.swiglu_gradient(yGrad, x, dim)
faults:
  gradients-swapped: dispatch
  slope-misbracketed: precision
  slope-without-second-term: precision
  sigmoid-overflows: special-values
oracle: gated.swiglu_gradient(yGrad, x, dim)
example:
  args:
    yGrad:
      shape: [2, 16]
      dtype: FLOAT
      data: [-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
        25, 26, 27, 28, 29]
    x:
      shape: [2, 32]
      dtype: FLOAT
      data: [-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
        25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49,
        50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61]
    dim: -1
    out: {shape: [2, 32], dtype: FLOAT}
  result:
    out: [2.541959, -1.084942, 0, 15.7704, 39.26823, 62.02193, 84.21317, 107.7875, 133.6271, 161.8791,
      192.4505, 225.2221, 260.1062, 297.0496, 336.0227, 377.0102, 0.4768117, 0.2689414, 0, 0.7310586,
      3.523188, 8.573167, 15.71222, 24.83268, 35.91099, 48.95536, 63.97854, 80.99001, 99.99546, 120.998,
      143.9991, 168.9996, 644, 705, 768, 833, 900, 969, 1040, 1113, 1188, 1265, 1344, 1425, 1508, 1593, 1680,
      1769, 420, 465, 512, 561, 612, 665, 720, 777, 836, 897, 960, 1025, 1092, 1161, 1232, 1305]
errata:
  alignment: The page asks for a shape in multiples of 64 bytes, and names no axis. The last one is taken.
earlier:
  "9.1": {params: {out: {strided: true}}}
  "9.0":
    errata:
      formula: A bracket of the gate's gradient is misplaced. The derivative counts, as later pages have it.
  "8.5":
    products: [950, a2]
    errata:
      formula: As in 9.0.
      out.dtypes: The table says INT8, and the note beside it says the dtype of x.
