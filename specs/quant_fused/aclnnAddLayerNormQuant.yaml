format: 1
op: aclnnAddLayerNormQuant
extends: quantised_layer_norm
page: ops-nn/norm/add_layer_norm_quant/docs/aclnnAddLayerNormQuant.md
header: aclnn_add_layer_norm_quant.h
products: [950]
params:
  x1: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  gamma: {in: tensor, like: x1, dtype: x1.dtype}
  beta: {in: tensor, like: x1, dtype: x1.dtype, shape: gamma.shape}
  biasOptional: {in: tensor, optional: true, like: x1, dtype: x1.dtype}
  scales1Optional: {in: tensor, optional: true, like: x1, shape: gamma.shape}
  scales2Optional: {in: tensor, optional: true, like: x1, shape: gamma.shape}
  zeroPoints1Optional: {in: tensor, optional: true, like: x1, shape: gamma.shape}
  zeroPoints2Optional: {in: tensor, optional: true, like: x1, shape: gamma.shape}
  quantMode: {in: string, choices: [static, dynamic]}
  epsilon: {in: double}
  additionalOutput: {in: bool}
  divMode: {in: bool}
  y1Out: {out: tensor, dtypes: [INT8], rank: [1, 8], strided: true, shape: x1.shape}
  y2Out: {out: tensor, like: y1Out}
  xOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  outScales1Out: {out: tensor, dtypes: [FLOAT], rank: [0, 7], strided: true}
  outScales2Out: {out: tensor, like: outScales1Out}
let:
  axes: gamma.rank
  row_axes: range(-x1.rank, -1) if axes == 1 else []
rules:
  x1-ends-in-gamma:
    holds: "axes <= x1.rank and x1.shape[x1.rank - axes:] == gamma.shape"
    says: gamma has the last axes of x1
  dynamic-has-one-axis:
    holds: is_static or gamma.rank == 1
    says: "in the dynamic mode, gamma has one axis"
    witness: {x1: "[2, 3, 16]", x1.dtype: FLOAT16, gamma: "[3, 16]", quantMode: "'dynamic'"}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161002: [product-has-it, quantMode-choice, "*-dtype", "*-same-dtype", dtypes-go-together, x1-ends-in-gamma,
           dynamic-has-rows, scale-for-each-row, "*-shape", second-codes-shaped-as-x, bias-fits,
           inputs-go-together]
draw:
  gamma: "x1.shape[-pick([1, 1, between(1, x1.rank)] if is_static else [1]):]"
  factor_shape: gamma.shape
  biasOptional: pick([null, gamma.shape, x1.shape])
independent:
  "*": row_axes
  outScales1Out: &of-scales "[one + 1 for one in row_axes]"
  outScales2Out: *of-scales
oracle: quantised_layer_norm.of_sum(norm, scales, zero_points, is_static, divMode, additionalOutput)
kernel: quantised_layer_norm_kernel.of_sum(norm, scales, zero_points, is_static, divMode, additionalOutput)
example:
  args:  # without the page's data, which is constant
    x1: &rows {shape: [8, 64], dtype: FLOAT}
    x2: *rows
    gamma: &row {shape: [64], dtype: FLOAT}
    beta: *row
    biasOptional: *row
    scales1Optional: *row
    scales2Optional: *row
    zeroPoints1Optional: null
    zeroPoints2Optional: null
    quantMode: static
    epsilon: 1.0e-6
    additionalOutput: true
    divMode: true
    y1Out: {shape: [8, 64], dtype: INT8}
    y2Out: {shape: [8, 64], dtype: INT8}
    xOut: *rows
    outScales1Out: {shape: [8], dtype: FLOAT}
    outScales2Out: {shape: [8], dtype: FLOAT}
  result: {}
errata:
  gamma: >-
    For the dynamic mode its note repeats the 2 to 8 axes of x1, and the error table demands one axis. One is
    taken as valid, and more are open.
  saturation: The page is silent on a result that a code cannot hold, which is taken to saturate.
earlier:
  "9.0":
    errata:
      formula: >-
        With smoothing, the dynamic codes are written as y over a scale that is found from its product. Later
        pages divide the product.
      beta: Its note repeats that of biasOptional. The error table gives it the shape of gamma.
