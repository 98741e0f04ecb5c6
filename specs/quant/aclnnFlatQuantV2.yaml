format: 1
op: aclnnFlatQuantV2
extends: quant_flat
page: ops-nn/quant/flat_quant/docs/aclnnFlatQuantV2.md
header: aclnn_flat_quant_v2.h
products: [950]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 3, strided: true}
  kroneckerP1: {in: tensor, like: x, rank: 2, dtype: x.dtype, shape: "[n1, n1]"}
  kroneckerP2: {in: tensor, like: x, rank: 2, dtype: x.dtype}
  clipRatio: {in: double}
  dstTypeMax: {in: double}
  out: {out: tensor, dtypes: [INT4, INT32, FLOAT4_E2M1], rank: [2, 3], strided: true}
  quantScale:
    out: tensor
    dtypes: [FLOAT, FLOAT8_E8M0]
    rank: [1, 3]
    strided: true
    dtype: FLOAT8_E8M0 if is_mx else FLOAT
let:
  most: f32(dstTypeMax)
rules:
  dst-type-max-in-range:
    holds: dstTypeMax == 0 or (is_mx and 6 <= dstTypeMax <= 12)
    says: dstTypeMax is 0, or for FLOAT4 from 6 to 12
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", kroneckerP1-same-dtype, kroneckerP2-same-dtype, x-rank, sizes-in-range,
           kroneckerP1-rank, kroneckerP1-shape, right-factor-fits, scale-for-each-token, clip-ratio-in-range,
           int4-in-pairs, int32-in-eights]
draw:
  dstTypeMax: pick([0, 0, 6, 7, 7.25, 12]) if is_mx else 0
independent: {x: 0, out: 0, quantScale: 0}
oracle: flat_quant.quantised(x, kroneckerP1, kroneckerP2, clipRatio, out.dtype, most)
kernel: quant_kernel.flat(x, kroneckerP1, kroneckerP2, clipRatio, out.dtype, most)
faults:
  mx-algorithm-ignored: dispatch
example:
  args:  # without the page's data, which is all ones
    x: {shape: [16, 16, 16], dtype: FLOAT16}
    kroneckerP1: {shape: [16, 16], dtype: FLOAT16}
    kroneckerP2: {shape: [16, 16], dtype: FLOAT16}
    clipRatio: 1
    dstTypeMax: 0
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
earlier:
  "9.0": {page: null}
