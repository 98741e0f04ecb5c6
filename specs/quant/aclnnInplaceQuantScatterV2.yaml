format: 1
op: aclnnInplaceQuantScatterV2
extends: quant_scatter
page: ops-nn/index/quant_update_scatter/docs/aclnnInplaceQuantScatterV2.md
header: aclnn_quant_scatter_v2.h
products: [950]
params:
  selfRef: {inout: tensor, dtypes: [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8], rank: [3, 8], strided: true}
  indices: {in: tensor, dtypes: [INT32, INT64], rank: [1, 2], strided: true}
  updates: {in: tensor, dtypes: [BF16, FLOAT16], rank: [3, 8], strided: true}
  quantScales: {in: tensor, dtypes: [BF16, FLOAT], rank: [1, 8], strided: true}
  quantZeroPoints: {in: tensor, optional: true, dtypes: [BF16, INT32], rank: [1, 8], strided: true}
  axis: {in: int64}
  quantAxis: {in: int64}
  reduction: {in: int64, choices: [1]}
  roundMode: {in: string, choices: [rint, round, hybrid]}
let:
  step: 1
  takes_pairs: true
  needs_zero_points: true
  modes: "['round', 'hybrid'] if selfRef.dtype == HIFLOAT8 else ['rint']"
rules:
  axis-supported:
    holds: 1 - updates.rank <= axis < -1 or 1 <= axis < updates.rank - 1
    says: axis is neither the first axis nor the last
  indices-in-pairs:
    holds: "indices.rank != 2 or indices.shape[1] == 2"
    says: indices of two axes come in pairs
    witness: {indices: "[count, 3]"}
  mode-suits-dtype:
    holds: roundMode in modes
    says: "roundMode is round or hybrid for HIFLOAT8, and otherwise rint"
  zero-points-given:
    holds: quantZeroPoints is not null or not needs_zero_points
    says: quantZeroPoints is given
  product-has-it: {untestable: every call is open on a product that lacks the operator}
compared: [zero-points-given]
errors:
  161002: ["*-dtype", dtypes-go-together, ranks-agree, axis-supported, quant-axis-is-last, roundMode-choice,
    mode-suits-dtype, product-has-it]
draw:
  axis: between(1, lead.rank - 2) - lead.rank * chance(0.5)
  scale_rank: pick([1, selfRef.rank])
  roundMode: pick(modes)
oracle: quant_scatter.updated(selfRef, indices, updates, quantScales, quantZeroPoints, axis, roundMode)
kernel: quant_scatter_kernel.updated(selfRef, indices, updates, quantScales, quantZeroPoints, axis, roundMode)
faults:
  codes-tie-the-other-way: precision
  batch-index-ignored: specialised-path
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
    roundMode: rint
  result: {}
errata:
  formula: The page only names aclnnQuantize, so the scale divides, and an integer code saturates.
  indices: >-
    Their range leaves out the last place at which the updates fit, which the example uses. It is used only
    where there is no other.
  quantZeroPoints: The page of 8.5 calls it optional, and later ones do not say. A null one is open there.
  hybrid: The page does not define this mode, so either neighbour passes.
earlier:
  "8.5":
    let: {needs_zero_points: false}
    rules: {zero-points-given: null}
    compared: []
    errata: {selfRef.dtypes: FLOAT8_E5M2 is spelt FLOAT_E5M2.}
