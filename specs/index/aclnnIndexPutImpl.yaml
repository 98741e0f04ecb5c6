format: 1
op: aclnnIndexPutImpl
extends: index_list
page: ops-nn/index/index_put_v2/docs/aclnnIndexPutImpl.md
header: aclnn_index_put_impl.h
products: [950, a3, a2, 910]
deterministic: false
deterministic_on_request: true
deterministic_on_request_unless: product == '950' and not accumulate
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
    except: {"910": [BF16]}
    rank: [1, 8]
    strided: true
    values: {summed: meeting}
  indices:
    in: tensor_list
    dtypes: [INT32, INT64, BOOL]
    rank: [1, 8]
    strided: true
    values: {unique_over: "null if accumulate else [-1]"}
  values: {in: tensor, like: selfRef, rank: [0, 8], dtype: selfRef.dtype, values: {summed: meeting}}
  accumulate: {in: bool}
  unsafe: {in: bool}
let:
  self: selfRef
  # How many elements the masks select, where values or another index tells.
  lengths: "values.shape[:values.rank - len(after)][-1:] if values.rank > len(after) else []"
  selected: broadcast([1], lengths, *[one[-1:] for one in lists])[0] if masks else null
  picked: broadcast([selected] if masks else [], *lists)
  written: before + picked + after
  # An element of selfRef, and about as many updates as may meet it.
  meeting: 3 + 2 * prod(written) // max(selfRef.numel, 1) if accumulate else null
rules:
  values-broadcast:
    holds: broadcasts(values.shape, written) and broadcast(values.shape, written) == written
    says: values broadcasts to the shape of selfRef[indices]
  masks-hold-enough:
    holds: selected <= max(one.numel for one in masks) or [selected] == broadcast([], *lists)[-1:]
    when: len(masks) > 0
    says: values is no longer than a mask can select
    witness: {selfRef: "[3, 4]", indices: "[[3]]", indices.dtype: BOOL, values: "[4, 4]"}
  masks-of-one-axis:
    holds: all(one.rank <= 1 for one in masks)
    says: a mask has one axis, since the page's rank of values fits no other
    witness: {selfRef: "[3, 4, 2]", indices: "[[3, 4]]", indices.dtype: BOOL, values: "[5, 2]"}
  indices-within-rank: {witness: {self: null, selfRef: "[3]"}}
  masks-fit: {witness: {self: null, selfRef: "[3, 4]", values: "[1]"}}
  masks-leave-axes: {witness: {self: null, selfRef: "[3, 4]"}}
  indices-broadcast: {witness: {self: null, selfRef: "[3, 4]"}}
  views-within-four-axes:
    holds: all(one.rank <= 4 for one in [selfRef, values] + given)
    when: not all(one.contiguous for one in [selfRef, values] + given)
    says: where a tensor is not contiguous, none has more than 4 axes
  few-enough-indices:
    holds: >-
      all(one.numel <= [60000000, 54247424, 48611328, 44384256, 40861696][max(selfRef.rank, one.rank, 4) - 4]
          for one in given)
    says: an index has at most 60 million elements, and fewer past 4 axes
    witness: {selfRef: "[3]", indices: "[[60000001]]", indices.dtype: INT32, values: "[1]"}
  within-sorted-path:
    holds: max(selfRef.shape[:taken]) <= 16777216 and prod(selfRef.shape[taken:]) <= 2147483647
    when: selfRef.rank > 0
    says: the sizes are those of the path that sorts, of which the page does not say when it is taken
    witness: {selfRef: "[16777217]", indices: "[[2]]", indices.dtype: INT64, values: "[2]"}
errors:
  161001: [selfRef-null, indices-null, values-null]
  161002: ["*-dtype", values-same-dtype, selfRef-rank-max, indices-within-rank, masks-fit]
compared: [one-kind, no-leading-axis-skipped, no-inner-axis-skipped, indices-rank-min, masks-of-one-axis,
  views-within-four-axes, within-sorted-path]
sample: index_list.sample_put(lead.rank, lead.dtype, mode)
data: index_list.fitted(selfRef, indices, selected, any_count=selected == 1)
independent: {selfRef: "range(taken - selfRef.rank, 0)", values: "range(taken - selfRef.rank, 0)"}
aten: index_put_(selfRef, [null if one.shape == [0] else one for one in indices], values, accumulate)
oracle: index_list.put(selfRef, indices, values, accumulate)
example:
  args:
    selfRef: {shape: [3, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    indices: [{shape: [1], dtype: INT64, data: [0]}, {shape: [1], dtype: INT64, data: [2]}]
    values: {shape: [1], dtype: FLOAT, data: [1]}
    accumulate: true
    unsafe: false
  result: {selfRef: [1, 2, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
errata:
  indices: The page writes Python's self[indices] and gives no range, so negative indices count back.
  formula: Read as Python, it adds only one of the values for a repeated index. PyTorch adds them all.
earlier:
  "9.0":
    params: {indices values: {strided: false}}
    open: [indices-dtype, selfRef-rank-max, indices-within-rank, masks-fit]
    rules:
      views-within-four-axes: null
      few-enough-indices: null
      within-sorted-path: null
      same-format: {holds: values.format == selfRef.format, says: values has the format of selfRef}
    errors: {161002: [same-format]}
    compared: [one-kind, no-leading-axis-skipped, no-inner-axis-skipped, indices-rank-min, masks-of-one-axis,
      "*-contiguous"]
  "8.5": {products: [950, a3, a2]}
