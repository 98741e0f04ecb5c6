format: 1
op: aclnnGroupedMatmulSwigluQuantWeightNzV2
extends: grouped_swiglu_lists
page: ops-transformer/gmm/grouped_matmul_swiglu_quant_v2/docs/aclnnGroupedMatmulSwigluQuantWeightNzV2.md
header: aclnn_grouped_matmul_swiglu_quant_weight_nz_v2.h
products: [950, a3, a2]
deterministic: true
params:
  x:
    in: tensor
    dtypes: [INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    except: {"950": [INT8, INT4, INT32], a3 a2: [FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]}
    rank: 2
    strided: true
  weight:
    in: tensor_list
    dtypes: [INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    formats: [FRACTAL_NZ]
    except: {"950": [INT8, INT4, INT32], a3 a2: [FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]}
    rank: [2, 5]
    storage: >-
      tiled_shape(weight, 32 if weight.dtype == FLOAT4_E2M1 and is_transposed(weight) else null)
      if weight.rank <= 3 else null
  weightScale:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, UINT64, FLOAT8_E8M0]
    except: {"950": [FLOAT, FLOAT16, BF16, UINT64], a3 a2: [FLOAT8_E8M0]}
    rank: [1, 4]
    strided: true
  weightAssistMatrix: {in: tensor_list, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  bias: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  xScale:
    {in: tensor, dtypes: [FLOAT, FLOAT8_E8M0], except: {"950": [FLOAT], a3 a2: [FLOAT8_E8M0]}, rank: [1, 3], strided: true}
  smoothScale: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true}
  dequantMode: {in: int64}
  dequantDtype: {in: int64}
  quantMode: {in: int64}
  groupListType: {in: int64, choices: [0, 1]}
  tuningConfigOptional: {in: int_array, optional: true}
  # Rows past the group list keep their content.
  output:
    inout: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    except: {"950": [INT8], a3 a2: [FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]}
    rank: 2
    strided: true
  outputScale:
    {inout: tensor, dtypes: [FLOAT, FLOAT8_E8M0], except: {"950": [FLOAT], a3 a2: [FLOAT8_E8M0]}, rank: [1, 3], strided: true}
let:
  rows_950: >-
    [['MX', [FLOAT8_E4M3FN], [FLOAT8_E4M3FN], e8, e8, [FLOAT8_E4M3FN], e8],
     ['MX', fours, fours, e8, e8, fours + [FLOAT8_E4M3FN], e8],
     ['MxA8W4', [FLOAT8_E4M3FN], [FLOAT4_E2M1], e8, e8, [FLOAT8_E4M3FN], e8]]
  column_steps: "[2, 64, 128]"
  usual_layouts: "['view'] if is_950 else ['tiles']"
  may_list: true
left_out:
  listed-mixed:
    when: mode == 'MxA8W4' and by_expert
    products: [950]
    says: FLOAT8 times a FLOAT4 weight for each expert, whose view and tiles the page gives in opposite orders
  transposed-float4:
    when: x.dtype in fours and w0.dtype == FLOAT4_E2M1 and is_transposed(w0)
    products: [950]
    says: FLOAT4 times a transposed FLOAT4_E2M1 weight, whose tiles are wider than those of the same weight beside FLOAT8
rules:
  tiles-in-storage:
    holds: in_tiles or w0.format == FRACTAL_NZ
    says: a view (E, K, N) has the format of its tiles
    witness: {layouts: "['plain']"}
  view-of-matrices:
    holds: not in_tiles
    products: [950]
    says: the view of weight is that of its matrices, as in the example
    witness: {listed: "false", swaps: "false", rows: "table[:1]", sizes: "[2, 4, 64, 128]", weight: "[[2, 4, 4, 16, 32]]"}
  listed-as-they-lie:
    holds: not (by_expert and is_transposed(w0))
    products: [950]
    says: a weight for each expert is not transposed
    witness: {listed: "true", rows: "table[:1]", sizes: "[2, 4, 64, 128]", weight.strides: "[[1, 64]] * 2"}
  mixed-shapes:
    holds: k % 32 == 0 and (n == 0 or n >= 128)
    when: is_plain_view and mode == 'MxA8W4'
    products: [950]
    says: beside FLOAT8 rows, the K of FLOAT4 weights is a multiple of 32, and their N at least 128
    witness: {rows: "table[2:]", sizes: "pick([[2, 4, 48, 128], [2, 4, 64, 64]])"}
  mixed-transposed:
    holds: (is_transposed(w0) or n == 0) and n % 128 == 0
    when: is_plain_view and mode == 'MxA8W4'
    products: [950]
    says: beside FLOAT8 rows, FLOAT4 weights are transposed, and their N is a multiple of 128
    witness: {rows: "table[2:]", sizes: "[2, 4, 64, 192]"}
  not-tuned:
    holds: not tuningConfigOptional
    products: [950]
    says: 950 takes no tuningConfigOptional
    witness: {tuningConfigOptional: "[1]"}
errors:
  161001: ["*-null"]
  161002:
    [x-rank, weight-rank, weightScale-rank, xScale-rank, groupList-rank, output-rank, outputScale-rank, x-format,
     weightScale-format, xScale-format, groupList-format, output-format, outputScale-format, some-members, same-count,
     members-alike, tile-shape, same-depth, weightScale-shape, xScale-shape, output-shape, outputScale-shape,
     groupList-length, x-not-empty, columns-fit, depth-fits, groups-fit, columns-aligned, depth-of-nibbles,
     dequantMode-of-the-mode, modes-on-950, bias-reserved, assist-of-the-mode, assist-shape, weightAssistMatrix-dtype,
     weightAssistMatrix-format, weightAssistMatrix-rank, smoothing-of-the-mode, smoothScale-dtype, smoothScale-format,
     smoothScale-rank, mixed-shapes, not-tuned]
compared: [view-of-tiles, weight-format, tuning-of-the-mode, dequantDtype-unused]
kernel: grouped_requantised.kernel(arguments)
oracle: grouped_requantised.quantised(arguments)
errata:
  weight.rank: Four and five axes are those of the storage. They are the view's too in the example for A2 and A3, but not on 950.
  weight.strided: The column allows views, which a tensor in tiles cannot be, unless it is transposed.
  weight: Its format is in the error table, but the page says that it is ignored.
  x: The error table refuses an empty one, and the notes for 950 allow an M of 0. The notes are followed.
  tuningConfigOptional: The error table refuses one outside A4W4, which the example for A2 and A3 passes. So it is open there.
  formula: >-
    The MX exponent has the brackets of rounding to the nearest, where the MX standard rounds down, and FLOAT4_E1M2 has
    an emax of 1, where aclnnDynamicMxQuant gives 0. Each reading passes.
  example: Its weights have 117 million elements or more.
earlier:
  "9.1":
    let: {column_steps: "[2, 128, 128]", may_list: false}
    left_out: {listed-mixed: null}
    rules:
      one-matrix-of-experts:
        {holds: len(weight) == 1 and not by_expert, products: [950], says: weight is one tensor, witness: {listed: "true"}}
      one-member:
        holds: len(weight) <= 1
        products: [a3, a2]
        says: weight is one tensor, as the error table demands; the notes allow one for each expert
        witness: {listed: "true", sizes: "[3, 20, 256, 64]"}
    errors: {161002: [one-matrix-of-experts]}
    compared: [one-member, view-of-tiles, weight-format, tuning-of-the-mode, dequantDtype-unused]
    errata:
      x.dtypes: &by-product The table does not say which product has which. The constraints do.
      weight.dtypes: *by-product
      weightScale.dtypes: *by-product
  "9.0": {page: null}
