format: 1
op: aclnnSecondCopy
extends: aclnn
page: tests/prepared/package.c
header: aclnn_second_copy.h
products: [a2]
params:
  self: {in: tensor, dtypes: [INT8], rank: 2}
  first:
    in: tensor
    like: self
    shape: self.shape
    output_of: aclnnPlainCopy(self, made)
  out: {out: tensor, like: self, shape: self.shape}
aten: clone(first)
oracle: copies.plain(self)
