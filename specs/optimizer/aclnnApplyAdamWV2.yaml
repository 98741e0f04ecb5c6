format: 1
op: aclnnApplyAdamWV2
extends: adam
page: ops-nn/optim/apply_adam_w_v2/docs/aclnnApplyAdamWV2.md
header: aclnn_apply_adam_w_v2.h
products: [950, a3, a2]
params:
  varRef: {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  mRef: &moment {inout: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  vRef: *moment
  maxGradNormOptionalRef:
    {inout: tensor, optional: true, like: varRef, dtype: varRef.dtype, shape: varRef.shape, values: {min: 0}}
  grad: {in: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  step: {in: tensor, dtypes: [INT64, FLOAT]}
  lr: {in: float}
  beta1: {in: float}
  beta2: {in: float}
  weightDecay: {in: float}
  eps: {in: float}
  amsgrad: {in: bool}
  maximize: {in: bool}
let:
  greatest: maxGradNormOptionalRef
  settings: "[lr, beta1, beta2, weightDecay, eps]"
rules:
  step-one-element: {holds: step.numel == 1, says: step has one element}
  betas-in-range: {holds: 0 <= beta1 < 1 and 0 <= beta2 < 1, says: "both betas lie in [0, 1), as AdamW needs"}
errors:
  161001: ["*-null", amsgrad-has-maximum]
  161002: ["*-dtype", "*-format", mRef-shape, vRef-shape, grad-shape, maximum-fits, step-one-element]
draw:
  maxGradNormOptionalRef: varRef.shape if amsgrad or chance(0.3) else null
  step: pick([[1], []])
  lr: pick([1e-3, 1e-3, 1e-5, 0.1, 0.5])
  beta1: pick([0.9, 0.9, 0.5, 0])
  beta2: pick([0.999, 0.95, 0.99, 0.6])
  weightDecay: pick([0.01, 0.1, 0.7, 0])
  eps: pick([1e-8, 1e-8, 1e-6, 1e-3, 0.1])
data: adam.fitted_to_step(varRef, lr)
independent: elementwise
kernel: adam_kernel.by_step(tensors, greatest, maximize, settings, step, amsgrad)
oracle: adam.by_step(varRef, mRef, vRef, greatest, grad, maximize, settings, step, amsgrad)
example:
  args:
    varRef: &four {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    mRef: *four
    vRef: *four
    maxGradNormOptionalRef: *four
    grad: *four
    step: {shape: [1], dtype: FLOAT, data: [1]}
    lr: 0.001
    beta1: 0.9
    beta2: 0.999
    weightDecay: 0.01
    eps: 1.0e-8
    amsgrad: true
    maximize: true
  result:
    varRef: [0, 0.999737, 1.999622, 2.999532]
    mRef: [0, 0.8, 1.6, 2.4]
    vRef: [0, 1, 2.002, 3.006]
    maxGradNormOptionalRef: [0, 1, 2.002, 3.006]
errata:
  decay: The formula decays a weight of the step before, which the call does not have. The given one counts.
  flags: The formula lacks amsgrad and maximize. They act as on the page of aclnnApplyAdamW.
  step: >-
    The page says that step is the t of the bias corrections, and that counts here. torch_npu passes t - 1,
    so a library that suits it departs from the page in the early steps.
earlier:
  "8.5": {products: [a3, a2]}
