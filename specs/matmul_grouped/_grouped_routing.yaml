# A grouped product of quantised rows, each of which is weighted and added to the row of its token. The operator
# lists what goes together in `table`, as rows of [mode, x, weight, scale, pertokenScale, bias, rowIndex].
format: 1
extends: aclnn
let:
  is_950: product == '950'
  nibble_rows: "[['A8W4', [INT8], [INT4, INT32], [INT64], [FLOAT], [FLOAT], [INT64]]]"
  table: nibble_rows
  # What a page allows beside its table
  may_transpose: false
  may_fall_short: false
  excuses_empty: false
  takes_empty: false

  is_swapped: transposeX2 and is_950
  m: x1.shape[0]
  k: x1.shape[1]
  g: x2.shape[0]
  depth: x2.shape[2 if is_swapped else 1]
  n: x2.shape[1] if is_swapped else x2.shape[2] * (8 if x2.dtype == INT32 else 1)
  batch: out.shape[0]
  mode: >-
    ('A8W8' if x2.dtype == INT8 else 'A8W4') if x1.dtype == INT8 else 'F8' if scale.dtype != FLOAT8_E8M0
    else 'MxA8W4' if x2.dtype == FLOAT4_E2M1 and x1.dtype != FLOAT4_E2M1 else 'MX'
  blocks: ceil_div(k, 64)
  scale_shape: >-
    [g, 1, n] if scale.dtype != FLOAT8_E8M0 else [g, n, blocks, 2] if is_swapped else [g, blocks, n, 2]
  tokens_shape: "[m, blocks, 2] if pertokenScaleOptional.dtype == FLOAT8_E8M0 else [m]"
  kinds: "[null if one == null else one.dtype for one in [x1, x2, scale, pertokenScaleOptional, bias, rowIndex]]"
  shared_rows: "0 if sharedInput == null else sharedInput.shape[0]"
  arguments: >-
    [x1, x2, scale, pertokenScaleOptional, groupList, groupListType, sharedInput, f32(sharedInputWeight),
     sharedInputOffset, logit, rowIndex, out, mode, bias, offset, is_swapped]
rules:
  same-depth:
    holds: depth == k
    when: not transposeX1 and transposeX2 == is_swapped
    says: the operands agree on k
  not-empty:
    holds: (excuses_empty and 0 in [m, n]) or all(one == null or one.numel > 0 for one in [x1, x2, sharedInput])
    says: no input is empty, unless the error table excuses an m or n of 0
  some-result:
    holds: out.numel > 0 or (takes_empty and 0 in [m, n] and min(g, k) > 0 and (batch > 0) == (m > 0))
    says: out is not empty, unless the product takes an m or n of 0
  not-transposed:
    holds: not transposeX1 and (may_transpose or not transposeX2)
    says: the left operand is not transposed, and the weight only where the product takes that
  out-columns: {holds: "out.shape[1:] == [n]", says: "out is (batch, n)"}
  out-rows: {holds: batch <= m, says: out has no more rows than the left operand}
  shared-columns: {holds: "sharedInput.shape[1] == n", when: sharedInput != null, says: the shared input has n columns}
  shared-rows: {holds: shared_rows * g <= batch, says: the shared input has at most batch / e rows}
  shared-fits:
    holds: 0 <= sharedInputOffset <= batch - shared_rows
    says: the rows of the shared input lie within out
  inputs-given:
    holds: null not in [scale, groupList, logit, rowIndex] and (pertokenScaleOptional != null or is_950)
    says: no mode of the tables lacks a scale, the group list, the logits or the indices
  shared-given:
    holds: sharedInput != null
    products: [a3, a2]
    says: every mode of the tables has a shared input
  listed-sizes:
    holds: k == 2048 and n == 7168
    products: [a3, a2]
    says: k is 2,048 and n is 7,168
    witness: {sizes: "[2, 8, pick([256, 1024]), pick([256, 1024])]"}
  whole-tiles:
    holds: k % 64 == 0 and n % 64 == 0
    products: [a3, a2]
    says: k and n fill their tiles, as the page's do
    witness: {sizes: "[2, 8, 40, 72]"}
  rows-and-experts:
    holds: g <= 1024 if is_950 else g <= 256 and m <= 131072
    says: e is at most 1,024 on 950; elsewhere e is at most 256, and m at most 131,072
    witness: {sizes: "[1025, 1025, 64, 64] if is_950 else pick([[257, 257, 2048, 7168], [1, 131073, 2048, 7168]])"}
compared: [shared-rows, shared-given, listed-sizes]
draw:
  # What a witness may change about the sample
  rows: table
  sizes: "null"
  swaps: may_transpose and chance(0.4)
sample: grouped_fused_sample.routed(rows, lead.dtype, names, is_950, swaps, sizes)
data: grouped_routing.data(arguments, names, may_fall_short)
dims: {m: m}
faults:
  boundary-one-late: tail
  counts-read-as-cumulative: dispatch
  scale-of-previous-expert: specialised-path
  bias-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  column-scales-restart: tail
  nibbles-unsigned: dispatch
  shift-correction-lost: specialised-path
  shared-offset-ignored: dispatch
  shared-weight-ignored: dispatch
  logits-ignored: dispatch
  target-overwritten: stale-state
with:
  scaleOptional:
    let:
      scale: scaleOptional
      bias: biasOptional
      groupList: groupListOptional
      sharedInput: sharedInputOptional
      logit: logitOptional
      rowIndex: rowIndexOptional
      later_names: >-
        ['pertokenScaleOptional', 'groupListOptional', 'sharedInputOptional', 'logitOptional', 'rowIndexOptional']
  antiquantScaleOptional:
    let:
      offset: offsetOptional
    rules:
      antiquant-unused:
        holds: antiquantScaleOptional == null and antiquantOffsetOptional == null
        says: the antiquant factors are null
        witness: {antiquantScaleOptional: "[g, n]"}
    untestable:
      antiquant[SO]*: no valid call has the parameter
    draw:
      antiquantScaleOptional: "null"
      antiquantOffsetOptional: "null"
      transposeX1: "false"
  tuningConfigOptional:
    rules:
      dtypes-in-a-table:
        holds: any(all(kind in cell for kind, cell in zip(kinds, row[1:])) for row in table)
        says: the dtypes are those of a row of the page's tables
      tuning-as-listed:
        holds: >-
          not is_950 and 1 <= len(tuningConfigOptional) <= tuning_length and 0 <= tuningConfigOptional[0] <= m
          and tuningConfigOptional[1:] in [[], [0], [1]]
        when: tuningConfigOptional != null
        says: A2 and A3 are tuned by the tokens that an expert expects, and no reserved number is given
        witness: {tuningConfigOptional: "pick([[], [m + 1], [1, 0, 0]])"}
    draw:
      tuningConfigOptional: "null if is_950 else maybe([pick([1, m // g, m]), pick([0, 1])][:between(1, tuning_length)])"
