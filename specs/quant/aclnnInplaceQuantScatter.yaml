format: 1
op: aclnnInplaceQuantScatter
extends: quant_scatter
page: ops-nn/index/quant_update_scatter/docs/aclnnInplaceQuantScatter.md
header: aclnn_quant_scatter.h
products: [950, a3, a2, 310p]
params:
  selfRef: {inout: tensor, dtypes: [INT8], rank: 3, strided: true}
  indices: {in: tensor, dtypes: [INT32, INT64], rank: 1, strided: true}
  updates: {in: tensor, dtypes: [BF16, FLOAT16], except: {310p: [BF16]}, rank: 3, strided: true}
  quantScales: {in: tensor, dtypes: [BF16, FLOAT], except: {310p: [BF16]}, rank: 3, strided: true}
  quantZeroPoints:
    in: tensor
    optional: true
    dtypes: [BF16, INT32]
    except: {310p: [BF16]}
    rank: 3
    strided: true
  axis: {in: int64}
  quantAxis: {in: int64}
  reduction: {in: int64, choices: [1]}
let:
  step: 1 if product == '950' else 32
  takes_pairs: false
  needs_zero_points: false
rules:
  axis-supported: {holds: axis == -2, says: axis is -2}
  rows-in-whole-blocks:
    holds: "selfRef.shape[-1] % 32 == 0"
    products: [a3, a2, 310p]
    says: the last axis is a multiple of 32 bytes
    witness: {selfRef: "[2, 4, 48]"}
  not-empty: {holds: updates.numel > 0, says: updates is not empty}
compared: [not-empty]
errors:
  161002: ["*-dtype", dtypes-go-together, ranks-agree]
draw:
  axis: "-2"
  scale_rank: "3"
oracle: quant_scatter.updated(selfRef, indices, updates, quantScales, quantZeroPoints, axis)
kernel: quant_scatter_kernel.updated(selfRef, indices, updates, quantScales, quantZeroPoints, axis)
example:
  args:  # the page gives each tensor two elements of data
    selfRef: {shape: [1, 1, 32], dtype: INT8}
    indices: {shape: [1], dtype: INT32, data: [0]}
    updates: {shape: [1, 1, 32], dtype: FLOAT16}
    quantScales: {shape: [1, 1, 32], dtype: FLOAT}
    quantZeroPoints: {shape: [1, 1, 32], dtype: INT32}
    axis: -2
    quantAxis: -1
    reduction: 1
  result: {}
errata:
  formula: >-
    The page has none. That of V2, which adds only roundMode, names aclnnQuantize, so the scale divides, and
    an integer code saturates.
  indices: >-
    Their range leaves out the last place at which the updates fit, which the example uses. It is used only
    where there is no other.
earlier:
  "8.5":
    products: [950, a3, a2]
    params:
      selfRef updates: {rank: [3, 8]}
      quantScales quantZeroPoints: {rank: [1, 8]}
      indices: {rank: [1, 2]}
    let: {takes_pairs: true}
    rules:
      axis-supported:
        holds: 1 - updates.rank <= axis < -1 or 1 <= axis < updates.rank - 1
        says: axis is neither the first axis nor the last
      indices-in-pairs:
        holds: indices.rank != 2 or indices.shape[1] == 2
        says: indices of two axes come in pairs
        witness: {indices: "[count, 3]"}
    draw:
      axis: between(1, lead.rank - 2) - lead.rank * chance(0.5)
      scale_rank: pick([1, selfRef.rank])
