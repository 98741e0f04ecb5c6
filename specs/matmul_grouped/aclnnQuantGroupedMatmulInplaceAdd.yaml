format: 1
op: aclnnQuantGroupedMatmulInplaceAdd
extends: aclnn
page: ops-transformer/gmm/quant_grouped_matmul_inplace_add/docs/aclnnQuantGroupedMatmulInplaceAdd.md
header: aclnn_quant_grouped_matmul_inplace_add.h
products: [950]
deterministic: true
params:
  x1: &codes
    in: tensor
    dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    rank: 2
    strided: true
    values: {min: "-inf if is_mx else -16", max: inf if is_mx else 16, finite: not is_mx}
  x2: *codes
  scale1Optional: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], rank: [1, 3], strided: true}
  scale2: {in: tensor, dtypes: [FLOAT, FLOAT8_E8M0], rank: [1, 3], strided: true}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true, values: {duplicates: false}}
  yRef: {inout: tensor, dtypes: [FLOAT], rank: 3, strided: true, shape: "[g, m, n]"}
  groupListType: {in: int64, choices: [0, 1]}
  groupSize: {in: int64}
let:
  is_mx: x1.dtype != HIFLOAT8
  g: groupList.shape[0]
  m: x1.shape[0]
  k: x1.shape[1]
  n: x2.shape[1]
  blocks: k // 64 + g
  whole: "[[g], [g, 1]]"
  column_shapes: "[[g, n]] * 2 + whole"
  arguments: "[x1, x2, groupList, groupListType, yRef, scale1Optional, scale2]"
rules:
  groupSize-zero: {holds: groupSize % 2**48 == 0, says: the low 48 bits of groupSize are 0}
  groupSize-plain:
    holds: groupSize == 0 or groupSize % 2**48 != 0
    says: so are the high bits, which the page calls void
    witness: {groupSize: "2**48"}
  scale1-given: {holds: scale1Optional != null, says: each mode has a scale of x1}
  dtypes-go-together:
    holds: >-
      (x2.dtype != HIFLOAT8) == is_mx
      and all(one == null or (one.dtype == FLOAT8_E8M0) == is_mx for one in [scale1Optional, scale2])
    says: HIFLOAT8 operands have FLOAT scales, and the other 8-bit floats FLOAT8_E8M0
  same-depth: {holds: "x2.shape[0] == k", says: x1 and x2 agree on K}
  scale-shapes:
    holds: >-
      scale1Optional.shape == [m, blocks, 2] and scale2.shape == [blocks, n, 2] if is_mx
      else scale1Optional.shape in whole and scale2.shape in column_shapes
    says: the scales have the shapes of their mode
  lie-along-k:
    holds: >-
      is_transposed(x1) and not is_transposed(x2)
      and (not is_mx or scale1Optional == null or scale1Optional.strides == [2, 2 * m, 1])
    says: x1 and its MX scales are transposed views, and x2 is not
    witness: {x1.strides: "null"}
  not-empty: {holds: "min(g, k, m, n) > 0", says: no tensor is empty}
  group-count:
    holds: g <= 1024
    says: there are at most 1,024 groups
    witness: {rows: "2", x1: "[2, 8]", x2: "[8, 2]", groupList: "[1025]"}
  axes-fit:
    holds: max(m, n) < 2097152 and k < 2**31 - 32
    says: M and N are below 2,097,152, and K fits INT32 when aligned
    witness: {rows: "2", x1: "[2, 2]", x2: "[2, 2097152]", groupList: "[1]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", groupListType-choice, groupSize-zero]
compared: [groupSize-plain]
draw:
  rows: size(pick([2, 2, 17]), 2097151)
  x1: "[rows, size(pick([2, 70, 200]))]"
  x1.strides: "[1, rows]"
  x2: "[k, size(pick([2, 2, 17]), 2097151)]"
  x2.dtype: pick([FLOAT8_E4M3FN, FLOAT8_E5M2]) if is_mx else HIFLOAT8
  groupList: "[size(pick([1, 2, 3]), 1024)]"
  scale1Optional: "[m, blocks, 2] if is_mx else pick(whole)"
  scale1Optional.strides: "[2, 2 * m, 1] if is_mx else null"
  scale1Optional.dtype: FLOAT8_E8M0 if is_mx else FLOAT
  scale2: "[blocks, n, 2] if is_mx else pick(column_shapes)"
  scale2.dtype: FLOAT8_E8M0 if is_mx else FLOAT
  groupSize: 0
dims: {groups: g, m: m, k: k, n: n}
data: grouped_add.data(arguments)
kernel: grouped_add_kernel.added(arguments)
oracle: grouped_add.added(arguments)
faults:
  boundary-one-late: tail
  last-group-takes-the-rest: tail
  counts-read-as-cumulative: dispatch
  depth-scales-not-spaced: specialised-path
  scale-of-previous-expert: specialised-path
  depth-tail-lost: tail
  target-overwritten: stale-state
example:  # with generated data, and a group list that fits K
  args:
    x1: {shape: [3, 2], strides: [1, 3], dtype: HIFLOAT8}
    x2: {shape: [2, 3], dtype: HIFLOAT8}
    scale1Optional: {shape: [2, 1], dtype: FLOAT}
    scale2: {shape: [2, 3], dtype: FLOAT}
    groupList: {shape: [2], dtype: INT64, data: [1, 2]}
    yRef: {shape: [2, 3, 3], dtype: FLOAT}
    groupListType: 0
    groupSize: 0
  result: {}
errata:
  x1: The table gives it the shape (K, M) in which it lies. The example's view is (M, K), and its MX scales follow that.
  example: Its group list ends at 3, and K is 2.
earlier:
  "9.0":
    params:
      scale2: {rank: [2, 3]}
    let: {column_shapes: "[[g, n]]"}
  "8.5": {page: null}
