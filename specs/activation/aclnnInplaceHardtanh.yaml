format: 1
op: aclnnInplaceHardtanh
in_place_of: aclnnHardtanh
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, limits-ordered]
example:
  args:
    selfRef: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    clipValueMin: {value: 1.2, dtype: FLOAT}
    clipValueMax: {value: 2.4, dtype: FLOAT}
  result: {selfRef: [1.2, 1.2, 2, 2.4]}
errata:
  example: The example gives four elements for the shape [4, 2].
earlier:
  # ops-nn has a second page, for a3 and a2. It alone has a2's dtypes, and it has no row on the limits' order.
  "8.5":
    products: [950, a3, a2]
    params: {clipValueMin clipValueMax: {lacks: {a3 a2: [BOOL]}}}
    rules:
      limits-ordered: {products: [950]}
      limits-ordered-disputed:
        holds: not clipValueMin.value > clipValueMax.value
        products: [a3, a2]
        says: clipValueMin is not above clipValueMax, which only one of two pages refuses
      limits-one-dtype: {holds: clipValueMin.dtype == clipValueMax.dtype, says: the limits have one dtype}
      limits-castable:
        holds: castable(clipValueMin, self) and castable(clipValueMax, self)
        says: the dtypes of the limits convert to that of selfRef
    compared: ["*-rank-min", limits-one-dtype]
    draw: {clipValueMax.dtype: "dtype_of('clipValueMin')"}
