format: 1
op: aclnnGroupedDynamicBlockQuantV2
extends: quant_grouped_block
page: ops-nn/quant/grouped_dynamic_block_quant/docs/aclnnGroupedDynamicBlockQuantV2.md
header: aclnn_grouped_dynamic_block_quant_v2.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3], strided: true}
  groupList: {in: tensor, dtypes: [INT32], rank: 1, strided: true}
  minScale: {in: double}
  roundModeOptional: {in: string, optional: true, choices: [rint, round, hybrid]}
  dstType: {in: int64, choices: [34, 35, 36]}
  rowBlockSize: {in: int64, choices: [1, 128, 256, 512]}
  colBlockSize: {in: int64, choices: [64, 128, 192, 256]}
  groupListType: {in: int64, choices: [0]}
  dstTypeMax: {in: double}
  yOut: {out: tensor, dtypes: [HIFLOAT8, FLOAT8_E4M3FN, FLOAT8_E5M2], rank: [2, 3], shape: x.shape}
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: scale_shape}
let:
  most: f32(dstTypeMax)
rules:
  dst-type-max-in-range:
    holds: dstTypeMax == 0 or (dstType == 34 and 0 < dstTypeMax <= 32768)
    says: "dstTypeMax is 0, or for HIFLOAT8 at most 32,768"
draw:
  dstTypeMax: pick([0, 15, 56, 224, 100.5, 32768]) if dstType == 34 else 0
errors:
  161002: ["*-dtype", "*-format", "*-rank", "*-shape"]
independent: {x: &batch "0 if x.rank == 3 else []", yOut: *batch, scaleOut: *batch}
oracle: quant_groups.in_blocks(x, groupList, minScale, rounding, block, yOut.dtype, most)
kernel: quant_groups_kernel.in_blocks(x, groupList, minScale, rounding, block, yOut.dtype, most)
faults:
  largest-code-ignored: dispatch
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT16}  # the page writes the bits 1 to 8
    groupList: {shape: [1], dtype: INT32, data: [4]}
    minScale: 0
    roundModeOptional: rint
    dstType: 35
    rowBlockSize: 1
    colBlockSize: 128
    groupListType: 0
    dstTypeMax: 0
    yOut: {shape: [4, 2], dtype: FLOAT8_E5M2}
    scaleOut: {shape: [5, 1], dtype: FLOAT}
  result: {}
errata:
  groupList: >-
    It is said to hold each group's start, and must end in the number of rows, which makes it the end. That of
    the example ends in 1 of 4.
  groups: >-
    The page does not say where a group's scales start. They may lie where aclnnGroupedMatmulV5 reads
    scales of this shape, or without gaps. The other lines have no content.
  minScale: >-
    It is called the least scale, but the formula makes its reciprocal the greatest. The formula counts.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  hybrid: The page does not define this mode, so either neighbour passes.
earlier:
  "9.1": {page: null}
