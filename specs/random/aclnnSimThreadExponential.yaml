format: 1
op: aclnnSimThreadExponential
extends: random
page: ops-math/random/sim_thread_exponential/docs/aclnnSimThreadExponential.md
header: aclnn_sim_thread_exponential.h
products: [950, a3, a2]
params:
  selfRef: {inout: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [0, 8], strided: true}
  count: {in: int64}
  lambda: {in: double}
  seed: {in: int64}
  offset: {in: int64}
random: [seed, offset]
rules:
  lambda-positive: {holds: not lambda_ <= 0, says: lambda is above 0}
  count-of-all: {holds: count == selfRef.numel, says: count is the number of elements of selfRef}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max, lambda-positive]
draw:
  count: selfRef.numel
  lambda: pick([1, 1, 1, 0.5, 2, 10, 0.01, 3.7])
data: sampling.outside_interval(selfRef, 0, inf)
aten: exponential_(selfRef, lambda_)
kernel: sampling_kernel.exponential(selfRef, lambda_, stream)
faults:
  logarithm-of-0: special-values
  logarithm-of-1: special-values
  rate-taken-for-mean: dispatch
oracle: sampling_real.exponential(selfRef, lambda_)
example:
  args:
    selfRef: {shape: [2, 5], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 0]}
    count: 10
    lambda: 1
    seed: 5
    offset: 0
  result: {}
errata:
  selfRef: >-
    The formula gives infinity at u = 1, which its range has and the distribution has not. No draw is
    infinite, and none is 0 unless it underflows.
  count: Only for 950 is it tied to selfRef. The page gives another count no meaning, so that is open.
  example: It gives 8 elements for 10 places. Zeros stand for the others.
earlier:
  "9.0":
    rules: {offset-aligned: null}
    products: [a3, a2]
  "8.5": {params: {selfRef: {strided: false}}}
