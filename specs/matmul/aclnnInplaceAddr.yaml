format: 1
op: aclnnInplaceAddr
in_place_of: aclnnAddr
page: ops-math/math/addr/docs/aclnnAddr&aclnnInplaceAddr.md
header: aclnn_addr.h
products: [950, a3, a2, 910]
params:
  selfRef: {rank: 2}
rules:
  not-empty: {holds: selfRef.numel > 0, says: selfRef is not empty}
errors:
  161001: ["*-null"]
  161002:
    [selfRef-dtype, vec1-dtype, vec2-dtype, selfRef-format, vec1-format, vec2-format, "*-rank",
     selfRef-stretches, bool-scalars-on-bool, real-scalars-on-reals]
draw:
  selfRef: plane
earlier:
  "8.5": {products: [950, a3, a2]}
