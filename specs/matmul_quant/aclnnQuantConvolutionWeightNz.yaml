format: 1
op: aclnnQuantConvolutionWeightNz
extends: quant_convolution
page: ops-nn/conv/convolution_forward/docs/aclnnQuantConvolutionWeightNz.md
header: aclnn_quant_convolution.h
products: [950, a3, a2]
params:
  input: {in: tensor, dtypes: [INT8], formats: [NCDHW], rank: 5, strided: true}
  weight:
    in: tensor
    dtypes: [INT8]
    formats: [FRACTAL_Z_3D]
    rank: 5
    storage: >-
      [prod(weight.shape[2:]) * ceil_div(weight.shape[1], 32), ceil_div(weight.shape[0], 16), 16, 32]
      if weight.format == FRACTAL_Z_3D else null
    made_by:
      - source_format: NCDHW
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, -1, &storage, &format)
          - aclnnNpuFormatCast(source, made)
  bias: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: 1, strided: true, shape: "weight.shape[:1]"}
  scale: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "weight.shape[:1]"}
  offset: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array}
  transposed: {in: bool}
  outputPadding: {in: int_array, optional: true}
  groups: {in: int64}
  offsetx: {in: int32}
  roundMode: {in: string, optional: true, choices: [rint, round]}
  output: {out: tensor, dtypes: [BF16, FLOAT16], formats: [NCDHW], rank: 5, strided: true, shape: output_shape}
let:
  has_groups: false
  combinations: "[floating_row]"
errors:
  161001: [input-null, weight-null, scale-null, stride-null, padding-null, dilation-null, output-null]
  161002:
    ["*-dtype", "*-format", bias-rank, scale-rank, bias-shape, scale-shape, output-shape, not-empty, steps-for-each-axis,
     padding-length, steps-not-negative, kernel-fits, groups-divide]
independent:
  - {input: 0, output: 0}
kernel: quant_conv.kernel(arguments)
oracle: quant_conv.convolved(arguments)
example:  # smaller, and with generated data in place of the ones
  args:
    input: {shape: [2, 2, 4, 4, 4], dtype: INT8, format: NCDHW}
    weight: {shape: [2, 2, 3, 3, 3], dtype: INT8, format: FRACTAL_Z_3D}
    bias: {shape: [2], dtype: FLOAT}
    scale: {shape: [2], dtype: FLOAT}
    offset: null
    stride: [1, 1, 1]
    padding: [1, 1, 1]
    dilation: [1, 1, 1]
    transposed: false
    outputPadding: [1, 1, 1]
    groups: 1
    offsetx: 0
    roundMode: null
    output: {shape: [2, 2, 4, 4, 4], dtype: BF16, format: NCDHW}
  result: {}
errata:
  statuses: 361001 and 561103 are for failures of the runtime and for internal checks, which name no argument.
  bias: The error table refuses any null pointer, though the page asks for several. A null bias is open.
  weight.rank: The four axes that the table gives are those of the storage.
  weight.strided: The page does not say which views of tiles it means.
earlier:
  "9.0":
    products: [a3, a2]
    rules: {padding-for-both-sides: null}
    left_out: {offsetx: null}
  "8.5": {page: null}
