format: 1
op: aclnnGroupedDynamicBlockQuant
extends: quant_grouped_block
page: ops-nn/quant/grouped_dynamic_block_quant/docs/aclnnGroupedDynamicBlockQuant.md
header: aclnn_grouped_dynamic_block_quant.h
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
  yOut: {out: tensor, dtypes: [HIFLOAT8, FLOAT8_E4M3FN, FLOAT8_E5M2], rank: [2, 3], shape: x.shape}
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: scale_shape}
errors:
  161002: ["*-dtype", "*-format", "*-rank", "*-shape"]
independent: {x: &batch "0 if x.rank == 3 else []", yOut: *batch, scaleOut: *batch}
oracle: quant_groups.in_blocks(x, groupList, minScale, rounding, block, yOut.dtype, most)
kernel: quant_groups_kernel.in_blocks(x, groupList, minScale, rounding, block, yOut.dtype, most)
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
  "9.1":
    rules:
      empty-together: null
      not-empty: {holds: x.numel > 0, says: x is not empty}
    errata: {scaleOut: 'The count of its columns lacks the ceiling, which the example has.'}
    params: {yOut scaleOut: {strided: true}}
  "9.0":
    rules: {not-empty: null}
  "8.5": {page: null}
