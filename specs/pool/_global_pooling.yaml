# One result for each channel of each sample.
format: 1
extends: aclnn
params:
  self: {dims: [batch, channels, plane...]}
let:
  pooled: "[axis for axis in range(2, self.rank)]"
rules:
  same-rank: {holds: out.rank == self.rank, says: out has the rank of self}
  not-empty: {holds: self.numel > 0, says: self is not empty}
  format-fits-rank:
    holds: self.rank == (4 if self.format == NCHW else 5)
    when: self.format in [NCHW, NCDHW]
    says: an NCHW tensor has four axes, and an NCDHW tensor five
