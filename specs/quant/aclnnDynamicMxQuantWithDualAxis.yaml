format: 1
op: aclnnDynamicMxQuantWithDualAxis
extends: mx_codes
page: ops-nn/quant/dynamic_mx_quant_with_dual_axis/docs/aclnnDynamicMxQuantWithDualAxis.md
header: aclnn_dynamic_mx_quant_with_dual_axis.h
products: [950]
deterministic: false
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 7], strided: true, dims: [batch..., rows, columns]}
  roundModeOptional: {in: string, optional: true, choices: [rint, floor, round]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  scaleAlg: {in: int64, choices: [0, 1]}
  y1Out:
    out: tensor
    dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2]
    rank: [2, 7]
    shape: x.shape
  mxscale1Out: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [2, 8], shape: by_rows}
  y2Out: {out: tensor, like: y1Out, shape: x.shape}
  mxscale2Out: {out: tensor, like: mxscale1Out, shape: by_columns}
let:
  grid: x.shape
  codes: "[y1Out, y2Out]"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  fp4-in-pairs:
    holds: "x.shape[-1] % 2 == 0"
    when: is_fp4
    says: "for FLOAT4, the last axis of x is even"
    witness: {x: "[4, 33]", y1Out.dtype: FLOAT4_E2M1}
  mode-suits-dst-type: {holds: rounding in modes, says: FLOAT8 is rounded only by rint}
  algorithm-suits-dst-type: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for dstType}
errors:
  161001: [x-null]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", "*-choice", fp4-in-pairs, mode-suits-dst-type,
    algorithm-suits-dst-type]
  361001: [product-has-it]
draw:
  x: drawn
  dstType: dtype_code(dtype_of('y1Out'))
  y2Out.dtype: dtype_of('y1Out')
  roundModeOptional: maybe(pick(modes))
  scaleAlg: pick(algorithms)
data: quant_data.in_tiles(x)
independent: {"*": range(x.rank - 2)}
oracle: quant_mx_axes.both_axes(x, null, y1Out.dtype, rounding, scaleAlg)
kernel: quant_mx_axes_kernel.both_axes(x, null, y1Out.dtype, rounding, scaleAlg)
faults:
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
    y1Out: {shape: [1, 4], dtype: FLOAT8_E4M3FN}
    mxscale1Out: {shape: [1, 1, 2], dtype: FLOAT8_E8M0}
    y2Out: {shape: [1, 4], dtype: FLOAT8_E4M3FN}
    mxscale2Out: {shape: [1, 4, 2], dtype: FLOAT8_E8M0}
  result:
    y1Out: [0, 4, 32, 256]
    mxscale1Out: [2, &lowest 5.877471754111438e-39]
    y2Out: [0, 256, 256, 256]
    mxscale2Out: [*lowest, *lowest, 0.03125, *lowest, 0.25, *lowest, 2, *lowest]
errata:
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.1": {params: {y1Out mxscale1Out y2Out mxscale2Out: {strided: true}}}
  "9.0":
    deterministic: true
    params: {scaleAlg: {choices: [0]}}
    let: {algorithms: "[0]"}
    allows:
      "mx-algorithm-ignored second-axis-ignores-algorithm mx-power-of-two-rounded-up": {says: scaleAlg is 0}
  "8.5": {page: null}
