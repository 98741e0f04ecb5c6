format: 1
op: aclnnDynamicBlockMxQuant
extends: mx_codes
page: ops-nn/quant/dynamic_block_mx_quant/docs/aclnnDynamicBlockMxQuant.md
header: aclnn_dynamic_block_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3], strided: true, dims: [batch..., rows, columns]}
  roundModeOptional: {in: string, optional: true, choices: [rint, floor, round]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  scaleAlg: {in: int64, choices: [0, 2]}
  dstTypeMax: {in: double}
  yOut:
    out: tensor
    dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2]
    rank: [2, 3]
    shape: x.shape
  scale1Out: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [3, 4], shape: by_rows}
  scale2Out: {out: tensor, like: scale1Out, shape: by_columns}
let:
  grid: x.shape
  codes: "[yOut]"
  algorithms: "[0, 2] if dstType == 40 else [0]"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  fp4-in-pairs:
    holds: "x.shape[-1] % 2 == 0"
    when: is_fp4
    says: "for FLOAT4, the last axis of x is even"
    witness: {x: "[4, 33]", yOut.dtype: FLOAT4_E2M1}
  mode-suits-dst-type: {holds: rounding in modes, says: FLOAT8 is rounded only by rint}
  algorithm-suits-dst-type: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for dstType}
  dst-type-max-listed:
    holds: "dstTypeMax in [0, 6, 7]"
    when: scaleAlg == 2
    says: "dstTypeMax is 0, 6 or 7"
    witness: {yOut.dtype: FLOAT4_E2M1, scaleAlg: "2", dstTypeMax: "pick([5, 6.5, 8])"}
  dst-type-max-in-use: {holds: dstTypeMax == 0 or scaleAlg == 2, says: dstTypeMax is set only with scaleAlg 2}
errors:
  161001: [x-null]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", "*-choice", fp4-in-pairs, mode-suits-dst-type,
    algorithm-suits-dst-type, dst-type-max-listed]
  361001: [product-has-it]
draw:
  x: drawn
  dstType: dtype_code(dtype_of('yOut'))
  roundModeOptional: maybe(pick(modes))
  scaleAlg: pick(algorithms)
  dstTypeMax: pick([0, 6, 7]) if scaleAlg == 2 else 0
data: quant_data.in_tiles(x)
independent: {"*": "0 if x.rank == 3 else []"}
oracle: quant_mx_axes.in_tiles(x, yOut.dtype, rounding, scaleAlg == 2, dstTypeMax)
kernel: quant_mx_axes_kernel.in_tiles(x, yOut.dtype, rounding, scaleAlg, dstTypeMax)
faults:
  short-block-keeps-stale-values: null
  maximum-of-one-row: dispatch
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
    x: {shape: [1, 4], dtype: BF16, data: [0, 8, 64, 512]}
    roundModeOptional: rint
    dstType: 36
    scaleAlg: 0
    dstTypeMax: 0
    yOut: {shape: [1, 4], dtype: FLOAT8_E4M3FN}
    scale1Out: {shape: [1, 1, 2], dtype: FLOAT8_E8M0}
    scale2Out: {shape: [1, 4, 2], dtype: FLOAT8_E8M0}
  result:
    yOut: [0, 4, 32, 256]
    scale1Out: [2, 5.877471754111438e-39]
    scale2Out: [2, 5.877471754111438e-39, 2, 5.877471754111438e-39, 2, 5.877471754111438e-39, 2,
      5.877471754111438e-39]
errata:
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.1": {params: {yOut scale1Out scale2Out: {strided: true}}}
  "9.0": {page: null}
