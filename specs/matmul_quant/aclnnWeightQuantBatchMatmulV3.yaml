format: 1
op: aclnnWeightQuantBatchMatmulV3
extends: weight_quant
page: ops-nn/matmul/weight_quant_batch_matmul_v2/docs/aclnnWeightQuantBatchMatmulV3.md
header: aclnn_weight_quant_batch_matmul_v3.h
products: [950, a3, a2]
deterministic: [950]
deterministic_on_request: [a3, a2]
lead: weight
params:
  x:
    in: tensor
    dtypes: [FLOAT16, BF16]
    rank: 2
  weight:
    in: tensor
    dtypes: [INT8, INT4, FLOAT8_E4M3FN, HIFLOAT8, INT32, FLOAT, FLOAT4_E2M1]
    formats: [ND, FRACTAL_NZ]
    except: {a3 a2: [FLOAT8_E4M3FN, HIFLOAT8, FLOAT, FLOAT4_E2M1]}
    unclear: {"950": [FRACTAL_NZ]}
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
    except: {"950": [UINT64, INT64], a3 a2: [FLOAT8_E8M0]}
    rank: [1, 2]
  antiquantOffsetOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, BF16, INT32]
    except: {"950": [INT32]}
    shape: antiquantScale.shape
  quantScaleOptional: {in: tensor, optional: true, dtypes: [UINT64], except: {"950": [UINT64]}, rank: [1, 2]}
  quantOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT], except: {"950": [FLOAT]}, rank: [1, 2]}
  biasOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, FLOAT, BF16]
    except: {a3 a2: [BF16]}
    rank: [1, 2]
  antiquantGroupSize: {in: int32}
  innerPrecise: {in: int32, choices: [0, 1]}
  y:
    out: tensor
    dtypes: [FLOAT16, BF16, INT8]
    except: {"950": [INT8]}
    rank: 2
    shape: "[m, n]"
left_out:
  fast-groups:
    when: innerPrecise == 1 and is_int4 and group > 0
    products: [a3, a2]
    says: innerPrecise 1 on groups of INT4, which loses an amount of accuracy that the page does not give
errors:
  161001: ["*-null"]
  161002:
    ["*-rank", "*-dtype", same-depth, antiquantOffsetOptional-shape, quant-offset-shape, group-size,
     innerPrecise-choice, quant-offset-needs-scale, sizes-fit, not-empty, x-contiguous, weight-contiguous,
     antiquantScale-contiguous, antiquantOffsetOptional-contiguous, quantScaleOptional-contiguous,
     biasOptional-contiguous, y-contiguous, scales-lie-as-weight]
  361001: [product-has-it]
compared: [scales-lie-plainly, sizes-fit-clearly]
draw:
  innerPrecise: 0 if product != '950' and is_int4 and group > 0 else pick([0, 0, 1])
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
    innerPrecise: 1
    y: {shape: [16, 16], dtype: FLOAT16}
  result: {}
errata:
  weight.dtypes: As for aclnnWeightQuantBatchMatmulV2, an INT32 or FLOAT weight has the shape of its words.
  weight.formats: The tables for 950 list ND alone.
  sizes: The error table limits k and n to 65,535, and the constraints for 950 to 2^31 - 1.
allows:
  refuse-long-axis: {says: the page promises no k or n past 65535}
  codes-*: &no_codes {says: only A2 and A3 quantise the result, products: [950]}
  result-offset-*: *no_codes
earlier:
  "9.1":
    let: {float4_groups: is_mx and scale.dtype == x.dtype}
    rules:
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
    sample: weight_quant_sample.sample(lead.dtype, lead.format, product, float4_groups=true)
  "9.0":
    let: {float4_groups: false}
    rules: {float4-group-mode: null}
    left_out: {fast-groups: {products: [950, a3, a2]}}
    draw: {innerPrecise: "0 if is_int4 and group > 0 else pick([0, 0, 1])"}
    sample: weight_quant_sample.sample(lead.dtype, lead.format, product)
  "8.5":
    products: [a3, a2]
    deterministic: false
    deterministic_on_request: false
    errors:
      161002: ["*-format", bias-shape]
