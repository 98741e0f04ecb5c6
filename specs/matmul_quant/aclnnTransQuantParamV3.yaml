format: 1
op: aclnnTransQuantParamV3
extends: aclnn
page: ops-nn/quant/trans_quant_param_v2/docs/aclnnTransQuantParamV3.md
header: aclnn_trans_quant_param_v3.h
products: [950, a3, a2, 310p]
params:
  scale: {in: tensor, dtypes: [FLOAT], rank: [1, 2], values: {finite: true, points: ties}}
  offset:
    in: tensor
    optional: true
    like: scale
    values: {finite: true, points: "[-256.5, -255.5, -0.5, 0.5, 254.5, 255.5]"}
  roundMode: {in: int64, choices: [0, 1]}
  out:
    out: tensor
    dtypes: [UINT64, INT64]
    rank: [1, 2]
    strided: true
    shape: scale.shape if offset is null or scale.rank == 2 else [max(scale.numel, offset.numel)]
let:
  ties: "[1 + 2**-11, 1 + 3 * 2**-11, -1 - 2**-11, 2 - 2**-12]"
rules:
  not-empty: {holds: scale.numel > 0 and (offset is null or offset.numel > 0), says: no tensor is empty}
  offset-is-a-row:
    holds: offset is null or offset.rank != 2 or offset.shape[0] == 1
    says: an offset with two axes has one row
    witness: {scale: "[3]", offset: "[2, 3]"}
  offset-has-n-or-1:
    holds: offset is null or 1 in [offset.shape[-1], scale.shape[-1]] or offset.shape[-1] == scale.shape[-1]
    says: scale and offset have the same n, or one of them has 1
  matrices-have-n:
    holds: >-
      all(one.rank != 2 or one.shape[1] == max(scale.shape[-1], offset.shape[-1]) for one in [scale, offset])
    when: offset is not null
    says: where both are given, one with two axes has all n columns
    witness: {scale: "[1, 1]", offset: "[3]"}
  groups-without-offset:
    holds: scale.rank != 2 or scale.shape[0] == 1 or (offset is null and product == '950')
    says: scale has several rows only for a grouped product, which only 950 serves and which has no offset
errors:
  161001: [scale-null, out-null]
  161002: ["*-dtype", "*-format", scale-rank, offset-rank, offset-is-a-row, offset-has-n-or-1, roundMode-choice]
dims:
  groups: scale.shape[0] if scale.rank == 2 and product == '950' else 1
  n: out.shape[-1]
draw:
  n: size()
  scale: >-
    [size() if product == '950' and chance(0.5) else 1, n] if lead.rank == 2 else [1 if chance(0.2) else n]
  offset: "maybe(pick([[n], [n], [1, n], [1]])) if scale.numel in [1, n] else null"
data: quant_data.offsets_past_nine_bits(offset)
independent: elementwise
allows:
  "zeros-if-* *-rows-* column-path": {says: only 950 has groups, products: [a3, a2, 310p]}
oracle: weight_packing.rounded_parameters(scale, offset, roundMode == 1, out)
kernel: weight_packing.rounded_parameters_kernel(scale, offset, roundMode == 1)
faults:
  round-mode-ignored: dispatch
  scale-rounded-not-cut: precision
  scale-sign-extended: integer-width
  offset-sign-extended: integer-width
  offset-not-limited: special-values
  offset-of-first-channel: specialised-path
  codes-truncated: precision
  codes-tie-upwards: precision
example:
  args:
    scale: {shape: [3], dtype: FLOAT, data: [1, 1, 1]}
    offset: {shape: [3], dtype: FLOAT, data: [1, 1, 1]}
    roundMode: 1
    out: {shape: [3], dtype: UINT64}
  result: {out: [70507248484352, 70507248484352, 70507248484352]}
errata:
  Round: The page has no rule for ties. They may all go to the even number, or all away from zero.
earlier:
  "8.5": {products: [a3, a2]}
