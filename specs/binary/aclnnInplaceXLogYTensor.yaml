format: 1
op: aclnnInplaceXLogYTensor
in_place_of: aclnnXLogYTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", selfRef-castable, broadcastable]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
  result: {selfRef: [0, 0, 0, 2.0794415, 2.7725887, 3.4657359, 6.5916739, 7.6902862]}
earlier:
  "9.1": {page: ops-math/math/x_log_y/docs/aclnnXLogYTensor&aclnnInplaceXLogYTensor.md}
  "8.5": {products: [a3, a2]}
