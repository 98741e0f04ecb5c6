format: 1
op: aclnnGroupedMatmulFinalizeRoutingWeightNz
extends: aclnn
page: ops-transformer/gmm/grouped_matmul_finalize_routing/docs/aclnnGroupedMatmulFinalizeRoutingWeightNz.md
header: aclnn_grouped_matmul_finalize_routing_weight_nz.h
products: [a3, a2]
deterministic: false
deterministic_on_request: true
params:
  x1: {in: tensor, dtypes: [INT8], rank: 2}
  x2:
    in: tensor
    dtypes: [INT8]
    formats: [FRACTAL_NZ]
    rank: [3, 5]
    bulky: true
    storage: tiled_shape(x2) if x2.rank == 3 else null
    made_by:
      - calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  scale: {in: tensor, dtypes: [FLOAT, INT64], unclear: {a3 a2: [INT64]}, rank: 2, shape: "[g, n]"}
  bias: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved
  pertokenScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[m]"}
  groupList: {in: tensor, optional: true, dtypes: [INT64], rank: 1, shape: "[g]"}
  sharedInput: {in: tensor, optional: true, dtypes: [BF16], rank: 2, values: {min: -64, max: 64, finite: true}}
  logit: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[m]", values: {min: -4, max: 4, finite: true}}
  rowIndex:
    in: tensor
    optional: true
    dtypes: [INT64, INT32]
    unclear: {a3 a2: [INT32]}
    rank: 1
    shape: "[m]"
    values: {index_below: batch}
  dtype: {in: int64, choices: [0]}
  sharedInputWeight: {in: float}
  sharedInputOffset: {in: int64}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupListType: {in: int64, choices: [0, 1]}
  out: {out: tensor, dtypes: [FLOAT]}
let:
  n: x2.shape[1] * x2.shape[4] if x2.rank == 5 else x2.shape[-1]
  m: x1.shape[0]
  k: x1.shape[1]
  g: x2.shape[0]
  batch: out.shape[0]
  arguments: >-
    [x1, x2, scale, pertokenScaleOptional, groupList, groupListType, sharedInput, f32(sharedInputWeight),
     sharedInputOffset, logit, rowIndex, out]
rules:
  view-of-matrices: {holds: x2.rank == 3, says: "the view of x2 is (e, k, n), as in the example"}
  same-depth:
    holds: ceil_div(k, 16) == ceil_div(x2.shape[1], 16)
    when: x2.rank == 3 and not (transposeX1 or transposeX2)
    says: x1 and x2 agree on the tiles along k
  listed-sizes:
    holds: k == x2.shape[1] and k in [256, 512, 1024, 1408, 2048] and n in [2048, 7168, 7680] and m <= 131072 and g <= 256
    says: k and n are among those of the page, m is at most 131,072, and e at most 256
  inputs-of-a-mode:
    holds: null not in [pertokenScaleOptional, groupList, rowIndex] and (sharedInput == null) == (logit == null)
    says: only sharedInput and logit may be null, and only together
  bias-reserved: {holds: bias == null, says: bias is null, witness: {bias: "[g, n]"}}
  not-empty:
    holds: all(one == null or one.numel > 0 for one in [x1, x2, sharedInput, out])
    says: no tensor is empty
  not-transposed: {holds: not (transposeX1 or transposeX2), says: neither operand is transposed}
  out-of-rows: {holds: "out.shape[1:] == [n] and batch <= m", says: "out is (batch, n), with no more rows than x1"}
  shared-columns: {holds: "sharedInput.shape[1] == n", when: sharedInput != null, says: sharedInput has n columns}
  shared-rows:
    holds: sharedInput.shape[0] * g <= batch
    when: sharedInput != null
    says: sharedInput has at most batch / e rows
  shared-fits:
    holds: 0 <= sharedInputOffset <= batch - (0 if sharedInput == null else sharedInput.shape[0])
    says: the rows of sharedInput lie within out
errors:
  161001: [x1-null, x2-null, scale-null, out-null]
  161002:
    ["*-dtype", x1-format, scale-format, pertokenScaleOptional-format, groupList-format, sharedInput-format, logit-format,
     rowIndex-format, out-format, x2-format, x1-rank, x2-rank, scale-rank, pertokenScaleOptional-rank, groupList-rank,
     sharedInput-rank, logit-rank, rowIndex-rank, scale-shape, pertokenScaleOptional-shape, groupList-shape, logit-shape,
     rowIndex-shape, same-depth, shared-columns, not-empty, not-transposed, dtype-choice, groupListType-choice]
compared: [shared-rows, rowIndex-unclear]
untestable:
  bias-[dfc]*: no valid call has a bias
  bias-rank-m*: no valid call has a bias
draw:
  experts: pick([1, 2, 3])
  depth: pick([256, 256, 512, 1024, 1408, 2048]) if experts == 1 else 256
  columns: pick([2048, 2048, 7168, 7680]) if experts == 1 and depth == 256 else 2048
  x1: "[tokens * pick([1, 2, 4]), depth]"
  x2: "[experts, depth, columns]"
  bias: "null"
  groupList: "[g]"
  sharedInput: "[shared_rows, n] if shared_rows else null"
  logit: "[m] if shared_rows else null"
  rowIndex: "[m]"
  transposeX1: "false"
  transposeX2: "false"
  out: "[tokens, n]"
  tokens: size(experts * pick([1, 2, 5]), 32768)
  pertokenScaleOptional: "[m]"
  shared_rows: between(1, max(tokens // experts, 1)) if chance(0.7) else 0
  sharedInputWeight: pick([1.0, 0.0, real(-2, 2)])
  sharedInputOffset: between(0, tokens - shared_rows) if shared_rows else 0
dims: {m: m}
faults:
  boundary-one-late: tail
  counts-read-as-cumulative: dispatch
  scale-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  shared-offset-ignored: dispatch
  logits-ignored: dispatch
  target-overwritten: stale-state
data: grouped_routing.data(arguments)
kernel: grouped_routing.kernel(arguments)
oracle: grouped_routing.combined(arguments)
errata:
  x2.rank: Five axes are those of the storage. The example's view has three, and one of five is open.
  scale.dtypes: The table has INT64, and the constraints and the example FLOAT.
  rowIndex.dtypes: The constraints lack the table's INT32.
  bias: The error table refuses null, which the table and the constraints demand.
  out: Its shape is that of a `self` which does not exist. The example's is (batch, n).
  example: Its weights have 59 million elements, and sharedInput has more rows than the table allows.
earlier:
  "8.5":
    deterministic_on_request: false
    errata:
      sharedInput: The page gives it the shape of groupList. The example's is (bsdp, n).
