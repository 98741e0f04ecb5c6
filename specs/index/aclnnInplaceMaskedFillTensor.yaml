format: 1
op: aclnnInplaceMaskedFillTensor
extends: masked_in_place
page: ops-math/conversion/masked_fill/docs/aclnnInplaceMaskedFillTensor.md
header: aclnn_masked_fill_tensor.h
products: [950, a3, a2, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [BOOL, INT8, INT32, INT64, FLOAT, FLOAT16, BF16]
    except: {"910": [BF16]}
    unclear: {950 a3 a2 910: [UINT8, INT16, DOUBLE, COMPLEX64, COMPLEX128]}
    strided: true
  mask: {in: tensor, dtypes: [BOOL], strided: true}
  value: {in: tensor, like: selfRef, rank: 0}
rules:
  value-castable: {holds: "castable(value, selfRef)", says: the dtype of value converts to that of selfRef}
  cast-undisputed:
    holds: not cast_disputed(value, selfRef)
    says: value is not converted from float to integer or from complex to float
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, mask-dtype, selfRef-format, mask-format, shapes-broadcast, mask-within-self,
    value-castable]
compared: ["*-unclear", cast-undisputed]
draw:
  value: "[]"
independent: elementwise
aten: {call: "masked_fill_.Tensor(selfRef, mask, value)", when: value.dtype == selfRef.dtype}
oracle: index.where(mask, value, selfRef, selfRef.dtype)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1]}
    mask: {shape: [4, 2], dtype: BOOL, data: [0, 0, 0, 0, 1, 1, 1, 1]}
    value: {shape: [], dtype: FLOAT, data: [3.3]}
  result: {selfRef: [1.1, 1.1, 1.1, 1.1, 3.3, 3.3, 3.3, 3.3]}
errata:
  selfRef: The header lists five more dtypes than the page, which are open.
earlier:
  "9.1": {open: [mask-within-self]}
  "8.5": {products: [950, a3, a2]}
