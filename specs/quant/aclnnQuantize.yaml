format: 1
op: aclnnQuantize
extends: aclnn
page: ops-nn/quant/quantize/docs/aclnnQuantize.md
header: aclnn_quantize.h
products: [950, a3, a2, 310p]
deterministic: true
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [FLOAT, BF16]}
    rank: [1, 8]
    strided: true
  scales: {in: tensor, like: x, rank: 1, values: {nonzero: true}}
  zeroPoints:
    in: tensor
    optional: true
    dtypes: [INT32, INT8, UINT8, FLOAT, BF16]
    except: {a3 a2 310p: [FLOAT]}
    rank: 1
    strided: true
    shape: scales.shape
  dtype:
    in: dtype
    dtypes: [INT8, UINT8, INT32, HIFLOAT8, FLOAT8_E4M3FN, FLOAT8_E5M2]
    except: {a3 a2 310p: [HIFLOAT8, FLOAT8_E4M3FN, FLOAT8_E5M2]}
  axis: {in: int32}
  out: {out: tensor, like: dtype, rank: [1, 8], strided: true, dtype: dtype, shape: x.shape}
rules:
  scales-have-dtype-of-x:
    holds: x.dtype in [FLOAT, scales.dtype]
    products: [950, a3, a2]
    says: scales has the dtype of x, unless that is FLOAT
  bf16-zero-points-beside-bf16:
    holds: x.dtype == BF16 and scales.dtype == BF16
    when: zeroPoints is not null and zeroPoints.dtype == BF16
    products: [a3, a2, 310p]
    says: beside BF16 zeroPoints, x and scales are BF16
  axis-in-range: {holds: "in_range(axis, x.rank)", when: scales.numel != 1, says: x has the axis}
  unused-axis-in-range:
    holds: in_range(axis, x.rank)
    when: scales.numel == 1
    says: x has the axis even for a single scale, which the page says does not use it
    witness: {scales: "[1]", axis: x.rank}
  scale-for-each-place:
    holds: scales.numel == 1 or scales.numel == x.shape[axis]
    says: there is one scale, or one for each place of the axis
errors:
  161001: [x-null, scales-null, out-null]
  161002: [x-dtype, scales-dtype, zeroPoints-dtype, out-dtype, "*-format", "*-rank", axis-in-range,
           dtype-dtype, zeroPoints-shape, scale-for-each-place, out-same-dtype]
compared: [unused-axis-in-range]
dims:
  outer: prod(x.shape[:axis % x.rank])
  channels: x.shape[axis]
  inner: prod(x.shape[axis % x.rank + 1:])
draw:
  axis: axis(lead.rank)
  scales: "[1 if chance(0.25) else x.shape[axis]]"
data: quant_data.static(x, scales, zeroPoints, axis, dtype, -1, ['scales', 'zeroPoints'])
independent:
  - {x: "other_axes(x, axis)", out: "other_axes(out, axis)"}
  - {x: axis, out: axis, scales: 0, zeroPoints: 0}
oracle: quant.divided(x, scales, zeroPoints, axis, dtype)
kernel: quant_kernel.divided(x, scales, zeroPoints, axis, dtype)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-tie-upwards: precision
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  channels-of-first-tile: buffer-budget
  channels-along-last-axis: specialised-path
  offset-of-first-channel: specialised-path
  offset-after-rounding: precision
allows:
  "nan-*": {says: the page gives NaN no code}
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [0.3382, -0.0919, 0.7564, 0.0234, 3.1024, 1.0761, 0.4228, 1.4621]}
    scales: {shape: [2], dtype: FLOAT, data: [1, -3]}
    zeroPoints: {shape: [2], dtype: INT32, data: [2, 10]}
    dtype: INT32
    axis: 1
    out: {shape: [4, 2], dtype: INT32}
  result: {out: [2, 10, 3, 10, 5, 10, 2, 10]}
errata:
  round: The page has no rule for ties. They may all go to the even code, or all away from zero.
  saturation: The page is silent on a result that an integer code cannot hold, which is taken to saturate.
  FLOAT8: To an 8-bit float, round is taken to mean the nearest value. What overflows may saturate or not.
earlier:
  "8.5": {products: [950, a3, a2]}
