format: 1
op: aclnnAscendQuant
extends: quant_static
page: ops-nn/quant/ascend_quant_v2/docs/aclnnAscendQuant.md
header: aclnn_ascend_quant.h
products: [a3, a2, 310p]
deterministic: true
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, FRACTAL_NZ]
    except: {310p: [BF16, FRACTAL_NZ]}
    rank: [1, 8]
    strided: true
  scale: {in: tensor, like: x, format: x.format}
  offset: {in: tensor, optional: true, like: x, dtype: scale.dtype, format: x.format, shape: scale.shape}
  sqrtMode: {in: bool}
  roundMode: {in: string, choices: [round, ceil, trunc, floor]}
  dstType: {in: int32, choices: [2, 3, 29]}
  y:
    out: tensor
    dtypes: [INT8, INT32, INT4]
    formats: [ND, FRACTAL_NZ]
    except: {310p: [INT32, INT4, FRACTAL_NZ]}
    rank: [1, 8]
    strided: true
    format: x.format
    shape: replaced(x.shape, -1, x.shape[-1] // 8) if y.dtype == INT32 else x.shape
let:
  along: -1
rules:
  scale-has-dtype-of-x:
    holds: x.dtype in [FLOAT, scale.dtype]
    says: scale has the dtype of x, unless that is FLOAT
  single-scale-has-one-axis:
    holds: scale.rank < 2 or scale.numel != 1 or x.shape[-1] == 1
    says: one scale for all columns has one axis, as the page says in one of two places
    witness: {x: "[3, 8]", scale: "[1, 1]"}
errors:
  161001: [x-null, scale-null, y-null]
  161002: [x-dtype, scale-dtype, offset-dtype, y-dtype, x-rank-max, scale-fits-x, offset-shape, y-shape,
           roundMode-choice, dstType-choice, dst-type-on-product, int4-in-pairs, int32-in-eights]
compared: [single-scale-has-one-axis]
independent:
  - {x: "other_axes(x, -1)", y: "other_axes(y, -1)"}
  - {"*": "-1 if y.dtype == INT8 else []"}
oracle: quant.multiplied(x, scale, offset, sqrtMode, roundMode, along, y.dtype)
kernel: quant_kernel.multiplied(x, scale, offset, sqrtMode, roundMode, along, y.dtype)
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    scale: {shape: [2], dtype: FLOAT, data: [1, 2]}
    offset: {shape: [2], dtype: FLOAT, data: [1, 2]}
    sqrtMode: false
    roundMode: round
    dstType: 2
    y: {shape: [4, 2], dtype: INT8}
  result: {y: [1, 4, 3, 8, 5, 12, 7, 16]}
errata:
  round: The page has no rule for ties. They may all go to the even code, or all away from zero.
  saturation: The page is silent on a result that an integer code cannot hold, which is taken to saturate.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
earlier:
  "8.5":
    errors: {161002: [x-format, scale-format, offset-format, y-format]}
    left_out: {nz: null}
    products: [a3, a2]
    params: {x scale offset y: {lacks: {a3 a2: [FRACTAL_NZ]}}}
