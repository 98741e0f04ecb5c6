format: 1
op: aclnnInplaceCopy
extends: aclnn
page: ops-math/conversion/view_copy/docs/aclnnInplaceCopy.md
header: aclnn_copy.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes:
      [INT8, INT16, INT32, INT64, UINT8, FLOAT16, FLOAT, BOOL, DOUBLE, COMPLEX64, COMPLEX128, UINT16, UINT32,
       UINT64, BF16]
    unclear: {950 a3 a2 310b 310p 910: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    rank: [1, 8]
    strided: true
  src: {in: tensor, like: selfRef}
rules:
  both-given:
    holds: selfRef != null and src != null
    says: neither selfRef nor src is null
  src-broadcasts:
    holds: broadcasts(src.shape, selfRef.shape) and broadcast(src.shape, selfRef.shape) == selfRef.shape
    says: src broadcasts to the shape of selfRef
  src-converts:
    holds: castable(src, selfRef) and not cast_disputed(src, selfRef)
    says: the conversion is one that is permitted beyond doubt
    witness: {selfRef.dtype: "pick([INT32, INT64, BOOL])", src.dtype: "pick([FLOAT, FLOAT16])"}
  complex-target-contiguous:
    holds: selfRef.contiguous
    when: is_complex(selfRef)
    says: a complex selfRef is contiguous
  few-broadcast-axes:
    holds: merged_rank(src.shape, selfRef.shape) < 6
    when: any(t.dtype in [COMPLEX64, COMPLEX128, DOUBLE, INT16, UINT16, UINT64] for t in [src, selfRef])
    says: the broadcast document allows these dtypes at most five axes after merging
    witness: {selfRef: "[2, 2, 2, 2, 2, 2]", selfRef.dtype: "'DOUBLE'", src: "[2, 1, 2, 1, 2, 1]"}
errors:
  161001: ["*-null"]
  161002: [both-given, selfRef-rank-max, src-broadcasts, src-dtype]
compared: ["*-rank-min", few-broadcast-axes, src-converts]
draw:
  src: broadcastable(selfRef.shape)
independent: elementwise
aten: copy_.default(selfRef, src)
oracle: shape.copy(selfRef, src)
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    src: {shape: [2, 2], dtype: FLOAT, data: [5, 6, 7, 8]}
  result: {selfRef: [5, 6, 7, 8]}
errata:
  errors: >-
    The row on null pointers stands under both 161001 and 161002, so either is right. The page does not say
    which conversions are impossible, so those in doubt are open.
  src: The constraints give conversions for three 8-bit float types that the parameter table leaves out.
earlier:
  "8.5":
    products: [a3, a2]
    rules: {both-given: null}
    errors: {161002: [selfRef-dtype]}
