format: 1
op: aclnnQuantMatmulV5
extends: quant_matmul
page: ops-nn/matmul/quant_batch_matmul_v4/docs/aclnnQuantMatmulV5.md
header: aclnn_quant_matmul_v5.h
products: [950, a3, a2, 310p]
lead: x2
params:
  x1:
    in: tensor
    dtypes: &operands [INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]
    except: {a3 a2: &small_floats [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]}
    unclear: {"950": [INT32], 310p: &beside_int8 [INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]}
    rank: [2, 6]
  x2:
    in: tensor
    dtypes: *operands
    formats: [ND, FRACTAL_NZ]
    except: {a3 a2: *small_floats, "950": [FRACTAL_NZ]}
    unclear: {"950": [INT32], 310p: *beside_int8}
    rank: [2, 6]
    storage: tiled_shape(x2)
    made_by:
      - when: x2.format == FRACTAL_NZ
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  x1Scale:
    {in: tensor, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}, rank: [1, 7], strided: true}
  x2Scale:
    in: tensor
    dtypes: [UINT64, INT64, FLOAT, BF16, FLOAT8_E8M0, FLOAT16]
    except: {a3 a2: [FLOAT8_E8M0, FLOAT16]}
    rank: [1, 7]
    strided: true
  yScale: {in: tensor, optional: true, dtypes: [UINT64, INT64], except: {a3 a2: [UINT64, INT64]}, rank: 2}
  x1Offset: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  x2Offset: {in: tensor, optional: true, dtypes: [FLOAT16, FLOAT], rank: [1, 2]}
  yOffset: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  bias: {in: tensor, optional: true, dtypes: [INT32, FLOAT, BF16, FLOAT16], rank: [1, 3]}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupSize: {in: int64}
  out: {out: tensor, dtypes: [FLOAT16, INT8, BF16, INT32, FLOAT], except: {a3 a2: [FLOAT]}, rank: [2, 6], shape: "batch + [m, n]"}
let:
  float8: "[FLOAT8_E4M3FN, FLOAT8_E5M2]"
  float4: "[FLOAT4_E2M1]"
  int8_rows: >-
    [['K-C', [INT8], [INT8], [null], packed, [null, INT32], halves + [INT8] if product == '950' else [FLOAT16, INT8]],
     ['K-C', [INT8], [INT8], [null, FLOAT], [FLOAT, BF16], [null, INT32, BF16, FLOAT], [BF16]],
     ['K-C', [INT8], [INT8], [FLOAT], [FLOAT], [null, INT32, FLOAT16, FLOAT], [FLOAT16]],
     ['K-C', [INT8], [INT8], [null], [FLOAT, BF16], [null, INT32], [INT32]]]
  int8_blocks: "[['G-B', [INT8], [INT8], [FLOAT], [FLOAT], [FLOAT], [BF16]]]"
  int4: "[INT4] if product == '950' else nibbles"
  int4_rows: >-
    [['K-C', int4, int4, [null], packed, [null, INT32], [FLOAT16]],
     ['K-C', int4, int4, [FLOAT], [FLOAT, BF16], [null, INT32, BF16, FLOAT], [BF16]],
     ['K-C', int4, int4, [FLOAT], [FLOAT], [null, INT32, FLOAT16, FLOAT], [FLOAT16]],
     ['K-G', [INT4], [INT4], [FLOAT], [FLOAT], [null], halves if product == '950' else [BF16]]]
  shifted_rows: "[[name, [INT8], [INT32], [FLOAT], packed, [null], halves] for name in ['K-C', 'K-G']]"
  float8_rows: >-
    [row for codes in [float8, [HIFLOAT8]] for row in
     [['K-C', codes, codes, [null], packed, [null, FLOAT], floats],
      ['T-C', codes, codes, [FLOAT], [FLOAT], [null, FLOAT], floats],
      ['K-C', codes, codes, [FLOAT], [FLOAT], [null, FLOAT], floats],
      ['G-B', codes, codes, [FLOAT], [FLOAT], [null], floats],
      ['B-B', codes, codes, [FLOAT], [FLOAT], [null], floats]]]
  mx_rows: "[['MX', codes, codes, [FLOAT8_E8M0], [FLOAT8_E8M0], [null, FLOAT], floats] for codes in [float8, float4]]"
  mixed_results: halves
  mixed_rows: >-
    [row for half in mixed_results for row in
     [['MX', [FLOAT8_E4M3FN], [FLOAT4_E2M1], [FLOAT8_E8M0], [FLOAT8_E8M0], [null, half], [half]],
      ['T-CG', [FLOAT8_E4M3FN], [FLOAT4_E2M1], [null], [half], [null], [half]]]]
  rows_of_950: int8_rows + int8_blocks + int4_rows + float8_rows + mx_rows + mixed_rows
  combinations: >-
    rows_of_950 if product == '950'
    else [['K-C', [INT8], [INT8], [FLOAT], [FLOAT], [null, INT32], [FLOAT16]]] if product == '310p'
    else int8_rows + int8_blocks + int4_rows + shifted_rows
  row_bias: product == '950'
  is_tiled: x2.format == FRACTAL_NZ
  is_matrix: x1.rank == 2 and x2.rank == 2
  last_axes: "max(x1.shape[-1], x2.shape[-1])"
rules:
  x1Offset-reserved: {holds: x1Offset == null, says: x1Offset is null, witness: {x1Offset: "[m]"}}
  not-empty: {when: "product != '950' or min(m, n) > 0 or k == 0"}
  rows-and-columns-exist:
    holds: min(m, n) > 0
    products: [950]
    says: neither m nor n is 0, which gives an empty result by a note and an error by the error table
  group-size-unused: {products: [950]}
  group-size-as-listed:
    holds: >-
      groupSize == 0 and mode == 'K-C' or groupSize == 256 and mode == 'K-G'
      or mode not in ['K-C', 'K-G'] and (0 not in given_group or product == '950' and (groupSize == 32 or not is_mixed))
    says: groupSize is a value of the tables, or on 950 leaves parts to be inferred for operands of one width
  tiles-of-int8:
    holds: x2.dtype == INT8 and mode == 'K-C'
    when: is_tiled
    products: [a3, a2]
    says: a FRACTAL_NZ x2 is INT8, with no groups
  int4-layout:
    holds: plain_x1 and x2.rank == 2 and (x1.rank == 2 or (product == '950' and x1Scale == null))
    when: x2.dtype in nibbles
    products: [950, a3, a2]
    says: beside INT4, x1 is not transposed. Only on 950, and with no x1Scale, does it have batches
    witness: {ignores: "'layout'"}
  int4-columns-even:
    holds: n % 2 == 0
    when: x2.dtype == INT4 and not transposeX2 and is_transposed(x2)
    products: [950, a3, a2]
    says: without transposeX2 an INT4 x2 has an even n, though as a transposed view its inner axis is k
    witness:
      {rows: "int4_rows[:1]", x1: "[2, 4]", x1.dtype: INT4, x2: "[4, 3]", x2.dtype: INT4, x2.strides: "[1, 4]",
       transposeX2: "false", x2Scale: "[3]", bias: "null"}
  group-layout:
    holds: plain_x1 and is_matrix and x2.contiguous and transposeX2 != is_shifted
    when: mode == 'K-G' or is_mixed or (mode == 'G-B' and product != '950')
    products: [950, a3, a2]
    says: these modes have no batches, and transpose only x2, by its flag. INT8 times INT4 transposes neither
    witness: {rows: &grouped "[row for row in combinations if row[0] not in ['K-C', 'T-C']]", ignores: "'layout'"}
  group-alignment:
    holds: >-
      (k % 256 == 0 if is_shifted else k % 1024 == 0 and n % 256 == 0) if mode == 'K-G'
      else k % 512 == 0 and n % 256 == 0 or product == '950' if mode == 'G-B'
      else k % (64 if early else 8 if mode == 'MX' else 32) == 0
    when: mode in ['K-G', 'G-B'] or is_mixed
    products: [950, a3, a2]
    says: k and n are the multiples that the mode needs
    witness: {rows: *grouped, ignores: "'sizes'"}
  shifted-depth:
    holds: k < 29576
    when: is_shifted and mode == 'K-G'
    products: [a3, a2]
    says: k is below 29,576 for INT8 times INT4 in groups
    witness: {rows: "shifted_rows[-1:]", x1: "[1, 29696]", x2: "[29696, 1]", x1Scale: "[1, 1]", x2Scale: "[116, 8]", yOffset: "[8]"}
  inference-layout:
    holds: plain_x1 and is_tiled and transposeX2 and last_axes <= 65535 and x2Scale.shape == [n]
    products: [310p]
    says: x2 is transposed in FRACTAL_NZ, with a scale for each column, and no last axis passes 65,535
errors:
  161001: [x1-null, x2-null, x2Scale-null, out-null]
  161002:
    [not-empty, x1-dtype, x2-dtype, bias-dtype, x1Scale-dtype, x2Scale-dtype, x2Offset-dtype, out-dtype,
     x1-format, x2-format, bias-format, x1Scale-format, x2Scale-format, x2Offset-format, out-format,
     x1-rank, x2-rank, bias-rank, x1Scale-rank, x2Scale-rank, x2Offset-rank, out-rank,
     same-depth, batches-broadcast, x1Scale-shape, x2Scale-shape, x2Offset-shape, bias-shape, out-shape,
     group-size, group-size-unused]
compared: [group-alignment, group-layout, int4-columns-even, words-lie-plainly, mx-bias-shape]
untestable:
  x1Offset-[dfc]*: no valid call has an x1Offset to change
  x1Offset-rank-max: no valid call has an x1Offset to change
draw:
  own_rows: "[row[:2] + [[lead.dtype]] + row[3:] for row in rows if lead.dtype in row[2]]"
  tiles: product == '310p' or (lead.format == FRACTAL_NZ and lead.dtype == INT8)
sample: >-
  quant_matmul_sample.sample([row for row in own_rows if row[0] == 'K-C' or not tiles], product, lead.rank, tiles,
  ignores, early, scales_have_batches, mixed_scales_pair, true if product == '310p' else null, row_bias)
faults:
  nibbles-swapped-in-words: dispatch
  offset-sign-flipped: specialised-path
  offset-of-first-group: specialised-path
  y-offset-lost: specialised-path
independent:
  - {x1: m_axis, x1Scale: m_axis_of_scale, out: -2}
  - {x2: n_axis, x2Scale: n_axis_of_scale, yScale: -1, x2Offset: -1, yOffset: -1, bias: -1, out: n_axis_of_out}
  - {x1: "range(-6, -2)", x2: "range(-6, -2)", x1Scale: batch_axes_of_scale, x2Scale: batch_axes_of_scale, bias: -3,
     out: "range(-6, -2)"}
kernel: quant_matmul_kernel.both_quantised(arguments)
oracle: quant_matmul.product(arguments)
example:
  args:
    x1:
      shape: [5, 16]
      dtype: INT8
      data:
        [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    x2:
      shape: [16, 8]
      dtype: INT8
      data:
        [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    x1Scale: {shape: [5], dtype: FLOAT, data: [1, 1, 1, 1, 1]}
    x2Scale: {shape: [8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    yScale: null
    x1Offset: null
    x2Offset: null
    yOffset: null
    bias: {shape: [8], dtype: INT32, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    transposeX1: false
    transposeX2: false
    groupSize: 0
    out: {shape: [5, 8], dtype: FLOAT16}
  result:
    out:
        [17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
        17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17]
errata:
  x1.strided: The column allows views, and the notes only a transposed one.
  x2.strided: As for x1.
  out.rank: The table says 2, and the constraints 2 to 6, as aclnnQuantMatmulV4 has it, which this API includes.
  x2.rank: The 4 to 8 axes of FRACTAL_NZ are those of the storage.
  x1.dtypes: >-
    The notes deny 950 INT32, and its table for T-C lists it. Nothing marks what 310p lacks, whose one row of
    dtypes has INT8.
  x2.dtypes: As for x1.
  yOffset: >-
    The formula adds it to x1 @ (x2 * x2Scale), yet its stated value is what that product loses if x1 is
    lowered by 8. Either result passes.
  x2Offset: >-
    An INT8 out also has an offset in x2Scale, from aclnnTransQuantParamV2. Generated calls have the same in
    both places, and it counts once.
allows:
  last-group-*: {says: only 950 has a short last group, products: [a3, a2, 310p]}
  scales-of-first-batch: {says: only 950 has scales for each matrix of a batch, products: [a3, a2, 310p]}
  nibbles-swapped-in-words: &words {says: only A2 and A3 take words, products: [950, 310p]}
  y-offset-lost: *words
  group-scales-*: &plain {says: "310p has only INT8 by rows and columns, with a FLOAT16 out", products: [310p]}
  offset-*: *plain
  nibbles-unsigned: *plain
  outer-bias-*: *plain
  integer-sums-*: *plain
  codes-*: *plain
  result-offset-*: *plain
earlier:
  "9.1":
    params: {x1Scale x2Scale: {rank: [1, 6]}}
    let: {scales_have_batches: false}
    rules:
      dynamic-columns-without-bias:
        holds: bias == null
        when: mode == 'K-C' and 'T-C' in modes and x1Scale.shape == [1] and x2Scale.numel > 1
        products: [950]
        says: one x1Scale and a scale for each column come with no bias
        witness: {rows: "[row for row in combinations if row[0] == 'T-C']", bias: "[n]", bias.dtype: FLOAT}
  "9.0":
    products: [950, a3, a2]
    params:
      x1: {lacks: {950: [INT4, INT32]}}
      x2: {lacks: {950: [INT4, INT32]}, except: {950: [INT4, INT32], a3 a2: *small_floats}}
      x1Scale: {has: {950: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}}
      x2Scale: {lacks: {950: [FLOAT16]}}
    let:
      early: true
      mixed_results: "[BF16]"
      rows_of_950: int8_rows + int8_blocks + float8_rows + mx_rows + mixed_rows
      bias_is_inner: "[bias != null and (bias.dtype == INT32 or (mode == 'K-C' and x1.dtype not in [INT8] + nibbles))]"
    rules:
      bias-shape:
        holds: >-
          bias.shape == [n] or (len(batch) == 1 and bias.shape == [batch[0], 1, n])
          or (bias.shape == [1, n] and row_bias and len(batch) != 1)
      int4-layout: {products: [a3, a2]}
      int4-columns-even: {products: [a3, a2]}
      tiles-of-950:
        holds: not is_tiled
        products: [950]
        says: x2 is ND, since the page does not give the tiles of FLOAT4, which alone it names beside FRACTAL_NZ
      float4-layout:
        holds: plain_x1 and transposeX2 and x2.contiguous and ceil_div(k, 32) % 2 == 0
        when: x1.dtype == FLOAT4_E2M1
        products: [950]
        says: of two FLOAT4 operands x2 alone is transposed, and the groups are even in number
        witness: {ignores: "'layout'"}
    errata:
      statuses: The row for null pointers names x1Scale and yOffset, which most rows of dtypes leave null.
  "8.5":
    deterministic: [950]
    params:
      x1 x2: {has: {950: [FLOAT4_E1M2]}}
      x1Scale x2Scale: {strided: false}
      yScale: {has: {a3 a2: [UINT64, INT64]}}
      out: {strided: true, has: {950: [HIFLOAT8, FLOAT8_E4M3FN]}}
    let:
      mixed_scales_pair: false
      x1_scale_stands: product != '950' and mode == 'K-C' and x1Scale != null and x1Scale.shape == [m, 1]
      rows_of_950: int8_rows + float8_rows + mx_rows + mixed_rows
      shifted_rows: "[['K-G', [INT8], [INT32], [FLOAT], [UINT64], [null], halves]]"
    left_out:
      float4-e1m2: {when: x2.dtype == FLOAT4_E1M2, products: [950], says: "FLOAT4_E1M2, which the next release withdrew"}
      float8-results:
        when: out.dtype in [HIFLOAT8, FLOAT8_E4M3FN]
        products: [950]
        says: 8-bit floats as results, which the next release withdrew
    rules:
      last-axes-fit:
        holds: last_axes <= 65535
        products: [a3, a2]
        says: no last axis passes 65,535
      no-batch:
        holds: is_matrix
        products: [a3, a2]
        says: there are no batches, which the notes give the operands and deny the result
      x1Scale-shape: {when: x1Scale != null and listed and not x1_scale_stands}
      flat-x1Scale:
        holds: not x1_scale_stands
        products: [a3, a2]
        says: without groups x1Scale is (m) as in the example, and not (m, 1) as in a note
        witness: {rows: "int8_rows[2:3]", x1Scale: "[m, 1]"}
      flat-bias:
        holds: bias == null or bias.rank != 2 or is_mixed
        products: [950]
        says: the bias is not (1, n), which one note allows and the next does not
        witness: {bias: "[1, n]"}
      dynamic-columns-without-bias:
        holds: m == 1
        says: one x1Scale for several rows comes with one x2Scale
    compared: [group-alignment, group-layout, int4-columns-even, words-lie-plainly, mx-bias-shape, no-batch]
