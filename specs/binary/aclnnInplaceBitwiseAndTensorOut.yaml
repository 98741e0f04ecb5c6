format: 1
op: aclnnInplaceBitwiseAndTensorOut
in_place_of: aclnnBitwiseAndTensorOut
in_place: {self: [self, out]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, self-castable, broadcastable, "*-rank"]
draw:
  self: whole
earlier:
  "9.0": {products: [950, a3, a2, 910]}
  "8.5": {page: null}
