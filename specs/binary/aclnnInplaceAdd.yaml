format: 1
op: aclnnInplaceAdd
in_place_of: aclnnAdd
page: ops-math/math/add/docs/aclnnAdd&aclnnInplaceAdd.md
header: aclnn_add.h
products: [950, a3, a2, 910]
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, other-dtype, promotable, selfRef-castable, broadcastable, alpha-castable,
    selfRef-shape, "*-rank"]
draw:
  selfRef: whole
earlier:
  "8.5": {products: [950, a3, a2]}
