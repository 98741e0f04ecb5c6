format: 1
op: aclnnHansDecode
extends: aclnn
page: ops-math/math/hans_decode/docs/aclnnHansDecode.md
header: aclnn_hans_decode.h
products: [a3, a2]
lead: out
params:
  mantissa:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, INT32], unclear: {a3 a2: [INT32]}, strided: true,
     dtype: out.dtype}
  fixed: &stream {in: tensor, like: out, dtype: out.dtype}
  var: *stream
  pdf: {in: tensor, dtypes: [INT32], strided: true, shape: [1, 256]}
  reshuff: {in: bool}
  out: {out: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
let:
  count: out.numel
  item: item_size(out)
rules:
  pdf-length: {holds: pdf.numel == 256, says: pdf has 256 elements}
  mantissa-length:
    holds: mantissa.numel * item_size(mantissa) >= count * (item - 1)
    says: mantissa holds all bytes of out but the exponent's
  mantissa-not-longer:
    holds: mantissa.numel * item_size(mantissa) <= count * (item - 1)
    says: mantissa holds no more than those
  # These two hold for whatever aclnnHansEncode gives.
  whole-groups:
    holds: count % 64 == 0 and count >= 32768
    says: the elements of out are a multiple of 64, and at least 32,768
    witness: {out: "[pick([32704, 32800])]"}
  room-for-code:
    holds: >-
      fixed.numel * item >= 512 and var.numel > 0
      and (fixed.numel + var.numel) * item >= count + count // 64 + 8448 * min(count // 32768, 64)
    says: fixed and var are large enough to have been written by aclnnHansEncode
errors:
  161001: ["*-null"]
  161002: [pdf-length, mantissa-length, "*-dtype"]
dims: {groups: count // 64}
draw:
  out: "[1] * (lead.rank - 1) + [size(32768) // 64 * 64]"
  mantissa: "[1, count * (item - 1) // item]"
  fixed: "[1, count // item]"
  var: "[1, count // item]"
undefined: the code that it reads is private
unlaunched: only aclnnHansEncode can make its input
example:  # it is not launched
  args:
    mantissa: {shape: [1, 49152], dtype: FLOAT}
    fixed: {shape: [1, 16384], dtype: FLOAT}
    var: {shape: [1, 16384], dtype: FLOAT}
    pdf: {shape: [1, 256], dtype: INT32}
    reshuff: false
    out: {shape: [1, 65536], dtype: FLOAT}
  result: {}
errata:
  mantissa.dtypes: The table says INT32, but the example passes what aclnnHansEncode gave, in the dtype of out.
earlier:
  "9.0": {deterministic: false}
