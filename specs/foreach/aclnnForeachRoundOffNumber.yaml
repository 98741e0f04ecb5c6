format: 1
op: aclnnForeachRoundOffNumber
extends: each_member
page: ops-nn/foreach/foreach_round_off_number/docs/aclnnForeachRoundOffNumber.md
header: aclnn_foreach_round_off_number.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT16]
    rank: [0, 8]
    strided: true
    values: {points: rounding_points(), often: [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3, -2]}
  roundMode: {in: tensor, dtypes: [INT8], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
rules:
  roundMode-one-element: {holds: roundMode.numel == 1, says: roundMode has one element}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", x-rank, out-rank, roundMode-one-element]
draw:
  roundMode: "[1] * pick([1, 1, 0, 2, 8])"
data: members.some_mode()
independent: elementwise
oracle: each(members.round_by_mode(x, as_scalar(roundMode)))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1.1, 2.2, 3.3, 4.5, 5.3, 6.12]}
      - {shape: [1, 3], dtype: FLOAT, data: [7.45, 8.87, 9.54]}
    roundMode: {shape: [1], dtype: INT8, data: [1]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2, 3, 4, 5, 6], [7, 9, 10]]}
errata:
  example: It copies the bytes of a float 1 into the INT8 tensor. The mode 1 is meant.
earlier:
  "9.1": {params: {x out: {lacks: {950 a3 a2: [INT16]}}}}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
