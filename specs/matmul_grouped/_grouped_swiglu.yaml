# A grouped product of INT8 rows, then SwiGLU, then a scale and INT8 codes for each row.
format: 1
extends: aclnn
let:
  is_int8: weight.dtype == INT8
  each: 8 if weight.dtype == INT32 else 1
  width: 32 if is_int8 else 64
  g: weight.shape[0]
  m: x.shape[0]
  k: x.shape[1]
  n: weight.shape[-1] * each * (weight.shape[1] if weight.rank == 5 else 1)
  depth: weight.shape[2] * weight.shape[3] if weight.rank == 5 else weight.shape[1]
  arguments: "[x, weight, bias, weightScale, xScale, groupList]"
rules:
  tile-shape:
    holds: weight.shape[3:] == [16, width // each]
    when: weight.rank == 5
    says: a tile has 16 rows of 32 bytes
  same-depth: {holds: "ceil_div(k, 16) == ceil_div(depth, 16)", says: x and weight agree on the tiles along K}
  not-empty: {holds: "min(g, k, n) > 0", says: "E, K and N are not 0"}
  weightScale-shape:
    holds: weightScale.shape[0] == g and n - width < weightScale.shape[-1] <= n
    says: weightScale has a row for each expert, and as many columns as the tiles hold
  weightScale-groups:
    holds: weightScale.shape[-1] == n and (weightScale.rank == 2 or (not is_int8 and k % max(weightScale.shape[1], 1) == 0 and weightScale.numel > 0))
    says: weightScale fills the tiles, and only INT4 has groups, which divide K
  bias-of-int4:
    holds: bias == null if is_int8 else bias != null and bias.shape == [g, n]
    says: bias is (E, N) for INT4 weights, and null for INT8
  groupList-length: {holds: "groupList.shape[0] <= g", says: the group list has no more entries than there are experts}
  groupList-of-all: {holds: "groupList.shape[0] >= g", says: the group list has an entry for each expert}
  columns-fit:
    holds: n <= 10240
    says: N is at most 10,240
    witness: {weights: "[INT8]", x: "[2, 16]", weight: "[1, 321, 1, 16, 32]", weightScale: "[1, 10272]"}
  depth-fits:
    holds: k < (65536 if is_int8 else 20000)
    says: K is below 65,536, and for INT4 below 20,000
    witness:
      {long: "pick([4096, 1250])", weights: "[INT8 if long > 2000 else INT4]", x: "[1, 16 * long]",
       weight: "[1, 1, long, 16, 32 if long > 2000 else 64]", weightScale: "[1, n]", bias: "null if is_int8 else [1, n]"}
  offset-reserved: {holds: offset == null, says: offset is null, witness: {offset: "[g, n]"}}
  outputOffset-reserved:
    holds: outputOffset == null
    says: outputOffset is null; torch_npu passes a tensor with no axes
    witness: {outputOffset: "[]"}
untestable:
  "o*ffset-[dfc]*": no valid call has the parameter
  "o*ffset-rank-m*": no valid call has the parameter
draw:
  # What a witness may change about the sample
  weights: "[INT8, INT8, INT4, INT32]"
  as_tiles: "true"
  groupList: "[g]"
  offset: "null"
  outputOffset: "null"
sample: grouped_swiglu.sample(weights, as_tiles)
data: grouped_swiglu.data(arguments)
dims: {m: m, k: k, n: n}  # many experts would leave no room for a model's matrices
faults:
  rows-past-list-cleared: tail
  last-tile-written-whole: tail
  empty-group-keeps-expert: degenerate-shape
  boundary-one-late: tail
  boundary-rounded-to-tile: tail
  last-group-unwritten: tail
  groups-past-the-buffer-lost: buffer-budget
  scale-of-previous-expert: specialised-path
  bias-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  column-scales-restart: tail
  group-scales-swapped: specialised-path
  depth-tail-lost: tail
  nibbles-unsigned: dispatch
  nibbles-swapped-in-words: dispatch
  shift-correction-lost: specialised-path
  halves-swapped: dispatch
  halves-interleaved: dispatch
  product-in-bfloat16: precision
  maximum-without-abs: special-values
  scale-for-one-more-code: precision
  codes-truncated: precision
allows:
  crash-on-one-element column-path: {says: K and N fill their tiles}
