format: 1
op: aclnnAddLayerNormQuantV2
extends: quantised_layer_norm
page: ops-nn/norm/add_layer_norm_quant_v2/docs/aclnnAddLayerNormQuantV2.md
header: aclnn_add_layer_norm_quant_v2.h
products: [950, a3, a2, 310p]
params:
  x1: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  gamma: {in: tensor, like: x1, dtype: x1.dtype}
  beta: {in: tensor, like: x1, dtype: x1.dtype, shape: gamma.shape}
  biasOptional: {in: tensor, optional: true, like: x1, dtype: x1.dtype}
  scales1Optional: {in: tensor, optional: true, like: x1}
  scales2Optional: {in: tensor, optional: true, like: x1}
  zeroPoints1Optional: {in: tensor, optional: true, like: x1}
  zeroPoints2Optional: {in: tensor, optional: true, like: x1}
  quantMode: {in: string, choices: [static, dynamic]}
  epsilon: {in: double}
  additionalOutput: {in: bool}
  divMode: {in: bool}
  y1Out: {out: tensor, dtypes: [INT8], rank: [1, 8], strided: true, shape: x1.shape}
  y2Out: {out: tensor, like: y1Out}
  xOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  layernormRes: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  outScales1Out: {out: tensor, dtypes: [FLOAT], rank: [0, 7], strided: true}
  outScales2Out: {out: tensor, like: outScales1Out}
let:
  is_one_row: "gamma.shape == [1, x1.shape[-1]]"
  axes: 1 if is_one_row else gamma.rank
  is_per_tensor: "given[0] and scales1Optional.shape == [1] and gamma.shape != [1]"
  row_axes: range(-x1.rank, -1) if axes == 1 else []
rules:
  x1-ends-in-gamma:
    holds: "is_one_row or (axes <= x1.rank and x1.shape[x1.rank - axes:] == gamma.shape)"
    says: "gamma has the last axes of x1, or the last after one of size 1"
  gamma-within-x1: {holds: gamma.rank <= x1.rank, says: gamma has no more axes than x1}
  dynamic-has-one-row:
    holds: is_static or is_one_row
    products: [950]
    says: "in the dynamic mode, gamma has the last axis of x1 after one of size 1"
    witness: {x1: "[3, 16]", x1.dtype: FLOAT16, gamma: "[16]", quantMode: "'dynamic'"}
  factors-fit:
    holds: >-
      same([one.shape for one in factors]) and all(one.shape == gamma.shape or (is_static and one.shape ==
      [1]) for one in factors)
    says: "scales and zero points all have the shape of gamma, or in static all one element"
  per-tensor-shapes:
    holds: is_one_row and (biasOptional is null or biasOptional.shape == x1.shape)
    when: is_per_tensor
    says: "with one scale, gamma is one row and biasOptional has the shape of x1"
  only-per-tensor:
    holds: "is_static and is_per_tensor and not (additionalOutput or divMode or given[1] or given[3])"
    products: [a3, a2, 310p]
    says: >-
      the call is static with one scale that multiplies, and has no second codes and no additional output
  factors-as-x1:
    holds: all(one.dtype == x1.dtype for one in factors)
    products: [a3, a2, 310p]
    says: the scale and the zero point have the dtype of x1
  rows-fill-a-block:
    holds: "x1.shape[-1] * item_size(x1) >= 32"
    products: [310p]
    says: the last axis holds 32 bytes or more
    witness: {x1: "[4, 7]"}
errors:
  161002: [quantMode-choice, "*-dtype", "*-same-dtype", dtypes-go-together, x1-ends-in-gamma,
           dynamic-has-rows, scale-for-each-row, "*-shape", second-codes-shaped-as-x, bias-fits,
           inputs-go-together]
draw:
  sizes: shape(lead.rank if product == '950' else max(lead.rank, 2))
  x1: replaced(sizes, -1, sizes[-1] + 16 * (product == '310p' and sizes[-1] < 16))
  one_scale: product != '950' or (is_static and x1.rank > 1 and chance(0.3))
  gamma: "[1, x1.shape[-1]] if one_scale or not is_static else x1.shape[-pick([1, 1, between(1, x1.rank)]):]"
  factor_shape: "[1] if one_scale else gamma.shape"
  biasOptional: pick([null, x1.shape if one_scale else gamma.shape, x1.shape])
  additionalOutput: product == '950' and chance(0.6)
  divMode: product == '950' and chance(0.5)
independent:
  "*": row_axes
  outScales1Out: &of-scales "[one + 1 for one in row_axes]"
  outScales2Out: *of-scales
oracle: quantised_layer_norm.of_sum(norm, scales, zero_points, is_static, divMode, additionalOutput, true)
kernel: >-
  quantised_layer_norm_kernel.of_sum(norm, scales, zero_points, is_static, divMode, additionalOutput, true)
allows:
  "sum-not-saved offset-of-first-channel second-output-* smoothing-* maximum-* scale*":
    says: "it has one static scale, and no additional output"
    products: [a3, a2, 310p]
example:
  args:  # without the page's data, which is all ones
    x1: &row {shape: [1, 32], dtype: FLOAT16}
    x2: *row
    gamma: *row
    beta: *row
    biasOptional: null
    scales1Optional: &one {shape: [1], dtype: FLOAT16, data: [1]}
    scales2Optional: null
    zeroPoints1Optional: *one
    zeroPoints2Optional: null
    quantMode: static
    epsilon: 1.0e-6
    additionalOutput: true
    divMode: false
    y1Out: {shape: [1, 32], dtype: INT8}
    y2Out: {shape: [1, 32], dtype: INT8}
    xOut: *row
    layernormRes: *row
    outScales1Out: {shape: [1], dtype: FLOAT}
    outScales2Out: {shape: [1], dtype: FLOAT}
  result: {}
errata:
  x1.dtypes: The constraints take BF16 from 310p without naming a parameter.
  gamma: >-
    For the dynamic mode the error table refuses one axis, which that of aclnnAddLayerNormQuant demands. One
    axis is open.
  saturation: The page is silent on a result that a code cannot hold, which is taken to saturate.
earlier:
  "9.0": {page: null}
