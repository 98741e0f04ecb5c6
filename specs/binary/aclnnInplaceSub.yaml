format: 1
op: aclnnInplaceSub
in_place_of: aclnnSub
page: ops-math/math/sub/docs/aclnnSub&aclnnInplaceSub.md
header: aclnn_sub.h
products: [950, a3, a2, 310b, 910]
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, other-dtype, promotable, selfRef-castable, broadcastable, alpha-castable,
    selfRef-shape, "*-rank"]
draw:
  selfRef: whole
earlier:
  "8.5": {products: [950, a3, a2]}
