format: 1
op: aclnnSparse4to2QuantMatmulWeightNz
extends: aclnn
page: ops-nn/matmul/sparse4to2quant_matmul/docs/aclnnSparse4to2QuantMatmulWeightNz.md
header: aclnn_sparse4to2quant_matmul_weight_nz.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [INT8], rank: 2, dims: [m, k]}
  sparseWeight:
    {in: tensor, dtypes: [INT8], formats: [FRACTAL_NZ], rank: 2, dims: [n, _], storage: tiled_shape(sparseWeight)}
  index:
    in: tensor
    dtypes: [UINT8]
    rank: [2, 4]
    storage: "[ceil_div(index.shape[1], 8), ceil_div(index.shape[0], 16), 16, 8] if index.rank == 2 else null"
    values: {min: 0, max: 0}
  xScale: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "x.shape[:1]"}
  sparseWeightScale: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "sparseWeight.shape[:1]"}
  biasOptional: {in: tensor, optional: true, dtypes: [BF16], rank: 1, shape: "sparseWeight.shape[:1]"}
  out: {out: tensor, dtypes: [BF16], rank: 2, shape: "[x.shape[0], sparseWeight.shape[0]]"}
let:
  half: ceil_div(x.shape[1], 8) * 4
  index_shape: "[ceil_div(half, 32), ceil_div(sparseWeight.shape[0], 16), 16, 8]"
rules:
  half-the-depth:
    holds: sparseWeight.shape[1] == half
    says: sparseWeight has half of k rounded up to 8
  index-shape:
    holds: index.shape in [index_shape, [sparseWeight.shape[0], half // 4]]
    says: index has a tile for each of sparseWeight, or a byte for every eight weights as in the example
  view-of-the-example:
    holds: index.rank != 4
    says: the view of index has the two axes of the example, and not the four of its storage as in the table
    witness: {index: "[ceil_div(k, 64), ceil_div(n, 16), 16, 8]"}
  not-empty: {holds: x.numel > 0 and out.numel > 0, says: no tensor is empty}
  depth-fits: {holds: "x.shape[1] <= 65535", says: "k is at most 65,535", witness: {m: 1, k: 65536, n: 2}}
errors:
  161001: [x-null, sparseWeight-null, index-null, out-null]
  161002: ["*-dtype", "*-format", "*-rank", "*Scale-shape", biasOptional-shape, out-shape, half-the-depth]
compared: [view-of-the-example]
draw:
  m: size()
  k: max(size(1, 65535), pick([4, 8, 64, 72, 132]))
  n: size()
  x: "[m, k]"
  sparseWeight: "[n, ceil_div(k, 8) * 4]"
  index: "[n, ceil_div(k, 8)]"
data: sparse_product.data(x, sparseWeight, xScale, sparseWeightScale)
independent: {x: 0, xScale: 0, out: 0}
kernel: sparse_product.kernel(x, sparseWeight, xScale, sparseWeightScale, biasOptional)
oracle: sparse_product.product(x, sparseWeight, xScale, sparseWeightScale, biasOptional)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  last-row-scale-from-neighbour: tail
  last-column-scale-from-neighbour: tail
  scales-in-bfloat16: precision
  outer-bias-before-scale: precision
  tile-sums-in-16-bits: integer-width
  depth-tail-lost: tail
example:  # with fewer rows and columns, and generated data
  args:
    x: {shape: [8, 512], dtype: INT8}
    sparseWeight: {shape: [32, 256], dtype: INT8, format: FRACTAL_NZ}
    index: {shape: [32, 64], dtype: UINT8}
    xScale: {shape: [8], dtype: FLOAT}
    sparseWeightScale: {shape: [32], dtype: FLOAT}
    biasOptional: {shape: [32], dtype: BF16}
    out: {shape: [8, 32], dtype: BF16}
  result: {}
errata:
  index.rank: The table says 4, and the example passes a view with two axes. One with four is open, and judged if accepted.
  index: No page gives its encoding, so it is all zeros, and x is such that any choice of two in four gives one result.
earlier:
  "9.0": {deterministic: false}
