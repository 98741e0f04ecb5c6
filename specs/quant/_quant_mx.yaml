# Finds a power of two for each block along an axis.
format: 1
extends: aclnn
let:
  is_fp4: dstType in [40, 41]
  rounding: roundModeOptional or 'rint'
  algorithms: "[0] if is_fp4 else [0, 1]"
  scale_shape: replaced(x.shape, axis, ceil_div(x.shape[axis], 2 * blocksize)) + [2]
  # Half a byte is no slice.
  apart: other_axes(x, [axis, -1] if is_fp4 else axis)
  scales_apart: "[one - 1 for one in apart]"
rules:
  axis-in-range: {holds: "in_range(axis, x.rank)", says: x has the axis}
  y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
  mode-suits-dst-type: {holds: is_fp4 or rounding == 'rint', says: FLOAT8 is rounded only by rint}
  algorithm-suits-dst-type: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for dstType}
  blocksize-in-32s:
    holds: 0 < blocksize <= 1024 and blocksize % 32 == 0
    says: blocksize is a multiple of 32, from 32 to 1,024
  fp4-in-pairs:
    holds: x.shape[-1] % 2 == 0
    when: is_fp4
    says: for FLOAT4, the last axis of x is even
    witness: {x: "[33, 33]", axis: "-1", yOut.dtype: FLOAT4_E2M1}
  float-in-blocks-of-32:
    holds: blocksize == 32
    when: x.dtype == FLOAT
    says: for a FLOAT x, blocksize is 32
    witness: {x.dtype: FLOAT, x: "[2, 128]", axis: "-1", blocksize: "64"}
  float-fills-a-block:
    holds: x.shape[axis] >= 32
    when: x.dtype == FLOAT
    says: the axis of a FLOAT x is 32 or longer
    witness: {x.dtype: FLOAT, x: "[2, 30]", axis: "-1", blocksize: "32"}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
dims:
  outer: prod(x.shape[:axis % x.rank])
  length: x.shape[axis]
  inner: prod(x.shape[axis % x.rank + 1:])
draw:
  sizes: shape(lead.rank)
  axis: axis(lead.rank) if chance(0.6) else -1
  dstType: dtype_code(dtype_of('yOut'))
  roundModeOptional: maybe(pick(['rint', 'floor', 'round']) if is_fp4 else 'rint')
  scaleAlg: pick(algorithms)
  blocksize: 32 if lead.dtype == FLOAT or scaleAlg == 2 or chance(0.6) else pick([64, 96, 128, 256, 1024])
  # A short axis often gains whole blocks.
  gain: blocksize * pick([1, 2, 3] if lead.dtype == FLOAT else [0, 0, 1, 2, 3]) * (0 < sizes[axis] <= 40)
  grown: replaced(sizes, axis, sizes[axis] + gain)
  x: replaced(grown, -1, grown[-1] + grown[-1] % 2 * is_fp4)
data: quant_data.microscaled(x, axis, blocksize)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-tie-the-other-way: precision
  codes-ignore-round-mode: dispatch
  codes-not-saturated: special-values
  codes-nibbles-swapped: dispatch
  maximum-without-abs: special-values
  short-block-keeps-stale-values: tail
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  mx-exponent-wraps: special-values
  mx-maximum-rounded-to-bf16: precision
  mx-power-of-two-rounded-up: special-values
  mx-algorithm-ignored: dispatch
  mx-padded-with-one: tail
  mx-scales-not-interleaved: specialised-path
allows:
  "nan-*": &not-finite {says: the page has no scale for a block that is not finite}
  infinity-as-one: *not-finite
with:
  dstTypeMax:
    let:
      algorithms: "[0] if dstType == 41 else [0, 2] if dstType == 40 else [0, 1]"
    rules:
      algorithm-2-in-blocks-of-32:
        holds: scaleAlg != 2 or blocksize == 32
        says: with scaleAlg 2, blocksize is 32
        witness: {x.dtype: BF16, yOut.dtype: FLOAT4_E2M1, scaleAlg: "2", blocksize: "64", dstTypeMax: "0"}
      dst-type-max-in-range:
        holds: dstTypeMax == 0 or 6 <= dstTypeMax <= 12
        says: dstTypeMax is 0, or from 6 to 12
      dst-type-max-for-e2m1:
        holds: dstTypeMax == 0 or (dstType == 40 and blocksize == 32)
        says: dstTypeMax is set only for FLOAT4_E2M1 in blocks of 32
    draw:
      dstTypeMax: pick([0, 6, 7, 6.5, 7.25, 8, 12]) if dstType == 40 and blocksize == 32 else 0
    faults:
      largest-code-ignored: dispatch
