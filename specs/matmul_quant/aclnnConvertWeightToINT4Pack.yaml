format: 1
op: aclnnConvertWeightToINT4Pack
extends: aclnn
page: ops-nn/matmul/convert_weight_to_int4_pack/docs/aclnnConvertWeightToINT4Pack.md
header: aclnn_convert_weight_to_int4_pack.h
products: [950, a3, a2]
computes_in_first_phase: true
params:
  weight: {in: tensor, dtypes: [INT32, FLOAT], except: {a3 a2: [FLOAT]}, rank: [2, 3]}
  weightInt4Pack:
    out: tensor
    dtypes: [INT4, INT32, FLOAT4_E2M1, FLOAT]
    formats: [ND, FRACTAL_NZ]
    except: {a3 a2: [FLOAT4_E2M1, FLOAT]}
    rank: [2, 3]
    storage: tiled_shape(weightInt4Pack, (16 if product == '950' else 64) // (8 if item_size(weightInt4Pack) == 4 else 1))
let:
  in_words: weightInt4Pack.dtype in [INT32, FLOAT]
  eighth: replaced(weight.shape, -1, weight.shape[-1] // 8)
  is_narrow: >-
    product == '950' and [weightInt4Pack.dtype, weightInt4Pack.format] == [INT4, FRACTAL_NZ] and weightInt4Pack.shape == eighth
rules:
  not-empty: {holds: weight.numel > 0, says: weight is not empty}
  fills-its-units: {holds: "weight.shape[-1] % (8 if in_words else 2) == 0", says: "the last axis fills whole bytes, or words"}
  weightInt4Pack-shape:
    holds: weightInt4Pack.shape == (eighth if in_words else weight.shape) or is_narrow
    says: weightInt4Pack has the shape of weight, with an eighth of the last axis if it holds words
  nibbles-counted:
    holds: not is_narrow
    products: [950]
    says: INT4 tiles do not have the view of words, which the last row of the table gives them beside another
    witness: {weight: "[16, 64]", weightInt4Pack: "[16, 8]", weightInt4Pack.dtype: INT4, weightInt4Pack.format: FRACTAL_NZ}
  same-kind:
    holds: (weight.dtype == FLOAT) == (weightInt4Pack.dtype in [FLOAT, FLOAT4_E2M1])
    products: [950]
    says: integers stay integers, and floats stay floats
  one-matrix:
    holds: weight.rank == 2
    says: weight has two axes, as in every row of the constraints
    witness: {weight: "[2, 3, 8]", weightInt4Pack: "[2, 3, 8 // each]"}
errors:
  161002: ["*-dtype", "*-rank", weight-format, not-empty, fills-its-units, weightInt4Pack-shape]
draw:
  each: pick([1, 8])
  rows: size()
  columns: max(each, 2) * max(ceil_div(size(), max(each, 2)), pick([1, 1, 3, 9]))
  weight: "[rows, columns]"
  weightInt4Pack: "[rows, columns // each]"
  weightInt4Pack.dtype: lead.dtype if each == 8 else INT4 if lead.dtype == INT32 else FLOAT4_E2M1
  weightInt4Pack.format: pick([ND, FRACTAL_NZ])
data: weight_packing.nibble_data(weight)
independent: {weight: -2, weightInt4Pack: -2}
kernel: weight_packing.nibbles_kernel(weight, weightInt4Pack)
oracle: weight_packing.nibbles(weight, weightInt4Pack)
faults:
  codes-nibbles-swapped: dispatch
  low-nibble-sign-extended: integer-width
example:  # with generated data in place of the ones
  args:
    weight: {shape: [17, 72], dtype: INT32}
    weightInt4Pack: {shape: [17, 72], dtype: INT4, format: FRACTAL_NZ}
  result: {}
errata:
  weight.dtypes: The table lacks the FLOAT of the constraints for 950.
  weightInt4Pack.dtypes: The table lacks the FLOAT4_E2M1 and FLOAT of the constraints for 950.
  statuses: 361001 is for a copy that fails, which no argument causes.
  order: The page does not say in which order a word holds its codes. The first is taken to be in the lowest bits.
earlier:
  "9.0":
    params: {weight: {unclear: {950 a3 a2: [FRACTAL_NZ]}}}
  "8.5":
    products: [a3, a2]
    deterministic: false
    rules: {nibbles-counted: null, same-kind: null}
