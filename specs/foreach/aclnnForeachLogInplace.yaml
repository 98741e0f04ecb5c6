format: 1
op: aclnnForeachLogInplace
extends: each_member
page: ops-nn/foreach/foreach_log_inplace/docs/aclnnForeachLogInplace.md
header: aclnn_foreach_log_inplace.h
products: [950]
params:
  x: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], values: {points: logarithm_points()}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-member-null"]
  561002: ["*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_log(x)
oracle: each(transcendental.log(x, x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
  result: {x: [[0, 0.6931472, 1.098612, 1.386294, 1.609438, 1.791759], [1.94591, 2.079442, 2.197225]]}
earlier:
  "9.1": {page: null}
