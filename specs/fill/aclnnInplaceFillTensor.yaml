format: 1
op: aclnnInplaceFillTensor
extends: aclnn
page: ops-math/conversion/fill/docs/aclnnInplaceFillTensor.md
header: aclnn_fill_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64, BOOL]
    except: {310p 910: [BF16]}
    unclear: {950 a3 a2 310p 910: [DOUBLE, COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
  value:
    in: tensor
    like: selfRef
    rank: [0, 1]
    strided: false
    # No document says what a cast gives for a number that it cannot hold.
    values: {min: 0 if is_narrowed else null, max: 127 if is_narrowed else null}
let:
  is_narrowed: is_integer(selfRef) and promote(selfRef, value) != selfRef.dtype
rules:
  one-value: {holds: value.numel == 1, when: value.rank == 1, says: a value with an axis has one element}
  value-castable: {holds: "castable(value, selfRef)", says: the dtype of value converts to that of selfRef}
  cast-undisputed:
    holds: not cast_disputed(value, selfRef)
    says: value is not converted from float to integer or from complex to float
  wide-unsigned-unmixed:
    holds: value.dtype == selfRef.dtype
    when: any(one.dtype in [UINT16, UINT32, UINT64] for one in [selfRef, value])
    says: UINT16, UINT32 and UINT64 meet no other dtype
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, value-rank-max, one-value, selfRef-rank-max]
compared: [wide-unsigned-unmixed, "*-unclear"]
draw:
  value: pick([[], [1]])
independent: {selfRef: axes_of(selfRef)}
aten: fill_.Scalar(selfRef, as_scalar(value))
allows:
  "*-unread index-wraps-* cache-keeps-data": {says: what selfRef held is not read}
oracle: fill.fill_from(selfRef, value)
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    value: {shape: [1], dtype: FLOAT, data: [1]}
  result: {selfRef: [1, 1, 1, 1]}
errata:
  selfRef: The header adds DOUBLE and the complex dtypes, which are open.
  value: >-
    Its dtype must promote to that of selfRef, but the link is to the conversion document. Only that lets
    UINT16, UINT32 and UINT64 mix with other dtypes, so such calls are open.
earlier:
  "9.0":
    # The page names no conversion.
    params: {value: {dtype: selfRef.dtype}}
    compared: [value-same-dtype, wide-unsigned-unmixed, "*-unclear"]
  "8.5":
    products: [950, a3, a2]
    params:
      selfRef value:
        has: {950 a3: [DOUBLE, COMPLEX64, COMPLEX128]}
        lacks: {950 a3: [UINT16, UINT32, UINT64]}
        unclear: {a2: [DOUBLE, COMPLEX64, COMPLEX128, UINT16, UINT32, UINT64]}
