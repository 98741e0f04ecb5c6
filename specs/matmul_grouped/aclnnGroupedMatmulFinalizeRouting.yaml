format: 1
op: aclnnGroupedMatmulFinalizeRouting
extends: grouped_routing
page: ops-transformer/gmm/grouped_matmul_finalize_routing/docs/aclnnGroupedMatmulFinalizeRouting.md
header: aclnn_grouped_matmul_finalize_routing.h
products: [a3, a2]
deterministic: false
deterministic_on_request: true
params:
  x: {in: tensor, dtypes: [INT8], rank: 2}
  w: {in: tensor, dtypes: [INT4, INT32], rank: 3, bulky: true}
  scaleOptional: {in: tensor, dtypes: [INT64], rank: 3, shape: "[g, 1, n]"}
  biasOptional: {in: tensor, dtypes: [FLOAT], rank: 2, shape: "[g, n]"}
  pertokenScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[m]"}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, shape: "[g]"}
  sharedInputOptional: {in: tensor, optional: true, dtypes: [BF16], rank: 2, values: {min: -64, max: 64, finite: true}}
  logitOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[m]", values: {min: -4, max: 4, finite: true}}
  rowIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, shape: "[m]", values: {index_below: batch}}
  dtype: {in: int64, choices: [0]}
  sharedInputWeight: {in: float}
  sharedInputOffset: {in: int64}
  transposeX: {in: bool}
  transposeW: {in: bool}
  groupListType: {in: int64, choices: [0, 1]}
  y: {out: tensor, dtypes: [FLOAT], strided: true}
let:
  x1: x
  x2: w
  offset: "null"
  transposeX1: transposeX
  transposeX2: transposeW
  out: y
  names: "['x', 'w', 'scaleOptional', 'biasOptional', ''] + later_names + ['y']"
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", x-rank, w-rank, scaleOptional-rank, biasOptional-rank, pertokenScaleOptional-rank,
     groupListOptional-rank, sharedInputOptional-rank, logitOptional-rank, rowIndexOptional-rank, y-rank-max, "*-shape",
     same-depth, shared-columns, not-empty, some-result, not-transposed, dtype-choice, groupListType-choice]
draw:
  transposeX: "false"
kernel: grouped_routing.kernel(arguments)
oracle: grouped_routing.combined(arguments)
example:  # with generated data in place of the zeros
  args:
    x: {shape: [8, 2048], dtype: INT8}
    w: {shape: [1, 2048, 896], dtype: INT32}
    scaleOptional: {shape: [1, 1, 7168], dtype: INT64}
    biasOptional: {shape: [1, 7168], dtype: FLOAT}
    pertokenScaleOptional: {shape: [8], dtype: FLOAT}
    groupListOptional: {shape: [1], dtype: INT64, data: [8]}
    sharedInputOptional: {shape: [1, 7168], dtype: BF16}
    logitOptional: {shape: [8], dtype: FLOAT}
    rowIndexOptional: {shape: [8], dtype: INT64}
    dtype: 0
    sharedInputWeight: 1.0
    sharedInputOffset: 0
    transposeX: false
    transposeW: false
    groupListType: 1
    y: {shape: [8, 7168], dtype: FLOAT}
  result: {}
errata:
  w.dtypes: The notes and the example take INT32 for eight INT4, which the table leaves out.
  y: Its shape is that of a `self` which does not exist. The example's is (batch, n), and another is open.
  sharedInputOffset: The error table refuses a value outside its range, and the page gives none.
earlier:
  "8.5":
    deterministic_on_request: false
    open: [sharedInputOptional-rank, shared-columns]
    errata:
      sharedInputOptional: The page gives it the shape of the group list. The example's is (bsdp, n).
