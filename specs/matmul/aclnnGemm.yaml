format: 1
op: aclnnGemm
extends: on_cube
page: ops-nn/matmul/gemm/docs/aclnnGemm.md
header: aclnn_gemm.h
products: [950, a3, a2, 310p, 910]
params:
  A:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: 2
    strided: true
    values: {summed: "a_shape[1]"}
  B: {in: tensor, like: A, values: {summed: "a_shape[1]"}}
  C: {in: tensor, like: A}
  alpha: {in: float}
  beta: {in: float}
  transA: {in: int64}
  transB: {in: int64}
  out: {out: tensor, like: A, strided: false, shape: product_shape}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3, 4]}
let:
  left: A
  right: B
  a_shape: A.shape[::-1] if transA else A.shape
  b_shape: B.shape[::-1] if transB else B.shape
  product_shape: "[a_shape[0], b_shape[1]]"
  promoted: promote(A, B, C)
  keeps_float32: product == '950' and same_halves and (out.dtype == FLOAT or cubeMathType == 4)
rules:
  same-depth: {holds: "a_shape[1] == b_shape[0]", says: the two operands agree on k}
  not-empty: {holds: A.numel > 0 and B.numel > 0, says: neither operand is empty}
  C-broadcasts: {holds: "broadcasts(C.shape, product_shape)", says: C and the product broadcast together}
  C-stretches:
    holds: broadcast(C.shape, product_shape) == product_shape
    says: C is no larger than the product
    witness: {A: [1, 1], B: [1, 1], C: [2, 2]}
  cube-keeps-float:
    holds: cubeMathType not in [0, 4]
    when: promoted == FLOAT
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_FP32_ADD, which converts nothing either, is used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [A.dtype, B.dtype, C.dtype]
    products: [950, a3, a2]
    says: USE_FP16 is not used on BF16
  cube-hf32-needs-float:
    holds: cubeMathType != 3
    when: promote(A, B) != FLOAT
    products: [950, a3, a2]
    says: USE_HF32 is used on FLOAT only
  cube-fp32-add-whole-C:
    holds: C.shape == product_shape
    when: cubeMathType == 4 and promote(A, B) != FLOAT
    products: [950]
    says: USE_FP32_ADD on halves is not used with a C that broadcasts
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", A-rank, B-rank, same-depth, C-broadcasts, out-shape, cubeMathType-choice]
compared: [not-empty, cube-hf32-needs-float]
dims: {m: "a_shape[0]", k: "a_shape[1]", n: "b_shape[1]"}
draw:
  transA: pick([0, 0, 0, 1, 1, 2, -1, 4294967296])
  transB: pick([0, 0, 0, 1, 1, 2, -1, 4294967296])
  A: left_shape[::-1] if transA else left_shape
  B: "[columns, left_shape[1]] if transB else [left_shape[1], columns]"
  C: ([1, 1] + broadcastable(product_shape))[-2:]
  out.dtype: null if chance(0.2) else promoted
  # With both at 1, the addend can go to the cube unit as a bias.
  unscaled: chance(0.3)
  beta: 1 if unscaled else pick([1, 2, 0, 0, -1, 0.5, -2.5, 0.1, 7])
  alpha: 1 if unscaled else pick([1, 2, 0, -1, 3, 0.5, -2.5, 1.2])
  cubeMathType: pick([0, 0, 1, 2, 3, 4])
independent: [{A: 1 if transA else 0, C: 0, out: 0}, {B: 0 if transB else 1, C: 1, out: 1}]
aten:  # BLAS may scale an operand by alpha first, which overflows where the product does not
  call: addmm(C, A, B, beta=beta, alpha=alpha)
  when: transA == 0 and transB == 0
  up_to: 3e38 / max(abs(alpha), 1)
oracle: matmul.gemm(C, A, B, [transA, transB], beta, alpha, out, precision, keeps_float32, false)
example:
  args:
    A: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 1, 2]}
    B: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 1, 2]}
    C: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    alpha: 1
    beta: 2
    transA: 0
    transB: 0
    out: {shape: [2, 2], dtype: FLOAT}
    cubeMathType: 1
  result: {out: [5, 8, 5, 8]}
errata:
  self: One error row names self, batch1 and batch2, which the API does not have. The next says the same of C.
  beta: The page does not say whether a beta of 0 hides NaN and infinity in C. Either is accepted.
earlier:
  "9.1":
    products: [a3, a2, 310p, 910]
    deterministic: [310p, 910]
    params: {cubeMathType: {choices: [0, 1, 2, 3]}}
    rules: {cube-fp32-add-whole-C: null}
    draw: {cubeMathType: "pick([0, 0, 1, 2, 3])"}
  "8.5": {products: [a3, a2]}
