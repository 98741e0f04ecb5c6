format: 1
op: aclnnForeachRoundOffNumberV2
extends: each_member
page: ops-nn/foreach/foreach_round_off_number/docs/aclnnForeachRoundOffNumberV2.md
header: aclnn_foreach_round_off_number_v2.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT16]
    rank: [0, 8]
    values: {points: rounding_points(), often: [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3, -2]}
  roundMode: {in: scalar, dtypes: [INT8, INT64]}
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
rules:
  roundMode-finite: {says: roundMode is finite, untestable: it is an integer}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  roundMode: pick([1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 0, 7])
independent: elementwise
aten:
  - {call: _foreach_round(x), when: roundMode.value == 1}
  - {call: _foreach_floor(x), when: roundMode.value == 2}
  - {call: _foreach_ceil(x), when: roundMode.value == 3}
  - {call: _foreach_trunc(x), when: roundMode.value == 5}
oracle: each(members.round_by_mode(x, roundMode))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1.1, 2.2, 3.3, 4.5, 5.3, 6.12]}
      - {shape: [1, 3], dtype: FLOAT, data: [7.45, 8.87, 9.54]}
    roundMode: {value: 3, dtype: INT8}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2, 3, 4, 5, 6, 7], [8, 9, 10]]}
earlier:
  "9.1": {params: {x out: {lacks: {950 a3 a2: [INT16]}}}}
  "9.0": {products: [a3, a2]}
