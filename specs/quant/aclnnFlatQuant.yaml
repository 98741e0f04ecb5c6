format: 1
op: aclnnFlatQuant
extends: quant_flat
page: ops-nn/quant/flat_quant/docs/aclnnFlatQuant.md
header: aclnn_flat_quant.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 3, strided: true}
  kroneckerP1: {in: tensor, like: x, rank: 2, dtype: x.dtype, shape: "[n1, n1]"}
  kroneckerP2: {in: tensor, like: x, rank: 2, dtype: x.dtype}
  clipRatio: {in: double}
  out:
    out: tensor
    dtypes: [INT4, INT32, FLOAT4_E2M1]
    unclear: {a3 a2: [FLOAT4_E2M1]}
    rank: [2, 3]
    strided: true
  quantScale:
    out: tensor
    dtypes: [FLOAT, FLOAT8_E8M0]
    unclear: {a3 a2: [FLOAT8_E8M0]}
    rank: [1, 3]
    strided: true
    dtype: FLOAT8_E8M0 if is_mx else FLOAT
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", kroneckerP1-same-dtype, kroneckerP2-same-dtype, x-rank, sizes-in-range,
           kroneckerP1-rank, kroneckerP1-shape, right-factor-fits, scale-for-each-token, clip-ratio-in-range,
           int4-in-pairs, int32-in-eights]
independent: {x: 0, out: 0, quantScale: 0}
oracle: flat_quant.quantised(x, kroneckerP1, kroneckerP2, clipRatio, out.dtype, most)
kernel: quant_kernel.flat(x, kroneckerP1, kroneckerP2, clipRatio, out.dtype, most)
example:
  args:  # without the page's data, which is all ones
    x: {shape: [16, 16, 16], dtype: FLOAT16}
    kroneckerP1: {shape: [16, 16], dtype: FLOAT16}
    kroneckerP2: {shape: [16, 16], dtype: FLOAT16}
    clipRatio: 1
    out: {shape: [16, 16, 2], dtype: INT32}
    quantScale: {shape: [16], dtype: FLOAT}
  result: {}
errata:
  out: The formula ends in a quotient, which is taken to be rounded to a nearest code, and to saturate.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
  pergroup: >-
    The formula of the exponent has no floor and no absolute value, and takes emax from the data. It is read
    as
    that of aclnnDynamicMxQuant. The page gives the padding no value, so it has no content.
  FLOAT4_E2M1: It came to the page together with 950, and no note keeps it from a2 and a3, where it is open.
earlier:
  "9.0":
    rules:
      mx-right-factor-fits: null
      right-factor-fits: {when: "true"}
    draw: {kroneckerP2: "[n2, n2]"}
  "8.5":
    products: [a3, a2]
    params:
      out: {rank: [3, 3]}
      quantScale: {rank: [1, 1]}
