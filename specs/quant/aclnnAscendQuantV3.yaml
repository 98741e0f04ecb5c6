format: 1
op: aclnnAscendQuantV3
extends: quant_static
page: ops-nn/quant/ascend_quant_v2/docs/aclnnAscendQuantV3.md
header: aclnn_ascend_quant_v3.h
products: [950, a3, a2, 310p]
deterministic: true
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, FRACTAL_NZ]
    except: {950: [FRACTAL_NZ], 310p: [BF16, FRACTAL_NZ]}
    rank: [1, 8]
    strided: true
  scale: {in: tensor, like: x, dtype: x.dtype, format: x.format}
  offset: {in: tensor, optional: true, like: x, dtype: scale.dtype, format: x.format, shape: scale.shape}
  sqrtMode: {in: bool}
  roundMode: {in: string, choices: [round, ceil, trunc, floor, hybrid]}
  dstType: {in: int32, choices: [2, 3, 29, 34, 35, 36]}
  axis: {in: int32}
  y:
    out: tensor
    dtypes: [INT8, INT32, INT4, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    formats: [ND, FRACTAL_NZ]
    except:
      a3 a2: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
      310p: [INT32, INT4, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FRACTAL_NZ]
    rank: [1, 8]
    strided: true
    format: x.format
    shape: replaced(x.shape, -1, x.shape[-1] // 8) if y.dtype == INT32 else x.shape
let:
  along: axis
  last_axes: "[-1, x.rank - 1] + ([] if product == '310p' else [-2, x.rank - 2])"
  modes: >-
    ['round', 'hybrid'] if dstType == 34 else ['round'] if dstType in [35, 36]
    else ['round', 'ceil', 'trunc', 'floor']
rules:
  axis-among-the-last: {holds: axis in last_axes, says: "axis is one of the last two, and the last on 310p"}
  axis-exists:
    holds: axis != -2 or x.rank > 1
    products: [950, a3, a2]
    says: x has the axis
    witness: {x: "[8]", axis: "-2", scale: "[1]"}
  mode-suits-dst-type:
    holds: roundMode in modes
    when: roundMode is not null
    says: roundMode is round for FLOAT8, round or hybrid for HIFLOAT8, and not hybrid for integers
errors:
  161001: [x-null, scale-null, y-null]
  161002: [x-dtype, scale-dtype, offset-dtype, y-dtype, x-format, scale-format, offset-format, y-format,
           x-rank, scale-fits-x, offset-shape, y-shape, roundMode-choice, mode-suits-dst-type, dstType-choice,
           dst-type-on-product, axis-among-the-last, int4-in-pairs, int32-in-eights]
draw:
  axis: pick(last_axes)
  roundMode: pick(modes)
independent:
  - {x: "other_axes(x, [axis, -1])", y: "other_axes(y, [axis, -1])"}
  - {"*": "-1 if code != INT4 else []", scale: &beside "-1 if axis in [-1, x.rank - 1] and code != INT4 else
  []",
     offset: *beside}
oracle: quant.multiplied(x, scale, offset, sqrtMode, roundMode, axis, y.dtype)
kernel: quant_kernel.multiplied(x, scale, offset, sqrtMode, roundMode, axis, y.dtype)
faults:
  channels-along-last-axis: specialised-path
allows:
  channels-along-last-axis: {says: it has only the last axis, products: [310p]}
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    scale: {shape: [2], dtype: FLOAT, data: [1, 2]}
    offset: {shape: [2], dtype: FLOAT, data: [1, 2]}
    sqrtMode: false
    roundMode: round
    dstType: 2
    axis: -1
    y: {shape: [4, 2], dtype: INT8}
  result: {y: [1, 4, 3, 8, 5, 12, 7, 16]}
errata:
  round: The page has no rule for ties. They may all go to the even code, or all away from zero.
  saturation: The page is silent on a result that an integer code cannot hold, which is taken to saturate.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
  hybrid: The page does not define this mode, so either neighbour passes.
  FLOAT8: To an 8-bit float, round is taken to mean the nearest value. What overflows may saturate or not.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {x scale offset: {has: {950: [FRACTAL_NZ]}}}
    left_out: {nz: {products: [950, a3, a2]}}
