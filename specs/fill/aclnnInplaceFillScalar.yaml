format: 1
op: aclnnInplaceFillScalar
extends: fill_with_scalar
page: ops-math/conversion/fill/docs/aclnnInplaceFillScalar.md
header: aclnn_fill_scalar.h
params:
  selfRef:
    dtypes:
      [FLOAT, FLOAT16, UINT8, INT8, INT16, INT32, INT64, DOUBLE, COMPLEX64, COMPLEX128, BOOL, BF16, UINT16, UINT32,
       UINT64]
    except: {310p 910: [BF16, UINT16, UINT32, UINT64]}
    rank: [0, 8]
rules:
  wide-unsigned-unmixed:
    holds: value.dtype == selfRef.dtype
    when: any(one.dtype in [UINT16, UINT32, UINT64] for one in [selfRef, value])
    says: UINT16, UINT32 and UINT64 meet no other dtype
compared: [value-castable, cast-undisputed, wide-unsigned-unmixed]
errors:
  161002: [selfRef-dtype, selfRef-rank-max]
oracle: fill.fill(selfRef, value)
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 0, 0, 0]}
    value: {value: 1, dtype: FLOAT}
  result: {selfRef: [1, 1, 1, 1]}
errata:
  value: >-
    Its dtype must promote to that of selfRef, but the link is to the conversion document. That lets UINT16, UINT32
    and UINT64 mix with other dtypes, and the promotion table for tensors does not, so such calls are open.
