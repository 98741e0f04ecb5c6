format: 1
op: aclnnCopyTwiceNamed
extends: aclnn
page: tests/prepared/package.c
header: aclnn_copy_twice_named.h
products: [a2]
params:
  self: {in: tensor, dtypes: [INT8], rank: 2}
  out: {out: tensor, like: self, shape: self.shape}
  again: {in: tensor, like: self, shape: out.shape, same_as: out}
signature: [self, out, again]
oracle: copies.plain(self)
