# Rows that are quantised, and then multiplied by their expert's weights, which are (g, n, k) or tiles of that.
format: 1
extends: aclnn
params:
  groupList: {values: {duplicates: false}}  # a broadcast view would repeat its entries
let:
  g: weight.shape[0]
  m: x.shape[0]
  k: x.shape[1]
  n: weight.shape[2] * weight.shape[3] if weight.rank == 5 else weight.shape[1]
  is_plain: transposeWeight and weight.rank == (3 if weight.format == ND else 5)
  is_static: xScaleOptional != null and xScaleOptional.dtype == FLOAT16
  arguments: "[x, weight, weightScale, groupList, xScaleOptional, smoothScaleOptional]"
rules:
  weight-transposed: {holds: transposeWeight, says: transposeWeight is true}
  weight-contiguous: {holds: weight.contiguous or weight.format == ND, says: a weight in tiles is no view}
  same-depth:
    holds: weight.shape[2] == k if weight.rank == 3 else weight.shape[1] == ceil_div(k, 32) and weight.shape[3:] == [16, 32]
    when: is_plain
    says: x and weight agree on k, and a tile has 16 rows of 32
  other-shapes:
    holds: >-
      weightScale.shape == [g, n] and groupList.shape == [g]
      and all(one == null or one.numel == 0 or one.shape == [count]
              for one, count in [[xScaleOptional, m if xQuantMode == 'pertoken' else 1], [smoothScaleOptional, k]])
    when: is_plain and xQuantMode in ['pertoken', 'pertensor']
    says: "weightScale is (g, n), groupList (g), xScaleOptional (m) or with pertensor (1), and smoothScaleOptional (k)"
  out-shape: {holds: "out.shape == [m, n]", when: is_plain, says: "out is (m, n)"}
  whole-depth:
    holds: k % 16 == 0
    when: weight.rank == 5
    says: k is a multiple of 16 beside tiles too
    witness: {in_tiles: "true", x: "[3, 24]"}
  not-empty:
    holds: all(t == null or t.numel > 0 for t in [x, weight, xScaleOptional, smoothScaleOptional])
    says: no input is empty, since the page does not say what an empty scale means
  dynamic-by-token: {holds: xScaleOptional != null or xQuantMode == 'pertoken', says: dynamic quantisation is pertoken}
  packed-scale-is-static:
    holds: (weightScale.dtype == INT64) == is_static and (xQuantMode == 'pertensor' or not is_static)
    says: an INT64 weightScale and a FLOAT16 xScaleOptional come together, and with pertensor
  reserved-unused:
    {holds: biasOptional == null and xOffsetOptional == null, says: the bias and the offset are null, witness: {biasOptional: "[n]"}}
untestable:
  biasOptional-*: &unused no valid call has a reserved tensor to change
  xOffsetOptional-*: *unused
draw:
  experts: size(pick([1, 2, 3]))
  tiles_down: max(ceil_div(size(), 16), between(1, 3))
  packs: dtype_of('weightScale') == INT64
  xQuantMode: "'pertensor' if packs or chance(0.3) else 'pertoken'"
  x: "[size(pick([1, 9])), 16 * max(ceil_div(size(), 16), between(1, 5))]"
  weight: "[experts, ceil_div(k, 32), tiles_down, 16, 32] if in_tiles else [experts, 16 * tiles_down, k]"
  weight.format: FRACTAL_NZ if in_tiles else ND
  weightScale: "[g, n]"
  groupList: "[g]"
  xScaleOptional: "[1] if xQuantMode == 'pertensor' else maybe([m])"
  xScaleOptional.dtype: FLOAT16 if packs else FLOAT
  smoothScaleOptional: "[k] if chance(0.6) or k > 1000 else null"
  biasOptional: "null"
  xOffsetOptional: "null"
  transposeWeight: true
  out: "[m, n]"
dims: {groups: g, m: m, k: k, n: n}
data: grouped_quantising.data(arguments)
faults:
  empty-group-keeps-expert: degenerate-shape
  scale-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  column-scales-restart: tail
  depth-tail-lost: tail
  codes-truncated: precision
  maximum-without-abs: special-values
