format: 1
op: aclnnApplyAdamW
extends: adam
page: ops-nn/optim/apply_adam_w/docs/aclnnApplyAdamW.md
header: aclnn_apply_adam_w.h
products: [950]
params:
  varRef: {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  mRef: &moment {inout: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  vRef: *moment
  beta1Power: &number {in: tensor, like: varRef, rank: 1, dtype: varRef.dtype, shape: [1]}
  beta2Power: *number
  lr: *number
  weightDecay: *number
  beta1: *number
  beta2: *number
  eps: *number
  grad: {in: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  maxGradNormOptional:
    {in: tensor, optional: true, like: varRef, dtype: varRef.dtype, shape: varRef.shape, values: {min: 0}}
  amsgrad: {in: bool}
  maximize: {in: bool}
let:
  greatest: maxGradNormOptional
  settings: "[lr, beta1, beta2, weightDecay, eps]"
  powers: "[beta1Power, beta2Power]"
rules:
  one-element-each:
    {holds: all(one.numel == 1 for one in settings + powers), says: each setting has one element}
  one-dtype:
    holds: same([one.dtype for one in tensors + settings + powers + [greatest] * amsgrad])
    says: the tensors that are used have one dtype
errors:
  161001: ["*-null", amsgrad-has-maximum]
  161002:
    ["*Ref-dtype", grad-dtype, one-dtype, mRef-shape, vRef-shape, grad-shape, maximum-fits, one-element-each]
draw:
  maxGradNormOptional: varRef.shape if amsgrad or chance(0.3) else null
data: adam.fitted_settings(varRef)
independent: elementwise
kernel: adam_kernel.by_powers(tensors, greatest if amsgrad else null, maximize, settings, powers)
oracle: adam.by_powers(varRef, mRef, vRef, greatest if amsgrad else null, grad, maximize, settings, powers)
example:
  args:
    varRef: &four {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    mRef: *four
    vRef: *four
    beta1Power: {shape: [1], dtype: FLOAT, data: [0.431]}
    beta2Power: {shape: [1], dtype: FLOAT, data: [0.992]}
    lr: {shape: [1], dtype: FLOAT, data: [0.001]}
    weightDecay: {shape: [1], dtype: FLOAT, data: [0.01]}
    beta1: {shape: [1], dtype: FLOAT, data: [0.9]}
    beta2: {shape: [1], dtype: FLOAT, data: [0.999]}
    eps: {shape: [1], dtype: FLOAT, data: [1.0e-8]}
    grad: *four
    maxGradNormOptional: *four
    amsgrad: true
    maximize: true
  result:
    varRef: [0, 0.9998661, 1.999805, 2.999756]
    mRef: [0, 0.8, 1.6, 2.4]
    vRef: [0, 1, 2.002, 3.006]
errata:
  decay: The formula decays a weight of the step before, which the call does not have. The given one counts.
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      maximize-has-maximum:
        holds: greatest is not null
        when: maximize and not amsgrad
        says: maximize comes with the maximum
        witness: {maximize: "true", amsgrad: "false", maxGradNormOptional: "null"}
    compared: [maximize-has-maximum]
    errata:
      maximize: The constraints demand the maximum under maximize, and the parameter only under amsgrad.
