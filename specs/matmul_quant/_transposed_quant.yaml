# A batch of products of quantised matrices, whose x1 and out are (m, batch, ...).
format: 1
extends: aclnn
params:
  x1:
    dims: [m, batch, k]
    values: &codes {min: "-16 if x1.dtype == HIFLOAT8 else -inf", max: 16 if x1.dtype == HIFLOAT8 else inf,
                    finite: x1.dtype == HIFLOAT8}
  x2: {values: *codes}
  out: {dims: [_, _, n]}
let:
  m: "x1.shape[0]"
  batch: "x1.shape[1]"
  k: "x1.shape[2]"
  columns_first: permX2 == [0, 2, 1]
  n_axis: 1 if columns_first else 2
  n: "x2.shape[n_axis]"
  is_mx: x2Scale.dtype == FLOAT8_E8M0
  is_static: x2Scale.dtype in [UINT64, INT64]
  has_orders: "permX1 == [1, 0, 2] and permY == [1, 0, 2] and (permX2 == [0, 1, 2] or columns_first)"
  group: "[groupSize // 2**32 % 2**16, groupSize // 2**16 % 2**16, groupSize % 2**16]"
rules:
  orders: {holds: has_orders, says: "permX1 and permY are [1, 0, 2], and permX2 is a listed order"}
  same-depth: {holds: "k == x2.shape[3 - n_axis]", when: has_orders, says: x1 and x2 agree on k}
  same-batch: {holds: "batch == x2.shape[0]", says: x1 and x2 agree on the batch}
  not-empty: {holds: x1.numel > 0 and x2.numel > 0, says: neither operand is empty}
  bias-reserved: {holds: bias == null, says: bias is null, witness: {bias: "[n]"}}
  out-as-dtype:
    holds: "[dtype, out.dtype] in [[1, FLOAT16], [27, BF16], [34, HIFLOAT8]]"
    says: out has the dtype that `dtype` names
  mx-depth: {holds: k % 64 == 0, when: is_mx, says: in MX k is a multiple of 64, witness: {x1: "[2, 2, 96]", x2: "[2, 96, 96]"}}
  x1Scale-shape:
    holds: x1Scale.shape == ([m, batch, ceil_div(k, 64), 2] if is_mx else [1] if is_static else [m])
    when: x1Scale != null and x1Scale.numel > 0 or not is_static
    says: x1Scale has the shape that the mode gives it
  x2Scale-shape:
    holds: x2Scale.shape == (replaced(x2.shape, 3 - n_axis, ceil_div(k, 64)) + [2] if is_mx else [n])
    when: has_orders
    says: x2Scale has the shape that the mode gives it
  mx-group-size:
    holds: "0 <= groupSize < 2**48 and max(group[:2]) <= 1 and group[2] in [0, 32]"
    when: is_mx
    says: in MX the groups are one row or column by 32, or are left to be inferred
  mx-group-size-given:
    holds: group[2] != 0
    when: is_mx
    says: in MX groupSizeK is given, since the page both infers it and allows only 32
    witness: {groupSize: 0}
compared: [mx-group-size-given]
untestable:
  bias-[dfc]*: no valid call has a bias to change
  bias-rank-max: no valid call has a bias to change
data: transposed_matmul.quantised_data(x1, x2, x1Scale, x2Scale, permX2)
faults:
  batch-stays-outermost: non-contiguous
  scales-of-first-batch: specialised-path
  row-scales-restart: tail
  column-scales-restart: tail
  last-row-scale-from-neighbour: tail
  last-column-scale-from-neighbour: tail
  group-scales-swapped: specialised-path
  group-scales-restart: buffer-budget
  tile-sums-in-16-bits: precision
