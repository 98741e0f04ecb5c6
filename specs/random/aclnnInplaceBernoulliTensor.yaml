format: 1
op: aclnnInplaceBernoulliTensor
extends: random
page: ops-math/random/stateless_bernoulli/docs/aclnnBernoulliTensor&aclnnInplaceBernoulliTensor.md
header: aclnn_bernoulli.h
products: [950, a3, a2, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL]
    unclear: {950 a3 a2: [BF16]}
    rank: [0, 8]
    strided: true
  prob:
    in: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE]
    unclear: {950 a3 a2: [BF16]}
    rank: [0, 8]
    strided: true
    values: {min: 0, max: 1, finite: true, often: [0, 1]}
  seed: {in: int64}
  offset: {in: int64}
random: [seed, offset]
rules:
  prob-reaches:
    holds: prob.numel >= selfRef.numel
    says: prob has a chance for each element, since the others are undefined
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, says: offset is a multiple of 4}
compared: ["offset-*", prob-reaches]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank-max"]
draw:
  prob: pick([selfRef.shape] * 8 + [[selfRef.numel], [selfRef.numel + 3]])
  offset: 4 * pick([0, between(1, 999), between(0, 2**40)])
data: sampling.telling_chances(selfRef, prob, true)
aten: {call: "bernoulli.Tensor(selfRef, prob)", when: prob.shape == selfRef.shape}
kernel: sampling_kernel.bernoulli(selfRef, prob, stream)
faults:
  chance-in-256ths: precision
  chance-of-0-comes-true: special-values
  chance-of-1-fails: special-values
  first-tile-of-chances-reused: tail
oracle: sampling.bernoulli(selfRef, prob)
errata:
  prob.dtypes: The tables leave out BF16, which a note takes from 910 alone and the header has, so it is open.
earlier:
  "9.0":
    rules: {offset-aligned: null}
  "8.5":
    # It has the prototype, but no table of errors of its own.
    open: ["*-null", "*-dtype", "*-format", "*-rank-max"]
    rules:
      prob-reaches:
        holds: prob.shape == selfRef.shape
        says: 'the shapes agree, since no other use is described'
    compared: [offset-*]
    draw: {prob: selfRef.shape}
    products: [950, a3, a2]
    deterministic: false
