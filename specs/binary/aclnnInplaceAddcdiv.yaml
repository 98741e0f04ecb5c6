format: 1
op: aclnnInplaceAddcdiv
in_place_of: aclnnAddcdiv
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, tensor1-dtype, tensor2-dtype, "*-format", promotable, selfRef-castable, "*-rank",
    broadcastable, selfRef-shape]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    tensor1: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    tensor2: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    value: {value: 1.2, dtype: FLOAT}
  result: {selfRef: [1.2, 2.2, 3.2, 4.2, 5.2, 6.2, 7.2, 8.2]}
earlier:
  "8.5": {products: [950, a3, a2]}
