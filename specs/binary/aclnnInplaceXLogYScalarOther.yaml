format: 1
op: aclnnInplaceXLogYScalarOther
in_place_of: aclnnXLogYScalarOther
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16]}
  other: {dtypes: [FLOAT, FLOAT16, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", selfRef-castable]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
  result: {selfRef: [0, 0.69314718, 1.3862944, 2.0794415, 2.7725887, 3.4657359, 4.1588831, 4.8520303]}
earlier:
  "9.1": {page: ops-math/math/x_log_y/docs/aclnnXLogYScalarOther&aclnnInplaceXLogYScalarOther.md}
  "8.5": {products: [a3, a2]}
