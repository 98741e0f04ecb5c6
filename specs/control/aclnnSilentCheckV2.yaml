format: 1
op: aclnnSilentCheckV2
extends: aclnn
page: ops-math/math/silent_check_v2/docs/aclnnSilentCheckV2.md
header: aclnn_silent_check_v2.h
products: [a3, a2]
lead: inputGradRef
params:
  val: {in: tensor, like: inputGradRef, rank: [0, 1]}
  max: {in: tensor, like: val}
  avgRef: {inout: tensor, like: val}
  inputGradRef: {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], strided: true}
  stepRef:
    {inout: tensor, dtypes: [INT64], strided: true, shape: [1], values: {min: 0, max: 2**40, often: [0]}}
  dstSize: {in: int_array}
  dstStride: {in: int_array}
  dstOffset: {in: int_array}
  cThreshL1: {in: float}
  cThreshL2: {in: float}
  beta1: {in: float}
  npuAsdDetect: {in: int32, choices: [1, 2, 3]}
  result: {out: tensor, dtypes: [INT32], strided: true, shape: [1]}
let:
  numbers: "[val, max, avgRef]"
rules:
  one-value-each:
    {holds: all(one.numel == 1 for one in numbers), says: "val, max and avgRef have one element, as in the example"}
  values-with-an-axis:
    holds: all(one.rank == 1 for one in numbers)
    says: they have one axis, as the page says against the header
    witness: {val: "[]", max: "[]", avgRef: "[]"}
  describes-gradient:
    holds: dstSize == inputGradRef.shape and len(dstStride) == len(dstSize) and len(dstOffset) == 1
    says: the arrays describe inputGradRef, as in the example
  thresholds-ordered: {holds: not cThreshL1 <= cThreshL2, says: cThreshL1 is above cThreshL2}
  beta-in-range: {holds: not (beta1 <= 0 or beta1 >= 1), says: "beta1 lies in (0, 1)"}
  arrays-dtype: {untestable: an aclIntArray has no other dtype than INT64}
errors:
  161001: [val-null, max-null, "*Ref-null", "dst*-null"]
  161002:
    [val-dtype, max-dtype, "*Ref-dtype", arrays-dtype, val-rank-max, max-rank-max, avgRef-rank-max,
     stepRef-shape, thresholds-ordered, beta-in-range]
left_out:
  interrupting:
    when: npuAsdDetect != 1 and cThreshL1 < 1000
    says: a check that may find a fault of the first level and interrupt the device
draw:
  val: "[1]"
  max: "[1]"
  avgRef: "[1]"
  dstSize: inputGradRef.shape
  dstStride: "[prod(dstSize[axis + 1:]) for axis in range(len(dstSize))]"
  dstOffset: "[0]"
  cThreshL1: 1000000
  cThreshL2: pick([10000, 10000, 2])
  beta1: pick([0.99, 0.999, 0.5])
data: health.calm_mean(npuAsdDetect)
oracle: health.silent_check_v2(val, avgRef, inputGradRef, stepRef, cThreshL1, npuAsdDetect)
example:
  args:
    val: {shape: [1], dtype: FLOAT, data: [160]}
    max: {shape: [1], dtype: FLOAT, data: [400]}
    avgRef: {shape: [1], dtype: FLOAT, data: [200]}
    inputGradRef: {shape: [2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5]}
    stepRef: {shape: [1], dtype: INT64, data: [0]}
    dstSize: [2, 3]
    dstStride: [3, 1]
    dstOffset: [0]
    cThreshL1: 1000000
    cThreshL2: 10000
    beta1: 0.99
    npuAsdDetect: 3
    result: {shape: [1], dtype: INT32}
  result: {inputGradRef: [0, 1, 2, 3, 4, 5]}
errata:
  val.rank: The page says 1, and the header that it has the shape [0], which can only mean no axes.
  result: The page gives it no codes, and avgRef no formula.
earlier:
  "8.5": {page: null}
