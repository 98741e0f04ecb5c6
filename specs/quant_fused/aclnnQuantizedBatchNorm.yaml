format: 1
op: aclnnQuantizedBatchNorm
extends: aclnn
page: ops-nn/norm/quantized_batch_norm/docs/aclnnQuantizedBatchNorm.md
header: aclnn_quantized_batch_norm.h
products: [950, a3, a2]
params:
  input:
    in: tensor
    dtypes: [INT8, UINT8, INT32]
    formats: [NCHW]
    rank: 4
    strided: true
    dims: [batch, channels, plane...]
  mean: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "input.shape[1:2]"}
  var: {in: tensor, like: mean, shape: "input.shape[1:2]", values: {min: 0}}
  inputScale: {in: scalar, dtypes: [FLOAT]}
  inputZeroPoint: {in: scalar, dtypes: [INT32], nonfinite: true}
  outputScale: {in: scalar, dtypes: [FLOAT]}
  outputZeroPoint: {in: scalar, dtypes: [INT32], nonfinite: true}
  weight: {in: tensor, optional: true, like: mean, shape: "input.shape[1:2]"}
  bias: {in: tensor, optional: true, like: mean, shape: "input.shape[1:2]"}
  epsilon: {in: float}
  output: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
let:
  inputs: "[input, mean, var, weight, bias]"
  numbers: "[inputScale, inputZeroPoint, outputScale, outputZeroPoint]"
  zero_points: "[128, 128, 100, 0, 255] if input.dtype == UINT8 else [0, 1, -7, 20, -128, 127]"
rules:
  not-empty: {holds: input.numel > 0, says: input is not empty}
  input-zero-point-fits:
    holds: "fits(inputZeroPoint.value, input)"
    says: the dtype of input holds inputZeroPoint
    witness: {input.dtype: INT8, inputZeroPoint: "pick([128, -129])"}
  output-zero-point-fits:
    holds: "fits(outputZeroPoint.value, input)"
    says: the dtype of input holds outputZeroPoint
    witness: {input.dtype: UINT8, outputZeroPoint: "pick([256, -1])"}
  output-scale-not-zero:
    holds: outputScale.value != 0
    says: outputScale is not 0
    witness: {outputScale: "0.0"}
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
errors:
  161001: [input-null, output-null]
  161002: ["*-dtype", "*-same-dtype", "*-rank", "*-shape", input-format, output-format, not-empty,
           input-zero-point-fits, output-zero-point-fits]
draw:
  inputScale: pick([1.0, 0.05, 0.0078125, 0.3])
  outputScale: pick([0.03, 0.0625, 0.1, 2.0])
  inputZeroPoint: pick(zero_points)
  outputZeroPoint: pick(zero_points)
  epsilon: pick([1e-5, 1e-5, 1e-3, 0.1, 2])
data: quantised_layer_norm.batch_data(inputs, numbers)
independent:
  - {input: "[0, 2, 3]", output: "[0, 2, 3]"}
  - {"*": 0, input: 1, output: 1}
oracle: quantised_layer_norm.batch(inputs, numbers, epsilon)
kernel: quantised_layer_norm_kernel.batch(inputs, numbers, epsilon)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  epsilon-outside-root: precision
  beta-left-out: dispatch
  input-zero-point-left-out: dispatch
  integers-through-float16: precision
allows:
  "nan-*": {says: the page gives NaN no code}
example:
  args:
    input: {shape: [1, 2, 1, 4], dtype: INT32, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mean: {shape: [2], dtype: FLOAT, data: [0, 0]}
    var: {shape: [2], dtype: FLOAT, data: [1, 1]}
    inputScale: {value: 1, dtype: FLOAT}
    inputZeroPoint: {value: 1, dtype: INT32}
    outputScale: {value: 2, dtype: FLOAT}
    outputZeroPoint: {value: 1, dtype: INT32}
    weight: {shape: [2], dtype: FLOAT, data: [1, 1]}
    bias: {shape: [2], dtype: FLOAT, data: [0, 0]}
    epsilon: 1.0e-5
    output: {shape: [1, 2, 1, 4], dtype: INT32, format: NCHW}
  result: {output: [1, 1, 1, 2, 2, 3, 3, 4]}
errata:
  saturation: The page is silent on a result that a code cannot hold, which is taken to saturate.
earlier:
  "8.5": {products: [a3, a2]}
