format: 1
op: aclnnAntiMxQuant
extends: aclnn
page: ops-nn/quant/anti_mx_quant/docs/aclnnAntiMxQuant.md
header: aclnn_anti_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2], rank: [1, 7], strided: true}
  mxscale:
    in: tensor
    dtypes: [FLOAT8_E8M0]
    rank: [2, 8]
    strided: true
    shape: "replaced(x.shape, axis, ceil_div(x.shape[axis], 64)) + [2]"
  axis: {in: int64}
  dstType: {in: int64, choices: [0, 1, 27]}
  y: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 7], strided: true, shape: x.shape}
let:
  is_fp4: x.dtype in [FLOAT4_E2M1, FLOAT4_E1M2]
  # Half a byte is no slice.
  apart: other_axes(x, [axis, -1] if is_fp4 else axis)
rules:
  axis-in-range: {holds: "in_range(axis, x.rank)", says: x has the axis}
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  fp4-in-pairs:
    holds: "x.shape[-1] % 2 == 0"
    when: is_fp4
    says: the last axis of a FLOAT4 x is even
    witness: {x.dtype: FLOAT4_E2M1, x: "[4, 33]"}
  fp4-is-contiguous:
    holds: x.contiguous and y.contiguous
    when: is_fp4
    says: "for FLOAT4, x and y are contiguous"
    witness: {x.dtype: FLOAT4_E2M1, x: "[4, 32]", x.strides: "[64, 1]"}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161002: ["*-dtype", "*-rank", "*-shape", fp4-in-pairs, axis-in-range, dstType-choice, y-has-dst-type]
  361001: [product-has-it]
dims:
  outer: prod(x.shape[:axis % x.rank])
  length: x.shape[axis]
  inner: prod(x.shape[axis % x.rank + 1:])
draw:
  sizes: shape(lead.rank)
  axis: axis(lead.rank) if chance(0.6) else -1
  # A short axis often gains whole blocks.
  grown: replaced(sizes, axis, sizes[axis] + 32 * pick([0, 1, 2, 3]) * (0 < sizes[axis] <= 40))
  x: replaced(grown, -1, grown[-1] + grown[-1] % 2 * (item_size(lead.dtype) == 0))
  dstType: dtype_code(dtype_of('y'))
data: dequant.microscaled_data(mxscale)
independent: {x: apart, y: apart, mxscale: "[one - 1 for one in apart]"}
oracle: dequant.microscaled(x, mxscale, axis)
kernel: dequant_kernel.microscaled(x, mxscale, axis)
faults:
  codes-nibbles-swapped: dispatch
  short-block-takes-previous-scale: tail
  mx-scales-not-interleaved: specialised-path
  scales-through-float16: special-values
example:
  args:
    x: {shape: [1, 4], dtype: FLOAT8_E4M3FN, data: [0, 4, 32, 256]}
    mxscale: {shape: [1, 1, 2], dtype: FLOAT8_E8M0, data: [2, 5.877471754111438e-39]}
    axis: -1
    dstType: 27
    y: {shape: [1, 4], dtype: BF16}
  result: {y: [0, 8, 64, 512]}
errata:
  statuses: The rows of 161002 follow an empty one, which the cells of 161001 span.
earlier:
  "9.0": {page: null}
