format: 1
op: aclnnGeluMul
extends: short_halves
page: ops-nn/activation/gelu_mul/docs/aclnnGeluMul.md
header: aclnn_gelu_mul.h
products: [950, a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  approximateOptional: {in: string, optional: true, choices: [none, tanh]}
  out: {out: tensor, like: input, dtype: input.dtype, shape: halved}
errors:
  161001: ["*-null"]
  161002: [input-dtype]
independent: other_axes(input, -1)
kernel: fused_pointwise_kernel.gelu_mul(input, approximateOptional == 'tanh')
faults: {gelu-by-tanh: precision}
oracle: fused_pointwise.gelu_mul(input, approximateOptional == 'tanh')
example:
  args:
    input: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    approximateOptional: tanh
    out: {shape: [2, 2], dtype: FLOAT}
  result:
    out: [0, 2.523576, 23.999579, 34.999998]
earlier:
  "8.5": {products: [a3, a2]}
