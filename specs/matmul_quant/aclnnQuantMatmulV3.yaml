format: 1
op: aclnnQuantMatmulV3
extends: line_scales
page: ops-nn/matmul/quant_batch_matmul_v3/docs/aclnnQuantMatmulV3.md
header: aclnn_quant_matmul_v3.h
products: [950, a3, a2, 310p]
deterministic: [950, 310p]
params:
  x1: {in: tensor, dtypes: [INT8, INT32, INT4], except: {950 310p: [INT32], 310p: [INT4]}, rank: [2, 6]}
  x2:
    in: tensor
    like: x1
    formats: [ND, FRACTAL_NZ]
    storage: tiled_shape(x2)
    made_by:
      - when: x2.format == FRACTAL_NZ and product == '950'
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
      - when: x2.format == FRACTAL_NZ
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  scale: {in: tensor, dtypes: [UINT64, INT64, FLOAT, BF16], except: {310p: [FLOAT, BF16]}, rank: 1}
  offset: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  bias:
    {in: tensor, optional: true, dtypes: [INT32, BF16, FLOAT], except: {310p: [BF16, FLOAT]}, rank: [1, 3]}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  out:
    out: tensor
    dtypes: [FLOAT16, INT8, BF16, INT32]
    except: {310p: [BF16, INT32]}
    rank: [2, 6]
    strided: true
    shape: "batch + [m, n]"
let:
  column_scale: scale
  result_offset: offset
  addend: bias
  int4_format: ND
  tiles_may_be_a_view: false
  has_tiles: true
  int4: "[INT4] if product == '950' else nibbles"
  static_row: "[[INT8], [INT8], [null], packed, [null, INT32], [FLOAT16, INT8] + ([BF16] if product == '950' else [])]"
  int8_rows: >-
    [[[INT8], [INT8], [null], [FLOAT, BF16], [null, INT32, BF16, FLOAT], [BF16]],
     [[INT8], [INT8], [null], [FLOAT, BF16], [null, INT32], [INT32]]]
  int4_rows: "[[int4, int4, [null], packed, [null, INT32], [FLOAT16]]]"
  combinations: "[static_row] + ([] if product == '310p' else int8_rows + int4_rows)"
  may_be_empty: product == '950' and 0 in [m, n]
  tiles_transposed: product != '950'
rules:
  not-empty: {when: not may_be_empty}
  result-not-empty:
    {holds: not may_be_empty, products: [950], says: "neither m nor n is 0, which a note allows and the error table refuses"}
  offset-shape: {holds: "offset.shape in [[1], [n]]", when: offset != null, says: "offset has one element, or one for each column"}
  offset-for-codes:
    {holds: offset == null or out.dtype == INT8, says: only an INT8 out has an offset, witness: {offset: "[1]", offset.dtype: FLOAT}}
  tiles-transposed:
    {holds: transposeX2, when: x2.format == FRACTAL_NZ, products: [a3, a2, 310p], says: "a FRACTAL_NZ x2 is (n, k)"}
  tiles-no-single-line: {holds: "min(k, n) > 1", when: x2.format == FRACTAL_NZ, says: neither k nor n of a FRACTAL_NZ x2 is 1}
errors:
  161001: [x1-null, x2-null, scale-null, out-null]
  161002: ["*-dtype", "*-format", "*-rank", not-empty, same-depth, batches-broadcast, scale-shape, offset-shape, bias-shape,
           out-shape]
draw:
  tiled: lead.dtype == INT8 and has_tiles and chance(0.3)
  rows: "[[[lead.dtype]] + row[1:] for row in combinations if lead.dtype in row[0]]"
sample: >-
  quant_matmul_sample.by_lines(rows, [null, 'scale', 'offset', 'bias', 'transposeX1', 'transposeX2'],
  lead.rank, tiled, [true, not tiled], tiles_transposed)
data: quant_matmul.data(arguments, [null, 'scale', 'offset', 'bias'])
independent:
  - {x1: m_axis, out: -2}
  - {x2: n_axis, scale: -1, offset: -1, bias: -1, out: n_axis_of_out}
  - {x1: "range(-6, -2)", x2: "range(-6, -2)", bias: -3, out: "range(-6, -2)"}
kernel: quant_matmul_kernel.both_quantised(arguments)
oracle: quant_matmul.product(arguments)
faults:
  integer-sums-in-float32: integer-width
  codes-truncated: precision
  codes-wrap: special-values
  result-offset-unsigned: integer-width
allows:
  nibbles-unsigned outer-bias-* integer-sums-*: {says: "310p has no INT4, no floating bias and no INT32 out", products: [310p]}
example:
  args:
    x1: {shape: [5, 2], dtype: INT8, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    x2: {shape: [2, 3], dtype: INT8, data: [1, 1, 1, 1, 1, 1]}
    scale: {shape: [3], dtype: UINT64, data: [70507248484352, 70507248484352, 70507248484352]}
    offset: null
    bias: {shape: [3], dtype: INT32, data: [1, 1, 1]}
    transposeX1: false
    transposeX2: false
    out: {shape: [5, 3], dtype: FLOAT16}
  result: {out: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]}
errata:
  x1.strided: The column allows views, and the notes only a transposed one.
  x2.strided: As for x1.
  x2: Its row swaps the two orders of k and n, which that of transposeX2 has right.
  x2.rank: The ranks past 6 are those of the storage in FRACTAL_NZ.
  out: The formulas scale an INT32 out too. It is taken to be the plain sum, as for aclnnQuantMatmulV5.
earlier:
  "9.1":
    params: {x2: {lacks: {950: [FRACTAL_NZ]}}}
    let: {has_tiles: "product != '950'"}
    rules: {tiles-no-single-line: {products: [a3, a2, 310p]}}
  "9.0":
    params:
      x1: {lacks: {950: [INT4]}}
      x2: {lacks: {950: [INT4]}, has: {950: [FRACTAL_NZ]}}
    let: {has_tiles: true}
    rules:
      tiles-no-single-line: {products: [950, a3, a2, 310p]}
      int4-layout: {products: [a3, a2]}
      nibbles-fill-bytes: {products: [a3, a2]}
  "8.5":
    products: [950, a3, a2]
    deterministic: [950]
    let: {may_be_empty: false}
    rules: {result-not-empty: null}
