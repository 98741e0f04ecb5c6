# The distinct elements of all of `self`.
format: 1
extends: aclnn
params:
  self: {dims: [elements...]}
let:
  sorts_anyway: product == '950' and self.rank == 1 and self.dtype not in [BOOL, DOUBLE]
  two_zeros: product != '950'  # where 0 and -0 may both be kept
rules:
  inverse-like-self:
    holds: inverseOut.shape == self.shape
    when: returnInverse
    says: with returnInverse, inverseOut has the shape of self
data: uniques.with_duplicates(self, null, false, two_zeros)
allows:
  "nan-*": {says: the page does not say whether two NaNs are alike}
