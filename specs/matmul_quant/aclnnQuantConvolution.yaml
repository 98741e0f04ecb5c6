format: 1
op: aclnnQuantConvolution
extends: quant_convolution
page: ops-nn/conv/convolution_forward/docs/aclnnQuantConvolution.md
header: aclnn_quant_convolution.h
products: [950, a3, a2]
params:
  input:
    in: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, HIFLOAT8]
    formats: [NCDHW, NCHW]
    except: {a3 a2: [FLOAT8_E4M3FN, HIFLOAT8, NCHW]}
    rank: [4, 5]
    strided: true
  weight: {in: tensor, like: input}
  bias:
    {in: tensor, dtypes: [BF16, FLOAT16, FLOAT, INT32], except: {a3 a2: [INT32]}, rank: 1, strided: true, shape: "weight.shape[:1]"}
  scale:
    {in: tensor, dtypes: [FLOAT, INT64, UINT64], except: {a3 a2: [INT64, UINT64]}, rank: 1, strided: true, shape: "weight.shape[:1]"}
  offset: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array}
  transposed: {in: bool}
  outputPadding: {in: int_array, optional: true}
  groups: {in: int64}
  offsetx: {in: int32}
  roundMode: {in: string, optional: true, choices: [rint, round]}
  output:
    out: tensor
    dtypes: [BF16, FLOAT16, FLOAT, FLOAT8_E4M3FN, HIFLOAT8]
    formats: [NCDHW, NCHW]
    except: {a3 a2: [FLOAT, FLOAT8_E4M3FN, HIFLOAT8, NCHW]}
    rank: [4, 5]
    strided: true
    shape: output_shape
let:
  has_groups: product == '950'
  # The page pairs no dtypes on 950. These rows are those of the products with a packed scale.
  packed_rows: >-
    [[[INT8], [INT32], [INT64, UINT64], [FLOAT16]]]
    + [[[code], [FLOAT], [INT64, UINT64], [FLOAT, FLOAT16, BF16, code]] for code in [FLOAT8_E4M3FN, HIFLOAT8]]
  combinations: "[floating_row] + (packed_rows if product == '950' else [])"
rules:
  format-fits-rank:
    holds: input.format == weight.format == output.format == [NCHW, NCDHW][input.rank - 4]
    says: input, weight and output have one format, and an axis for each of its letters
  dtypes-go-together:
    holds: >-
      weight.dtype == input.dtype and any(all(dtype in cell for dtype, cell in zip(dtypes, row)) for row in combinations)
      and (scale.dtype != FLOAT or (spatial_axes == 3 and groups == 1))
    products: [950]
    says: the call is one that A2 takes, or has the dtypes of a product with a packed scale
  rounding-of-the-result:
    holds: roundMode in [null, 'round' if output.dtype == HIFLOAT8 else 'rint']
    when: roundMode in ['rint', 'round']
    products: [950]
    says: HIFLOAT8 is rounded by round and any other result by rint, since the page pairs no mode with a dtype
    witness: {roundMode: "'rint' if result == HIFLOAT8 else 'round'"}
  filters-fill-groups:
    holds: groups < 1 or weight.shape[0] % groups == 0
    products: [950]
    says: each group has as many filters
    witness: {input: "[1, 2, 1, 1]", weight: "[3, 1, 1, 1]", groups: 2, bias: "[3]", scale: "[3]"}
draw:
  weight.format: lead.format
errors:
  161001: [input-null, weight-null, scale-null, stride-null, padding-null, dilation-null, output-null]
  161002:
    ["*-dtype", "*-format", bias-rank, scale-rank, bias-shape, scale-shape, output-shape, not-empty, steps-for-each-axis,
     padding-length, steps-not-negative, kernel-fits, groups-divide]
independent:
  - {input: 0, output: 0}
  - {weight: 0, bias: 0, scale: 0, output: "1 if groups == 1 else []"}
kernel: quant_conv.kernel(arguments)
oracle: quant_conv.convolved(arguments)
example:  # smaller, and with generated data in place of the ones
  args:
    input: {shape: [2, 2, 4, 4, 4], dtype: INT8, format: NCDHW}
    weight: {shape: [2, 2, 3, 3, 3], dtype: INT8, format: NCDHW}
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
earlier:
  "8.5":
    products: [a3, a2]
    rules: {dtypes-go-together: null, filters-fill-groups: null, rounding-of-the-result: null, padding-for-both-sides: null}
    left_out: {offsetx: null}
