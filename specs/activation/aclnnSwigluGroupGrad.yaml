format: 1
op: aclnnSwigluGroupGrad
extends: swiglu_by_token
page: ops-nn/quant/swiglu_group_grad/docs/aclnnSwigluGroupGrad.md
header: aclnn_swiglu_group_grad.h
products: [950]
lead: x
params:
  gradY: {in: tensor, like: x, dtype: x.dtype, shape: halved, values: {summed: "halved[-1]"}}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 3], strided: true}
  weightOptional: {in: tensor, optional: true, like: x, dtypes: [FLOAT], shape: by_token}
  yOriginOptional:
    {in: tensor, optional: true, like: x, dtype: x.dtype, shape: halved, values: {summed: "halved[-1]"}}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  clampLimit: {in: float, nonfinite: true}
  gradXOut: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  gradWeightOutOptional: {out: tensor, optional: true, like: weightOptional, shape: by_token}
let:
  by_token: x.shape[:-1] + [1]
rules:
  limit-not-negative: {holds: clampLimit >= 0, says: clampLimit is 0 or more}
  has-columns: {holds: "x.shape[-1] > 0", says: the last axis of x is not empty}
  weight-with-result:
    holds: (weightOptional is null) == (yOriginOptional is null)
    says: weightOptional and yOriginOptional come together
  weight-with-gradient:
    holds: weightOptional is null or gradWeightOutOptional is not null
    says: a weight has its gradient
errors:
  161001: ["*-null"]
  161002: [limit-not-negative, even-axis, "*-shape", "*-rank", has-groups, "*-dtype", "*-same-dtype"]
draw:
  weighted: chance(0.6)
  weightOptional: by_token if weighted else null
  yOriginOptional: halved if weighted else null
  gradWeightOutOptional: by_token if weighted else null
  clampLimit: pick([0, 0, 7, 3, 1, real(0.5, 7)])
allows:
  single-element: {says: x and gradXOut have an axis of even size}
independent: axes_of(x)[:-1] if groupIndexOptional is null else []
kernel: >-
  gated_kernel.weighted_swiglu_gradient(gradY, x, weightOptional, yOriginOptional, groupIndexOptional,
  clampLimit)
faults:
  gradients-swapped: dispatch
  slope-without-second-term: precision
  limit-on-the-other-side: special-values
  rows-past-groups-computed: tail
  groups-mask-the-weight: dispatch
  sum-of-first-tile: buffer-budget
oracle: >-
  gated_backward.weighted_swiglu(gradY, x, weightOptional, yOriginOptional, groupIndexOptional, clampLimit)
example:
  args:
    gradY: {shape: [2, 256], dtype: BF16}
    x: {shape: [2, 512], dtype: BF16}
    weightOptional: {shape: [2, 1], dtype: FLOAT, data: [1, 1]}
    yOriginOptional: {shape: [2, 256], dtype: BF16}
    groupIndexOptional: null
    clampLimit: 0
    gradXOut: {shape: [2, 512], dtype: BF16}
    gradWeightOutOptional: {shape: [2, 1], dtype: FLOAT}
  result: {}
errata:
  formula: yOriginOptional holds the weight, so the sum is the weight times its gradient. The sum counts.
  example: The example's BF16 elements are the bits of the integer 1, whose results all underflow to 0.
earlier:
  "9.1": {page: null}
