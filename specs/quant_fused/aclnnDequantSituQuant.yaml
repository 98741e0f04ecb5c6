format: 1
op: aclnnDequantSituQuant
extends: aclnn
page: ops-nn/quant/dequant_situ_quant/docs/aclnnDequantSituQuant.md
header: aclnn_dequant_situ_quant.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [INT8, INT32, BF16, FLOAT16], rank: [2, 8], strided: true, dims: [rows..., columns]}
  weightScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true}
  activationScaleOptional: {in: tensor, optional: true, like: weightScaleOptional, shape: "[1]"}
  biasOptional: {in: tensor, optional: true, like: weightScaleOptional}
  quantScaleOptional: {in: tensor, optional: true, like: weightScaleOptional, values: {nonzero: true}}
  quantOffsetOptional: {in: tensor, optional: true, like: weightScaleOptional}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  beta: {in: float}
  linearBeta: {in: float}
  activateLeft: {in: bool}
  quantTypeOptional: {in: string, optional: true, choices: [static, dynamic]}
  yOut: {out: tensor, like: x, dtypes: [INT8], shape: "replaced(x.shape, -1, half)"}
  yScaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], strided: true, shape: "x.shape[:-1]"}
let:
  inputs: >-
    [x, weightScaleOptional, activationScaleOptional, biasOptional, quantScaleOptional, quantOffsetOptional]
  betas: "[f32(beta), f32(linearBeta)]"
  is_static: quantTypeOptional == 'static'
  half: x.shape[-1] // 2
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  halves-are-equal: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x is even, witness: {x: "[4, 33]"}}
  beta-not-zero: {holds: beta != 0, says: beta is not 0}
  more-axes-for-int8:
    holds: x.rank <= 2 or x.dtype == INT8
    says: only an INT8 x has more than two axes
    witness: {x: "[2, 3, 16]", x.dtype: INT32}
  integers-have-a-scale:
    holds: weightScaleOptional is not null or not is_integer(x)
    says: an integer x comes with weightScaleOptional
  int32-has-an-activation-scale:
    holds: activationScaleOptional is not null or x.dtype != INT32
    says: an INT32 x comes with activationScaleOptional
  static-has-a-scale:
    holds: quantScaleOptional is not null or not is_static
    says: static quantisation has quantScaleOptional
  int8-has-no-rows:
    holds: activationScaleOptional is null and groupIndexOptional is null
    when: x.dtype == INT8
    says: an INT8 x has no activationScaleOptional and no groupIndexOptional
    witness: {x.dtype: INT8, activationScaleOptional: "[1]"}
  int32-is-dynamic:
    holds: quantScaleOptional is null and quantOffsetOptional is null
    when: x.dtype == INT32
    says: an INT32 x has no quantScaleOptional and no quantOffsetOptional
    witness: {x.dtype: INT32, quantScaleOptional: "[1]"}
  floats-come-alone:
    holds: "all(one is null for one in inputs[1:])"
    when: is_float(x)
    says: a floating x has no optional inputs
    witness: {x.dtype: BF16, weightScaleOptional: "[1]"}
  scale-and-bias-fit:
    holds: "all(one is null or one.numel in [1, 2 * half] for one in [weightScaleOptional, biasOptional])"
    when: is_integer(x)
    says: "weightScaleOptional and biasOptional have one element, or one for each column of x"
  quant-scale-fits:
    holds: "quantScaleOptional is null or quantScaleOptional.numel in [1, half]"
    when: is_static
    says: "a static quantScaleOptional has one element, or one for each column of yOut"
  smoothing-fits:
    holds: "quantScaleOptional is null or quantScaleOptional.numel in [1, half]"
    when: not is_static
    says: a dynamic quantScaleOptional has a shape that a static one may have
  offset-as-static-scale:
    holds: >-
      quantOffsetOptional is null or (is_static and quantOffsetOptional.shape == quantScaleOptional.shape)
    says: "quantOffsetOptional is static, with the shape of quantScaleOptional"
  product-has-it: {untestable: every call is open on a product that lacks the operator}
untestable:
  "groupIndexOptional-[dfr]*": groups are left out, or refused beside INT8
left_out:
  groups:
    when: groupIndexOptional is not null and x.dtype != INT8
    says: "groups, of which the page says neither what the list holds nor what it does"
errors:
  161001: [x-null, yOut-null, yScaleOut-null, integers-have-a-scale, int32-has-an-activation-scale,
    static-has-a-scale]
  161002: [not-empty, "*-dtype", quantTypeOptional-choice, halves-are-equal, beta-not-zero, "*-rank",
    "*-shape", more-axes-for-int8, int8-has-no-rows, int32-is-dynamic, scale-and-bias-fit, quant-scale-fits]
  361001: [product-has-it]
draw:
  sizes: shape(lead.rank if lead.dtype == INT8 else 2)
  x: replaced(sizes, -1, sizes[-1] * 2)
  quantTypeOptional: "'static' if x.dtype == INT8 and chance(0.5) else pick(['dynamic', 'dynamic', null])"
  weightScaleOptional: "[pick([1, 2 * half, 2 * half])] if is_integer(x) else null"
  activationScaleOptional: "[1] if x.dtype == INT32 else null"
  biasOptional: "[pick([1, 2 * half, 2 * half])] if is_integer(x) and chance(0.6) else null"
  quantScaleOptional: "[pick([1, half, half])] if is_static or (x.dtype == INT8 and chance(0.6)) else null"
  quantOffsetOptional: quantScaleOptional.shape if is_static and chance(0.7) else null
  groupIndexOptional: "null"
  beta: pick([4, 4, 1, 0.5, -2])
  linearBeta: pick([25, 25, 0, -1, 2])
data: quantised_data.for_situ(inputs, is_static)
independent: {x: &rows "other_axes(x, -1)", yOut: *rows, yScaleOut: axes_of(yScaleOut)}
oracle: quantised_activation.dequantised_situ(inputs, betas, activateLeft, is_static)
kernel: quantised_activation_kernel.dequantised_situ(inputs, betas, activateLeft, is_static)
faults:
  halves-swapped: dispatch
  always-activates-left: dispatch
  second-half-starts-on-a-block: tail
  last-tile-keeps-second-half: tail
  linear-beta-ignored: dispatch
  sigmoid-of-limited-gate: precision
  integers-through-float16: precision
  bias-left-out: dispatch
  float-bias-before-scales: dispatch
  channels-of-first-tile: buffer-budget
  offset-of-first-channel: specialised-path
  codes-ignore-round-mode: dispatch
  codes-not-saturated: special-values
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
allows:
  "nan-*": {says: "the page gives NaN no code, and does not say whether a maximum passes over it"}
  crash-on-one-element: {says: x has an axis of even size}
example:
  args:  # without the page's data
    x: {shape: [16, 64], dtype: INT8}
    weightScaleOptional: {shape: [64], dtype: FLOAT}
    activationScaleOptional: null
    biasOptional: null
    quantScaleOptional: null
    quantOffsetOptional: null
    groupIndexOptional: null
    beta: 4
    linearBeta: 25
    activateLeft: true
    quantTypeOptional: dynamic
    yOut: {shape: [16, 32], dtype: INT8}
    yScaleOut: {shape: [16], dtype: FLOAT}
  result: {}
errata:
  trunc: >-
    Both formulas truncate, where the pages of the other quantisers round. The formulas count, and a code is
    taken to saturate.
  quantScaleOptional: No formula has the dynamic one. It is called a smoothing, so it multiplies.
earlier:
  "9.1": {page: null}
