# The projection of n residual streams to gates, with or without a mixing matrix.
format: 1
extends: aclnn
params:
  x: {dims: [tokens..., streams, hidden]}
  # These serve every token, so one that is not finite would leave nothing to judge.
  phi: {values: &weights {finite: true, min: -4096, max: 4096}}
  alpha: {values: *weights}
  bias: {values: *weights}
  gammaOptional: {values: *weights}
let:
  tokens: x.shape[:-2]
  n: x.shape[-2]
  d: x.shape[-1]
  mixes: alpha.numel != 2
  width: n * n + 2 * n if mixes else 2 * n
rules:
  scale-count: {holds: "alpha.numel in [2, 3]", says: alpha has 2 or 3 elements, witness: {alpha: "[4]"}}
  stream-count: {holds: "n in [4, 6, 8]", says: "n is 4, 6 or 8", witness: {streams: 5}}
  hidden-limit: {holds: d <= 16384, says: "D is at most 16,384", witness: {x: "[1, 4, 16400]"}}
  hidden-aligned: {holds: d % 16 == 0, says: D is a multiple of 16, witness: {hidden: 24}}
  not-empty: {holds: x.numel > 0, says: x is not empty}
  mixing-given:
    holds: hRes is not null
    when: mixes
    says: hRes is not null if alpha has 3 elements
    witness: {alpha: "[3]", hRes: "null"}
  saved-together:
    holds: same([invRmsOptional is null, hMixOptional is null, hPreOptional is null])
    says: invRmsOptional, hMixOptional and hPreOptional are all given, or none is
    witness: {saves: true, hMixOptional: "null"}
  runtime-works: {untestable: no argument makes the runtime fail}
draw:
  streams: pick([4, 4, 6, 8])
  hidden: size(16, 16384) // 16 * 16
  x: shape(lead.rank - 2) + [streams, hidden]
  alpha: pick([[3], [3], [2]])
  gammaOptional: maybe([n, d])
  normEps: pick([0.000001, 0.000001, 0.001, 0.5])
  hcEps: pick([0.000001, 0.000001, 0.01, 0.125])
  saves: chance(0.6)
  hRes: tokens + [n, n] if mixes or chance(0.5) else null
  invRmsOptional: tokens if saves else null
  hMixOptional: tokens + [width] if saves else null
  hPreOptional: tokens + [n] if saves else null
data: hyper_pre.moderate(phi)
faults:
  rms-of-first-stream: tail
  product-misses-tail: tail
  product-always-in-hf32: precision
  gate-epsilon-ignored: dispatch
