format: 1
op: aclnnRmsNormQuant
extends: quantised_norm
page: ops-nn/norm/rms_norm_quant/docs/aclnnRmsNormQuant.md
header: aclnn_rms_norm_quant.h
products: [950, a3, a2, 310b, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {a3 a2: [FLOAT], 310b 310p: [FLOAT, BF16]}
    rank: [1, 8]
    strided: true
  gamma: {in: tensor, like: x, rank: [1, 2], dtype: x.dtype}
  beta: {in: tensor, like: gamma, dtype: x.dtype}
  scale: {in: tensor, like: x, rank: 1, shape: "[1]", values: {nonzero: true}}
  offset:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32]
    except: {a3 a2 310b 310p: [FLOAT, FLOAT16, BF16, INT32]}
    unclear: {950: [INT32]}
    rank: 1
    strided: true
    shape: scale.shape
  epsilon: {in: double}
  y:
    out: tensor
    dtypes: [INT8, INT32, INT4, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except: {a3 a2 310b 310p: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}
    unclear: {a3 a2 310b 310p: [INT32]}
    rank: [1, 8]
    strided: true
let:
  norm: "[x, null, gamma, beta, epsilon]"
  kept: x.rank - 1
  row_shapes: "[x.shape[-1:], [1] + x.shape[-1:]]"
  packed_shape: replaced(x.shape, -1, x.shape[-1] // 8)
  # The dtypes of scale and offset that go with that of x.
  pairings: >-
    [[x.dtype, INT8]] if product != '950' else [[FLOAT, FLOAT]] if x.dtype == FLOAT else [[x.dtype, INT8],
    [x.dtype, x.dtype], [FLOAT, INT32], [FLOAT, FLOAT]]
  shortest: 1 if product != '310p' else 64 if y.dtype == INT4 else 32
  zeroes_nan: true
rules:
  x-ends-in-gamma:
    holds: gamma.shape in row_shapes
    says: "gamma has the last axis of x, perhaps after one of size 1"
  beta-fits:
    holds: beta is null or beta.shape in row_shapes
    says: "beta has the last axis of x, perhaps after one of size 1"
  not-empty: {holds: x.numel > 0, says: x is not empty}
  dtypes-go-together:
    holds: "any(scale.dtype == pair[0] and (offset is null or offset.dtype == pair[1]) for pair in pairings)"
    says: "the dtypes of x, scale and offset are a row of the product's table"
  int4-in-pairs:
    holds: "x.shape[-1] % 2 == 0"
    when: y.dtype == INT4
    says: "beside an INT4 y, the last axis of x is even"
    witness: {x: "[4, 65]", y.dtype: INT4}
  int32-in-eights:
    holds: "x.shape[-1] % 8 == 0 and y.shape == packed_shape"
    when: y.dtype == INT32
    products: [950]
    says: "an INT32 y has the shape of x, with an eighth of its last axis"
    witness: {x: "[3, 12]", y.dtype: INT32}
  y-shaped-as-x: {holds: y.shape == x.shape, when: y.dtype != INT32, says: y has the shape of x}
  rows-fill-a-block:
    holds: "x.shape[-1] >= shortest"
    products: [310p]
    says: "the last axes of x, gamma and y hold 32 bytes or more"
    witness: {x: "[4, 14]"}
errors:
  161002: ["*-dtype", "*-same-dtype", dtypes-go-together, x-ends-in-gamma, beta-fits, "*-shape",
           y-shaped-as-x, int32-in-eights]
draw:
  sizes: shape(lead.rank)
  step: 8 if dtype_of('y') == INT32 else 2 if dtype_of('y') == INT4 else 1
  gamma: pick(row_shapes)
  pairing: pick([pair for pair in pairings if pair[1] != INT32])
  scale.dtype: pairing[0]
  offset.dtype: pairing[1]
  y: packed_shape if step == 8 else x.shape
  x: replaced(sizes, -1, ceil_div(sizes[-1], step) * step + 64 * (product == '310p' and sizes[-1] < 64))
  beta: gamma.shape if chance(0.8) else pick(row_shapes)
data: quantised_data.for_norm(gamma, ['scale'], ['offset'], [scale], [offset], true, y.dtype)
independent: {x: "other_axes(x, -1)", y: "other_axes(y, -1)"}
oracle: quantised_norm.single(norm, scale, offset, true, y.dtype, zeroes_nan)
kernel: quantised_norm_kernel.single(norm, scale, offset, true, y.dtype)
faults:
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  offset-after-rounding: precision
  codes-nibbles-swapped: dispatch
  nan-code-not-zeroed: special-values
allows:
  offset-after-rounding: {says: the offset is an integer, products: [a3, a2, 310b, 310p]}
  nan-code-not-zeroed: {says: saturation mode has no NaN, products: [310b, 310p]}
example:
  args:
    x: {shape: [3, 5], dtype: FLOAT16, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]}
    gamma: &row {shape: [1, 5], dtype: FLOAT16, data: [0, 1, 2, 3, 4]}
    beta: *row
    scale: {shape: [1], dtype: FLOAT16, data: [1]}
    offset: {shape: [1], dtype: INT8, data: [1]}
    epsilon: 1.0e-6
    y: {shape: [3, 5], dtype: INT8}
  result: {y: [1, 2, 5, 8, 12, 1, 3, 5, 7, 10, 1, 3, 5, 7, 10]}
errata:
  offset.dtypes: The table of 950 has INT32, which the row lacks. That is open.
  y.dtypes: >-
    The row has INT32, which no product's table has. A constraint defines it for 950, and elsewhere it is
    open. The tables have the 8-bit floats only for 950.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
earlier:
  "9.1":
    errors:
      561002: [x-ends-in-gamma, beta-fits, "*-shape", y-shaped-as-x, int32-in-eights]
  "9.0":
    let: {zeroes_nan: false}
    allows:
      nan-code-not-zeroed: {says: the page gives NaN no code, products: [950, a3, a2, 310b, 310p]}
  "8.5": {products: [a3, a2]}
