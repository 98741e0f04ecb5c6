format: 1
op: aclnnWeightQuantBatchMatmulV2
extends: weight_quant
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
  weight:
    in: tensor
    dtypes: [INT8, INT4, FLOAT8_E4M3FN, HIFLOAT8, INT32, FLOAT, FLOAT4_E2M1]
    formats: [ND, FRACTAL_NZ]
    except:
      a3 a2 310p: [FLOAT8_E4M3FN, HIFLOAT8, FLOAT, FLOAT4_E2M1]
      310p: [INT4, INT32]
    unclear: {950 310p: [FRACTAL_NZ]}
    rank: 2
    storage: tiled_shape(weight)
    made_by:
      - when: weight.dtype == INT4 and weight.format == FRACTAL_NZ
        source: INT32
        calls:
          - aclnnConvertWeightToINT4Pack(source, made)
  antiquantScale:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT8_E8M0, UINT64, INT64]
    except: {950 310p: [UINT64, INT64], a3 a2 310p: [FLOAT8_E8M0], 310p: [BF16]}
    rank: [1, 2]
  antiquantOffsetOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, BF16, INT32]
    except: {950 310p: [INT32], 310p: [BF16]}
    shape: antiquantScale.shape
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
rules:
  x-fits-per-tensor:
    holds: m * k <= 512000000
    when: per_tensor
    products: [310p]
    says: under a single scale, x has at most 512,000,000 elements
    witness: {x: "[512000001, 1]", weight: "[1, 2]", antiquantScale: "[1]", antiquantGroupSize: 0}
  mx-bias:
    holds: bias.dtype == BF16
    when: bias != null and is_mx and x.dtype == BF16
    products: [950]
    says: the bias is BF16 beside a BF16 x and a FLOAT4 weight
    witness: {weight.dtype: FLOAT4_E2M1, x.dtype: BF16, biasOptional: "[n]", biasOptional.dtype: FLOAT}

  # On 310p the operands may have batches.
  x-rank-max: {holds: x.rank <= 6, products: [310p], says: x has at most 6 axes}
  weight-rank-max: {holds: weight.rank <= 6, products: [310p], says: weight has at most 6 axes}
  biasOptional-rank-max: {holds: bias == null or bias.rank <= 6, products: [310p], says: the bias has at most 6 axes}
  y-rank-max: {holds: y.rank <= 6, products: [310p], says: y has at most 6 axes}
  no-batch:
    holds: all(t == null or t.rank <= 2 for t in [x, weight, bias, y])
    products: [310p]
    says: no tensor has batch axes, which the constraints for 310p allow and the parameter table does not
errors:
  161001: ["*-null"]
  161002:
    ["*-rank", "*-dtype", same-depth, antiquantOffsetOptional-shape, quant-offset-shape, bias-shape, group-size,
     quant-offset-needs-scale, sizes-fit, not-empty, x-contiguous, weight-contiguous, antiquantScale-contiguous,
     antiquantOffsetOptional-contiguous, quantScaleOptional-contiguous, biasOptional-contiguous, y-contiguous,
     scales-lie-as-weight, mx-bias]
  361001: [product-has-it]
compared: [scales-lie-plainly, sizes-fit-clearly]
faults: {codes-truncated: precision, codes-wrap: special-values, result-offset-unsigned: integer-width}
independent: [{x: 0, y: 0}, {"*": -1, x: [], y: n_axis_of_y}]
kernel: quant_matmul_kernel.weight_quantised(arguments)
oracle: weight_quant.product(arguments)
example:  # with generated data in place of the ones
  args:
    x: {shape: [16, 32], dtype: FLOAT16}
    weight: {shape: [32, 16], dtype: INT8}
    antiquantScale: {shape: [16], dtype: FLOAT16}
    antiquantOffsetOptional: null
    quantScaleOptional: null
    quantOffsetOptional: null
    biasOptional: null
    antiquantGroupSize: 0
    y: {shape: [16, 16], dtype: FLOAT16}
  result: {}
errata:
  weight.dtypes: >-
    An INT32 or FLOAT weight holds eight 4-bit elements in each. The tables give it the shape (k, n), but the
    example passes what aclnnConvertWeightToINT4Pack makes, which is (k, n / 8) or a transposed (k / 8, n).
  weight.formats: >-
    The tables for 950 list ND alone. On 310p a FRACTAL_NZ weight is (n, k), against the parameter table.
  x.dtypes: The table has none of the marks that should say what 310p lacks, so that comes from its constraints.
  antiquantScale: On 310p the constraints give it the shape (n, 1) where the others have (1, n); both are open.
  sizes: The error table limits k and n to 65,535, and the constraints for 950 to 2^31 - 1.
allows:
  refuse-long-axis: {says: the page promises no k or n past 65535}
  codes-*: &no_codes {says: only A2 and A3 quantise the result, products: [950, 310p]}
  result-offset-*: *no_codes
  nibbles-*: {says: 310p has no 4-bit weights, products: [310p]}
earlier:
  "9.1":
    # On 950 a FLOAT4 weight may also have groups whose scales have the dtype of x.
    let: {float4_groups: is_mx and scale.dtype == x.dtype}
    rules:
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
    sample: weight_quant_sample.sample(lead.dtype, lead.format, product, float4_groups=true)
  "9.0":
    rules:
      float4-group-mode: {holds: weight.format == FRACTAL_NZ, says: a FLOAT4 weight in groups is FRACTAL_NZ}
      # The table of combinations allows a FLOAT weight the FLOAT bias that the error table refuses.
      mx-bias: {when: bias != null and weight.dtype == FLOAT4_E2M1 and x.dtype == BF16}
    sample: weight_quant_sample.sample(lead.dtype, lead.format, product)
  "8.5":
    products: [950, a3, a2]
    deterministic: false
    deterministic_on_request: [950]
    params:
      weight: {has: {950: [FLOAT8_E5M2]}}
      quantScaleOptional: {except: {}, unclear: {950: [UINT64]}}  # reserved there, with no dtypes
    let:
      is_float8: weight.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
      is_4_bit: is_int4 or is_mx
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
        [x-format, weight-format, "antiquant*-format", "quant*-format", biasOptional-format, nibble-sizes-fit]
    compared: [scales-lie-plainly, sizes-fit-clearly, sizes-aligned]
    sample: weight_quant_sample.sample(lead.dtype, lead.format, product, float4_groups=true, whole_blocks=true)
