format: 1
op: aclnnMoeFinalizeRouting
extends: moe_finalize
page: ops-transformer/moe/moe_finalize_routing/docs/aclnnMoeFinalizeRouting.md
header: aclnn_moe_finalize_routing.h
products: [a3, a2]
params:
  expandedX: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  x1: {in: tensor, like: expandedX, dtype: expandedX.dtype, shape: "[tokens, hidden]"}
  x2Optional: {in: tensor, optional: true, like: expandedX, dtype: expandedX.dtype, shape: "[tokens, hidden]"}
  bias: {in: tensor, like: expandedX, dtype: expandedX.dtype, shape: "[experts, hidden]"}
  scales: {in: tensor, like: expandedX, dtype: expandedX.dtype}
  expandedRowIdx:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    shape: "[scales.numel]"
    values: {index_below: rows, unique_over: "[0]"}
  expandedExpertIdx:
    {in: tensor, dtypes: [INT32], rank: 2, strided: true, shape: scales.shape, values: {index_below: experts}}
  out: {out: tensor, like: expandedX, strided: false, dtype: expandedX.dtype, shape: "[tokens, hidden]"}
let:
  tokens: scales.shape[0]
  top_k: scales.shape[1]
  experts: bias.shape[0]
rules:
  row-for-each-weight: {holds: rows == scales.numel, says: expandedX has a row for each element of scales}
  second-skip-given:
    holds: x2Optional is not null
    says: x2Optional is not null, which its name allows and the error table refuses
errors:
  # The rows name every input, and not the output.
  161001: [expandedX-null, x1-null, bias-null, scales-null, expandedRowIdx-null, expandedExpertIdx-null]
  161002:
    - expandedX-dtype
    - expandedX-rank
    - row-for-each-weight
    - "x[12]*-dtype"
    - "x[12]*-rank"
    - "x[12]*-shape"
    - "bias-*dtype"
    - bias-rank
    - bias-shape
    - "scales-*dtype"
    - scales-rank
    - "expanded*Idx-dtype"
    - "expanded*Idx-rank"
    - "expanded*Idx-shape"
compared: [second-skip-given, enough-experts]
draw:
  expandedX: "[drawn_tokens * drawn_k, size()]"
  x2Optional: "[tokens, hidden]"
  bias: "[drawn_experts, hidden]"
  scales: "[drawn_tokens, drawn_k]"
independent: {expandedX: 1, x1: 1, x2Optional: 1, bias: 1, out: 1}
oracle: moe_combine.finalize(expandedX, expandedRowIdx, [x1, x2Optional], bias, scales, expandedExpertIdx, false)
kernel: >-
  moe_combine_kernel.combine(expandedX, expandedRowIdx, [x1, x2Optional], bias, scales, expandedExpertIdx, false)
example:
  args:
    expandedX:
      {shape: [6, 4], dtype: FLOAT,
       data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1,
              0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1]}
    x1: &skip {shape: [3, 4], dtype: FLOAT, data: [0.2, 1.2, 2.2, 3.2, 4.2, 5.2, 6.2, 7.2, 8.2, 9.2, 10.2, 11.2]}
    x2Optional: *skip
    bias: {shape: [2, 4], dtype: FLOAT, data: [0.2, 0.4, 0.2, 0.4, 0.2, 0.4, 0.2, 0.4]}
    scales: {shape: [3, 2], dtype: FLOAT, data: [1.3, 1.6, 1.2, 1.8, 1.2, 2.3]}
    expandedRowIdx: {shape: [6], dtype: INT32, data: [2, 1, 4, 3, 0, 5]}
    expandedExpertIdx: {shape: [3, 2], dtype: INT32, data: [0, 1, 0, 1, 0, 1]}
    out: {shape: [3, 4], dtype: FLOAT}
  result: {out: [11.67, 17.15, 21.47, 26.95, 14.1, 19.7, 24.1, 29.7, 40.65, 46.85, 51.65, 57.85]}
errata:
  out: The sum in the formula runs to K, where a token's experts end at K - 1.
earlier:
  "8.5":  # Its table marks no tensor for views.
    params: {expandedX x1 x2Optional bias scales expandedRowIdx expandedExpertIdx: {strided: false}}
