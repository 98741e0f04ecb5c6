format: 1
op: aclnnFusedMatmul
extends: aclnn
page: ops-nn/matmul/fused_mat_mul/docs/aclnnFusedMatmul.md
header: aclnn_fused_matmul.h
products: [950]
deterministic: false
params:
  x1:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: [2, 6]
    strided: true
    dims: [batch..., m, k]
    values: {summed: "x1.shape[-1]"}
  x2: {in: tensor, like: x1, dtype: x1.dtype, dims: [batch..., k, n], values: {summed: "x1.shape[-1]"}}
  bias: {in: tensor, optional: true, like: x1, rank: [1, 2]}
  x3: {in: tensor, optional: true, like: x1, rank: [2, 3], dtype: x1.dtype}
  fusedOpType: {in: string, choices: ["", 16cast32, add, mul, gelu_erf, gelu_tanh, relu]}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
  y:
    out: tensor
    like: x1
    dtype: FLOAT if fusedOpType == '16cast32' else x1.dtype
    shape: "x1.shape[:-1] + x2.shape[-1:]"
let:
  is_binary: fusedOpType in ['add', 'mul']
  is_gelu: fusedOpType in ['gelu_erf', 'gelu_tanh']
  most_axes: "6 if fusedOpType in ['', 'relu'] else 3 if is_binary else 2"
  plain_steps: "['', 'relu', 'add', 'mul']"
  steps: "plain_steps + ['16cast32', 'add', 'mul', 'gelu_erf', 'gelu_tanh']"
  math_types: "[3] if x1.dtype == FLOAT else [0, 0, 1, 4, 4] + ([2] if x1.dtype == FLOAT16 else [])"
  keeps_float32: cubeMathType == 4 and is_binary
rules:
  x3-given: {holds: x3 is not null, when: is_binary, says: add and mul have x3}
  x3-absent: {holds: x3 is null, when: not is_binary, says: only add and mul have x3, witness: {x3: "[2, 2]"}}
  gelu-without-bias:
    holds: bias is null
    when: is_gelu
    says: GELU has no bias
    witness: {x1: shape(2), x1.dtype: FLOAT16, fusedOpType: "'gelu_erf'", bias: "x2.shape[-1:]"}
  axes-fit-the-step:
    holds: max(x1.rank, x2.rank, y.rank) <= most_axes
    says: there are at most 6 axes for no step and relu, 3 for add and mul, and 2 for the others
  x3-fits:
    holds: "x3.shape in [y.shape[-2:], [1] + y.shape[-2:], y.shape]"
    when: is_binary and x3 is not null
    says: x3 has the shape of y, or of one of its matrices
  x3-within-y: {holds: x3.rank <= y.rank, when: x3 is not null, says: x3 has no more axes than y}
  promotable: {holds: "promote(x1, x2) is not null", says: the operands have a promoted dtype}
  float-by-hf32:
    holds: cubeMathType == 3
    when: x1.dtype == x2.dtype == FLOAT and fusedOpType in plain_steps
    says: FLOAT is used with USE_HF32
  step-takes-halves:
    {holds: x1.dtype != FLOAT, when: fusedOpType not in plain_steps, says: GELU and 16cast32 take 16 bits}
  cube-hf32-needs-float: {holds: cubeMathType != 3 or x1.dtype == FLOAT, says: USE_HF32 is used on FLOAT only}
  cube-fp16-not-bf16: {holds: cubeMathType != 2 or x1.dtype != BF16, says: USE_FP16 is not used on BF16}
  same-depth: {holds: "x1.shape[-1] == x2.shape[-2]", says: the two operands agree on k}
  same-batch: {holds: "x1.shape[:-2] == x2.shape[:-2]", says: the two operands have one batch}
  bias-is-a-row:
    holds: "bias.shape in [x2.shape[-1:], [1] + x2.shape[-1:]]"
    when: bias is not null
    says: the bias has an element for each column
  bias-as-wide:
    holds: bias.dtype in [x1.dtype, FLOAT]
    when: bias is not null
    says: the bias has the operands' dtype, or FLOAT
  not-empty: {holds: x1.numel > 0 and x2.numel > 0, says: neither operand is empty}
errors:
  161001: [x1-null, x2-null, y-null, x3-given, gelu-without-bias]
  161002: [x1-dtype, x2-dtype, x1-format, x2-format, y-format, x1-rank, x2-rank, y-rank, axes-fit-the-step,
    x3-fits, fusedOpType-choice, promotable, float-by-hf32]
compared: [not-empty]
draw:
  sizes: shape(lead.rank)
  # Some small calls grow until m, k and n all span blocks of 16.
  tiled: min(sizes[-2:]) > 1 and max(sizes) < 7 and prod(sizes[:-2]) < 5 and chance(0.6)
  blocks: "[pick([16, 17, 31, 32, 33, 48, 65, 80]) for _ in range(3)]"
  x1: "sizes[:-2] + blocks[:2] if tiled else sizes"
  x2: "x1.shape[:-2] + [x1.shape[-1], blocks[2] if tiled else size()]"
  fusedOpType: >-
    pick(plain_steps[:2] if x1.rank > 3 else plain_steps if x1.rank == 3 or x1.dtype == FLOAT else steps)
  bias: "null if is_gelu else pick([null, x2.shape[-1:], x2.shape[-1:], [1] + x2.shape[-1:]])"
  bias.dtype: pick([x1.dtype, FLOAT])
  x3: >-
    pick([x1.shape[:-2], x1.shape[:-2], [1] * (x1.rank - 2), []]) + [x1.shape[-2], x2.shape[-1]]
    if is_binary else null
  cubeMathType: pick(math_types)
independent: [{x1: -2, x3: -2, y: -2}, {x2: -1, bias: -1, x3: -1, y: -1}]
kernel: fused_product_kernel.with_epilogue(x1, x2, bias, x3, fusedOpType, keeps_float32)
faults:
  bias-after-the-step: dispatch
  high-precision-ignored: precision
  gelu-by-tanh: precision
  x3-of-first-batch: specialised-path
  last-block-of-k-missed: tail
oracle: >-
  fused_product.with_epilogue(x1, x2, bias, x3, fusedOpType, 'HF32' if x1.dtype == FLOAT else x1.dtype,
  keeps_float32)
example:
  args:
    x1:
      shape: [16, 32]
      dtype: FLOAT16
      data: &ones [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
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
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1]
    x2: {shape: [32, 16], dtype: FLOAT16, data: *ones}
    bias: null
    x3:
      shape: [16, 16]
      dtype: FLOAT16
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    fusedOpType: add
    cubeMathType: 0
    y: {shape: [16, 16], dtype: FLOAT16}
  result:
    y: [33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
      33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33]
errata:
  x2: Its notes let the operands promote, and its dtype is that of x1. Mixed dtypes are open.
earlier:
  "9.1":
    let:
      most_axes: "6 if fusedOpType in ['', 'relu'] else 2"
      steps: "plain_steps + ['gelu_erf', 'gelu_tanh']"
      keeps_float32: false
    params: {x3: {rank: [2, 2]}}
    rules:
      axes-fit-the-step: {says: "there are at most 6 axes for no step and relu, and 2 for the others"}
      x3-fits: {holds: x3.shape == y.shape, says: x3 has the shape of y}
      step-is-in-the-table: {holds: fusedOpType != '16cast32', says: the step is one that the table lists}
    faults: {high-precision-ignored: null, x3-of-first-batch: null}
    draw:
      fusedOpType: "pick(plain_steps[:2] if x1.rank > 2 else plain_steps if x1.dtype == FLOAT else steps)"
  "9.0":
    let: {most_axes: 2}
    params:
      x1 x2 y: {rank: [2, 2]}
      fusedOpType: {choices: ["", add, mul, gelu_erf, gelu_tanh, relu]}
    rules: {axes-fit-the-step: null, step-is-in-the-table: null}
    open: [y-rank]
  "8.5":
    # The table has six steps and two math types. The error rows refuse all but GELU and KEEP_DTYPE.
    let: {steps: "['gelu_erf', 'gelu_tanh']", math_types: [0]}
    params:
      cubeMathType: {choices: [0, 3]}
      x1 x2 y: {unclear: {950: [FLOAT]}}
    rules:
      step-is-agreed: {holds: is_gelu and cubeMathType == 0, says: the step is GELU and the math type is 0}
      float-by-hf32: null
      cube-fp16-not-bf16: null
    errors: {161002: [cubeMathType-choice]}
    open: [promotable]
    untestable:
      bias-dtype: &unused the steps on which the page agrees take neither a bias nor x3
      bias-format: *unused
      bias-rank-min: *unused
      bias-rank-max: *unused
      bias-as-wide: *unused
      bias-is-a-row: *unused
      x3-dtype: *unused
      x3-same-dtype: *unused
      x3-format: *unused
      x3-rank-min: *unused
      x3-rank-max: *unused
      x3-fits: *unused
      x3-within-y: *unused
    example: null
