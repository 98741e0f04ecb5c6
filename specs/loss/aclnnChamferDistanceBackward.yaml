format: 1
op: aclnnChamferDistanceBackward
extends: aclnn
page: ops-nn/loss/chamfer_distance_grad/docs/aclnnChamferDistanceBackward.md
header: aclnn_chamfer_distance_backward.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  xyz1: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 3, strided: true, dims: [batch, rows, _]}
  xyz2: {in: tensor, like: xyz1}
  idx1:
    {in: tensor, dtypes: [INT32], rank: 2, strided: true, shape: "xyz1.shape[:2]",
     values: {index_below: "xyz2.shape[1]"}}
  idx2: {in: tensor, like: idx1, shape: "xyz2.shape[:2]", values: {index_below: "xyz1.shape[1]"}}
  gradDist1: {in: tensor, like: xyz1, rank: 2, shape: "xyz1.shape[:2]"}
  gradDist2: {in: tensor, like: xyz1, rank: 2, shape: "xyz2.shape[:2]"}
  gradXyz1: {out: tensor, like: xyz1, shape: xyz1.shape}
  gradXyz2: {out: tensor, like: xyz1, shape: xyz2.shape}
let:
  computed: promote(xyz1, xyz2, gradDist1, gradDist2)
rules:
  points-in-a-plane: {holds: "xyz1.shape[2] == 2 and xyz2.shape[2] == 2", says: a point has two coordinates}
  same-batch: {holds: "xyz1.shape[0] == xyz2.shape[0]", says: both sets have the same B}
  as-many-points:
    holds: xyz1.shape[1] == xyz2.shape[1]
    says: both sets have N points
    witness: {xyz2: "replaced(xyz1.shape, 1, xyz1.shape[1] + between(1, 9))"}
  promotable: {untestable: the supported dtypes promote}
  result-castable: {untestable: each supported dtype converts to the other}
errors:
  161001: ["*-null"]
  161002:
    [xyz1-dtype, xyz2-dtype, idx1-dtype, idx2-dtype, gradDist1-dtype, gradDist2-dtype, gradXyz1-dtype,
     gradXyz2-dtype, promotable, result-castable]
compared: [as-many-points]
draw:
  xyz1: shape(2) + [2]
  xyz2: xyz1.shape
independent: {"*": 0}
kernel: chamfer_kernel.gradients(xyz1, xyz2, idx1, idx2, gradDist1, gradDist2)
faults:
  partner-not-pulled: dispatch
  partners-of-first-batch: dispatch
  partner-in-16-bits: integer-width
oracle: chamfer.gradients(xyz1, xyz2, idx1, idx2, gradDist1, gradDist2, computed)
example:
  args:
    xyz1: {shape: [2, 2, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    xyz2: {shape: [2, 2, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    idx1: {shape: [2, 2], dtype: INT32, data: [0, 1, 0, 1]}
    idx2: {shape: [2, 2], dtype: INT32, data: [0, 1, 0, 1]}
    gradDist1: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    gradDist2: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    gradXyz1: {shape: [2, 2, 2], dtype: FLOAT}
    gradXyz2: {shape: [2, 2, 2], dtype: FLOAT}
  result: {gradXyz1: [0, 0, 4, 4, 16, 24, 36, 48], gradXyz2: [0, 0, -4, -4, -16, -24, -36, -48]}
errata:
  formula: >-
    The final formulas give each set one gradDist alone. The derivatives above them, which count here, add the
    terms of both.
  xyz2: It has M points, but its indices and gradients have N. Sets of different sizes are open.
  example: Its second batch has the indices 2 and 3, though there are two points. Here they are 0 and 1.
earlier:
  "9.1": {products: [a3, a2]}
  "8.5":
    params: {xyz2 gradDist1 gradDist2 gradXyz1 gradXyz2: {dtype: xyz1.dtype}}
