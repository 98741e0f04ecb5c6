format: 1
op: aclnnAscendAntiQuant
extends: aclnn
page: ops-nn/quant/ascend_anti_quant_v2/docs/aclnnAscendAntiQuant.md
header: aclnn_ascend_anti_quant.h
products: [a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [INT4, INT8, INT32]
    except: {310p: [INT4, INT32]}
    strided: true
    dims: [rows..., columns]
  scale: {in: tensor, dtypes: [FLOAT, BF16], except: {310p: [BF16]}, rank: 1, strided: true}
  offset: {in: tensor, optional: true, like: scale, dtype: scale.dtype, shape: scale.shape}
  dstType: {in: int64, choices: [1, 27]}
  sqrtMode: {in: bool}
  y: {out: tensor, dtypes: [FLOAT16, BF16], except: {310p: [BF16]}, strided: true, shape: unpacked}
let:
  unpacked: "replaced(x.shape, -1, x.shape[-1] * 8) if x.dtype == INT32 and x.rank > 0 else x.shape"
  channels: unpacked[-1] if x.rank > 0 else 1
rules:
  scale-fits-x: {holds: "scale.numel in [1, channels]", says: "scale has one element, or one for each column"}
  scale-not-empty: {holds: scale.numel > 0, says: scale is not empty}
  scale-for-each-nibble:
    holds: x.dtype != INT32 or scale.numel == channels
    products: [a3, a2]
    says: "beside an INT32 x, scale has an element for each column of y"
    witness: {x.dtype: INT32, x: "[3, 2]", scale: "[1]"}
  words-have-an-axis:
    holds: x.dtype != INT32 or x.rank > 0
    products: [a3, a2]
    says: an INT32 x has an axis
    witness: {x.dtype: INT32, x: "[]", scale: "[1]"}
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  dst-type-on-product: {holds: dstType == 1, products: [310p], says: dstType is 1}
  int4-in-pairs:
    holds: x.rank > 0 and x.shape[-1] % 2 == 0
    when: x.dtype == INT4
    products: [a3, a2]
    says: the last axis of an INT4 x is even
    witness: {x.dtype: INT4, x: "[4, 7]"}
  int4-is-contiguous:
    holds: x.dtype != INT4 or x.contiguous
    products: [a3, a2]
    says: an INT4 x is contiguous
    witness: {x.dtype: INT4, x: "[4, 8]", x.strides: "[16, 1]"}
  int32-in-eights:
    holds: y.shape == unpacked
    when: x.dtype == INT32 and x.rank > 0
    products: [a3, a2]
    says: "beside an INT32 x, y has its shape with 8 times the last axis"
    witness: {x.dtype: INT32, x: "[3, 8]", y: "pick([[3, 8], [2, 64]])"}
compared: [scale-for-each-nibble]
errors:
  161001: [x-null, scale-null, y-null]
  161002: [x-dtype, scale-dtype, offset-dtype, y-dtype, x-format, scale-format, offset-format, y-format,
    dstType-choice, dst-type-on-product, int4-in-pairs, int4-is-contiguous, int32-in-eights]
draw:
  sizes: shape(lead.rank)
  x: replaced(sizes, -1, sizes[-1] + sizes[-1] % 2) if lead.dtype == INT4 else sizes
  scale: "[max(channels, 1) if x.dtype == INT32 or chance(0.7) else 1]"
  dstType: dtype_code(dtype_of('y'))
data: dequant.codes_data(x, scale, offset)
independent:
  - {x: "other_axes(x, -1)", y: "other_axes(y, -1)"}
  - {"*": "-1 if x.dtype == INT8 and x.rank > 0 else []"}
oracle: dequant.shifted_and_scaled(x, scale, offset, sqrtMode)
kernel: dequant_kernel.shifted_and_scaled(x, scale, offset, sqrtMode)
faults:
  nibbles-read-unsigned: special-values
  codes-nibbles-swapped: dispatch
  channels-of-first-tile: buffer-budget
  single-scale-not-squared: specialised-path
  offset-of-first-channel: specialised-path
  offset-after-scale: dispatch
allows:
  "*nibbles*": {says: it has only INT8, products: [310p]}
example:
  args:
    x: {shape: [4, 2], dtype: INT8, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    scale: {shape: [1], dtype: FLOAT, data: [1]}
    offset: {shape: [1], dtype: FLOAT, data: [1]}
    dstType: 1
    sqrtMode: false
    y: {shape: [4, 2], dtype: FLOAT16}
  result: {y: [1, 2, 3, 4, 5, 6, 7, 8]}
errata:
  x.dtypes: The row also has the 8-bit floats, which the note of each supported product takes away.
  scale.rank: The row says 1 to 8, but the note of each supported product says 1.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
earlier:
  "9.0":
    open: [int4-is-contiguous]
    rules: {scale-for-each-nibble: null}
    compared: []
  "8.5": {products: [a3, a2]}
