format: 1
op: aclnnInplaceDivs
in_place_of: aclnnDivs
params:
  selfRef:
    except: {"910": [BF16], "950": [INT32, INT64, INT16, INT8, UINT8, BOOL]}
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5}}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, other-dtype, selfRef-format, promotable, selfRef-rank]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
  result: {selfRef: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5]}
earlier:
  "8.5": {products: [950, a3, a2]}
