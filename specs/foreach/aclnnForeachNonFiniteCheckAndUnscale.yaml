format: 1
op: aclnnForeachNonFiniteCheckAndUnscale
extends: each_member
page: ops-nn/foreach/foreach_non_finite_check_and_unscale/docs/aclnnForeachNonFiniteCheckAndUnscale.md
header: aclnn_foreach_non_finite_check_and_unscale.h
products: [950, a3, a2, 310p]
rename: {x: scaledGrads}
params:
  scaledGrads: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8]}
  foundInf: {inout: tensor, dtypes: [FLOAT], rank: [0, 8]}
  invScale: {in: tensor, dtypes: [FLOAT], rank: [0, 8], strided: true}
rules:
  scaledGrads-at-most-256:
    {holds: len(x) <= 256, says: scaledGrads has at most 256 members, witness: {count: 257}}
  members-not-empty: {holds: all(one.numel > 0 for one in x), says: no member is empty}
  foundInf-one-element: {holds: foundInf.numel == 1, says: foundInf has one element}
  invScale-one-element: {holds: invScale.numel == 1, says: invScale has one element}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: [scaledGrads-at-most-256, scaledGrads-one-dtype, "*-one-element"]
draw:
  count: size(1, 256)
  scaledGrads: shuffled([aimed, *[pick([[], [1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
  foundInf: "[1] * pick([1, 1, 0, 2, 8])"
  invScale: "[1] * pick([1, 1, 0, 2, 8])"
# 310p saturates by default, and then has no infinity to find.
data: loss_scale.one_overflow(scaledGrads, product != '310p')
aten: _amp_foreach_non_finite_check_and_unscale(scaledGrads, foundInf, invScale)
oracle: loss_scale.unscaled(scaledGrads, foundInf, invScale)
example:
  args:
    scaledGrads:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    foundInf: {shape: [1], dtype: FLOAT, data: [-1]}
    invScale: {shape: [1], dtype: FLOAT, data: [3.1]}
  result: {scaledGrads: [[3.1, 6.2, 9.3, 12.4, 15.5, 18.6], [21.7, 24.8, 27.9]], foundInf: [-1]}
earlier:
  "9.0": {params: {scaledGrads foundInf: {strided: true}}}
  "8.5": {products: [950, a2]}
