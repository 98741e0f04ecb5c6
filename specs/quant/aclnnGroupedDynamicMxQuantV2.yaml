format: 1
op: aclnnGroupedDynamicMxQuantV2
extends: mx_codes
page: ops-nn/quant/grouped_dynamic_mx_quant/docs/aclnnGroupedDynamicMxQuantV2.md
header: aclnn_grouped_dynamic_mx_quant_v2.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true, dims: [rows, columns]}
  groupIndex: {in: tensor, dtypes: [INT32], rank: 1, strided: true}
  roundMode: {in: string, choices: [rint, round, floor]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  blocksize: {in: int64, choices: [32]}
  scaleAlg: {in: int64, choices: [0, 1, 2]}
  dstTypeMax: {in: double}
  y: {out: tensor, like: x, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2], shape: x.shape}
  mxscale: {out: tensor, dtypes: [FLOAT8_E8M0], rank: 3, shape: by_columns}
let:
  mode: roundMode
  grid: x.shape
  codes: "[y]"
  algorithms: "[0, 2] if is_fp4 else [0, 1]"
  largest: 6 if dstType == 40 else 1.75
  columns_apart: "[] if is_fp4 else 1"
rules:
  fp4-in-pairs:
    holds: "x.shape[-1] % 2 == 0"
    when: is_fp4
    says: "for FLOAT4, the last axis of x is even"
    witness: {x: "[4, 33]", y.dtype: FLOAT4_E2M1}
  mode-suits-dst-type: {holds: rounding in modes, says: FLOAT8 is rounded only by rint}
  algorithm-suits-dst-type: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for dstType}
  fp4-is-contiguous:
    holds: y.contiguous
    when: is_fp4
    says: a FLOAT4 y is contiguous
    witness: {y.dtype: FLOAT4_E2M1, x: "[4, 32]", y.strides: "[64, 1]"}
  dst-type-max-in-range:
    holds: dstTypeMax == 0 or (is_fp4 and largest <= dstTypeMax <= 2 * largest)
    says: "dstTypeMax is 0, or for FLOAT4 from its largest value to twice that"
errors:
  161002: ["*-dtype", "*-rank", "*-shape", "*-choice", mode-suits-dst-type, algorithm-suits-dst-type,
    dst-type-max-in-range, mxscale-contiguous]
  361001: [product-has-it]
draw:
  x: drawn
  dstType: dtype_code(dtype_of('y'))
  roundMode: pick(modes)
  scaleAlg: pick(algorithms)
  dstTypeMax: >-
    pick([0, 6, 7, 7.25, 12] if dstType == 40 else [0, 1.75, 1.875, 2.5, 3.5]) if scaleAlg == 2 else 0
data: quant_groups.blocks_data(x, groupIndex, 'groupIndex', [32, 1], y.dtype, dstTypeMax)
independent: {x: columns_apart, y: columns_apart, mxscale: columns_apart}
oracle: quant_groups.microscaled(x, groupIndex, roundMode, scaleAlg, y.dtype, f32(dstTypeMax))
kernel: quant_groups_kernel.microscaled(x, groupIndex, roundMode, scaleAlg, y.dtype, f32(dstTypeMax))
faults:
  largest-code-ignored: dispatch
  mx-algorithm-ignored: dispatch
  mx-scales-not-interleaved: specialised-path
  codes-tie-the-other-way: precision
  codes-ignore-round-mode: dispatch
  codes-not-saturated: special-values
  codes-nibbles-swapped: dispatch
  mx-exponent-wraps: special-values
  mx-power-of-two-rounded-up: special-values
example:
  args:
    x: {shape: [8, 1], dtype: BF16, data: [0, 8, 64, 512, 0, 8, 64, 512]}
    groupIndex: {shape: [2], dtype: INT32, data: [4, 8]}
    roundMode: rint
    dstType: 36
    blocksize: 32
    scaleAlg: 0
    dstTypeMax: 0
    y: {shape: [8, 1], dtype: FLOAT8_E4M3FN}
    mxscale: {shape: [2, 1, 2], dtype: FLOAT8_E8M0}
  result:
    y: [0, 4, 32, 256, 0, 4, 32, 256]
    mxscale: [2, 5.877471754111438e-39, 2, 5.877471754111438e-39]
errata:
  groupIndex: It is said to hold each group's start. Its last element and the example make it the end.
  groups: >-
    The page does not say where a group's scales start. They may lie where aclnnGroupedMatmulV5 reads
    scales of this shape, or without gaps. The other lines have no content.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
  scaleAlg: >-
    With 2, and a dstTypeMax of 6, 7 or 1.875, the words leave open whether a maximum of just that times a
    power of two is rounded up. Either passes.
  FLOAT4: The page does not demand an even last axis, as the other MX pages do. An odd one is open.
earlier:
  "9.1":
    params:
      roundMode: {choices: [rint]}
      dstType: {choices: [35, 36]}
      scaleAlg: {choices: [0, 1]}
      y: {lacks: {950: [FLOAT4_E1M2, FLOAT4_E2M1]}}
    errata: {mxscale.strided: "The row supports a view, which the error table refuses."}
    rules:
      fp4-in-pairs: null
      fp4-is-contiguous: null
    allows: {largest-code-ignored codes-ignore-round-mode codes-nibbles-swapped: {says: it has only FLOAT8}}
  "9.0": {page: null}
