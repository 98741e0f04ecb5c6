format: 1
op: aclnnForeachZeroInplace
extends: each_member
page: ops-nn/foreach/foreach_zero_inplace/docs/aclnnForeachZeroInplace.md
header: aclnn_foreach_zero_inplace.h
products: [950, a3, a2]
params:
  x: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16, INT16, INT32], rank: [0, 8]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: ["*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_zero(x)
oracle: each(fill.zero(x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
  result: {x: [[0, 0, 0, 0, 0, 0], [0, 0, 0]]}
earlier:
  "9.1": {products: [a3, a2]}
  "9.0": {params: {x: {strided: true}}}
