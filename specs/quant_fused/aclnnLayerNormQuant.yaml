format: 1
op: aclnnLayerNormQuant
extends: quantised_layer_norm
page: ops-nn/norm/layer_norm_quant/docs/aclnnLayerNormQuant.md
header: aclnn_layer_norm_quant.h
products: [950, a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {a3 a2: [FLOAT], 310p: [FLOAT, BF16]}
    rank: [1, 8]
    strided: true
    values: {averaged: gamma.numel}
  gamma: {in: tensor, like: x, dtype: x.dtype, called: gammma}
  beta: {in: tensor, like: x, dtype: x.dtype, shape: gamma.shape}
  scale: {in: tensor, like: x, rank: 1, dtype: x.dtype, values: {nonzero: true}}
  zeroPointsOptional: {in: tensor, optional: true, dtypes: [INT8], rank: 1, strided: true, shape: scale.shape}
  quantMode: {in: int32, choices: [0]}
  epsilon: {in: double}
  res: {out: tensor, dtypes: [INT8], rank: [1, 8], strided: true, shape: x.shape}
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [0, 7], strided: true, shape: "x.shape[:-1]"}
let:
  source: x
  reduced_size: x.shape[-1]
rules:
  x-ends-in-gamma: {holds: "gamma.shape[-1] == x.shape[-1]", says: gamma has the last axis of x}
  gamma-is-one-row: {holds: "gamma.shape[:-1] == [1]", says: "gamma has two axes, the first of size 1"}
  one-scale: {holds: scale.numel == 1, says: scale has one element}
  rows-fill-a-block:
    holds: "x.shape[-1] >= 16"
    products: [310p]
    says: the last axis holds 32 bytes or more
    witness: {x: "[4, 15]"}
  zeroPointsOptional-shape:
    holds: zeroPointsOptional is null or zeroPointsOptional.shape in [scale.shape, [0]]
    says: zeroPointsOptional has the shape of scale
  zero-points-not-empty:
    holds: zeroPointsOptional is null or zeroPointsOptional.shape != [0]
    says: zeroPointsOptional is not empty, which its row allows and the shape of scale does not
    witness: {zeroPointsOptional: "[0]"}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
compared: [scaleOut-shape]
errors:
  161001: [x-null, gamma-null, beta-null, scale-null, res-null]
  161002: [product-has-it, x-dtype, gamma-dtype, beta-dtype, scale-dtype, zeroPointsOptional-dtype,
           "*-same-dtype", x-ends-in-gamma, res-shape, beta-shape, zeroPointsOptional-shape, quantMode-choice]
draw:
  sizes: shape(lead.rank)
  x: replaced(sizes, -1, sizes[-1] + 16 * (product == '310p' and sizes[-1] < 16))
  gamma: "[1, x.shape[-1]]"
  scale: "[1]"
data: >-
  quantised_data.for_norm(gamma, ['scale'], ['zeroPointsOptional'], [scale], [zeroPointsOptional], true, INT8)
independent: {x: &rows "other_axes(x, -1)", res: *rows, scaleOut: axes_of(scaleOut)}
oracle: quantised_layer_norm.static(x, gamma, beta, scale, zeroPointsOptional, epsilon)
kernel: quantised_layer_norm_kernel.static(x, gamma, beta, scale, zeroPointsOptional, epsilon)
faults:
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
example:
  args:
    x:
      shape: [1, 1, 32]
      dtype: FLOAT16
      data: [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]
    gamma:
      shape: [1, 32]
      dtype: FLOAT16
      data: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    beta:
      shape: [1, 32]
      dtype: FLOAT16
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    scale: {shape: [1], dtype: FLOAT16, data: [1]}
    zeroPointsOptional: {shape: [1], dtype: INT8, data: [1]}
    quantMode: 0
    epsilon: 1.0e-6
    res: {shape: [1, 1, 32], dtype: INT8}
    scaleOut: {shape: [1, 1], dtype: FLOAT}
  result:
    res: [0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4]
errata:
  scaleOut: It counts only in a mode that is not supported, so the page may not require it. Null is open.
  res: The static formula ends in a sum, which is taken to be rounded to a nearest code, and to saturate.
earlier:
  "9.0": {products: [950]}
  "8.5": {page: null}
