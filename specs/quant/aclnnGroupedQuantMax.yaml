format: 1
op: aclnnGroupedQuantMax
extends: quant_max
page: ops-nn/quant/grouped_quant_max/docs/aclnnGroupedQuantMax.md
header: aclnn_grouped_quant_max.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  scale: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: groupList.shape}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true, dims: [groups]}
  roundMode: {in: string, choices: [rint, round, hybrid]}
  dstType: {in: int64, choices: [34, 35, 36]}
  y: {out: tensor, like: x, dtypes: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN], shape: x.shape}
  amax: {out: tensor, like: x, rank: 1, dtype: x.dtype, shape: groupList.shape}
rules:
  groups-in-range:
    holds: 1 <= groupList.numel <= 384
    says: there are 1 to 384 groups
    witness: {x: "[400, 2]", groupList: "pick([[0], [385]])"}
  row-for-each-group:
    holds: "groupList.numel <= x.shape[0]"
    says: "x has a row for each group, since none is empty"
    witness: {x: "[2, 8]", groupList: "[3]"}
errors:
  161001: [x-null, scale-null, groupList-null, y-null, amax-null]
  161002: [x-dtype, scale-dtype, groupList-dtype, dstType-choice, roundMode-choice, mode-suits-dst-type,
    x-rank, scale-rank, scale-shape, amax-rank, amax-shape]
draw:
  sizes: shape(lead.rank)
  groupList: "[size(1, 384)]"
  x: replaced(sizes, 0, sizes[0] + groupList.numel * (sizes[0] < groupList.numel))
data: quant_groups.static_data(x, scale, null, y.dtype, 'groupList')
oracle: quant_groups.with_maxima(x, scale, groupList, roundMode, y.dtype)
kernel: quant_groups_kernel.with_maxima(x, scale, groupList, roundMode, y.dtype)
faults:
  group-switches-a-row-late: tail
  scale-of-first-group: stale-state
  maximum-kept-from-last-group: stale-state
example:
  args:
    x:
      shape: [4, 4]
      dtype: FLOAT
      data: &values [1, -2, 3, -4, 5, -6, 7, -8, 0.5, -0.5, 0, 448, -448, 0.125, -0.125, 2.5]
    scale: {shape: [1], dtype: FLOAT, data: [1]}
    groupList: {shape: [1], dtype: INT64, data: [4]}
    roundMode: rint
    dstType: 36
    y: {shape: [4, 4], dtype: FLOAT8_E4M3FN}
    amax: {shape: [1], dtype: FLOAT}
  result: {y: *values, amax: [448]}
errata:
  groupList: Its note says that it holds each group's start. The formula and its last element make it the end.
  hybrid: The page does not define this mode, so either neighbour passes.
  saturation: The page is silent on a product past the largest code, which may saturate or not.
earlier:
  "9.1": {page: null}
