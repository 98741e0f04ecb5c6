format: 1
op: aclnnAmpUpdateScale
extends: aclnn
page: ops-math/math/amp_update_scale/docs/aclnnAmpUpdateScale.md
header: aclnn_amp_update_scale.h
products: [950, a3, a2]
params:
  currentScale: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 1}
  growthTracker: {in: tensor, dtypes: [INT32], rank: 1}
  foundInf: {in: tensor, like: currentScale, dtype: currentScale.dtype}
  growthFactor: {in: double}
  backoffFactor: {in: double}
  growthInterval: {in: int64}
  updatedScale: {out: tensor, like: currentScale, dtype: currentScale.dtype, shape: [1]}
  updatedGrowthTracker: {out: tensor, like: growthTracker, shape: [1]}
rules:
  inputs-scalar:
    holds: all(one.shape in [[1], []] for one in [currentScale, growthTracker, foundInf])
    says: each input has the shape [1], or no axes
  interval-in-range: {holds: 1 <= growthInterval <= 2147483647, says: "growthInterval lies in [1, 2^31 - 1]"}
errors:
  161001: ["*-null"]
  161002: [currentScale-dtype, growthTracker-dtype, "*-same-dtype"]
  561002: [inputs-scalar, interval-in-range]
compared: ["*-rank-min"]
draw:
  currentScale: [1]
  growthTracker: [1]
  foundInf: [1]
  growthFactor: pick([2, 2, 1.5, 1.1, 4])
  backoffFactor: pick([0.5, 0.5, 0.25, 0.9])
  growthInterval: pick([1, 2, 1000, 2000, 2**24 + 1, 2147483647])
data: loss_scale.at_a_turn(currentScale, growthInterval)
oracle: loss_scale.updated(currentScale, growthTracker, foundInf, growthFactor, backoffFactor, growthInterval)
example:
  args:
    currentScale: {shape: [1], dtype: FLOAT, data: [65536]}
    growthTracker: {shape: [1], dtype: INT32, data: [900]}
    foundInf: {shape: [1], dtype: FLOAT, data: [0]}
    growthFactor: 2
    backoffFactor: 0.5
    growthInterval: 1000
    updatedScale: {shape: [1], dtype: FLOAT}
    updatedGrowthTracker: {shape: [1], dtype: INT32}
  result: {updatedScale: [65536], updatedGrowthTracker: [901]}
errata:
  factors: The table calls them float, and the prototype double.
earlier:
  "9.0": {page: null}
