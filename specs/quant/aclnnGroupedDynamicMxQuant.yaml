format: 1
op: aclnnGroupedDynamicMxQuant
extends: mx_codes
page: ops-nn/quant/grouped_dynamic_mx_quant/docs/aclnnGroupedDynamicMxQuant.md
header: aclnn_grouped_dynamic_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true, dims: [rows, columns]}
  groupIndex: {in: tensor, dtypes: [INT32], rank: 1, strided: true}
  roundMode: {in: string, choices: [rint]}
  dstType: {in: int64, choices: [35, 36]}
  blocksize: {in: int64, choices: [32]}
  y: {out: tensor, like: x, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], shape: x.shape}
  mxscale: {out: tensor, dtypes: [FLOAT8_E8M0], rank: 3, shape: by_columns}
let:
  mode: roundMode
  grid: x.shape
  codes: "[y]"
errors:
  161002: ["*-dtype", "*-rank", "*-shape", "*-choice", mxscale-contiguous]
  361001: [product-has-it]
draw:
  x: drawn
  dstType: dtype_code(dtype_of('y'))
data: quant_groups.blocks_data(x, groupIndex, 'groupIndex', [32, 1], y.dtype)
independent: {x: 1, y: 1, mxscale: 1}
oracle: quant_groups.microscaled(x, groupIndex, roundMode, 0, y.dtype)
kernel: quant_groups_kernel.microscaled(x, groupIndex, roundMode, 0, y.dtype)
faults:
  codes-tie-the-other-way: precision
  codes-not-saturated: special-values
  mx-exponent-wraps: special-values
  mx-scales-not-interleaved: specialised-path
example:
  args:
    x: {shape: [8, 1], dtype: BF16, data: [0, 8, 64, 512, 0, 8, 64, 512]}
    groupIndex: {shape: [2], dtype: INT32, data: [4, 8]}
    roundMode: rint
    dstType: 36
    blocksize: 32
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
  rows: One row of the error table names approximate and quantMode, which the operator lacks.
earlier:
  "9.1":
    errata: {mxscale.strided: "The row supports a view, which the error table refuses."}
  "9.0":
    errata: {mxscale.strided: "The row supports a view, which the error table refuses."}
