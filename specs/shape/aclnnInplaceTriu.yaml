format: 1
op: aclnnInplaceTriu
in_place_of: aclnnTriu
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, format-not-private, selfRef-rank, not-a-vector]
example:
  args:
    selfRef: {shape: [3, 3], dtype: FLOAT, data: [9, 6, 3, 1, 2, 3, 3, 4, 1]}
    diagonal: 1
  result: {selfRef: [0, 6, 3, 0, 0, 3, 0, 0, 0]}
earlier:
  "8.5":
    # the parameter table admits empty tensors of any rank
    open: [selfRef-rank-min]
    rules:
      not-a-vector: {holds: self.rank > 1, when: self.numel > 0, says: a selfRef with elements has two axes}
    params: {selfRef: {has: {310p 910: [BF16]}, lacks: {950: [COMPLEX32, COMPLEX64]}}}
