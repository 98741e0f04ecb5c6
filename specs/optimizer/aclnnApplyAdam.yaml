format: 1
op: aclnnApplyAdam
extends: aclnn
page: ops-nn/optim/apply_adam/docs/aclnnApplyAdam.md
header: aclnn_apply_adam.h
products: [950]
params:
  varRef: {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  m: {inout: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  v: {inout: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape, values: {min: 0}}
  beta1Power: &number {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: [1]}
  beta2Power: *number
  lr: *number
  beta1: *number
  beta2: *number
  epsilon: *number
  grad: {in: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  useLocking: {in: bool}
  useNesterov: {in: bool}
let:
  tensors: "[varRef, m, v, grad]"
  settings: "[lr, beta1, beta2, epsilon]"
  powers: "[beta1Power, beta2Power]"
rules:
  one-element-each:
    {holds: all(one.numel == 1 for one in settings + powers), says: each setting has one element}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", m-shape, v-shape, grad-shape, one-element-each]
data: adam_variants.fitted_original(varRef)
independent: elementwise
kernel: adam_kernel.original(tensors, settings, powers, useNesterov)
faults:
  correction-a-step-late: precision
  epsilon-after-correction: precision
  nesterov-ignored: specialised-path
oracle: adam_variants.original(tensors, settings, powers, useNesterov)
example:
  args:
    varRef: &four {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    m: *four
    v: *four
    beta1Power: {shape: [1], dtype: FLOAT, data: [0.431]}
    beta2Power: {shape: [1], dtype: FLOAT, data: [0.992]}
    lr: {shape: [1], dtype: FLOAT, data: [0.001]}
    beta1: {shape: [1], dtype: FLOAT, data: [0.9]}
    beta2: {shape: [1], dtype: FLOAT, data: [0.999]}
    epsilon: {shape: [1], dtype: FLOAT, data: [1.0e-8]}
    grad: *four
    useLocking: false
    useNesterov: false
  result:
    varRef: [0, 0.9998428, 1.999778, 2.999728]
    m: [0, 1, 2, 3]
    v: [0, 1, 2.002, 3.006]
errata:
  moments: The page calls m and v inputs, though the next step needs their new values. Either passes.
earlier:
  "9.0": {page: null}
