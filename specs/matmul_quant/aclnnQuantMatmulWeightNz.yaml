format: 1
op: aclnnQuantMatmulWeightNz
extends: quant_matmul
page: ops-nn/matmul/quant_batch_matmul_v3/docs/aclnnQuantMatmulWeightNz.md
header: aclnn_quant_matmul_weight_nz.h
products: [950, a3, a2, 310p]
params:
  x1:
    in: tensor
    dtypes: [INT8, INT4, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1]
    except: {950 310p: [INT4], a3 a2 310p: [HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1]}
    rank: [2, 6]
  x2:
    in: tensor
    dtypes: [INT8, INT4, INT32, HIFLOAT8, FLOAT4_E2M1, FLOAT, FLOAT8_E4M3FN]
    formats: [FRACTAL_NZ]
    except: {950 310p: [INT4, INT32], a3 a2 310p: [HIFLOAT8, FLOAT4_E2M1, FLOAT, FLOAT8_E4M3FN]}
    unclear: {"950": [FRACTAL_NZ_C0_32]}
    rank: [2, 6]
    storage: tiled_shape(x2, 32 if x2.dtype == FLOAT4_E2M1 else null)
    made_by:
      - when: is_mixed
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, FLOAT8_E4M3FN, &storage, &format)
          - aclnnNpuFormatCast(source, made)
      - when: product == '950'
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
      - when: x2.dtype == INT8
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
      - when: x2.dtype == INT4
        source: INT32
        calls:
          - aclnnConvertWeightToINT4Pack(source, made)
  x1Scale:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT8_E8M0]
    except: {a3 a2 310p: [FLOAT8_E8M0]}
    rank: [1, 7]
  x2Scale:
    in: tensor
    dtypes: [UINT64, INT64, FLOAT, BF16, FLOAT8_E8M0, FLOAT16]
    except: {310p: [BF16], a3 a2 310p: [FLOAT8_E8M0, FLOAT16]}
    rank: [1, 7]
  yScale: {in: tensor, optional: true, dtypes: [UINT64, INT64], except: {a3 a2 310p: [UINT64, INT64]}, rank: 2}
  x1Offset: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  x2Offset: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  yOffset: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  bias:
    {in: tensor, optional: true, dtypes: [INT32, BF16, FLOAT16, FLOAT], except: {310p: [BF16, FLOAT16, FLOAT]}, rank: [1, 3]}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupSize: {in: int64}
  out:
    out: tensor
    dtypes: [FLOAT16, INT8, BF16, INT32, FLOAT]
    except: {310p: [BF16, INT32], a3 a2 310p: [FLOAT]}
    rank: [2, 6]
    shape: "batch + [m, n]"
let:
  static_row: "['K-C', [INT8], [INT8], [null], packed, [null, INT32], (halves if product == '950' else [FLOAT16]) + [INT8]]"
  int8_rows: >-
    [static_row,
     ['K-C', [INT8], [INT8], [null, FLOAT], [FLOAT, BF16], [null, INT32, BF16, FLOAT], [BF16]],
     ['K-C', [INT8], [INT8], [FLOAT], [FLOAT], [null, INT32, FLOAT16, FLOAT], [FLOAT16]],
     ['K-C', [INT8], [INT8], [null], [FLOAT, BF16], [null, INT32], [INT32]]]
  int4_rows: >-
    [['K-C', [INT4], [INT4], [null, FLOAT], [BF16, FLOAT], [null, BF16], [BF16]],
     ['K-C', [INT4], [INT4], [null, FLOAT], [UINT64, FLOAT], [null, INT32], [FLOAT16]],
     ['K-C', [INT8], [INT32], [FLOAT], [UINT64], [null], halves]]
  static_float8_rows: "[['K-C', [code], [code], [null], packed, [null, FLOAT], floats] for code in [HIFLOAT8, FLOAT8_E4M3FN]]"
  dynamic_float8_rows: >-
    [[name, [code], [code], [FLOAT], [FLOAT], [null, FLOAT] if name == 'K-C' else [null], floats]
     for code in [HIFLOAT8, FLOAT8_E4M3FN] for name in ['K-C', 'G-B', 'B-B']]
  mx_codes: "[FLOAT8_E4M3FN, FLOAT4_E2M1]"
  mx_rows: "[['MX', [code], [code], [FLOAT8_E8M0], [FLOAT8_E8M0], [null, FLOAT], floats] for code in mx_codes]"
  mixed_results: halves
  mixed_rows: >-
    [row for half in mixed_results for row in
     [['MX', [FLOAT8_E4M3FN], [FLOAT4_E2M1], [FLOAT8_E8M0], [FLOAT8_E8M0], [null, half], [half]],
      ['T-CG', [FLOAT8_E4M3FN], [FLOAT4_E2M1], [null], [half], [null], [half]]]]
  combinations: >-
    int8_rows + static_float8_rows + dynamic_float8_rows + mx_rows + mixed_rows if product == '950'
    else [static_row, ['K-C', [INT8], [INT8], [FLOAT], [FLOAT], [null, INT32], [FLOAT16]]] if product == '310p'
    else int8_rows + int4_rows
  # The formulas add any floating bias last, and those of aclnnQuantMatmulV5 add this one first.
  bias_is_inner: >-
    [false] if bias == null else [true] if bias.dtype == INT32 else [true, false] if x2Scale.dtype in packed else [false]
  last_axes: "max(shape1[-1], shape2[-1])"
  needs_y: is_shifted or mode == 'T-CG'
left_out:
  float-words: {when: x2.dtype == FLOAT, products: [950], says: "FLOAT4 in FLOAT words, whose tiles no page gives"}
  int4-offset:
    when: x2.dtype == INT4 and x2Offset != null
    products: [a3, a2]
    says: INT4 with x2Offset, which the table of dtypes allows where the formulas have none
rules:
  reserved-unused:
    holds: all(t == null or t.numel == 0 for t in [x1Offset] + ([] if needs_y else [yScale, yOffset]))
    says: x1Offset is null or empty, and so are yScale and yOffset in the modes that have none
    witness: {x1Offset: "[m]"}
  needs-no-y:
    holds: not needs_y
    products: [950, a3, a2]
    says: the mode needs neither yScale nor yOffset, both of which the error table refuses
    witness: {rows: "[row for row in combinations if row[0] == 'T-CG' or INT32 in row[2]]"}
  x1Scale-contiguous: {holds: "x1Scale == null or x1Scale.contiguous or mode != 'K-C'", says: a scale for each row is contiguous}
  x2Scale-contiguous: {holds: "x2Scale.contiguous or mode != 'K-C'", says: a scale for each column is contiguous}
  scales-lie-as-operands: {products: [950]}
  last-axes-fit:
    holds: >-
      last_axes <= 65535
      or (product != '310p' and x2.dtype == INT8 and x2Scale.dtype in [FLOAT, BF16] and x1Scale != null)
    products: [a3, a2, 310p]
    says: no last axis passes 65,535, but on A2 and A3 for INT8 with two floating scales
    witness: &long
      {rows: "[static_row]", x1: "[1, 65536]", x1.strides: "null", x2: "[65536, 2]", x2.strides: "null",
       transposeX1: "false", transposeX2: "false", x2Scale: "[2]", x2Offset: "null", bias: "null"}
  shifted-layout:
    holds: plain_x1 and x1.rank == 2 and k < 29576
    when: is_shifted
    products: [a3, a2]
    says: for INT8 times INT4, x1 is a plain matrix with a k below 29,576
    witness: {rows: "int4_rows[2:]", ignores: "'layout'"}
  int4-layout:
    holds: plain_x1 and x1.rank == 2 and x2.rank == 2
    when: x2.dtype == INT4
    products: [a3, a2]
    says: INT4 has no batches and a plain x1, as the page of aclnnQuantMatmulV5 asks
    witness: {ignores: "'layout'"}
  column-scales-beside-rows:
    holds: x1Scale == null or x2Scale.shape == [n]
    products: [310p]
    says: beside an x1Scale there is a scale for each column
  float-layout:
    holds: plain_x1 and (not is_mixed or (x1.rank == 2 and x2.rank == 2 and transposeX2 == (mode == 'MX')))
    when: is_mixed or (x1.dtype != INT8 and x1Scale != null)
    products: [950]
    says: a floating x1 with scales is not transposed. FLOAT8 times FLOAT4 has no batches, and x2 is (n, k) in MX alone
    witness: {ignores: "'layout'"}
  mixed-alignment:
    holds: (k % 64 == 0 and n % 64 == 0) if early else n % 8 == 0 and (k % 8 == 0 if mode == 'MX' else k % 32 == 0 and k >= 64)
    when: is_mixed
    products: [950]
    says: k and n are the multiples that FLOAT8 times FLOAT4 needs
    witness: {rows: mixed_rows, x1: "[2, 34]"}
  mixed-group-size:
    holds: groupSize in [32, 4295032864]
    when: is_mixed
    products: [950]
    says: groupSize is one of the two values that the table gives FLOAT8 times FLOAT4
    witness: {rows: mixed_rows, groupSize: 65568}
  float4-columns:
    holds: n > 2 or transposeX2
    when: x1.dtype == FLOAT4_E2M1
    products: [950]
    says: two FLOAT4 operands have an n above 2, unless x2 is transposed
    witness: {x2: "[k, 2]", x2.strides: "null", transposeX2: "false"}
errors:
  161001: [x1-null, x2-null, x2Scale-null, out-null]
  161002:
    [not-empty, x1-dtype, x2-dtype, bias-dtype, x1Scale-dtype, x2Scale-dtype, x2Offset-dtype, out-dtype,
     x1-format, x2-format, bias-format, x1Scale-format, x2Scale-format, x2Offset-format, out-format,
     x1-rank, x2-rank, bias-rank, x1Scale-rank, x2Scale-rank, x2Offset-rank, out-rank,
     same-depth, batches-broadcast, x1Scale-shape, x2Scale-shape, x2Offset-shape, bias-shape, out-shape,
     reserved-unused, group-size, group-size-unused]
compared: [needs-no-y, mx-bias-shape]
untestable:
  x1Offset-[dfc]*: no valid call has an x1Offset to change
  x1Offset-rank-max: no valid call has an x1Offset to change
  y*-[dfc][ot][yrn]*: no valid call has a yScale or a yOffset to change
  y*-rank-m*: no valid call has a yScale or a yOffset to change
draw:
  rows: "[row for row in combinations if row[0] != 'T-CG' and INT32 not in row[2]]"
sample: >-
  quant_matmul_sample.sample([row for row in rows if lead.dtype in row[1]], product, lead.rank, true, ignores, early,
  scales_have_batches, mixed_scales_pair)
independent:
  - {x1: m_axis, x1Scale: m_axis_of_scale, out: -2}
  - {x2: n_axis, x2Scale: n_axis_of_scale, yScale: -1, x2Offset: -1, yOffset: -1, bias: -1, out: n_axis_of_out}
  - {x1: "range(-6, -2)", x2: "range(-6, -2)", x1Scale: batch_axes_of_scale, x2Scale: batch_axes_of_scale, bias: -3,
     out: "range(-6, -2)"}
kernel: quant_matmul_kernel.both_quantised(arguments)
oracle: quant_matmul.product(arguments)
example:  # with generated data in place of the ones
  args:
    x1: {shape: [5, 32], dtype: INT8}
    x2: {shape: [32, 32], dtype: INT8, format: FRACTAL_NZ}
    x1Scale: null
    x2Scale: {shape: [32], dtype: UINT64}
    yScale: null
    x1Offset: null
    x2Offset: null
    yOffset: null
    bias: {shape: [32], dtype: INT32}
    transposeX1: false
    transposeX2: false
    groupSize: 0
    out: {shape: [5, 32], dtype: FLOAT16}
  result: {}
errata:
  x1.strided: The column allows views, and the notes only a transposed one.
  x2.strided: As for x1.
  x2.rank: The 4 to 8 axes that the table gives are those of the storage.
  x2.formats: >-
    An example for 950 passes FRACTAL_NZ_C0_32. The table gives every dtype tiles 32 wide, but the APIs that
    make INT4 tiles give them 64.
  x1Scale.dtypes: The table denies 310p FLOAT, which its row of dtypes has.
  x2Scale.dtypes: The table denies 310p FLOAT, which its row of dtypes has.
  x1Scale.rank: The table leaves out 2, which the scales of blocks have.
  x2Scale.rank: The table leaves out 2, which the scales of blocks have.
  bias.rank: The table leaves out 2, which the bias of FLOAT8 times FLOAT4 has.
  yOffset: As for aclnnQuantMatmulV5, either of two results passes.
allows:
  "*group-*": {says: only 950 has groups, products: [a3, a2, 310p]}
  scales-of-first-batch: {says: only 950 has scales for each matrix of a batch, products: [a3, a2, 310p]}
  nibbles-unsigned: {says: only A2 and A3 take INT4, products: [950, 310p]}
  outer-bias-*: {says: 310p has no floating bias, products: [310p]}
  integer-sums-*: {says: 310p has no INT32 out, products: [310p]}
  "*-element": {says: the page allows neither k nor n to be 1}
  column-path: {says: the page allows neither k nor n to be 1}
earlier:
  "9.1":
    params: {x1Scale x2Scale: {rank: [1, 3]}}
    let: {dynamic_float8_rows: "[]", scales_have_batches: false}
  "9.0":
    params:
      x1: {lacks: {950: [HIFLOAT8, FLOAT4_E2M1]}}
      x2: {lacks: {950: [HIFLOAT8]}}
      x2Scale: {lacks: {950: [FLOAT16]}}
    let:
      static_float8_rows: "[]"
      mx_codes: "[FLOAT8_E4M3FN]"
      mixed_results: "[BF16]"
      mixed_scales_pair: false
      early: true
    rules:
      last-axes-fit: {holds: last_axes <= 65535, products: [950, a3, a2, 310p], says: "no last axis passes 65,535"}
      float-layout: {when: is_mixed, says: "FLOAT8 times FLOAT4 has a plain x1 and no batches, and x2 is (n, k) in MX alone"}
      not-empty:
        holds: all(t == null or t.numel > 0 for t in [x1, x2, x2Scale, x2Offset, bias, out])
        says: no operand, x2Scale, offset, bias or result is empty
      float4-depth: null
      float4-columns: null
    open: [x1Scale-dtype, x1Scale-format, x1Scale-rank, x1Scale-shape]
    errors: {161002: [last-axes-fit]}
  "8.5":
    products: [950, a3, a2]
    deterministic: [950]
    params:
      x1: {lacks: {a3 a2: [INT4]}}
      x2: {lacks: {950: [FLOAT8_E4M3FN], a3 a2: [INT4, INT32]}}
      yScale: {has: {a3 a2: [UINT64, INT64]}}
      out: {strided: true, lacks: {950: [FLOAT]}}
    let: {mx_codes: "[]", int4_rows: "[]"}
    rules: {shifted-layout: null, int4-layout: null}
