format: 1
op: aclnnFusedAdamw
extends: on_lists
page: ops-nn/optim/fused_adamw/docs/aclnnFusedAdamw.md
header: aclnn_fused_adamw.h
products: [950, a3, a2]
params:
  paramsRef: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  grads: &list {inout: tensor_list, like: paramsRef, dtype: member_dtypes(paramsRef)}
  expAvgsRef: *list
  expAvgSqsRef: {inout: tensor_list, like: paramsRef, dtype: member_dtypes(paramsRef), values: {min: 0}}
  maxExpAvgSqsRef:
    {inout: tensor_list, optional: true, like: paramsRef, dtype: member_dtypes(paramsRef), values: {min: 0}}
  stateSteps: {in: tensor_list, dtypes: [INT64, FLOAT]}
  gradScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  foundInfOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  lr: {in: double}
  beta1: {in: double}
  beta2: {in: double}
  weightDecay: {in: double}
  eps: {in: double}
  amsgrad: {in: bool}
  maximize: {in: bool}
let:
  greatest: maxExpAvgSqsRef
  tensors: "[paramsRef, grads, expAvgsRef, expAvgSqsRef]"
  lists: tensors + ([greatest] if amsgrad and greatest else [])
  settings: "[lr, beta1, beta2, weightDecay, eps]"
rules:
  amsgrad-has-maximum: {holds: greatest is not null, when: amsgrad, says: amsgrad comes with the maxima}
  maxima-match:
    holds: member_shapes(greatest) == member_shapes(paramsRef)
    when: greatest is not null and not (amsgrad and len(greatest) == len(paramsRef))
    says: maxima that are given have a member of the same shape for each weight
  stateSteps-length: {holds: len(stateSteps) == len(paramsRef), says: there is a step for each weight}
  stateSteps-one-dtype: {holds: same(member_dtypes(stateSteps)), says: the steps have one dtype}
  stateSteps-one-element: {holds: all(one.numel == 1 for one in stateSteps), says: each step has one element}
  foundInfOptional-one-element:
    {holds: foundInfOptional.numel == 1, when: foundInfOptional is not null, says: the flag has one element}
  betas-in-range: {holds: 0 <= beta1 < 1 and 0 <= beta2 < 1, says: "both betas lie in [0, 1), as AdamW needs"}
errors:
  161001: ["*-null"]
  161002: [paramsRef-dtype, grads-dtype, expAvgsRef-dtype, expAvgSqsRef-dtype, maxExpAvgSqsRef-dtype,
    paramsRef-format, grads-format, expAvgsRef-format, expAvgSqsRef-format, maxExpAvgSqsRef-format,
    lists-shape, stateSteps-one-element]
draw:
  grads: member_shapes(paramsRef)
  expAvgsRef: member_shapes(paramsRef)
  expAvgSqsRef: member_shapes(paramsRef)
  maxExpAvgSqsRef: member_shapes(paramsRef) if amsgrad or chance(0.3) else null
  stateSteps: "[pick([[1], []])] * count"
  gradScaleOptional: maybe(pick([[1], []]))
  foundInfOptional: maybe(pick([[1], []]))
  lr: pick([1e-3, 1e-3, 1e-5, 0.1, 0.5])
  beta1: pick([0.9, 0.9, 0.5, 0])
  beta2: pick([0.999, 0.95, 0.99, 0.6])
  weightDecay: pick([0.01, 0.1, 0.7, 0])
  eps: pick([1e-8, 1e-8, 1e-6, 1e-3, 0.1])
data: adam_variants.fitted_members(paramsRef, gradScaleOptional, foundInfOptional, lr)
independent: elementwise
kernel: >-
  adam_kernel.of_members(tensors, greatest, stateSteps, gradScaleOptional, foundInfOptional, settings,
  amsgrad, maximize)
faults:
  correction-a-step-late: precision
  epsilon-inside-root: precision
  decay-coupled: dispatch
  gradient-not-negated: specialised-path
  maximum-not-used: specialised-path
  maximum-not-saved: specialised-path
  first-step-for-all: dispatch
  scale-ignored: specialised-path
  overflow-not-skipped: specialised-path
  last-tile-not-updated: tail
oracle: >-
  each(adam_variants.of_member(tensors, greatest, stateSteps, gradScaleOptional, foundInfOptional, settings,
  amsgrad, maximize))
example:
  args:
    paramsRef:
      - &whole {shape: [2, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
      - {shape: [2, 2], dtype: FLOAT, data: [9, 10, 11, 12]}
    grads:
      - &tenths {shape: [2, 2, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
      - {shape: [2, 2], dtype: FLOAT, data: [0.9, 1, 1.1, 1.2]}
    expAvgsRef: [*tenths, {shape: [2, 2], dtype: FLOAT, data: [-1, -2, -3, -4]}]
    expAvgSqsRef: [*tenths, {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}]
    maxExpAvgSqsRef: [*whole, {shape: [2, 2], dtype: FLOAT, data: [2, 2, 2, 2]}]
    stateSteps: [{shape: [1], dtype: FLOAT, data: [3]}, {shape: [1], dtype: FLOAT, data: [4]}]
    gradScaleOptional: {shape: [1], dtype: FLOAT, data: [2]}
    foundInfOptional: null
    lr: 0.001
    beta1: 0.9
    beta2: 0.999
    weightDecay: 0
    eps: 1.0e-8
    amsgrad: true
    maximize: false
  result:
    grads: [[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], [0.9, 1, 1.1, 1.2]]
    paramsRef:
      - [0.9999808, 1.999973, 2.999967, 3.999962, 4.999957, 5.999953, 6.999949, 7.999946]
      - [9.000111, 10.00023, 11.00028, 12.00033]
    expAvgsRef:
      - [0.095, 0.19, 0.285, 0.38, 0.475, 0.57, 0.665, 0.76]
      - [-0.855, -1.75, -2.645, -3.54]
    expAvgSqsRef:
      - [0.0999025, 0.19981, 0.2997225, 0.39964, 0.4995625, 0.59949, 0.6994225, 0.79936]
      - [0.9992025, 1.99825, 2.997302, 3.99636]
    maxExpAvgSqsRef:
      - [1, 2, 3, 4, 5, 6, 7, 8]
      - [2, 2, 2.997302, 3.99636]
errata:
  decay: The formula decays a weight of the step before, which the call does not have. The given one counts.
  amsgrad: >-
    The formula takes the maximum with the corrected second moment and then does not use it. The table takes
    it with the uncorrected one. Either passes, and scales the step.
  maximize: The formula lacks it. It negates the gradient, as on the page of aclnnFusedSgd.
  gradScaleOptional: The formula lacks it. It divides the gradient, as on the page of aclnnFusedSgd.
  grads: >-
    It is called an input, yet a skipped step is said to clear it. It may stay, or be cleared then, or be
    unscaled.
earlier:
  "9.1": {page: null}
