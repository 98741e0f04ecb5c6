format: 1
op: aclnnInplaceEqTensor
in_place_of: aclnnEqTensor
rules:
  empty-together:
    holds: (selfRef.numel == 0) == (other.numel == 0)
    says: selfRef and other are both empty, or neither is
    witness: {selfRef: "[0, 3]", other: "[1, 3]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, selfRef-shape, "*-rank", empty-together]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: DOUBLE, data: [1, 1, 3, 3, 5, 5, 7, 7]}
  result: {selfRef: [0, 1, 0, 1, 0, 1, 0, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
