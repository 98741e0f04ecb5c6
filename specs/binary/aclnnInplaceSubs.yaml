format: 1
op: aclnnInplaceSubs
in_place_of: aclnnSubs
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5, alpha: 2}}
  other-takes-result:
    holds: castable(common, other)
    when: castable(common, selfRef)
    says: the promoted dtype can be cast to that of other, which the page asks of it as of selfRef
    witness: {selfRef.dtype: FLOAT, other.dtype: BOOL, other: 1}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, promotable, selfRef-castable, alpha-castable]
compared: [selfRef-cast-agreed, other-takes-result]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
  result: {selfRef: [-2.4, -1.4, -0.4, 0.6, 1.6, 2.6, 3.6, 4.6]}
earlier:
  "8.5":
    let: {table_named: product == '950'}
    rules: {promotion-agreed: {products: [a3, a2]}}
    products: [950, a3, a2]
