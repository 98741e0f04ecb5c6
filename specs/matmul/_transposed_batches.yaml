# A batch of matrix products whose operands have their axes in the orders permX1 and permX2.
format: 1
extends: aclnn
params:
  x1: {values: {summed: "x1.shape[-1]"}}
  x2: {values: {summed: "x1.shape[-1]"}}
let:
  batch: "x1.shape[permX1[0]]"
  m: "x1.shape[permX1[1]]"
  k: "x1.shape[2]"
  n: "x2.shape[permX2[2]]"
  has_orders: "permX1 in [[0, 1, 2], [1, 0, 2]] and permX2 in [[0, 1, 2], [0, 2, 1]]"
  rows_first: permX1 == [1, 0, 2]
  parts: batchSplitFactor
  is_plain: parts == 1 and scale == null
  result_shape: "[m, 1, batch * n] if scale != null else [m, batch, n] if parts == 1 else [parts, m, batch // parts * n]"
  promoted: promote(x1, x2)
  precision: "promoted if promoted != FLOAT or cubeMathType == 0 else FLOAT16 if cubeMathType == 2 else 'HF32'"
  # What the sample keeps to
  step: 1
  transposes_x2: true
  quantises: true
rules:
  orders: {holds: "has_orders and permY == [1, 0, 2]", says: "permX1 and permX2 are listed orders, and permY is [1, 0, 2]"}
  same-depth: {holds: "k == x2.shape[permX2[1]]", when: has_orders, says: x1 and x2 agree on k}
  same-batch: {holds: "batch == x2.shape[0]", when: has_orders, says: x1 and x2 agree on the batch}
  not-empty: {holds: x1.numel > 0 and x2.numel > 0, says: neither operand is empty}
  bias-reserved: {holds: bias == null, says: bias is null, witness: {bias: "[n]"}}
  parts-divide-batch:
    holds: 1 <= parts <= batch and batch % parts == 0 and (scale == null or parts == 1)
    when: has_orders and batch > 0
    says: batchSplitFactor divides the batch, and is 1 beside a scale
  promotable: {holds: (x1.dtype == BF16) == (x2.dtype == BF16), says: "both operands are BF16, or neither is"}
  out-promoted:
    holds: out.dtype == promoted if scale == null else [x1.dtype, x2.dtype, out.dtype] == [FLOAT16, FLOAT16, INT8]
    says: out has the promoted dtype, or with a scale is INT8 from FLOAT16
  scale-shape:
    holds: scale == null or scale.shape == [batch * n]
    says: scale has one element for each column of each matrix
    witness: {scale: "[batch * n + 1]", batchSplitFactor: 1, out.dtype: INT8}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [x1.dtype, x2.dtype]
    says: USE_FP16 is not used on BF16
    witness: {cubeMathType: 2}
  cube-hf32-needs-float:
    holds: cubeMathType != 3
    when: promoted != FLOAT
    says: USE_HF32 is used on FLOAT, for which alone the page says what it does
    witness: {cubeMathType: 3}
  sizes-fit:
    holds: max(batch, n) <= 65535 and (rows_first or k <= 65535) and (scale == null or batch * n <= 65535)
    products: [a3, a2]
    says: the batch and n are below 2^16, as is their product beside a scale, and k unless x1 is (m, batch, k)
compared: [cube-hf32-needs-float]
untestable:
  bias-[dfc]*: no valid call has a bias to change
  bias-rank-max: no valid call has a bias to change
dims: {batch: batch, m: m, k: k, n: n}
data: transposed_matmul.data(x1, x2, scale, permX1, permX2)
faults:
  x1-order-ignored: non-contiguous
  x2-order-ignored: non-contiguous
  batch-stays-outermost: non-contiguous
  parts-dealt-in-turn: specialised-path
  scales-of-first-batch: specialised-path
  column-scales-restart: tail
  last-column-scale-from-neighbour: tail
  tile-sums-in-16-bits: precision
  depth-tail-lost: tail
  codes-truncated: precision
  codes-wrap: special-values
