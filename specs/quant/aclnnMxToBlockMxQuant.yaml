format: 1
op: aclnnMxToBlockMxQuant
extends: aclnn
page: ops-nn/quant/mx_to_block_mx_quant/docs/aclnnMxToBlockMxQuant.md
header: aclnn_mx_to_block_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2], rank: [2, 3], dims: [batch..., rows, columns]}
  mxscale:
    in: tensor
    dtypes: [FLOAT8_E8M0]
    rank: [3, 4]
    shape: "x.shape[:-1] + [ceil_div(x.shape[-1], 64), 2]"
  dstType: {in: int64, choices: [35, 36]}
  y: {out: tensor, dtypes: [FLOAT8_E5M2, FLOAT8_E4M3FN], rank: [2, 3], shape: x.shape}
  scale1: {out: tensor, like: mxscale, shape: "x.shape[:-1] + [ceil_div(x.shape[-1], 64), 2]"}
  scale2: {out: tensor, like: mxscale, shape: "x.shape[:-2] + [ceil_div(x.shape[-2], 64), x.shape[-1], 2]"}
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  rows-in-64s:
    holds: "x.shape[-2] % 64 == 0"
    says: the rows of x are a multiple of 64
    witness: {x: "[pick([32, 65, 96]), 64]"}
  fp4-in-pairs: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x is even, witness: {x: "[64, 33]"}}
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161002: ["*-dtype", "*-rank", "*-shape", rows-in-64s, fp4-in-pairs, dstType-choice, y-has-dst-type]
  361001: [product-has-it]
draw:
  columns: size(2)
  x: >-
    shape(lead.rank - 2) + [ceil_div(size(64), 64) * 64, columns + columns % 2 + pick([0, 32, 64]) * (columns
    < 40)]
  dstType: dtype_code(dtype_of('y'))
data: dequant.microscaled_data(mxscale)
independent: {"*": "0 if x.rank == 3 else []"}
oracle: quant_mx_axes.widened(x, mxscale, y.dtype)
kernel: quant_mx_axes_kernel.widened(x, mxscale, y.dtype)
faults:
  codes-nibbles-swapped: dispatch
  offset-of-e2m1: dispatch
  maximum-of-one-row: dispatch
  mx-scales-not-interleaved: specialised-path
example:
  args:  # without the page's data, which is constant
    x: {shape: [64, 2], dtype: FLOAT4_E2M1}
    mxscale: {shape: [64, 1, 2], dtype: FLOAT8_E8M0}
    dstType: 36
    y: {shape: [64, 2], dtype: FLOAT8_E4M3FN}
    scale1: {shape: [64, 1, 2], dtype: FLOAT8_E8M0}
    scale2: {shape: [1, 2, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  statuses: The rows of 161002 follow an empty one, which the cells of 161001 span.
  MAX_OFFSET: >-
    The formula divides by it, but its numbers are differences of exponents, and the scale is a power of two.
    It is taken as an exponent.
  block: >-
    The page names no size. Its shapes count one scale for each group of 32 along either axis, and one y must
    fit both, so a block is 32 by 32, as for aclnnDynamicBlockMxQuant.
  padding: The page gives it no value, so it has no content.
earlier:
  "9.1": {page: null}
