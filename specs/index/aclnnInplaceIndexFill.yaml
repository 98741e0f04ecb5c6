format: 1
op: aclnnInplaceIndexFill
in_place_of: aclnnIndexFill
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, index-dtype, value-dtype, dim-in-range, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [3, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    dim: 1
    index: {shape: [1], dtype: INT64, data: [0]}
    value: {value: 10, dtype: FLOAT}
  result: {selfRef: [10, 1, 2, 10, 4, 5, 10, 7, 8]}
errata:
  index.dtypes: The lists by product name no parameter. They are those of the filled tensor.
earlier:
  "9.1":
    params:
      selfRef: {lacks: {950: [DOUBLE, INT16, INT8, UINT8]}}
      value: {dtype: selfRef.dtype, unclear: {950 a3 a2: [DOUBLE, INT8, UINT8, INT16]}}
    compared: [value-unclear, value-converts, value-same-dtype, index-contiguous, index-rank-max]
    errata: &as-index
      value.dtypes: Its cell repeats that of index. It is read as for aclnnIndexFill on the same page.
  "9.0": {products: [a3, a2], errata: *as-index}
  "8.5": {errata: *as-index}
