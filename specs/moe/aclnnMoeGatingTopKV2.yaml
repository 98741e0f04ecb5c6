format: 1
op: aclnnMoeGatingTopKV2
extends: aclnn
page: ops-transformer/moe/moe_gating_top_k/docs/aclnnMoeGatingTopKV2.md
header: aclnn_moe_gating_top_k_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true, dims: [tokens, experts]}
  biasOptional:
    in: tensor
    optional: true
    like: x
    rank: 1
    shape: "[experts]"
    values: {min: -8, max: 8, finite: true}
  inputIdsOptional:
    in: tensor
    optional: true
    dtypes: [INT32, INT64]
    rank: 1
    strided: true
    values: {index_below: "tid2eidOptional.shape[0] if is_hashed else 1"}
  tid2eidOptional:
    {in: tensor, optional: true, like: inputIdsOptional, rank: 2, values: {index_below: experts, unique_over: "[1]"}}
  k: {in: int64}
  kGroup: {in: int64}
  groupCount: {in: int64}
  groupSelectMode: {in: int64, choices: [0, 1]}
  renorm: {in: int64, choices: [0, 1]}
  normType: {in: int64, choices: [0, 1, 2]}
  outFlag: {in: bool}
  routedScalingFactor: {in: double}
  eps: {in: double}
  yOut: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: x.dtype, shape: "[x.shape[0], k]"}
  expertIdxOut: {out: tensor, dtypes: [INT32], rank: 2, shape: "[x.shape[0], k]"}
  outOut: {out: tensor, dtypes: [FLOAT], rank: 2, shape: x.shape}
let:
  is_hashed: inputIdsOptional is not null and tid2eidOptional is not null
  experts: x.shape[-1]
  group_size: experts // groupCount
  grouping: "[groupCount, kGroup, groupSelectMode + 1]"
  renormalises: normType != 0 or renorm == 1
  readings: "['chosen', 'all']"
rules:
  experts-at-most-2048:
    holds: experts <= 2048
    says: there are at most 2,048 experts
    witness: {model: "[2049, 1, 1, 8]"}
  k-in-range:
    holds: 1 <= k <= group_size * kGroup
    says: k lies between 1 and the number of experts in kGroup groups
  kept-groups-in-range: {holds: 1 <= kGroup <= groupCount, says: kGroup lies between 1 and groupCount}
  groups-divide-experts:
    holds: groupCount > 0 and experts % groupCount == 0
    says: groupCount is positive, and divides the number of experts
  group-large-enough:
    holds: group_size > groupSelectMode
    when: x.numel > 0
    says: a group has more experts than groupSelectMode
    witness: {model: "[8, 8, 4, 2]", groupSelectMode: 1}
  aligned-groups-fit:
    holds: ceil_div(group_size, 32) * 32 * groupCount <= 2048
    says: with each group padded to a multiple of 32, there are at most 2,048 experts
    witness: {model: "pick([[260, 65, 4, 8], [1320, 40, 4, 8]])"}
  norm-on-product: {holds: normType != 2, products: [a3, a2], says: normType 2 is for 950 alone}
  renorm-of-softmax: {holds: "renorm in [0, 1]", when: normType == 0, says: "with softmax, renorm is 0 or 1"}
  not-empty: {holds: x.numel > 0, says: x is not empty}
  bias-like-x:
    holds: biasOptional.dtype == x.dtype
    when: biasOptional is not null
    says: the bias has the dtype of x, since the page does not say which dtypes go together
  outOut-null:
    holds: outOut is not null
    when: outFlag
    says: outOut is not null, if outFlag is true
    witness: {outFlag: true, outOut: "null"}
  unused-output-given:
    holds: outOut is not null
    when: not outFlag
    says: outOut is given though it stays empty
    witness: {outFlag: false, outOut: "null"}
  key-for-each-token:
    holds: inputIdsOptional.shape == [x.shape[0]]
    when: is_hashed
    says: inputIdsOptional has a key for each token
  table-has-k-columns:
    holds: tid2eidOptional.rank == 2 and tid2eidOptional.shape[1] == k
    when: is_hashed
    says: tid2eidOptional has k experts for each key
  table-not-empty:
    holds: tid2eidOptional.numel > 0
    when: is_hashed
    says: tid2eidOptional is not empty
  hashed-k-at-most-64:
    holds: k <= 64
    when: is_hashed
    says: with a table, k is at most 64
    witness: {hashes: true, model: "[128, 1, 1, 65]", k: 65}
  hashed-without-groups:
    holds: kGroup == groupCount or groupCount == experts
    when: is_hashed
    says: with a table, every group is kept or has one expert
    witness: {hashes: true, model: "[256, 8, 4, 8]", kGroup: 4}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002:
    - x-rank
    - experts-at-most-2048
    - biasOptional-shape
    - k-in-range
    - kept-groups-in-range
    - groups-divide-experts
    - group-large-enough
    - aligned-groups-fit
    - groupSelectMode-choice
    - normType-choice
    - norm-on-product
    - renorm-of-softmax
    - key-for-each-token
    - table-has-k-columns
    - hashed-k-at-most-64
    - hashed-without-groups
compared: [bias-like-x]
dims: {groups: groupCount, k: k}
draw:
  # Experts, groups, kept groups and k of well-known routers, for which kernels have paths of their own.
  model: >-
    pick([[256, 8, 4, 8], [256, 8, 4, 8], [256, 1, 1, 8], [384, 1, 1, 8], [128, 1, 1, 8], [160, 8, 3, 6]])
    if chance(0.3) else null
  groupCount: model[1] if model else 1 if chance(0.25) else size(1, 64)
  hashes: chance(0.4)
  kGroup: groupCount if hashes else model[2] if model else between(1, groupCount)
  k: model[3] if model else size(1, min(64 if hashes else 2048, 2048 // groupCount // 32 * 32 * kGroup))
  drawn_group_size: >-
    max(size(1, 2048 // groupCount // 32 * 32), ceil_div(k, kGroup), groupSelectMode + 1)
  x: "[size(), model[0] if model else groupCount * drawn_group_size]"
  biasOptional.dtype: x.dtype
  inputIdsOptional: "[x.shape[0]] if hashes or chance(0.05) else null"
  tid2eidOptional: "[size(), k] if hashes else null"
  groupSelectMode: pick([0, 1, 1])
  normType: pick([0, 1, 1, 2] if product == '950' else [0, 1, 1])
  routedScalingFactor: pick([1, 1, 2.5, 2.827, 16, 0.5])
  eps: pick([1e-20, 1e-20, 1e-20, 1e-6, 0, 0.25, 1])
data: moe_gating.telling_logits(x, biasOptional, normType)
independent: {x: 0, inputIdsOptional: 0, yOut: 0, expertIdxOut: 0, outOut: 0}
oracle: >-
  moe_gating.grouped_top(x, biasOptional, k, grouping, normType, renormalises, outFlag, routedScalingFactor, eps,
  readings, inputIdsOptional, tid2eidOptional)
kernel: >-
  moe_gating_kernel.grouped_top(x, biasOptional, k, grouping, normType, renormalises, outFlag,
  routedScalingFactor, eps, inputIdsOptional, tid2eidOptional)
faults:
  bias-left-in-the-weights: specialised-path
  bias-left-in-the-scores: specialised-path
  weights-sorted-apart-from-their-experts: specialised-path
  index-repeated-on-a-tie: special-values
  ranked-in-16-bits: precision
  groups-ranked-without-bias: specialised-path
  groups-always-ranked-by-maximum: dispatch
  second-best-of-a-group-skips-ties: special-values
  one-group-too-many: tail
  lost-groups-filled-with-zero: special-values
  padding-of-zeros-competes: tail
  padding-in-the-softmax: tail
  last-block-of-experts-lost: tail
  maximum-not-subtracted: special-values
  softmax-always-renormalised: dispatch
  only-eight-weights-summed: tail
  eps-ignored: precision
  factor-only-if-renormalised: dispatch
  root-left-out: dispatch
  table-read-by-position: specialised-path
allows:
  root-left-out: {says: only 950 has normType 2, products: [a3, a2]}
  "zeros-if-*groups* copy-above-65535-bytes": {says: at most 2048 experts lie in at most 64 groups}
example:
  args:
    x: {shape: [3, 256], dtype: FLOAT}
    biasOptional: {shape: [256], dtype: FLOAT}
    inputIdsOptional: {shape: [3], dtype: INT32, data: [0, 2, 1]}
    tid2eidOptional: {shape: [3, 2], dtype: INT32, data: [10, 42, 33, 127, 5, 88]}
    k: 2
    kGroup: 1
    groupCount: 1
    groupSelectMode: 1
    renorm: 0
    normType: 1
    outFlag: false
    routedScalingFactor: 1
    eps: 1.0e-20
    yOut: {shape: [3, 2], dtype: FLOAT}
    expertIdxOut: {shape: [3, 2], dtype: INT32}
    outOut: {shape: [3, 256], dtype: FLOAT}
  result: {expertIdxOut: [10, 42, 5, 88, 33, 127]}  # the page's scores are random
errata:
  yOut: >-
    The formula divides by the sum of all scores, which would leave a softmax as it is although renorm asks for
    a change. That for a table divides by the sum of the chosen. Without a table, either passes.
  expertIdxOut: The page speaks of sorting, so the best expert comes first. Ties may go either way.
earlier:
  "9.1": {page: null}
