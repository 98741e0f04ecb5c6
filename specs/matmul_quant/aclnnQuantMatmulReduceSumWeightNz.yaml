format: 1
op: aclnnQuantMatmulReduceSumWeightNz
extends: aclnn
page: ops-nn/matmul/quant_matmul_reduce_sum/docs/aclnnQuantMatmulReduceSumWeightNz.md
header: aclnn_quant_matmul_reduce_sum.h
products: [a3, a2]
deterministic: false
deterministic_on_request: true
params:
  x1: {in: tensor, dtypes: [INT8], rank: 3, dims: [batch, m, k]}
  x2:
    in: tensor
    dtypes: [INT8]
    formats: [FRACTAL_NZ]
    rank: 3
    dims: [_, _, n]
    storage: tiled_shape(x2)
    made_by:
      - calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  x1Scale: {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: "x1.shape[:2]"}
  x2Scale: {in: tensor, dtypes: [BF16], rank: 1, strided: true, shape: "x2.shape[-1:]"}
  yScale: &reserved {in: tensor, optional: true, dtypes: [FLOAT]}  # with no dtypes on the page
  x1Offset: *reserved
  x2Offset: *reserved
  yOffset: *reserved
  bias: *reserved
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupSize: {in: int64, choices: [0]}
  dims: {in: int_array}
  keepDims: {in: bool}
  out: {out: tensor, dtypes: [BF16], rank: 2, strided: true}
let:
  is_plain: not (transposeX1 or transposeX2 or keepDims) and dims == [0]
rules:
  not-empty: {holds: "all(t.numel > 0 for t in [x1, x2, x1Scale, x2Scale, out])", says: no tensor is empty}
  operands-agree:
    holds: "x2.shape[:2] == [x1.shape[0], x1.shape[2]]"
    when: is_plain
    says: x1 and x2 agree on the batch and on k
  out-shape: {holds: "out.shape == [x1.shape[1], x2.shape[2]]", when: is_plain, says: "out is (m, n)"}
  sums-the-batch: {holds: is_plain, says: "nothing is transposed, dims is [0], and keepDims is false"}
  reserved-unused:
    holds: all(t == null for t in [yScale, x1Offset, x2Offset, yOffset, bias])
    says: the reserved tensors are null
    witness: {bias: "[n]"}
  tiles-no-single-line:
    holds: min(x2.shape[-2:]) > 1
    says: neither k nor n is 1, as the other products of FRACTAL_NZ weights ask
errors:
  161001: [x1-null, x2-null, x1Scale-null, x2Scale-null, out-null]
  161002:
    [x1-dtype, x2-dtype, x1Scale-dtype, x2Scale-dtype, out-dtype, x1-format, x2-format, x1Scale-format, x2Scale-format,
     out-format, x1-rank, x2-rank, x1Scale-rank, x2Scale-rank, out-rank, operands-agree, x1Scale-shape, x2Scale-shape,
     out-shape, not-empty]
untestable:
  "*Offset-*": &unused no valid call has a reserved tensor to change
  yScale-*: *unused
  bias-*: *unused
draw:
  batch: size()
  m: size()
  k: max(size(), pick([2, 2, 33, 64]))
  n: max(size(), pick([2, 2, 33, 40]))
  x1: "[batch, m, k]"
  x2: "[batch, k, n]"
  out: "[m, n]"
  yScale: "null"
  x1Offset: "null"
  x2Offset: "null"
  yOffset: "null"
  bias: "null"
  transposeX1: false
  transposeX2: false
  keepDims: false
  dims: "[0]"
data: quant_matmul_fused.batch_data(x1, x2, x1Scale, x2Scale)
independent:
  - {x1: 1, x1Scale: 1, out: 0}
  - {x2: 2, x2Scale: 0, out: 1}
kernel: quant_matmul_fused_kernel.summed_over_batch(x1, x2, x1Scale, x2Scale)
oracle: quant_matmul_fused.summed_over_batch(x1, x2, x1Scale, x2Scale)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  last-row-scale-from-neighbour: tail
  last-column-scale-from-neighbour: tail
  scales-of-first-batch: specialised-path
  last-batch-lost: tail
  tile-sums-in-16-bits: integer-width
  depth-tail-lost: tail
example:  # smaller, and with generated data in place of the ones
  args:
    x1: {shape: [8, 4, 64], dtype: INT8}
    x2: {shape: [8, 64, 32], dtype: INT8, format: FRACTAL_NZ}
    x1Scale: {shape: [8, 4], dtype: FLOAT}
    x2Scale: {shape: [32], dtype: BF16}
    yScale: null
    x1Offset: null
    x2Offset: null
    yOffset: null
    bias: null
    transposeX1: false
    transposeX2: false
    groupSize: 0
    dims: [0]
    keepDims: false
    out: {shape: [4, 32], dtype: BF16}
  result: {}
errata:
  x2.rank: The five axes that the table gives are those of the storage.
earlier:
  "8.5": {deterministic_on_request: false}
