format: 1
op: aclnnSwiGlu
extends: two_halves
page: ops-nn/activation/swi_glu/docs/aclnnSwiGlu.md
header: aclnn_swi_glu.h
products: [950, a3, a2, 310p]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8]}
  dim: {in: int64}
  out: {out: tensor, like: x, dtype: x.dtype, shape: halved}
let:
  aligned_to: 128 if product == '310p' else 1
rules:
  x-aligned:
    holds: halved[-1] * item_size(x) % 64 == 0
    products: [310p]
    says: the last axes of x and out each hold a multiple of 64 bytes
  x-not-empty: {holds: x.numel > 0, products: [310p], says: x is not empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range]
independent: other_axes(x, dim)
kernel: gated_kernel.swiglu(x, dim)
faults: {second-half-starts-on-a-block: tail, sigmoid-overflows: special-values, exponent-clamped: precision}
oracle: gated.swiglu(x, dim)
example:
  args:
    x:
      shape: [2, 32]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
        52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]
    dim: -1
    out: {shape: [2, 16], dtype: FLOAT}
  result:
    out: [0, 12.428, 31.70869, 54.29673, 78.5611, 104.2973, 131.6736, 160.8533, 191.9356, 224.9722, 259.9882,
      296.995, 335.9979, 376.9991, 419.9997, 464.9999, 1536, 1617, 1700, 1785, 1872, 1961, 2052, 2145, 2240,
      2337, 2436, 2537, 2640, 2745, 2852, 2961]
errata:
  alignment: The note on 310p names no tensor and no axis. The last axes of both x and out are taken.
earlier:
  "8.5":
    products: [950, a2]
    errata: {out.dtypes: "The table says INT8, and the note beside it says the dtype of x."}
