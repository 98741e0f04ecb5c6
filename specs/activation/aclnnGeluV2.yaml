format: 1
op: aclnnGeluV2
extends: aclnn
page: ops-nn/activation/gelu_v2/docs/aclnnGeluV2.md
header: aclnn_gelu_v2.h
products: [950, a3, a2, 310p, 910]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: gate_points()}
  approximate: {in: int64, choices: [0, 1]}
  y: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", y-same-dtype, y-shape]
independent: elementwise
aten:
  # By erf, PyTorch overflows before it halves the result, and turns infinity into NaN.
  - {call: gelu(x), when: approximate == 0, up_to: 1.7e+38}
  - {call: "gelu(x, approximate='tanh')", when: approximate == 1}
oracle: activation.gelu(x, approximate == 1)
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [1.3, 2.5, 6.7, -4, -1.4, -1.6, -8, -16.9]}
    approximate: 0
    y: {shape: [4, 2], dtype: FLOAT}
  result: {y: [1.174159, 2.484476, 6.7, -0.000126685, -0.1130593, -0.08767887, -4.976768e-15, -3.801711e-63]}
earlier:
  "8.5": {products: [a3, a2]}
