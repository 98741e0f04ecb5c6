format: 1
op: aclnnRmsNormQuantV3
extends: quantised_norm
page: ops-nn/norm/rms_norm_quant_v3/docs/aclnnRmsNormQuantV3.md
header: aclnn_rms_norm_quant_v3.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  gamma: {in: tensor, like: x, rank: [1, 2], dtype: x.dtype}
  scale: {in: tensor, like: x, rank: 1, values: {nonzero: true}}
  offset:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32]
    unclear: {950: [INT32]}
    rank: 1
    strided: true
    shape: scale.shape
  beta: {in: tensor, optional: true, like: gamma, dtype: x.dtype}
  epsilon: {in: double}
  divMode: {in: bool}
  outputRstd: {in: bool}
  y:
    out: tensor
    dtypes: [INT8, INT32, INT4, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    rank: [1, 8]
    strided: true
  rstd: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8], strided: true}
let:
  norm: "[x, null, gamma, beta, epsilon]"
  kept: x.rank - 1
  row_shapes: "[x.shape[-1:], [1] + x.shape[-1:]]"
  packed_shape: replaced(x.shape, -1, x.shape[-1] // 8)
  # The dtypes of scale and offset that go with that of x.
  pairings: >-
    [[FLOAT, FLOAT]] if x.dtype == FLOAT else [[x.dtype, INT8], [x.dtype, x.dtype], [FLOAT, INT32], [FLOAT,
    FLOAT]]
  rstd_shape: "x.shape[:-1] + [1]"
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
    holds: "x.rank > 0 and x.shape[-1] == 8 * y.shape[-1]"
    when: y.dtype == INT32
    products: [950]
    says: the last axis of an INT32 y is an eighth of that of x
    witness: {x: "[3, 12]", y.dtype: INT32}
  y-shaped-as-x:
    holds: y.shape == (packed_shape if y.dtype == INT32 else x.shape)
    says: "y has the shape of x, with an eighth of its last axis in INT32"
  scale-fits-x:
    holds: "scale.numel in [1, x.shape[-1]]"
    says: "scale has one element, or one for each column"
  rstd-if-asked: {holds: rstd is not null or not outputRstd, says: "with outputRstd, rstd is given"}
  rstd-for-each-row:
    holds: rstd is null or rstd.shape == rstd_shape
    when: outputRstd
    says: "with outputRstd, rstd has the shape of x with a last axis of 1"
errors:
  161001: ["*-null", rstd-if-asked]
  161002: [int32-in-eights, gamma-rank, beta-rank, scale-rank]
  561103: [x-rank, y-rank, offset-rank, rstd-rank, "*-dtype", "*-same-dtype", dtypes-go-together,
           y-shaped-as-x, int4-in-pairs, x-ends-in-gamma, beta-fits, rstd-for-each-row, scale-fits-x,
           offset-shape]
draw:
  sizes: shape(lead.rank)
  step: 8 if dtype_of('y') == INT32 else 2 if dtype_of('y') == INT4 else 1
  gamma: pick(row_shapes)
  pairing: pick([pair for pair in pairings if pair[1] != INT32])
  scale.dtype: pairing[0]
  offset.dtype: pairing[1]
  y: packed_shape if step == 8 else x.shape
  x: replaced(sizes, -1, ceil_div(sizes[-1], step) * step)
  beta: pick([gamma.shape, gamma.shape, pick(row_shapes), null, null])
  scale: "pick([[1], x.shape[-1:]])"
  rstd: rstd_shape if outputRstd else pick([null, rstd_shape])
data: quantised_data.for_norm(gamma, ['scale'], ['offset'], [scale], [offset], divMode, y.dtype)
independent: {x: &rows "other_axes(x, -1)", y: *rows, rstd: *rows}
oracle: quantised_norm.single(norm, scale, offset, divMode, y.dtype, gives_rstd=outputRstd)
kernel: quantised_norm_kernel.single(norm, scale, offset, divMode, y.dtype)
faults:
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  offset-after-rounding: precision
  codes-nibbles-swapped: dispatch
  offset-of-first-channel: specialised-path
  div-mode-ignored: dispatch
  saves-root: dispatch
example:
  args:  # without the page's data, which is constant
    x: {shape: [2, 64], dtype: FLOAT16}
    gamma: {shape: [64], dtype: FLOAT16}
    scale: {shape: [1], dtype: FLOAT16, data: [1]}
    offset: {shape: [1], dtype: INT8, data: [0]}
    beta: {shape: [64], dtype: FLOAT16}
    epsilon: 1.0e-6
    divMode: true
    outputRstd: true
    y: {shape: [2, 64], dtype: INT8}
    rstd: {shape: [2, 1], dtype: FLOAT}
  result: {}
errata:
  offset.dtypes: The table of dtypes has INT32, which the row lacks. That is open.
  y.dtypes: The table of dtypes lacks INT32, which the row, a constraint and the error table have.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
earlier:
  "9.1":
    errors:
      561103: null
      561002: [x-rank, y-rank, offset-rank, rstd-rank, "*-dtype", "*-same-dtype", dtypes-go-together,
               y-shaped-as-x, int4-in-pairs, x-ends-in-gamma, beta-fits, rstd-for-each-row, scale-fits-x,
               offset-shape]
  "9.0": {page: null}
