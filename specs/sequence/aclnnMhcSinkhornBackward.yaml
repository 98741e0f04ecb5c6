format: 1
op: aclnnMhcSinkhornBackward
extends: aclnn
page: ops-transformer/mhc/mhc_sinkhorn_backward/docs/aclnnMhcSinkhornBackward.md
header: aclnn_mhc_sinkhorn_backward.h
products: [950]
params:
  gradOutput: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, dims: [tokens..., _, streams]}
  normOut: {in: tensor, like: gradOutput, rank: 1, shape: "[sumOut.numel * n]"}
  sumOut: {in: tensor, like: gradOutput, rank: 1, values: {min: 0.5, max: 2}}
  out: {out: tensor, like: gradOutput, shape: gradOutput.shape}
let:
  n: gradOutput.shape[-1]
  per_round: 16 * prod(gradOutput.shape[:-2])
rules:
  stream-count: {holds: "n in [4, 6, 8]", says: "n is 4, 6 or 8", witness: {streams: 5}}
  square: {holds: "gradOutput.shape[-2] == n", says: the matrices are square, witness: {gradOutput: "[2, 6, 4]"}}
  not-empty: {holds: gradOutput.numel > 0, says: gradOutput is not empty}
  whole-rounds:
    holds: sumOut.numel % per_round == 0
    says: sumOut has 16 elements for each token and round
    witness: {sumOut: "[per_round + 8]"}
  round-count:
    holds: 1 <= sumOut.numel // per_round <= 100
    says: the saved steps are those of 1 to 100 rounds
    witness: {gradOutput: "[1, 4, 4]", rounds: 101}
errors:
  161001: ["*-null"]
  161002:
    [gradOutput-dtype, normOut-dtype, sumOut-dtype, gradOutput-format, normOut-format, sumOut-format, round-count]
draw:
  streams: pick([4, 6, 8])
  gradOutput: shape(lead.rank - 2) + [streams, streams]
  rounds: pick([1, 2, 20, size(1, 100)])
  sumOut: "[rounds * per_round]"
undefined: the pages give the size of the saved steps, and not their order or padding
example:  # with drawn elements in place of the constants
  args:
    gradOutput: {shape: [128, 4, 4], dtype: FLOAT}
    normOut: {shape: [163840], dtype: FLOAT}
    sumOut: {shape: [40960], dtype: FLOAT}
    out: {shape: [128, 4, 4], dtype: FLOAT}
  result: {}
earlier:
  "9.0": {page: null}
