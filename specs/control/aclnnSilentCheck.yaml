format: 1
op: aclnnSilentCheck
extends: aclnn
page: ops-math/math/silent_check/docs/aclnnSilentCheck.md
header: aclnn_silent_check.h
products: [a3, a2]
lead: inputGradRef
params:
  val: {in: tensor, like: inputGradRef, rank: [0, 1]}
  inputGradRef: {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], strided: true}
  sfdaRef: {inout: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: [3]}
  stepRef: {inout: tensor, dtypes: [INT64], strided: true, shape: [1], values: {min: 0, max: 2**40}}
  cMinSteps: {in: int32}
  cThreshL1: {in: float}
  cCoeffL1: {in: float}
  cThreshL2: {in: float}
  cCoeffL2: {in: float}
  npuAsdDetect: {in: int32, choices: [1, 2, 3]}
  result: {out: tensor, dtypes: [INT32], rank: 1, strided: true, shape: [1]}
rules:
  one-value: {holds: val.numel == 1, says: val has one element, witness: {val: "[2]"}}
  value-without-axes:
    holds: val.rank == 0
    says: val has no axes, as the page says against the header
    witness: {val: "[1]"}
  thresholds-ordered: {holds: cThreshL1 > cThreshL2, says: cThreshL1 is above cThreshL2}
  coefficients-ordered: {holds: cCoeffL1 > cCoeffL2, says: cCoeffL1 is above cCoeffL2}
errors:
  161001: [val-null, "*Ref-null"]
  161002: [val-dtype, "*Ref-dtype", "*Ref-shape", sfdaRef-rank, val-rank-max, one-value]
left_out:
  interrupting:
    when: npuAsdDetect != 1 and min(cThreshL1, cCoeffL1) < 1000
    says: a check that may find a fault of the first level and interrupt the device
draw:
  val: "[]"
  cMinSteps: pick([7, 7, 100])
  cThreshL1: 1000000
  cCoeffL1: 100000
  cThreshL2: pick([10000, 10000, 2])
  cCoeffL2: 5000
data: health.calm_history(npuAsdDetect)
oracle: health.silent_check(val, inputGradRef, sfdaRef, stepRef, cThreshL1, npuAsdDetect)
example:
  args:
    val: {shape: [], dtype: FLOAT, data: [160]}
    inputGradRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    sfdaRef: {shape: [3], dtype: FLOAT, data: [70, 200, 400]}
    stepRef: {shape: [1], dtype: INT64, data: [7]}
    cMinSteps: 7
    cThreshL1: 1000000
    cCoeffL1: 100000
    cThreshL2: 10000
    cCoeffL2: 5000
    npuAsdDetect: 3
    result: {shape: [1], dtype: INT32}
  result: {inputGradRef: [0, 1, 2, 3, 4, 5, 6, 7]}
errata:
  val.rank: The page says 0, and the header [1].
  sfdaRef.rank: The 3 in the column is its length.
  result: The page gives it no codes, and defines no leap.
earlier:
  "8.5": {page: null}
