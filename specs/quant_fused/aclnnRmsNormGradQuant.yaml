format: 1
op: aclnnRmsNormGradQuant
extends: norm_gradient
page: ops-nn/norm/rms_norm_grad_quant/docs/aclnnRmsNormGradQuant.md
header: aclnn_rms_norm_grad_quant.h
products: [950]
lead: x
params:
  dy: {in: tensor, like: x, dtype: x.dtype, shape: x.shape}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  rstd: {in: tensor, dtypes: [FLOAT], rank: [1, 7], strided: true, shape: "x.shape[:kept]"}
  gamma: {in: tensor, like: x, rank: [1, 7], values: {averaged: "min(columns, 2048)"}}
  scalesX: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 1, shape: "[1]", values: {nonzero: true}}
  offsetXOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[1]"}
  quantMode: {in: string, choices: [static]}
  divMode: {in: bool}
  dxOut: {out: tensor, like: x, dtypes: [HIFLOAT8, INT8], shape: x.shape}
  dgammaOut: {out: tensor, like: rstd, shape: gamma.shape}
let:
  axes: gamma.shape
  inputs: "[dy, x, rstd, gamma]"
rules:
  gamma-pairs-with-x: {holds: "gamma.dtype in [x.dtype, FLOAT]", says: "gamma has the dtype of x, or FLOAT"}
  scale-pairs-with-x:
    holds: "scalesX.dtype in [x.dtype, FLOAT]"
    says: "scalesX has the dtype of x, or FLOAT"
errors:
  161002: ["*-dtype"]
draw:
  gamma: "x.shape[-pick([1, between(1, max(x.rank - 1, 1))]):]"
  gamma.dtype: pick([x.dtype, FLOAT])
  scalesX.dtype: pick([x.dtype, FLOAT])
data: quantised_layer_norm.gradient_data(inputs, scalesX, offsetXOptional, divMode, dxOut.dtype)
oracle: quantised_layer_norm.root_mean_square_gradient(inputs, scalesX, offsetXOptional, divMode, dxOut.dtype)
kernel: >-
  quantised_layer_norm_kernel.root_mean_square_gradient(inputs, scalesX, offsetXOptional, divMode,
  dxOut.dtype)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  offset-after-rounding: precision
  div-mode-ignored: dispatch
example:
  args:  # without the page's data, which is constant
    dy: &rows {shape: [8, 64], dtype: FLOAT16}
    x: *rows
    rstd: {shape: [8], dtype: FLOAT}
    gamma: {shape: [64], dtype: FLOAT}
    scalesX: {shape: [1], dtype: FLOAT, data: [1]}
    offsetXOptional: {shape: [1], dtype: INT32, data: [0]}
    quantMode: static
    divMode: true
    dxOut: {shape: [8, 64], dtype: INT8}
    dgammaOut: {shape: [64], dtype: FLOAT}
  result: {}
errata:
  rstd: It is described as Rms(x), where its name and the forward operator have the inverse.
  dgammaOut: Its formula lacks the sum over the rows, which its shape implies.
  round: To HIFLOAT8, round is taken to mean the nearest value of that dtype, and no whole number.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0": {page: null}
