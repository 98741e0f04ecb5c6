format: 1
op: aclnnFlatQuantV3
extends: quant_flat
page: ops-nn/quant/flat_quant/docs/aclnnFlatQuantV3.md
header: aclnn_flat_quant_v3.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 3, strided: true}
  kroneckerP1: {in: tensor, like: x, rank: 2, dtype: x.dtype, shape: "[n1, n1]"}
  kroneckerP2: {in: tensor, like: x, rank: 2, dtype: x.dtype}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [1, 2], strided: true}
  clipRatio: {in: double}
  dstTypeMax: {in: double}
  groupListType: {in: int64}
  out:
    out: tensor
    dtypes: [INT4, INT32, FLOAT4_E2M1]
    unclear: {a3 a2: [FLOAT4_E2M1]}
    rank: [2, 3]
    strided: true
  quantScale:
    out: tensor
    dtypes: [FLOAT, FLOAT8_E8M0]
    unclear: {a3 a2: [FLOAT8_E8M0]}
    rank: [1, 3]
    strided: true
    dtype: FLOAT8_E8M0 if is_mx else FLOAT
let:
  most: f32(dstTypeMax)
  is_grouped: groupListOptional is not null
  tokens_apart: "[] if is_grouped else 0"
rules:
  dst-type-max-in-range:
    holds: dstTypeMax == 0 or (is_mx and 6 <= dstTypeMax <= 12)
    says: "dstTypeMax is 0, or for FLOAT4 from 6 to 12"
  no-groups:
    holds: not is_grouped
    products: [950]
    says: groupListOptional is null
    witness: {groupListOptional: "[2]", groupListType: "0"}
  list-type-in-range:
    holds: 0 <= groupListType <= 2
    when: is_grouped
    products: [a3, a2]
    says: "groupListType is 0, 1 or 2"
  list-suits-its-type:
    holds: "groupListOptional.shape[1:] == ([2] if groupListType == 2 else [])"
    when: is_grouped
    products: [a3, a2]
    says: "groupListOptional holds pairs if groupListType is 2, and otherwise numbers"
  groups-in-range:
    holds: "1 <= groupListOptional.shape[0] <= 1024"
    when: is_grouped
    products: [a3, a2]
    says: "there are 1 to 1,024 groups"
    witness: {groupListOptional: "pick([[0], [1025]])", groupListType: "1"}
errors:
  161002: ["*-dtype", "*-format", kroneckerP1-same-dtype, kroneckerP2-same-dtype, x-rank, sizes-in-range,
    kroneckerP1-rank, kroneckerP1-shape, right-factor-fits, scale-for-each-token, clip-ratio-in-range,
    int4-in-pairs, int32-in-eights, groupListOptional-rank, no-groups, list-type-in-range,
    list-suits-its-type, groups-in-range]
dims:
  groups: groupListOptional.shape[0] if is_grouped else 1
draw:
  dstTypeMax: pick([0, 0, 6, 7, 7.25, 12]) if is_mx else 0
  groupListType: 0 if product == '950' else pick([0, 1, 2])
  groupListOptional: >-
    [size(1, 1024)] + [2] * (groupListType == 2) if product != '950' and chance(0.7) else null
data: quant_data.flat_in_groups(x, kroneckerP1, kroneckerP2, groupListOptional, groupListType)
independent: {x: tokens_apart, out: tokens_apart, quantScale: tokens_apart}
oracle: >-
  flat_quant.grouped(x, kroneckerP1, kroneckerP2, groupListOptional, groupListType, clipRatio, out.dtype,
  most)
kernel: >-
  quant_kernel.flat_in_groups(x, kroneckerP1, kroneckerP2, groupListOptional, groupListType, clipRatio,
  out.dtype, most)
faults:
  mx-algorithm-ignored: dispatch
  groups-read-as-ends: specialised-path
  later-groups-dropped: buffer-budget
allows:
  mx-algorithm-ignored: {says: FLOAT4 is unclear there, products: [a3, a2]}
  "groups-read-as-ends later-groups-dropped": {says: it has no groups, products: [950]}
example:
  args:  # without the page's data, which is all ones
    x: {shape: [16, 16, 16], dtype: FLOAT16}
    kroneckerP1: {shape: [16, 16], dtype: FLOAT16}
    kroneckerP2: {shape: [16, 16], dtype: FLOAT16}
    groupListOptional: {shape: [1], dtype: INT64, data: [8]}
    clipRatio: 1
    dstTypeMax: 0
    groupListType: 0
    out: {shape: [16, 16, 2], dtype: INT32}
    quantScale: {shape: [16], dtype: FLOAT}
  result: {}
errata:
  out: The formula ends in a quotient, which is taken to be rounded to a nearest code, and to saturate.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
  pergroup: >-
    The formula of the exponent has no floor and no absolute value, and takes emax from the data. It is read
    as that of aclnnDynamicMxQuant. The page gives the padding no value, so it has no content.
  FLOAT4_E2M1: As for aclnnFlatQuant, no note keeps it from a2 and a3, where it is open.
  groupListOptional: >-
    No formula uses it. The tokens that it counts are quantised, and the others have no content.
earlier:
  "9.1": {page: null}
