format: 1
op: aclnnClippedSwigluV2
extends: two_halves
page: ops-nn/activation/clipped_swiglu/docs/aclnnClippedSwigluV2.md
header: aclnn_clipped_swiglu_v2.h
products: [950]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [1, 8]
    values: {points: "[*gate_points(), limit, -limit]", often: "[limit + 1, -limit - 1, 0.5]"}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, dims: [groups]}
  dim: {in: int64}
  alpha: {in: double}
  limit: {in: double}
  bias: {in: double}
  interleaved: {in: bool}
  clampMode: {in: int64, choices: [0, 1]}
  out: {out: tensor, like: x, dtype: x.dtype, shape: halved}
rules:
  few-groups:
    holds: groupIndexOptional.numel <= 8192
    when: groupIndexOptional is not null
    says: there are at most 8,192 groups
    witness: {groupIndexOptional: [8193]}
  has-groups:
    holds: groupIndexOptional is null or groupIndexOptional.numel > 0
    says: groupIndexOptional is not empty
  limit-positive: {holds: limit > 0, says: limit is above 0}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", dim-in-range, clampMode-choice]
draw:
  groups: size(1, 8192)
  groupIndexOptional: "[groups] if groups > 9 or chance(0.4) else null"
  alpha: pick([1.702, 1.702, 1, real(0.1, 3)])
  limit: pick([7, 7, 1, real(0.5, 12), 1000])
  bias: pick([1, 1, 0, real(-2, 2)])
data: gated.sizes_of_groups(groupIndexOptional, prod(x.shape[:dim]))
independent: "range(-x.rank, wrapped(dim, x.rank) - x.rank) if groupIndexOptional is null else []"
kernel: >-
  gated_kernel.clipped_swiglu(x, groupIndexOptional, dim, alpha, limit, bias, interleaved, clampMode == 1)
faults:
  second-half-starts-on-a-block: tail
  never-interleaved: dispatch
  gate-limited-below: special-values
  linear-not-limited-below: special-values
  bias-before-limit: precision
  alpha-fixed: dispatch
  always-clips-first: dispatch
  bias-in-either-mode: dispatch
  later-groups-dropped: buffer-budget
  groups-read-as-ends: specialised-path
oracle: gated.clipped_swiglu(x, groupIndexOptional, dim, alpha, limit, bias, interleaved, clampMode == 1)
example:
  args:
    x:
      shape: [2, 32]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
        52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]
    groupIndexOptional: {shape: [1], dtype: INT64, data: [1]}
    dim: -1
    alpha: 1
    limit: 7
    bias: 1.702
    interleaved: true
    clampMode: 1
    out: {shape: [2, 16], dtype: FLOAT}
  result:
    # The second row is in no group, and has no content.
    out: [0, 5.284782, 19.64028, 41.89615, 49, 49, 49, 49, 49, 49, 49, 49, 49, 49, 49, 49, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
earlier:
  "9.1": {page: null}
