format: 1
op: aclnnInplaceTril
in_place_of: aclnnTril
rules:
  not-a-vector: {holds: self.rank != 1, says: selfRef does not have exactly one axis}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max, not-a-vector]
example:
  args:
    selfRef: {shape: [3, 3], dtype: INT32, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    diagonal: 0
  result: {selfRef: [1, 0, 0, 4, 5, 0, 7, 8, 9]}
errata:
  selfRef: The error table spares a 0-d tensor, which the parameter table does not admit. That is open.
earlier:
  "8.5": {params: {selfRef: {has: {a3 a2: [COMPLEX32, COMPLEX64], 910: [BF16, COMPLEX32, COMPLEX64]}}}}
