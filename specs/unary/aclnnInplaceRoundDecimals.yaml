format: 1
op: aclnnInplaceRoundDecimals
in_place_of: aclnnRoundDecimals
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    decimals: 0
  result: {selfRef: [0, 0, 0, 0, 0, 1, 1, 1]}
errata:
  ties: The page says half up, while aclnnRound of the same header rounds a tie to even. Either passes.
earlier:
  "8.5": {products: [950, a3, a2]}
