format: 1
op: aclnnWeightQuantBatchMatmulV2
extends: aclnn
page: ops-nn/matmul/weight_quant_batch_matmul_v2/docs/aclnnWeightQuantBatchMatmulV2.md
header: aclnn_weight_quant_batch_matmul_v2.h
products: [950, a3, a2, 310p]
deterministic: [950]
deterministic_on_request: [a3, a2, 310p]
lead: weight
params:
  x:
    in: tensor
    dtypes: [FLOAT16, BF16]
    except: {310p: [BF16]}
    rank: 2
    dims: [m, k]
    values: {summed: "x.shape[-1]", min: -8, max: 8}
  weight:
    in: tensor
    dtypes: [INT8, INT4, FLOAT8_E4M3FN, HIFLOAT8, INT32, FLOAT, FLOAT4_E2M1]
    formats: [ND, FRACTAL_NZ]
    except:
      a3 a2 310p: [FLOAT8_E4M3FN, HIFLOAT8, FLOAT, FLOAT4_E2M1]
      310p: [INT4, INT32]
    unclear: {"950": [INT32, FLOAT, FRACTAL_NZ], a3 a2: [INT32], 310p: [FRACTAL_NZ]}
    rank: 2
    dims: [k, n]
    storage: tiled_shape(weight)
    made_by:
      - when: weight.dtype == INT4 and weight.format == FRACTAL_NZ
        source: INT32
        calls:
          - aclnnConvertWeightToINT4Pack(source, made)
    values: {min: -128, max: 127}
  antiquantScale:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT8_E8M0, UINT64, INT64]
    except: {950 310p: [UINT64, INT64], a3 a2 310p: [FLOAT8_E8M0], 310p: [BF16]}
    rank: [1, 2]
    values: {min: 2**-6 if is_mx else -2, max: 2, finite: true}
  antiquantOffsetOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, BF16, INT32]
    except: {950 310p: [INT32], 310p: [BF16]}
    shape: antiquantScale.shape
    values: {min: -16, max: 16, finite: true}
  quantScaleOptional: {in: tensor, optional: true, dtypes: [UINT64], except: {"950": [UINT64]}, rank: [1, 2]}
  quantOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT], except: {"950": [FLOAT]}, rank: [1, 2]}
  biasOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, FLOAT, BF16]
    except: {a3 a2 310p: [BF16], 310p: [FLOAT]}
    rank: [1, 2]
  antiquantGroupSize: {in: int32}
  y:
    out: tensor
    dtypes: [FLOAT16, BF16, INT8]
    except: {"950": [INT8]}
    rank: 2
    shape: "[m, n]"
let:
  m: x.shape[-2]
  k: x.shape[-1]
  n: weight.shape[-1]
  group: antiquantGroupSize
  scale: antiquantScale
  offset: antiquantOffsetOptional
  bias: biasOptional
  is_mx: weight.dtype in [FLOAT4_E2M1, FLOAT]
  is_float8: weight.dtype in [FLOAT8_E4M3FN, HIFLOAT8]
  weight_is_k_by_n: weight.dtype not in [INT32, FLOAT] and (weight.format != FRACTAL_NZ or product != '310p')
  per_tensor: group == 0 and scale.shape in [[1], [1, 1]]
  per_channel: group == 0 and (scale.shape == [n] or (scale.shape == [1, n] and product != '310p'))
  per_group: group > 0 and scale.shape == [ceil_div(k, group), n]
  scales_lie_as_weight: >-
    all(is_transposed(t) == is_transposed(weight) for t in [scale, offset]
        if t != null and t.rank == 2 and min(t.shape + weight.shape) > 1)
rules:
  # Shapes
  same-depth: {holds: "k == weight.shape[-2]", when: weight_is_k_by_n, says: x and weight agree on k}
  not-empty: {holds: x.numel > 0 and weight.numel > 0, says: neither x nor weight is empty}
  sizes-fit:
    holds: max(k, n) <= 65535 and m <= (65535 if is_transposed(x) else 2**31 - 1)
    products: [a3, a2, 310p]
    says: k and n are below 2^16, and so is m if x is transposed; else it is below 2^31
    witness: {x: "[2, 65536]", weight: "[65536, 2]"}
  sizes-fit-clearly:
    holds: max(k, n) <= 65535 and m < 2**31
    products: [950]
    says: k and n are within the error table's limit, which the constraints for 950 lift
  x-fits-per-tensor:
    holds: m * k <= 512000000
    when: per_tensor
    products: [310p]
    says: under a single scale, x has at most 512,000,000 elements
    witness: {x: "[512000001, 1]", weight: "[1, 2]", antiquantScale: "[1]", antiquantGroupSize: 0}
  scale-shape:
    holds: per_tensor or per_channel or per_group
    says: antiquantScale has one element, one for each column, or one for each group and column
  group-size:
    holds: group == 32 if is_mx else group == 0 or (32 <= group < k and group % 32 == 0)
    says: antiquantGroupSize is 32 for MX, and else 0 or a multiple of 32 below k
  bias-shape:
    holds: bias.shape in [[n], [1, n]]
    when: bias != null and weight_is_k_by_n and (product != '310p' or max(x.rank, weight.rank, bias.rank) == 2)
    says: the bias has one element for each column
  nibbles-fill-bytes:
    holds: (k if is_transposed(weight) else n) % 2 == 0 and (n % 2 == 0 or product != '950')
    when: weight.dtype in [INT4, FLOAT4_E2M1]
    products: [950, a3, a2]
    says: the inner axis of a 4-bit weight is even, and on 950 so is its last
    witness: {weight.dtype: INT4, x: "[2, 3]", weight: "[3, 3]", weight.strides: "[3, 1]"}

  # Views
  x-contiguous:
    holds: x.contiguous or (is_transposed(x) and product != '950')
    says: x is contiguous or, but for 950, transposed
  weight-contiguous: {holds: weight.contiguous or is_transposed(weight), says: weight is contiguous or transposed}
  antiquantScale-contiguous:
    holds: scale.contiguous or is_transposed(scale)
    says: antiquantScale is contiguous or transposed
  antiquantOffsetOptional-contiguous:
    holds: offset == null or offset.contiguous or is_transposed(offset)
    says: antiquantOffsetOptional is contiguous or transposed
  quantScaleOptional-contiguous:
    holds: all(t == null or t.contiguous for t in [quantScaleOptional, quantOffsetOptional])
    says: quantScaleOptional and quantOffsetOptional are contiguous
  scales-lie-as-weight:
    holds: scales_lie_as_weight
    products: [950]
    says: the scales and offsets of groups are transposed if weight is, and only then
    witness: &crossed
      {x: "[2, 64]", x.strides: "[64, 1]", weight: "[64, 4]", weight.strides: "[1, 64]", antiquantGroupSize: 32,
       antiquantScale: "[2, 4]", antiquantScale.strides: "[4, 1]", antiquantOffsetOptional: "null", biasOptional: "null"}
  scales-lie-plainly:
    holds: scales_lie_as_weight
    products: [a3, a2, 310p]
    says: the scales and offsets of groups lie as weight does, which the page settles for 950 alone
    witness: *crossed
  tiled-weight-mode:
    holds: >-
      min(k, n) > 1 and (per_channel and (weight.dtype == INT8 or is_transposed(weight))
      or per_group and weight.dtype == INT4 and weight.contiguous and x.contiguous
      and group in [64, 128] and k % group == 0 and n % 64 == 0)
    when: weight.format == FRACTAL_NZ
    products: [a3, a2]
    says: a FRACTAL_NZ weight is used in one of the three listed ways

  # Dtypes that go together
  scale-as-x:
    holds: scale.dtype == (FLOAT8_E8M0 if is_mx else x.dtype) and (offset == null or offset.dtype == x.dtype)
    says: >-
      the scale and offset have the dtype of x, or the scale is FLOAT8_E8M0 for MX. The page does not say how
      an integer scale is encoded
  bias-follows-x:
    holds: >-
      bias.dtype == x.dtype and (x.dtype == FLOAT16 or product == '950')
      or [x.dtype, bias.dtype] == [BF16, FLOAT] and not (is_mx or is_float8)
    when: bias != null
    says: the bias has a dtype that is listed beside those of x and weight
  mx-bias:
    holds: bias.dtype == BF16
    when: bias != null and is_mx and x.dtype == BF16
    products: [950]
    says: the bias is BF16 beside a BF16 x and a FLOAT4 weight
    witness: {weight.dtype: FLOAT4_E2M1, x.dtype: BF16, biasOptional: "[n]", biasOptional.dtype: FLOAT}
  y-as-x: {holds: y.dtype == x.dtype, when: quantScaleOptional == null, says: y has the dtype of x}
  float-weight-mode:
    holds: offset == null and (is_mx or per_channel)
    when: is_mx or is_float8
    products: [950]
    says: a floating weight has no offset, and one of 8 bits is scaled by column
    witness: {weight.dtype: HIFLOAT8, antiquantOffsetOptional: scale.shape}

  # Quantised results
  result-not-quantised:
    holds: quantScaleOptional == null
    says: there is no quantScaleOptional, of which the page gives neither the encoding nor the rounding
    witness: {quantScaleOptional: "[n]", quantScaleOptional.dtype: UINT64, y.dtype: INT8}
  quant-offset-needs-scale:
    holds: quantOffsetOptional == null or quantScaleOptional != null
    says: quantOffsetOptional comes with quantScaleOptional
    witness: {quantOffsetOptional: "[n]", quantOffsetOptional.dtype: FLOAT}
  quant-offset-shape:
    holds: quantOffsetOptional.shape == quantScaleOptional.shape
    when: null not in [quantScaleOptional, quantOffsetOptional]
    says: quantOffsetOptional has the shape of quantScaleOptional
    witness:
      {quantScaleOptional: "[n]", quantScaleOptional.dtype: UINT64, quantOffsetOptional: "[n + 1]",
       quantOffsetOptional.dtype: FLOAT, y.dtype: INT8}

  # On 310p the operands may have batches.
  x-rank-max: {holds: x.rank <= 6, products: [310p], says: x has at most 6 axes}
  weight-rank-max: {holds: weight.rank <= 6, products: [310p], says: weight has at most 6 axes}
  biasOptional-rank-max: {holds: bias == null or bias.rank <= 6, products: [310p], says: the bias has at most 6 axes}
  y-rank-max: {holds: y.rank <= 6, products: [310p], says: y has at most 6 axes}
  no-batch:
    holds: all(t == null or t.rank <= 2 for t in [x, weight, bias, y])
    products: [310p]
    says: no tensor has batch axes, which the constraints for 310p allow and the parameter table does not
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161001: ["*-null"]
  161002:
    ["*-rank", "*-dtype", same-depth, antiquantOffsetOptional-shape, quant-offset-shape, bias-shape, group-size,
     quant-offset-needs-scale, sizes-fit, not-empty, x-contiguous, weight-contiguous, antiquantScale-contiguous,
     antiquantOffsetOptional-contiguous, quantScaleOptional-contiguous, scales-lie-as-weight, mx-bias]
  361001: [product-has-it]
compared: [scales-lie-plainly, sizes-fit-clearly]
untestable:
  quantScaleOptional-*: no valid call has a quantScaleOptional to change
  quantOffsetOptional-*: no valid call has a quantOffsetOptional to change
sample: weight_quant.sample(lead.dtype, lead.format, product)
data: weight_quant.exact_if_long(x, antiquantScale, antiquantOffsetOptional)
independent: [{x: 0, y: 0}, {"*": -1, x: []}]
oracle: weight_quant.product(x, weight, antiquantScale, antiquantOffsetOptional, biasOptional, antiquantGroupSize)
errata:
  weight.dtypes: >-
    An INT32 or FLOAT weight holds eight 4-bit elements in each. This page gives it the shape (k, n), and that
    of aclnnConvertWeightToINT4Pack the shape (k, n / 8).
  weight.formats: >-
    The tables for 950 list ND alone. On 310p a FRACTAL_NZ weight is (n, k), against the parameter table.
  x.dtypes: The table has none of the marks that should say what 310p lacks, so that comes from its constraints.
  antiquantScale: On 310p the constraints give it the shape (n, 1) where the others have (1, n); both are open.
  sizes: The error table limits k and n to 65,535, and the constraints for 950 to 2^31 - 1.
allows:
  refuse-long-axis: {says: the page promises no k or n past 65535}
earlier:
  "9.1":
    # On 950 a FLOAT4 weight may also have groups whose scales have the dtype of x.
    let: {float4_groups: is_mx and scale.dtype == x.dtype}
    rules:
      scale-as-x:
        holds: >-
          (float4_groups or scale.dtype == (FLOAT8_E8M0 if is_mx else x.dtype))
          and (offset == null or offset.dtype == x.dtype)
      group-size: {when: not float4_groups}
      float4-group-size:
        holds: group >= 32 and group % 32 == 0
        when: float4_groups
        products: [950]
        says: the groups of a FLOAT4 weight are a multiple of 32 long
        witness:
          {weight.dtype: FLOAT4_E2M1, antiquantScale.dtype: x.dtype, antiquantScale: "[ceil_div(k, 48), n]",
           antiquantGroupSize: 48}
      float4-group-mode:
        holds: group == 32 < k and weight.contiguous
        when: float4_groups
        products: [950]
        says: >-
          a FLOAT4 weight in groups is not transposed, and has several groups of 32. For longer groups the
          page gives the scale two shapes
        witness:
          {weight.dtype: FLOAT4_E2M1, antiquantScale.dtype: x.dtype, antiquantScale: "[ceil_div(k, 64), n]",
           antiquantGroupSize: 64}
    errors: {161002: [float4-group-size]}
    sample: weight_quant.sample(lead.dtype, lead.format, product, float4_groups=true)
  "9.0":
    rules:
      float4-group-mode: {holds: weight.format == FRACTAL_NZ, says: a FLOAT4 weight in groups is FRACTAL_NZ}
      # The table of combinations allows a FLOAT weight the FLOAT bias that the error table refuses.
      mx-bias: {when: bias != null and weight.dtype == FLOAT4_E2M1 and x.dtype == BF16}
    sample: weight_quant.sample(lead.dtype, lead.format, product)
  "8.5":
    products: [950, a3, a2]
    deterministic: false
    deterministic_on_request: [950]
    params:
      weight: {has: {950: [FLOAT8_E5M2]}}
      quantScaleOptional: {except: {}, unclear: {950: [UINT64]}}  # reserved there, with no dtypes
    let:
      is_float8: weight.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
      is_4_bit: weight.dtype in [INT4, FLOAT4_E2M1]
      aligned: all(size % (64 if is_4_bit else 32) == 0 for size in [k, n])
    rules:
      float4-group-mode:
        holds: group == 32 < k
        says: a FLOAT4 weight in groups has several of 32, a limit that may be meant for MX alone
      mx-bias: {when: bias != null and is_mx and x.dtype == BF16}
      sizes-fit-clearly: {says: "k and n are within the parameter table's limit, which 950 lifts for 8 bits"}
      nibble-sizes-fit:
        holds: max(k, n) <= 65535
        when: is_4_bit
        products: [950]
        says: k and n of a 4-bit weight are below 2^16
        witness:
          {weight.dtype: INT4, x: "[2, 65536]", weight: "[65536, 64]", weight.strides: "[64, 1]",
           antiquantScale: "[64]", antiquantScale.strides: "[1]", antiquantScale.dtype: x.dtype,
           antiquantOffsetOptional: "null", biasOptional: "null", antiquantGroupSize: 0}
      nibble-sizes-aligned:
        holds: aligned
        when: is_4_bit
        products: [950]
        says: k and n of a 4-bit weight fill 32-byte blocks
        witness:
          {weight.dtype: INT4, x: "[2, 48]", weight: "[48, 64]", weight.strides: "[64, 1]",
           antiquantScale: "[64]", antiquantScale.strides: "[1]", antiquantScale.dtype: x.dtype,
           antiquantOffsetOptional: "null", biasOptional: "null", antiquantGroupSize: 0}
      sizes-aligned:
        holds: aligned
        products: [a3, a2]
        says: k and n fill 32-byte blocks, as the parameter table asks and the product's own note does not
    errors:
      161002:
        [x-format, weight-format, "antiquant*-format", "quant*-format", biasOptional-format,
         biasOptional-contiguous, y-contiguous, nibble-sizes-fit]
    compared: [scales-lie-plainly, sizes-fit-clearly, sizes-aligned]
    sample: weight_quant.sample(lead.dtype, lead.format, product, float4_groups=true, aligned=true)
