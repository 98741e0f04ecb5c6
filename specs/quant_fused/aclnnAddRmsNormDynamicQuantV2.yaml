format: 1
op: aclnnAddRmsNormDynamicQuantV2
extends: quantised_norm
rename: {x: x1}
page: ops-nn/norm/add_rms_norm_dynamic_quant/docs/aclnnAddRmsNormDynamicQuantV2.md
header: aclnn_add_rms_norm_dynamic_quant_v2.h
products: [950, a3, a2]
params:
  x1: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  gamma: {in: tensor, like: x1, rank: 1, dtype: x1.dtype}
  smoothScale1Optional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  smoothScale2Optional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  betaOptional: {in: tensor, optional: true, like: gamma, dtype: gamma.dtype, shape: gamma.shape}
  epsilon: {in: double}
  outputMaskOptional: {in: bool_array, optional: true, length: 2, called: outputMask}
  y1Out:
    out: tensor
    dtypes: [INT4, INT32, INT8, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2: [INT32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    rank: [1, 8]
    strided: true
  y2Out: {out: tensor, like: y1Out}
  xOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  scale1Out: {out: tensor, dtypes: [FLOAT], rank: [1, 8]}
  scale2Out: {out: tensor, like: scale1Out}
let:
  norm: "[x1, x2, gamma, betaOptional, epsilon]"
  smooths: "[smoothScale1Optional, smoothScale2Optional]"
  used: "outputMaskOptional if outputMaskOptional is not null else [true, smoothScale2Optional is not null]"
  used_codes: "[one for one, is_used in zip([y1Out, y2Out], used) if is_used]"
  dtypes: "[one.dtype if is_used else null for one, is_used in zip([y1Out, y2Out], used)]"
  scale_shapes: "[x1.shape[:-1], [prod(x1.shape[:-1])]]"
  packed_shape: replaced(x1.shape, -1, x1.shape[-1] // 8)
  unused_shapes: "[[[1]], [[1]], [[1]], [[1]]]"  # what each output may be where it has no content
  outputs: "[y1Out, y2Out, scale1Out, scale2Out]"
  row_axes: >-
    other_axes(x1, -1) if all(one.shape == x1.shape[:-1] for one in [scale1Out, scale2Out]) and all(used)
    else []
rules:
  second-smoothing-after-first:
    holds: smoothScale2Optional is null or smoothScale1Optional is not null
    when: outputMaskOptional is null
    says: without a mask, smoothScale2Optional comes only with smoothScale1Optional
    witness: {outputMaskOptional: "null", smoothScale1Optional: "null", smoothScale2Optional: gamma.shape}
  smoothing-is-used:
    holds: all(is_used or one is null for one, is_used in zip(smooths, used))
    says: the mask is true for each path that has smoothing
  some-output:
    holds: any(used)
    says: the mask is true somewhere
    witness: {outputMaskOptional: "[false, false]"}
  codes-alike:
    holds: same([one.dtype for one in used_codes])
    says: where both are used, y1Out and y2Out have one dtype
  codes-shaped-as-x:
    holds: >-
      all(one.shape == packed_shape and x1.shape[-1] % 8 == 0 if one.dtype == INT32 else one.shape == x1.shape
      for one in used_codes)
    says: codes have the shape of x1, with an eighth of its last axis in INT32
  int4-in-pairs:
    holds: x1.shape[-1] % 2 == 0 or all(one.dtype != INT4 for one in used_codes)
    says: beside INT4 codes, the last axis of x1 is even
    witness: {x1: "[4, 7]", y1Out.dtype: INT4}
  scale-for-each-row:
    holds: all(not is_used or one.shape in scale_shapes for one, is_used in zip([scale1Out, scale2Out], used))
    says: scales have the shape of x1 without its last axis, or that as one axis
  unused-outputs-shaped:
    holds: >-
      all(is_used or one.shape in shapes for one, shapes, is_used in zip(outputs, unused_shapes, used + used))
    says: an unused output has the shape that the page gives it
  unused-codes-alike:
    holds: y1Out.dtype == y2Out.dtype
    when: not all(used)
    says: unused codes have the dtype of the others, with which they share a column of the page's table
compared: [unused-outputs-shaped, unused-codes-alike]
errors:
  161002: ["*-dtype", second-smoothing-after-first, smoothing-is-used, outputMaskOptional-length, codes-alike,
           codes-shaped-as-x]
  561002: [x2-shape, xOut-shape, x1-ends-in-gamma, "smoothScale*-shape", betaOptional-shape,
           scale-for-each-row, int4-in-pairs]
interchangeable: [161002, 561002]
draw:
  sizes: shape(lead.rank)
  step: 8 if dtype_of('y1Out') == INT32 else 2 if dtype_of('y1Out') == INT4 else 1
  x1: replaced(sizes, -1, ceil_div(sizes[-1], step) * step)
  outputMaskOptional: pick([null, null, [true, true], [true, true], [true, false], [false, true]])
  smoothScale1Optional: >-
    gamma.shape if (outputMaskOptional is null or outputMaskOptional[0]) and chance(0.7) else null
  smoothScale2Optional: >-
    gamma.shape if (smoothScale1Optional is not null if outputMaskOptional is null else outputMaskOptional[1])
    and chance(0.7) else null
  code_shape: packed_shape if step == 8 else x1.shape
  row_shape: scale_shapes[1 if chance(0.2) else 0]
  y1Out: code_shape if used[0] else unused_shapes[0][0]
  y2Out: code_shape if used[1] else unused_shapes[1][0]
  y2Out.dtype: dtype_of('y1Out')
  scale1Out: row_shape if used[0] else unused_shapes[2][0]
  scale2Out: row_shape if used[1] else unused_shapes[3][0]
independent:
  x1: row_axes
  x2: row_axes
  xOut: row_axes
  y1Out: row_axes
  y2Out: row_axes
  scale1Out: "[one + 1 for one in row_axes]"
  scale2Out: "[one + 1 for one in row_axes]"
oracle: quantised_norm.dynamic(norm, smooths, dtypes, ['scale1Out', 'scale2Out'], [scale1Out, scale2Out])
kernel: quantised_norm_kernel.dynamic(norm, smooths, dtypes)
faults:
  codes-nibbles-swapped: dispatch
  second-output-takes-first-scale: stale-state
  second-output-takes-first-smoothing: dispatch
  smoothing-in-place: stale-state
example:
  args:
    x1: &rows
      shape: [2, 8]
      dtype: FLOAT16
      data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
    x2: *rows
    gamma: &row {shape: [8], dtype: FLOAT16, data: [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5]}
    smoothScale1Optional: *row
    smoothScale2Optional: *row
    betaOptional: *row
    epsilon: 1.0e-6
    outputMaskOptional: null
    y1Out: {shape: [2, 8], dtype: INT8}
    y2Out: {shape: [2, 8], dtype: INT8}
    xOut: {shape: [2, 8], dtype: FLOAT16}
    scale1Out: {shape: [2], dtype: FLOAT}
    scale2Out: {shape: [2], dtype: FLOAT}
  result:
    y1Out: &codes [127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127]
    y2Out: *codes
    xOut: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    scale1Out: [0.03543306, 0.03543306]
    scale2Out: [0.03543306, 0.03543306]
errata:
  y1Out.rank: The table says 2 to 8, but its note gives an unused output the shape [1].
  y1Out.dtypes: The parameter's row has all six, but the table of a3 and a2 has only INT8 and INT4.
  dtypes: The table has an unsupported dtype under both 161002 and 561002, so either status is right.
  scale1Out: The formulas have no number for the 8-bit floats. It is their largest, as in DynamicQuantV3.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
earlier:
  "9.1":
    params:
      y1Out y2Out: {lacks: {950: [INT4, INT32]}}
    let:
      unused_shapes: "[[x1.shape], [[1]], scale_shapes, scale_shapes]"
    rules:
      no-mask-on-950: {holds: outputMaskOptional is null, products: [950], says: outputMaskOptional is null}
      int4-in-pairs: {products: [a3, a2]}
      scales-alike: {holds: scale1Out.shape == scale2Out.shape, says: the two scales have one shape}
    compared: [unused-outputs-shaped, unused-codes-alike, scales-alike]
    open: [smoothing-is-used, outputMaskOptional-length, codes-alike, codes-shaped-as-x]
    errors: {561002: null}
    interchangeable: []
    draw:
      outputMaskOptional: >-
        null if product == '950' else pick([null, null, [true, true], [true, false], [false, true]])
      scale1Out: row_shape
      scale2Out: row_shape
  "9.0":
    products: [a3, a2]
    params: {scale1Out scale2Out: {strided: true}}
    rules: {no-mask-on-950: null}
  "8.5":
    params:
      y1Out y2Out: {lacks: {a3 a2: [INT4]}}
    rules:
      int4-in-pairs: null
      not-empty: {holds: x1.numel > 0, says: x1 is not empty}
    errors:
      561002: [second-smoothing-after-first, x2-shape, xOut-shape, x1-ends-in-gamma, "smoothScale*-shape",
               betaOptional-shape, codes-shaped-as-x, scale-for-each-row]
    allows:
      codes-nibbles-swapped: {says: it has only INT8}
