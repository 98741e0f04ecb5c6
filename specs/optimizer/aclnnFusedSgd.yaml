format: 1
op: aclnnFusedSgd
extends: on_lists
page: ops-nn/optim/fused_sgd/docs/aclnnFusedSgd.md
header: aclnn_fused_sgd.h
products: [950, a3, a2]
deterministic: false
params:
  paramsRef: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  gradsRef: {inout: tensor_list, like: paramsRef, dtype: member_dtypes(paramsRef)}
  momentumBufferListOptionalRef:
    {inout: tensor_list, optional: true, like: paramsRef, dtype: member_dtypes(paramsRef)}
  gradScaleOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT]
    unclear: {950 a3 a2: [FLOAT16, BF16]}
    rank: 1
    strided: true
    shape: [1]
  weightDecay: {in: float}
  momentum: {in: float}
  lr: {in: float}
  dampening: {in: float}
  nesterov: {in: bool}
  maximize: {in: bool}
  isFirstStep: {in: bool}
let:
  buffers: momentumBufferListOptionalRef
  lists: "[paramsRef, gradsRef] + ([buffers] if buffers else [])"
  settings: "[weightDecay, momentum, lr, dampening]"
rules:
  lists-shape:
    holds: >-
      all(mine.shape == theirs.shape for mine, theirs in zip(gradsRef, paramsRef))
      and all(mine.shape == theirs.shape or mine.numel == 0 for mine, theirs in zip(buffers or [], paramsRef))
  buffers-not-empty:
    holds: len(buffers) > 0 and all(one.numel > 0 for one in buffers)
    when: buffers is not null
    says: the list of buffers and its members are not empty, since the page does not say what that means
  members-not-empty: {holds: all(one.numel > 0 for one in paramsRef), says: no weight is empty}
  buffers-given:
    holds: buffers is not null
    says: there are buffers, which the formula can do without and the error table demands
    witness: {momentumBufferListOptionalRef: "null", nesterov: "false", momentum: 0}
  scale-given:
    holds: gradScaleOptional is not null
    says: there is a scale, which the formula can do without and the error table demands
  nesterov-has-buffers: {holds: buffers is not null, when: nesterov, says: nesterov comes with buffers}
  settings-not-negative:
    holds: all(not one < 0 for one in settings)
    says: weightDecay, momentum, lr and dampening are not negative
  scale-not-zero: {says: the scale is not 0, untestable: the first phase reads no element}
errors:
  161001: [paramsRef-null, gradsRef-null]
  161002: ["*-dtype", lists-one-dtype, "*Ref-rank-max", lists-shape, "*-member-null", settings-not-negative,
    scale-not-zero]
compared: [buffers-given, scale-given, gradScaleOptional-unclear]
draw:
  gradsRef: member_shapes(paramsRef)
  momentumBufferListOptionalRef: member_shapes(paramsRef)
  gradScaleOptional: [1]
  weightDecay: pick([0.01, 0.1, 0.7, 0])
  momentum: pick([0.9, 0.9, 0.5, 0.99, 0])
  lr: pick([0.001, 0.1, 0.1, 0.5, 1])
  dampening: pick([0, 0, 0.1, 0.5])
data: sgd.some_scale(gradScaleOptional)
independent: {"*": elementwise, gradScaleOptional: "[]"}
aten:
  call: >-
    _fused_sgd(paramsRef, gradsRef, buffers, weight_decay=weightDecay, momentum=momentum, lr=lr,
    dampening=dampening, nesterov=nesterov, maximize=maximize, is_first_step=isFirstStep,
    grad_scale=gradScaleOptional)
  when: momentum > 0 and buffers is not null
  since: "2.4"
oracle: >-
  each(sgd.step(paramsRef, gradsRef, buffers, gradScaleOptional, settings, nesterov, maximize, isFirstStep))
example:
  args:
    paramsRef:
      - {shape: [2, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
      - {shape: [2, 2], dtype: FLOAT, data: [9, 10, 11, 12]}
    gradsRef:
      - {shape: [2, 2, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
      - {shape: [2, 2], dtype: FLOAT, data: [0.9, 1, 1.1, 1.2]}
    momentumBufferListOptionalRef:
      - {shape: [2, 2, 2], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0, 0, 0]}
      - {shape: [2, 2], dtype: FLOAT, data: [0, 0, 0, 0]}
    gradScaleOptional: {shape: [1], dtype: FLOAT, data: [1]}
    weightDecay: 0.01
    momentum: 0.9
    lr: 0.001
    dampening: 0
    nesterov: false
    maximize: false
    isFirstStep: true
  result:
    paramsRef:
      - [0.99989, 1.99978, 2.99967, 3.99956, 4.99945, 5.99934, 6.99923, 7.99912]
      - [8.99901, 9.9989, 10.99879, 11.99868]
    gradsRef: [[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], [0.9, 1, 1.1, 1.2]]
    momentumBufferListOptionalRef: [[0.11, 0.22, 0.33, 0.44, 0.55, 0.66, 0.77, 0.88], [0.99, 1.1, 1.21, 1.32]]
errata:
  gradScaleOptional: The page gives it three dtypes, and the header only FLOAT.
  optional: The error table refuses a null scale and null buffers, for which the formula has cases.
earlier:
  "9.1": {products: [a3, a2]}
  "9.0": {page: null}
