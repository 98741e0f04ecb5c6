format: 1
op: aclnnQuantMatmulDequant
extends: aclnn
page: ops-nn/matmul/quant_matmul_dequant/docs/aclnnQuantMatmulDequant.md
header: aclnn_quant_matmul_dequant.h
products: [310p]
params:
  x: {in: tensor, dtypes: [FLOAT16], rank: 2, strided: true, dims: [m, k]}
  weight:
    in: tensor
    dtypes: [INT8]
    formats: [FRACTAL_NZ, ND]
    rank: [2, 4]
    strided: true
    dims: [n, _]
    storage: tiled_shape(weight)
    made_by:
      - when: weight.format == FRACTAL_NZ
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  weightScale: {in: tensor, dtypes: [FLOAT, INT64], rank: 1, strided: true}
  biasOptional: &reserved {in: tensor, optional: true, dtypes: [INT32]}  # with no dtypes on the page
  xScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16], strided: true}
  xOffsetOptional: *reserved
  smoothScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT16], rank: 1, strided: true}
  xQuantMode: {in: string, choices: [pertoken, pertensor]}
  transposeWeight: {in: bool}
  out: {out: tensor, dtypes: [FLOAT16], rank: 2, strided: true}
let:
  is_plain: transposeWeight and weight.rank == 2
  is_static: xScaleOptional != null and xScaleOptional.dtype == FLOAT16
  scales: >-
    [[weightScale, weight.shape[0]], [xScaleOptional, x.shape[0] if xQuantMode == 'pertoken' else 1],
     [smoothScaleOptional, x.shape[1]]]
rules:
  weight-transposed: {holds: transposeWeight, says: transposeWeight is true}
  weight-a-matrix: {holds: weight.rank == 2, when: weight.format == ND, says: an ND weight has two axes}
  tiles-as-a-matrix:
    holds: weight.rank == 2 and weight.contiguous
    when: weight.format == FRACTAL_NZ
    says: the view of a FRACTAL_NZ weight is the contiguous matrix
    witness: {weight: "[1, 1, 16, 32]", weight.format: FRACTAL_NZ}
  multiples-of-16:
    {holds: "weight.shape[0] % 16 == weight.shape[1] % 16 == 0", when: weight.rank == 2, says: n and k are multiples of 16}
  same-depth: {holds: "x.shape[1] == weight.shape[1]", when: is_plain, says: x and weight agree on k}
  scale-shapes:
    holds: all(scale == null or scale.numel == 0 or scale.shape == [count] for scale, count in scales)
    when: is_plain and xQuantMode in ['pertoken', 'pertensor']
    says: "weightScale is (n), xScaleOptional (m) or with pertensor (1), and smoothScaleOptional (k)"
  out-shape: {holds: "out.shape == [x.shape[0], weight.shape[0]]", when: is_plain, says: "out is (m, n)"}
  not-empty:
    holds: all(t == null or t.numel > 0 for t in [x, weight, weightScale, xScaleOptional, smoothScaleOptional])
    says: no input is empty, since the page does not say what an empty scale means
  dynamic-by-token: {holds: xScaleOptional != null or xQuantMode == 'pertoken', says: dynamic quantisation is pertoken}
  packed-scale-is-static:
    holds: (weightScale.dtype == INT64) == is_static and (xQuantMode == 'pertensor' or not is_static)
    says: an INT64 weightScale and a FLOAT16 xScaleOptional come together, and with pertensor
  reserved-unused:
    {holds: biasOptional == null and xOffsetOptional == null, says: the bias and the offset are null, witness: {biasOptional: "[n]"}}
errors:
  161002: [x-dtype, weight-dtype, weightScale-dtype, xScaleOptional-dtype, smoothScaleOptional-dtype, out-dtype, multiples-of-16]
  561002: [x-rank, weight-rank, weightScale-rank, smoothScaleOptional-rank, out-rank, weight-a-matrix, same-depth, scale-shapes,
           out-shape]
untestable:
  biasOptional-*: &unused no valid call has a reserved tensor to change
  xOffsetOptional-*: *unused
draw:
  m: size()
  k: 16 * max(ceil_div(size(), 16), between(1, 5))
  n: 16 * max(ceil_div(size(), 16), between(1, 3))
  packs: dtype_of('weightScale') == INT64
  xQuantMode: "'pertensor' if packs or chance(0.3) else 'pertoken'"
  x: "[m, k]"
  weight: "[n, k]"
  weightScale: "[n]"
  xScaleOptional: "[1] if xQuantMode == 'pertensor' else maybe([m])"
  xScaleOptional.dtype: FLOAT16 if packs else FLOAT
  smoothScaleOptional: "[k] if chance(0.6) or k > 1000 else null"
  biasOptional: "null"
  xOffsetOptional: "null"
  transposeWeight: true
  out: "[m, n]"
data: quant_matmul_fused.quantising_data(x, weight, weightScale, xScaleOptional, smoothScaleOptional)
independent:
  - {x: 0, xScaleOptional: 0, out: 0}
  - {weight: 0, weightScale: 0, out: 1}
kernel: quant_matmul_fused_kernel.quantising_first(x, weight, weightScale, xScaleOptional, smoothScaleOptional)
oracle: quant_matmul_fused.quantising_first(x, weight, weightScale, xScaleOptional, smoothScaleOptional)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  last-column-scale-from-neighbour: tail
  scales-in-bfloat16: precision
  tile-sums-in-16-bits: integer-width
  depth-tail-lost: tail
  codes-truncated: precision
  maximum-without-abs: special-values
example:  # with fewer rows and columns, and generated data
  args:
    x: {shape: [8, 256], dtype: FLOAT16}
    weight: {shape: [32, 256], dtype: INT8}
    weightScale: {shape: [32], dtype: FLOAT}
    biasOptional: null
    xScaleOptional: {shape: [8], dtype: FLOAT}
    xOffsetOptional: null
    smoothScaleOptional: {shape: [256], dtype: FLOAT16}
    xQuantMode: pertoken
    transposeWeight: true
    out: {shape: [8, 32], dtype: FLOAT16}
  result: {}
