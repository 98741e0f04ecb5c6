format: 1
op: aclnnSignbit
extends: aclnn
page: ops-math/math/signbit/docs/aclnnSignbit.md
header: aclnn_signbit.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, -0.0]}
  out:
    out: tensor
    like: self
    dtypes: [BOOL, FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]
    unclear: {950 a3 a2 910: [UINT16, UINT32, UINT64, COMPLEX32, COMPLEX64, COMPLEX128]}
    strided: false
    shape: self.shape
rules:
  out-castable: {untestable: BOOL converts to every dtype that out may have}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-castable, out-shape, "*-rank-max"]
compared: ["*-unclear", out-contiguous]
draw:
  out.dtype: BOOL if chance(0.7) else null
independent: elementwise
aten: signbit(self)
oracle: unary.sign_bit(self)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 0]}
errata:
  out.dtypes: The page allows whatever BOOL can be cast to, and gives no list.
earlier:
  "9.0":
    page: ops-math/math/less/docs/aclnnSignbit.md
    # By the summary -0 has its sign bit set, and by the formula it is not below 0.
    oracle: unary.sign_bit(self, zero_is_settled=false)
  "8.5": {products: [950, a3, a2]}
