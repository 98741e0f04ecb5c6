format: 1
op: aclnnInplaceFillScalar
extends: aclnn
page: ops-math/conversion/fill/docs/aclnnInplaceFillScalar.md
header: aclnn_fill_scalar.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, UINT8, INT8, INT16, INT32, INT64, DOUBLE, COMPLEX64, COMPLEX128, BOOL, BF16,
      UINT16, UINT32, UINT64]
    except: {310p 910: [BF16, UINT16, UINT32, UINT64]}
    rank: [0, 8]
    strided: true
  value: {in: scalar, like: selfRef, nonfinite: true}
rules:
  value-castable: {holds: "castable(value, selfRef)", says: the dtype of value converts to that of selfRef}
  cast-undisputed:
    holds: not cast_disputed(value, selfRef)
    says: value is not converted from float to integer or from complex to float
  value-fits: {holds: "fits(value.value, selfRef)", says: the dtype of selfRef can hold value}
  wide-unsigned-unmixed:
    holds: value.dtype == selfRef.dtype
    when: any(one.dtype in [UINT16, UINT32, UINT64] for one in [selfRef, value])
    says: UINT16, UINT32 and UINT64 meet no other dtype
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
compared: [value-castable, cast-undisputed, wide-unsigned-unmixed]
draw:
  # The odd integers are just past what float16, float32 and float64 hold.
  numbers: >-
    [1, 0, -1, 7, 127, -128, 255, 2049, 65504, 16777217, -2147483648, 4294967295, 9007199254740993,
    0.1, -2.5, -1e9, 3e38, 1e300, 1.5 - 2j, -inf, inf, nan]
  value: pick([n for n in numbers if fits(n, selfRef) and fits(n, dtype_of('value'))])
independent: elementwise
aten: fill_.Scalar(selfRef, value)
allows:
  "*-unread index-wraps-* all-negative-* largest-as-* nan-* infinity-as-one tag-as-* cache-keeps-data":
    {says: what selfRef held is not read}
oracle: fill.fill(selfRef, value)
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 0, 0, 0]}
    value: {value: 1, dtype: FLOAT}
  result: {selfRef: [1, 1, 1, 1]}
errata:
  value: >-
    Its dtype must promote to that of selfRef, but the link is to the conversion document. That lets UINT16,
    UINT32 and UINT64 mix with other dtypes, and the promotion table for tensors does not, so such calls are
    open.
earlier:
  "9.0": {params: {selfRef value: {lacks: {950 a3 a2: [UINT16, UINT32, UINT64]}}}}
  "8.5": {products: [950, a3, a2]}
