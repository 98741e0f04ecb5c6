format: 1
op: aclnnInplaceLerps
in_place_of: aclnnLerps
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, end-dtype, end-same-dtype, broadcastable, selfRef-shape]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    end: {shape: [4, 2], dtype: FLOAT, data: [4, 5, 6, 7, 8, 9, 10, 11]}
    weight: {value: 2, dtype: FLOAT}
  result: {selfRef: [7, 8, 9, 10, 11, 12, 13, 14]}
errata:
  weight: The page lists no dtypes for it. It is given the real ones, which convert to that of selfRef.
earlier:
  "8.5": {products: [950, a3, a2]}
