format: 1
op: aclnnForeachACosInplace
extends: each_member
page: ops-nn/foreach/foreach_a_cos_inplace/docs/aclnnForeachACosInplace.md
header: aclnn_foreach_a_cos_inplace.h
products: [950]
params:
  x:
    inout: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.5, -0.5, 0.7071067811865476]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-member-null"]
  561002: ["*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_acos(x)
oracle: each(transcendental.acos(x, x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]}
      - {shape: [1, 3], dtype: FLOAT, data: [0.7, 0.8, 0.9]}
  result:
    x:
      - [1.470629, 1.369438, 1.266104, 1.159279, 1.047198, 0.9272952]
      - [0.7953988, 0.6435011, 0.4510268]
earlier:
  "9.1": {page: null}
