format: 1
op: aclnnSquaredRelu
extends: aclnn
page: ops-nn/activation/squared_relu/docs/aclnnSquaredRelu.md
header: aclnn_squared_relu.h
products: [950, a3, a2]
params:
  input:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true, values: {points: [0, 256,
      2**64]}}
  out: {out: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
errors:
  161001: ["*-null"]
  161002: [input-dtype]
independent: elementwise
kernel: activation_kernel.squared_relu(input)
faults: {squared-before-relu: dispatch, relu-by-a-mask: special-values}
oracle: activation.squared_relu(input)
example:
  args:
    input: {shape: [2, 4], dtype: FLOAT, data: [0, 1, 2, -33, 4, 5, 6, 7]}
    out: {shape: [2, 4], dtype: FLOAT}
  result: {out: [0, 1, 4, 0, 16, 25, 36, 49]}
errata:
  shapes: The note on input lets it broadcast with out, while that on out asks for one shape.
earlier:
  "8.5": {products: [a3, a2]}
