format: 1
op: aclnnInplaceMuls
in_place_of: aclnnMuls
page: ops-math/math/muls/docs/aclnnMuls&aclnnInplaceMuls.md
header: aclnn_mul.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef: {except: {}, unclear: {310p 910: [BF16]}}
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5}}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, promotable, selfRef-rank]
errata:
  selfRef.dtypes: The page denies BFLOAT16 to 310p and 910 for aclnnMuls, but not for the in-place form.
earlier:
  "8.5":
    products: [950, a3, a2]
    open: [selfRef-rank]
    errors: {161002: [selfRef-castable]}
    let:
      # Here the warning is only about a scalar past 2^24.
      exact_up_to: 2**24 if common in [INT32, INT64] and abs(other.value) > 2**24 else null
    allows: {"int*-through-*": null}
