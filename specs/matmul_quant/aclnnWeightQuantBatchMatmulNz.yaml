format: 1
op: aclnnWeightQuantBatchMatmulNz
extends: weight_quant
page: ops-nn/matmul/weight_quant_batch_matmul_v2/docs/aclnnWeightQuantBatchMatmulNz.md
header: aclnn_weight_quant_batch_matmul_nz.h
products: [950]
lead: weight
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2}
  weight:
    in: tensor
    dtypes: [INT4, FLOAT4_E2M1, INT32, FLOAT, INT8]
    formats: [FRACTAL_NZ]
    rank: 2
    storage: tiled_shape(weight, 32 if weight.dtype == INT8 else 2 if weight.dtype in [INT32, FLOAT] else 16)
    made_by:
      - when: weight.dtype == INT4
        source: INT32
        calls: ["aclnnConvertWeightToINT4Pack(source, made)"]
      - when: weight.dtype == FLOAT4_E2M1
        source: FLOAT
        calls: ["aclnnConvertWeightToINT4Pack(source, made)"]
      - when: weight.dtype == INT8 and weight.contiguous
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  antiquantScale: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT8_E8M0], rank: [1, 2]}
  antiquantOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 2]}
  # These two are reserved, with no dtypes on the page.
  quantScaleOptional: {in: tensor, optional: true, dtypes: [UINT64]}
  quantOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  biasOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 2]}
  antiquantGroupSize: {in: int32}
  y: {out: tensor, dtypes: [FLOAT16, BF16], rank: 2, shape: "[m, n]"}
let:
  float4_groups: is_mx and scale.dtype == x.dtype
  weight_is_k_by_n: true
rules:
  sizes-fit-clearly: null
  words-fit: null
  quant-offset-shape: null
  quantScaleOptional-contiguous: null
  int8-sizes-fit:
    holds: k <= 65535 and 2 <= n <= 65535
    when: weight.dtype == INT8
    says: an INT8 weight has a k and an n below 2^16, and two columns or more
    witness: {weight.dtype: INT8, x: "[2, 65536]", weight: "[65536, 2]"}
  rows-fit: {holds: m < 2**31, says: m is below 2^31}
  scale-shape:
    holds: per_channel or per_group
    says: antiquantScale has one element for each column, or for each group and column
  offset-shape:
    holds: offset == null or offset.shape == scale.shape or (group == 0 and offset.shape in [[n], [1, n]])
    says: antiquantOffsetOptional has an element for each scale
  offset-as-scale:
    holds: offset == null or offset.rank == scale.rank
    says: antiquantOffsetOptional has the axes of the scale, since the page does not say that (n) and (1, n) may be mixed
    witness:
      {weight.dtype: INT8, antiquantGroupSize: 0, antiquantScale: "[n]", antiquantScale.strides: "null",
       antiquantOffsetOptional: "[1, n]", antiquantOffsetOptional.strides: "null"}
  group-size:
    holds: >-
      group == 32 if is_mx and not float4_groups
      else (32 <= group < k and group % 32 == 0) or (group == 0 and not is_mx)
    when: null
  int8-by-column:
    holds: group == 0 and (bias == null or bias.dtype != BF16)
    when: weight.dtype == INT8
    says: an INT8 weight has no groups, and no BF16 bias
    witness: {weight.dtype: INT8, biasOptional: "[n]", biasOptional.dtype: BF16}
  nibbles-not-transposed:
    holds: weight.contiguous
    when: weight.dtype != INT8
    says: a 4-bit weight is not transposed
    witness: {weight.strides: "[1, k]"}
errors:
  161001: ["*-null"]
  161002:
    [x-rank, weight-rank, antiquantScale-rank, antiquantOffsetOptional-rank, biasOptional-rank, x-format,
     weight-format, antiquantScale-format, antiquantOffsetOptional-format, biasOptional-format, same-depth,
     scale-shape, offset-shape, bias-shape, int8-sizes-fit, x-contiguous,
     antiquantScale-contiguous, antiquantOffsetOptional-contiguous, biasOptional-contiguous, scales-lie-as-weight,
     not-empty]
  361001: [product-has-it]
compared: [offset-as-scale]
untestable:
  quantScaleOptional-*: no valid call has a quantScaleOptional to change
  quantOffsetOptional-*: no valid call has a quantOffsetOptional to change
sample: >-
  weight_quant_sample.sample(lead.dtype, lead.format, product, float4_groups=true,
  longest=65535 if lead.dtype == INT8 else 2**18)
independent: [{x: 0, y: 0}, {"*": -1, x: [], y: n_axis_of_y}]
kernel: quant_matmul_kernel.weight_quantised(arguments)
allows:
  crash-on-one-element: {says: n is at least 2}
oracle: weight_quant.product(arguments)
example:  # with generated data in place of the ones
  args:
    x: {shape: [2, 16], dtype: FLOAT16}
    weight: {shape: [16, 8], dtype: INT8, format: FRACTAL_NZ}
    antiquantScale: {shape: [8], dtype: FLOAT16}
    antiquantOffsetOptional: null
    quantScaleOptional: null
    quantOffsetOptional: null
    biasOptional: null
    antiquantGroupSize: 0
    y: {shape: [2, 8], dtype: FLOAT16}
  result: {}
errata:
  weight.rank: The four axes that the table gives are those of the storage.
  weight.strided: The column allows views, and the notes name only a transposed one. Others are open.
  antiquantScale.strided: It must lie as weight does.
  antiquantOffsetOptional.strided: It must lie as weight does.
earlier:
  "8.5":
    deterministic: false
    deterministic_on_request: [950]
    params: {weight: {lacks: {950: [INT8]}}}
    left_out:
      mx: {when: scale.dtype == FLOAT8_E8M0, says: "MX, whose weight and scale the page gives as (n, k) and as (k, n)"}
    rules:
      int8-sizes-fit: {holds: "max(k, n) <= 65535", when: null, says: k and n are below 2^16}
      int8-by-column: null
      offset-as-scale: null
      offset-shape: {holds: offset == null or offset.shape == scale.shape, says: the offset has the scale's shape}
      whole-groups:
        holds: k % max(group, 64) == 0 and k % 64 == 0 and n % 64 == 0
        says: k and n fill blocks of 32 bytes, and k whole groups
      row-bias: {holds: bias == null or bias.rank == 2, says: "the bias is (1, n), as both tables allow"}
    compared: [whole-groups, row-bias]
    sample: weight_quant_sample.sample(lead.dtype, lead.format, product, float4_groups=true, whole_blocks=true)
