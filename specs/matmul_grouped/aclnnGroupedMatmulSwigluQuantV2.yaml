format: 1
op: aclnnGroupedMatmulSwigluQuantV2
extends: grouped_swiglu_lists
page: ops-transformer/gmm/grouped_matmul_swiglu_quant_v2/docs/aclnnGroupedMatmulSwigluQuantV2.md
header: aclnn_grouped_matmul_swiglu_quant_v2.h
products: [950, a3, a2]
deterministic: true
params:
  x:
    in: tensor
    dtypes: [INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT4_E2M1, HIFLOAT8]
    except: {"950": [INT4, INT32], a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT4_E2M1, HIFLOAT8]}
    rank: 2
    strided: true
    values: &moderate
      {min: -16 if x.dtype == HIFLOAT8 else -inf, max: 16 if x.dtype == HIFLOAT8 else inf, finite: x.dtype == HIFLOAT8}
  weight:
    in: tensor_list
    dtypes: [INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT4_E2M1, HIFLOAT8]
    formats: [ND, FRACTAL_NZ]
    except: {"950": [INT4, INT32, FRACTAL_NZ], a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT4_E2M1, HIFLOAT8]}
    rank: [2, 5]
    storage: tiled_shape(weight) if weight.rank <= 3 else null
    values: *moderate
  weightScale:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, UINT64, FLOAT8_E8M0]
    except: {"950": [UINT64], a3 a2: [FLOAT8_E8M0]}
    rank: [1, 4]
    strided: true
  weightAssistMatrix: {in: tensor_list, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  bias: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  xScale: {in: tensor, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}, rank: [1, 3], strided: true}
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
    dtypes: [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT4_E2M1, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT4_E2M1, HIFLOAT8]}
    rank: 2
    strided: true
  outputScale: {inout: tensor, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}, rank: [1, 3], strided: true}
let:
  eights: "[FLOAT8_E4M3FN, FLOAT8_E5M2]"
  rows_950: >-
    [['MX', eights, eights, e8, e8, eights, e8],
     ['MX', [FLOAT4_E2M1], [FLOAT4_E2M1], e8, e8, [FLOAT4_E2M1] + eights, e8],
     ['F8', eights, eights, [FLOAT, BF16], [FLOAT], eights, [FLOAT]],
     ['A8W8', [INT8], [INT8], [FLOAT, BF16, FLOAT16], [FLOAT], [INT8], [FLOAT]],
     ['F8', [HIFLOAT8], [HIFLOAT8], [FLOAT, BF16], [FLOAT], [HIFLOAT8], [FLOAT]]]
  column_steps: "[2, 2, 4]"
  usual_layouts: "['plain'] if is_950 else ['tiles', 'plain']"
  may_list: false
rules:
  one-matrix-of-experts:
    holds: len(weight) == 1 and w0.rank == 3
    products: [950]
    says: weight is one tensor of three axes
    witness: {listed: "true"}
  one-member:
    holds: len(weight) <= 1
    products: [a3, a2]
    says: weight is one tensor, as the error table demands; the notes allow one for each expert
    witness: {listed: "true", sizes: "[3, 20, 256, 64]"}
  int8-in-tiles:
    holds: w0.format != ND
    when: mode == 'A8W8'
    products: [a3, a2]
    says: INT8 weights are in FRACTAL_NZ
    witness: {rows: "table[:1]", layouts: "['plain']"}
  tiles-have-their-format:
    holds: not in_tiles or w0.format != ND
    products: [a3, a2]
    says: a weight in ND has no tiles
errors:
  161001: ["*-null"]
  161002:
    [x-rank, weight-rank, weightScale-rank, xScale-rank, groupList-rank, output-rank, outputScale-rank, x-format,
     weightScale-format, xScale-format, groupList-format, output-format, outputScale-format, some-members, same-count,
     members-alike, tile-shape, same-depth, weightScale-shape, xScale-shape, output-shape, outputScale-shape,
     groupList-length, x-not-empty, columns-fit, depth-fits, groups-fit, columns-aligned, depth-of-nibbles,
     dequantMode-of-the-mode, modes-on-950, bias-reserved, assist-of-the-mode, assist-shape, weightAssistMatrix-dtype,
     weightAssistMatrix-format, weightAssistMatrix-rank, smoothing-of-the-mode, smoothScale-dtype, smoothScale-format,
     smoothScale-rank, weight-format, int8-in-tiles, one-matrix-of-experts]
compared: [one-member, view-of-tiles, tuning-of-the-mode, dequantDtype-unused]
kernel: grouped_requantised.kernel(arguments)
oracle: grouped_requantised.quantised(arguments)
errata:
  x.dtypes: The table lacks the INT4 and INT32 of the constraints and the header.
  weight.dtypes: The table does not say which product has which. The constraints do.
  weightScale.dtypes: The table does not say which product has which. The constraints do.
  weight.strided: The column allows views, which a tensor in tiles cannot be. One in ND is judged, and drawn transposed.
  weight: The error table refuses a list of several, which the notes for A2 and A3 describe. It is open there.
  x: The error table refuses an empty one, and the notes for 950 allow an M of 0. The notes are followed.
  tuningConfigOptional: The error table refuses one outside A4W4, which both examples pass. So it is open.
  formula: The MX exponent has the brackets of rounding to the nearest, where the MX standard rounds down. Either passes.
  example: Its weights have 117 million elements or more.
earlier:
  "9.1":
    let: {column_steps: "[2, 128, 128]"}
  "9.0":
    params:
      weight: {rank: [3, 5]}
      weightScale: {rank: [2, 4]}
      weightAssistMatrix: {rank: 2, strided: false}
    let: {grouped_modes: "['A8W4']"}
    rules:
      lone-expert-stacked: null
      smoothing-given:
        holds: smoothScale != null
        when: mode == 'A4W4'
        products: [a3, a2]
        says: INT4 times INT4 is smoothed, as in the table of dtypes
      tuning-of-the-mode: {holds: tuningConfigOptional == null, says: tuningConfigOptional is null}
    draw:
      tuningConfigOptional: "null"
      smoothScale: "pick([[g], [g, n // 2]]) if mode == 'A4W4' else null"
    errors: {161002: [one-member]}
    compared: [view-of-tiles, tuning-of-the-mode, dequantDtype-unused, smoothing-given]
  "8.5": {page: null}
