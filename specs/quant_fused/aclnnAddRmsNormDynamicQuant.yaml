format: 1
op: aclnnAddRmsNormDynamicQuant
extends: quantised_norm
page: ops-nn/norm/add_rms_norm_dynamic_quant/docs/aclnnAddRmsNormDynamicQuant.md
header: aclnn_add_rms_norm_dynamic_quant.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  gamma: {in: tensor, like: x1, rank: 1, dtype: x1.dtype}
  smoothScale1Optional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  smoothScale2Optional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  epsilon: {in: double}
  y1Out:
    out: tensor
    dtypes: [INT8, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    rank: [2, 8]
    strided: true
  y2Out: {out: tensor, like: y1Out, rank: [1, 8], dtype: y1Out.dtype}
  xOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  scale1Out: {out: tensor, dtypes: [FLOAT], rank: [1, 8]}
  scale2Out: {out: tensor, like: scale1Out, shape: scale1Out.shape}
let:
  norm: "[x1, x2, gamma, null, epsilon]"
  smooths: "[smoothScale1Optional, smoothScale2Optional]"
  has_second: smoothScale2Optional is not null
  dtypes: "[y1Out.dtype, y2Out.dtype if has_second else null]"
  row_shapes: "[x1.shape[:-1], [prod(x1.shape[:-1])]]"
  row_axes: >-
    other_axes(x1, -1) if has_second and y1Out.shape == x1.shape and scale1Out.shape == row_shapes[0] else []
rules:
  second-smoothing-after-first:
    holds: smoothScale1Optional is not null or not has_second
    says: smoothScale2Optional comes only with smoothScale1Optional
    witness: {smoothScale1Optional: "null", smoothScale2Optional: gamma.shape}
  codes-shaped-as-x:
    holds: "y1Out.shape in [rows + x1.shape[-1:] for rows in row_shapes]"
    says: "y1Out has the shape of x1, or its rows along one axis"
  second-codes-as-first:
    holds: y2Out.shape == y1Out.shape
    when: has_second
    says: "where it is used, y2Out has the shape of y1Out"
  unused-codes-are-one: {holds: "has_second or y2Out.shape == [1]", says: "an unused y2Out has the shape [1]"}
  scale-for-each-row:
    holds: scale1Out.shape in row_shapes
    says: "scale1Out has the shape of x1 without its last axis, or that as one axis"
compared: [unused-codes-are-one]
errors:
  161002: ["*-dtype"]
draw:
  smoothScale1Optional: gamma.shape if chance(0.7) else null
  smoothScale2Optional: gamma.shape if smoothScale1Optional is not null and chance(0.6) else null
  y1Out: "row_shapes[1 if chance(0.2) else 0] + x1.shape[-1:]"
  y2Out: "y1Out.shape if has_second else [1]"
  scale1Out: row_shapes[1 if chance(0.2) else 0]
independent:
  "*": row_axes
  gamma: "[]"
  smoothScale1Optional: "[]"
  smoothScale2Optional: "[]"
  scale1Out: &of-scales "[one + 1 for one in row_axes]"
  scale2Out: *of-scales
oracle: >-
  quantised_norm.dynamic(norm, smooths, dtypes, ['scale1Out', 'scale2Out'], [scale1Out, scale2Out],
  flat_codes=y1Out.shape != x1.shape)
kernel: quantised_norm_kernel.dynamic(norm, smooths, dtypes)
faults:
  second-output-takes-first-scale: stale-state
  second-output-takes-first-smoothing: dispatch
  smoothing-in-place: stale-state
example:
  args:
    x1: &rows {shape: [2, 8], dtype: FLOAT16, data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5, 0.5, 0.5]}
    x2: *rows
    gamma: &row {shape: [8], dtype: FLOAT16, data: [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5]}
    smoothScale1Optional: *row
    smoothScale2Optional: *row
    epsilon: 1.0e-6
    y1Out: {shape: [2, 8], dtype: INT8}
    y2Out: {shape: [2, 8], dtype: INT8}
    xOut: {shape: [2, 8], dtype: FLOAT16}
    scale1Out: {shape: [2], dtype: FLOAT}
    scale2Out: {shape: [2], dtype: FLOAT}
  result:
    y1Out: &codes [127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127]
    y2Out: *codes
    xOut: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    scale1Out: &scales [0.017716527, 0.017716527]
    scale2Out: *scales
errata:
  y2Out.rank: The table says 2 to 8, but its note gives an unused output the shape [1].
  scale1Out: The formulas have no number for the 8-bit floats. It is their largest, as in DynamicQuantV3.
earlier:
  "9.0": {params: {scale1Out scale2Out: {strided: true}}}
  "8.5":
    errors:
      561002: [second-smoothing-after-first, "*-shape", x1-ends-in-gamma, codes-shaped-as-x,
        second-codes-as-first, scale-for-each-row]
