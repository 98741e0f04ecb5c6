format: 1
op: aclnnInplaceAddV3
in_place_of: aclnnAddV3
rename: {self: selfRef}
in_place: {other: [other, out]}
rules:
  other-cast-agreed: {witness: {other.dtype: INT32, selfRef.dtype: FLOAT, selfRef: 2.5}}
errors:
  161001: ["*-null"]
  161002: [other-dtype, promotable, other-castable, alpha-castable, other-rank]
example:
  args:
    selfRef: {value: 1.2, dtype: FLOAT}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1.2, dtype: FLOAT}
  result: {other: [2.4, 2.4, 2.4, 3.6, 3.6, 3.6, 4.8, 4.8]}
earlier:
  "9.0":
    products: [950, a3, a2, 310p, 910]
    params: {selfRef other alpha: {lacks: {310p 910: [BF16]}}}
  "8.5": {page: null}
