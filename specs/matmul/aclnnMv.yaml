format: 1
op: aclnnMv
extends: on_cube
page: ops-nn/matmul/mv/docs/aclnnMv.md
header: aclnn_mv.h
products: [950, a3, a2, 310p, 910]
deterministic: [950]
deterministic_on_request: [310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: 2
    strided: true
    dims: [m, k]
    values: {summed: "self.shape[-1]"}
  vec:
    {in: tensor, like: self, rank: 1, dtype: self.dtype, shape: "self.shape[-1:]",
     values: {summed: "self.shape[-1]"}}
  out: {out: tensor, like: self, rank: 1, dtype: self.dtype, shape: "self.shape[:1]"}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let: {left: self, right: vec}
rules:
  not-empty: {holds: self.numel > 0 and vec.numel > 0, says: neither operand is empty}
  cube-keeps-float:
    holds: cubeMathType not in [0, 4]
    when: promoted == FLOAT
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_FP32_ADD, which converts nothing either, is used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [self.dtype, vec.dtype]
    products: [950, a3, a2]
    says: USE_FP16 is not used on BF16
  cube-hf32-needs-float:
    holds: cubeMathType != 3
    when: promoted != FLOAT
    products: [950, a3, a2]
    says: USE_HF32 is used on FLOAT only
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-rank", "*-shape", cubeMathType-choice, "cube-*"]
compared: [not-empty]
draw:
  self: left_shape
  cubeMathType: pick([0, 0, 1, 2, 3])
independent: {self: 0, out: 0}
aten: mv(self, vec)
oracle: matmul.product(self, vec, precision, false)
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    vec: {shape: [3], dtype: FLOAT, data: [7, 8, 9]}
    out: {shape: [2], dtype: FLOAT}
    cubeMathType: 1
  result: {out: [50, 122]}
earlier:
  "8.5":
    products: [a3, a2]
    params: {self vec out: {lacks: {a3 a2: [BF16]}}}
