format: 1
op: aclnnMatmulEmuSplitWeight
extends: on_cube
page: ops-nn/matmul/matmul_emu_split_weight/docs/aclnnMatmulEmuSplitWeight.md
header: aclnn_matmul_emu_split_weight.h
products: [950]
params:
  x: {in: tensor, dtypes: [BF16], rank: 2, strided: true, dims: [m, k], values: {summed: "x.shape[-1]"}}
  wHigh: {in: tensor, like: x, dims: [k, n], values: {summed: "x.shape[-1]"}}
  wLow: {in: tensor, like: x, shape: wHigh.shape, values: {summed: "x.shape[-1]"}}
  y: {out: tensor, like: x, dtypes: [FLOAT], shape: product_shape}
  wLowScale: {in: float}
  yDtype: {in: int8, choices: [0]}
let: {left: x, right: wHigh, precision: null, grouped: null}
rules:
  scale-fixed: {holds: wLowScale == 0.00390625, says: wLowScale is 1/256}
  same-depth: {holds: "same_depth(x.shape, wHigh.shape)", says: x and the weights agree on K}
  not-empty: {holds: x.numel > 0 and wHigh.numel > 0, says: "none of M, K and N is 0"}
  sizes-fit-int32:
    holds: max(x.shape + wHigh.shape) <= 2147483647
    says: M, K and N are at most INT32_MAX
    witness: {x: [2147483648, 1], x.strides: [0, 1], wHigh: [1, 1], y.strides: [0, 1]}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", yDtype-choice, wLowScale-finite, scale-fixed, x-format, wHigh-format, wLow-format, "*-rank",
     same-depth, "*-shape", not-empty, sizes-fit-int32]
draw:
  x: left_shape
  wHigh: "[x.shape[-1], columns]"
  wLowScale: 0.00390625
independent: [{x: 0, y: 0}, {wHigh: 1, wLow: 1, y: 1}]
oracle: matmul.split_product(x, wHigh, wLow, wLowScale)
earlier:
  "9.1": {page: null}
