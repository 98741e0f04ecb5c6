format: 1
op: aclnnHansEncode
extends: aclnn
page: ops-math/math/hans_encode/docs/aclnnHansEncode.md
header: aclnn_hans_encode.h
products: [a3, a2]
params:
  inputTensor: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  pdfRef: {inout: tensor, dtypes: [INT32], strided: true, shape: [1, 256]}
  statistic: {in: bool}
  reshuff: {in: bool}
  mantissaOut: &stream {out: tensor, like: inputTensor, dtype: inputTensor.dtype}
  fixedOut: *stream
  varOut: *stream
let:
  count: inputTensor.numel
  item: item_size(inputTensor)
  coded_bytes: count + count // 64
  # The page does not say how many cores take part.
  roomy_bytes: coded_bytes + 8448 * min(count // 32768, 64)
rules:
  whole-groups:
    holds: count % 64 == 0 and count >= 32768
    says: the elements are a multiple of 64, and at least 32,768
    witness: {inputTensor: "[pick([32704, 32800])]"}
  pdf-length: {holds: pdfRef.numel == 256, says: pdfRef has 256 elements}
  mantissa-length:
    holds: mantissaOut.numel * item >= count * (item - 1)
    says: mantissaOut holds all bytes but the exponent's
  mantissa-not-longer:
    holds: mantissaOut.numel * item <= count * (item - 1)
    says: mantissaOut holds no more than those
  room-for-header:
    {holds: fixedOut.numel * item >= 512, says: fixedOut has 512 bytes, witness: {fixedOut: "[64]"}}
  some-room:
    holds: (fixedOut.numel + max(mantissaOut.numel, varOut.numel)) * item >= coded_bytes + 8448
    says: fixedOut has room for the code of one core, with mantissaOut or with varOut
    witness: {inputTensor.dtype: FLOAT16, fixedOut: "[256]", varOut: "[256]"}
  ample-room:
    holds: (fixedOut.numel + min(mantissaOut.numel, varOut.numel)) * item >= roomy_bytes
    says: it has that with either, for a core to each 32,768 elements
errors:
  161001: ["*-null"]
  161002:
    [pdf-length, mantissa-length, some-room, room-for-header, whole-groups, inputTensor-dtype, pdfRef-dtype,
     mantissaOut-dtype]
dims: {groups: count // 64}
draw:
  inputTensor: "[1] * (lead.rank - 1) + [size(32768) // 64 * 64]"
  mantissaOut: "[count * (item - 1) // item]"
  fixedOut: "[(roomy_bytes if chance(0.5) else roomy_bytes - count) // item + 64]"
  varOut: "[count // item]"
data: hans.density_of(inputTensor, statistic)
oracle: hans.encoded(inputTensor, pdfRef, statistic)
example:  # with drawn elements, since the page's are all 0
  args:
    inputTensor: {shape: [1, 65536], dtype: FLOAT}
    pdfRef: {shape: [1, 256], dtype: INT32}
    statistic: true
    reshuff: false
    mantissaOut: {shape: [1, 49152], dtype: FLOAT}
    fixedOut: {shape: [1, 16384], dtype: FLOAT}
    varOut: {shape: [1, 16384], dtype: FLOAT}
  result: {}
errata:
  room: The error table adds mantissaOut to the room for the code, which goes to fixedOut and varOut.
earlier:
  "9.0": {deterministic: false}
