format: 1
op: aclnnInplaceDivMods
in_place_of: aclnnDivMods
params:
  selfRef: {except: {"910": [BF16], "950": [COMPLEX64, COMPLEX128]}}
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5, mode: 1}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", selfRef-format, selfRef-floating, promotable, selfRef-rank, mode-choice,
    real-if-rounded]
compared: [selfRef-cast-agreed]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    mode: 2
  result: {selfRef: [0, 0, 1, 1, 2, 2, 3, 3]}
errata:
  selfRef.dtypes: The table has the complex dtypes, but on 950 the list of neither mode does.
earlier:
  "9.0": {let: {table_named: product == '950'}}
  "8.5": {products: [950, a3, a2]}
