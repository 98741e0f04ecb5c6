format: 1
op: aclnnApplyFusedEmaAdam
extends: aclnn
page: ops-nn/optim/apply_fused_ema_adam/docs/aclnnApplyFusedEmaAdam.md
header: aclnn_apply_fused_ema_adam.h
products: [950, a3, a2]
params:
  grad: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  varRef: &state {inout: tensor, like: grad, dtype: grad.dtype, shape: grad.shape}
  mRef: *state
  vRef: {inout: tensor, like: grad, dtype: grad.dtype, shape: grad.shape, values: {min: 0}}
  sRef: *state
  step: {in: tensor, dtypes: [INT64], rank: 1, strided: true, shape: [1]}
  lr: {in: double}
  emaDecay: {in: double}
  beta1: {in: double}
  beta2: {in: double}
  eps: {in: double}
  mode: {in: int64, choices: [0, 1]}
  biasCorrection: {in: bool}
  weightDecay: {in: double}
let:
  tensors: "[varRef, mRef, vRef, sRef, grad]"
  settings: "[lr, beta1, beta2, weightDecay, eps]"
rules:
  lr-in-range: {holds: 0 <= lr <= 1, says: "lr lies in [0, 1]"}
  betas-in-range: {holds: 0 <= beta1 < 1 and 0 <= beta2 < 1, says: "both betas lie in [0, 1), as Adam needs"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
draw:
  lr: pick([1e-3, 1e-3, 1e-5, 0.1, 0.5])
  emaDecay: pick([0.9999, 0.99, 0.5, 0.25, 0])
  beta1: pick([0.9, 0.9, 0.5, 0])
  beta2: pick([0.999, 0.95, 0.9, 0.6])
  eps: pick([1e-8, 1e-8, 1e-6, 1e-3, 0.1])
  weightDecay: pick([0.01, 0.1, 0.7, 0])
data: adam_variants.fitted_average(varRef, sRef, lr)
independent: elementwise
kernel: adam_kernel.with_average(tensors, step, settings, emaDecay, mode == 1, biasCorrection)
faults:
  correction-a-step-late: precision
  epsilon-inside-root: precision
  decay-after-update: precision
  mode-ignored: dispatch
  always-corrected: specialised-path
  average-of-old-weight: stale-state
  last-tile-not-updated: tail
oracle: adam_variants.with_average(tensors, step, settings, emaDecay, mode == 1, biasCorrection)
example:
  args:
    grad: &eight {shape: [2, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    varRef: *eight
    mRef: *eight
    vRef: *eight
    sRef: *eight
    step: {shape: [1], dtype: INT64, data: [10]}
    lr: 0.001
    emaDecay: 0.5
    beta1: 0.9
    beta2: 0.999
    eps: 1.0e-8
    mode: 1
    biasCorrection: true
    weightDecay: 0.5
  result:
    varRef: [0.9993468, 1.998783, 2.998235, 3.997694, 4.997158, 5.996626, 6.996096, 7.995568]
    mRef: [1, 2, 3, 4, 5, 6, 7, 8]
    vRef: [1, 2.002, 3.006, 4.012, 5.02, 6.03, 7.042, 8.056]
    sRef: [0.9996734, 1.999392, 2.999117, 3.998847, 4.998579, 5.998313, 6.998048, 7.997784]
earlier:
  "8.5":
    errors: {161002: ['*-same-dtype', '*Ref-shape']}
    products: [a3, a2]
