format: 1
op: aclnnAddLora
extends: aclnn
page: ops-math/math/add_lora/docs/aclnnAddLora.md
header: aclnn_add_lora.h
products: [a2, 310p]
params:
  y: {in: tensor, dtypes: [FLOAT16], rank: 2, strided: true}
  x: {in: tensor, like: y, dims: [rows, k], values: {summed: "x.shape[1]"}}
  weightB:
    in: tensor
    dtypes: [FLOAT16]
    formats: [ND, FRACTAL_NZ]
    except: {a2: [FRACTAL_NZ]}
    rank: 4
    strided: true
    dims: [adapters, _, n, _]
  indices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    shape: "y.shape[:1]"
    values: {index_below: "weightB.shape[0]"}
  weightAOptional:
    in: tensor
    optional: true
    like: weightB
    shape: "weightB.shape[:2] + [weightB.shape[3], x.shape[1]]"
    values: {summed: "x.shape[1]"}
  layerIdx: {in: int64}
  scale: {in: double}
  yOffset: {in: int64}
  ySliceSize: {in: int64}
  out: {out: tensor, like: y, shape: y.shape}
rules:
  rows-agree: {holds: "x.shape[0] == y.shape[0]", says: x has the rows of y}
  whole-blocks:
    holds: all(n % 16 == 0 for n in [y.shape[1], x.shape[1], *weightB.shape[2:]])
    says: H1, H2, H3 and R are multiples of 16
  update-fits: {holds: "weightB.shape[2] <= y.shape[1]", says: H2 is at most H3}
  rows-at-most-131072:
    {holds: "y.shape[1] <= 131072", says: H3 is at most 131072, witness: {y: "[x.shape[0], 131088]"}}
  rank-at-most-128: {holds: "weightB.shape[3] <= 128", says: R is at most 128, witness: {low: 144}}
  few-weights:
    holds: max(weightB.shape[:2]) <= 32
    when: weightAOptional is not null
    says: W and L are at most 32
    witness: {stack: "pick([[33, 1], [1, 33]])", has_first: "true"}
  few-second-weights:
    holds: max(weightB.shape[:2]) <= 32
    says: W and L are at most 32, also without weightA
    witness: {stack: "[33, 1]", has_first: "false"}
  not-empty: {holds: y.numel > 0 and x.numel > 0 and weightB.numel > 0, says: no tensor is empty}
  low-rank-input:
    {holds: "x.shape[1] == weightB.shape[3]", when: weightAOptional is null, says: without weightA H1 is R}
  layer-exists: {holds: "0 <= layerIdx < weightB.shape[1]", says: layerIdx is one of the L layers}
  slice-inside: {holds: "0 <= yOffset <= y.shape[1] - ySliceSize", says: the slice lies inside y}
  slice-is-the-update: {holds: "ySliceSize == weightB.shape[2]", says: ySliceSize is H2}
left_out:
  tiled-weights:
    when: FRACTAL_NZ in [one.format for one in [weightB, weightAOptional] if one is not null]
    products: [310p]
    says: weights in FRACTAL_NZ, whose storage the page does not describe
errors:
  161001: ["*-null"]
  161002: [y-dtype, x-dtype, weightB-dtype, indices-dtype, out-dtype]
  561002: [y-rank, x-rank, weightB-rank, indices-rank, weightAOptional-rank, indices-shape,
    weightAOptional-shape, rows-agree, whole-blocks, update-fits, rows-at-most-131072, rank-at-most-128,
    few-weights, not-empty]
draw:
  has_first: chance(0.75)
  low: 16 * pick([1, 1, 1, 2, 3, 4, 8])
  stack: "[size(1, 32), pick([1, 1, 2, 3]) if chance(0.95) else 32]"
  weightB: "stack + [16 * (ceil_div(size(1, 130000), 16) + pick([0, 0, 1, 2, 4])), low]"
  x: "[size(), 16 * (ceil_div(size(), 16) + pick([0, 0, 1, 2, 4])) if has_first else low]"
  weightAOptional: "stack + [low, x.shape[1]] if has_first else null"
  spare: 16 * pick([0, 0, 1, 2, 5])
  y: "[x.shape[0], weightB.shape[2] + spare]"
  layerIdx: between(0, stack[1] - 1)
  scale: pick([1, 1, 2, 0.5, 0.3, -1, 0])
  yOffset: pick([0, spare, spare // 32 * 16, between(0, spare)])
  ySliceSize: weightB.shape[2]
independent: {y: 0, x: 0, indices: 0, out: 0}
kernel: fused_product_kernel.add_lora(y, x, weightB, indices, weightAOptional, layerIdx, scale, yOffset)
faults:
  layer-ignored: dispatch
  offset-ignored: dispatch
  order-not-restored: specialised-path
  last-block-of-k-missed: tail
oracle: fused_product.add_lora(y, x, weightB, indices, weightAOptional, layerIdx, scale, yOffset)
example:
  args:
    y: &y {shape: [1, 16], dtype: FLOAT16, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    x: *y
    weightB: &weightB
      shape: [1, 1, 16, 16]
      dtype: FLOAT16
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    indices: {shape: [1], dtype: INT32, data: [0]}
    weightAOptional: *weightB
    layerIdx: 0
    scale: 1
    yOffset: 0
    ySliceSize: 16
    out: {shape: [1, 16], dtype: FLOAT16}
  result:
    out: [257, 257, 257, 257, 257, 257, 257, 257, 257, 257, 257, 257, 257, 257, 257, 257]
errata:
  out: The formula gives the slice alone, and the table the shape of y. Outside the slice it is taken to be y.
  weights: The formula transposes neither, which their shapes need.
earlier:
  "8.5": {products: [a2]}
