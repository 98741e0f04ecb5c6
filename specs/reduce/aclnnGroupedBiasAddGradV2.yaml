format: 1
op: aclnnGroupedBiasAddGradV2
extends: groups_of_rows
page: ops-math/math/grouped_bias_add_grad/docs/aclnnGroupedBiasAddGradV2.md
header: aclnn_grouped_bias_add_grad.h
products: [950, a3, a2]
params:
  gradY: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 3], strided: true}
  groupIdxOptional: {in: tensor, optional: true, dtypes: [INT32, INT64], rank: 1, strided: true}
  groupIdxType: {in: int64, choices: [0, 1]}
  out:
    {out: tensor, like: gradY, rank: 2, strided: false, dtype: gradY.dtype,
     shape: "[groups, gradY.shape[-1]]"}
let:
  are_sizes: groupIdxType == 1
errors:
  161001: ["*-null"]
  161002: [gradY-dtype, groupIdxOptional-dtype, out-dtype, "*-rank", rank-fits-the-mode, out-shape,
    list-at-most-2048, groupIdxType-choice]
independent: {gradY: -1, out: -1}
kernel: grouped_sums_kernel.of_rows(gradY, groupIdxOptional, are_sizes)
faults: {sizes-read-as-ends: dispatch}
oracle: grouped_sums.of_rows(gradY, groupIdxOptional, are_sizes)
example:
  args:
    gradY:
      shape: [40, 10]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    groupIdxOptional: {shape: [4], dtype: INT32, data: [5, 15, 10, 10]}
    groupIdxType: 1
    out: {shape: [4, 10], dtype: FLOAT}
  result:
    out: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 10, 10, 10, 10, 10, 10, 10,
      10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10]
errata:
  formula: Its sums include the row at which a group ends. The page's worked examples leave that to the next.
earlier:
  "8.5":
    products: [a3, a2]
    params: {out: {strided: true}}
