format: 1
op: aclnnMhcSinkhorn
extends: aclnn
page: ops-transformer/mhc/mhc_sinkhorn/docs/aclnnMhcSinkhorn.md
header: aclnn_mhc_sinkhorn.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, dims: [tokens..., _, streams]}
  eps: {in: float}
  numIters: {in: int64}
  output: {out: tensor, like: x, shape: x.shape}
  normOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8], strided: true}
  sumOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8], strided: true}
let:
  n: x.shape[-1]
  tokens: prod(x.shape[:-2])
rules:
  round-count: {holds: 1 <= numIters <= 100, says: numIters is 1 to 100, witness: {numIters: "pick([0, 101])", saves: false}}
  stream-count: {holds: "n in [4, 6, 8]", says: "n is 4, 6 or 8", witness: {streams: "pick([2, 5, 16])"}}
  square: {holds: "x.shape[-2] == n", says: the matrices are square, witness: {x: "[2, 6, 4]"}}
  not-empty: {holds: x.numel > 0, says: x is not empty}
  norms-size:
    holds: normOut.numel == 2 * numIters * tokens * n * 8
    when: normOut is not null
    says: normOut has 2 * numIters * T * n * 8 elements
    witness: {saves: true, normOut: "[2 * numIters * tokens * n * 8 + 8]"}
  sums-size:
    holds: sumOut.numel == 2 * numIters * tokens * 8
    when: sumOut is not null
    says: sumOut has 2 * numIters * T * 8 elements
    witness: {saves: true, sumOut: "[2 * numIters * tokens * 8 + 8]"}
  saved-on-one-axis:
    holds: all(one is null or one.rank == 1 for one in [normOut, sumOut])
    says: normOut and sumOut have one axis, as in the table, although the constraints only count their elements
    witness: {saves: true, normOut: "[2 * numIters, n, 8, tokens]", sumOut: "[2 * numIters, 8, tokens]"}
  saved-together:
    holds: (normOut is null) == (sumOut is null)
    says: normOut and sumOut are both given or both null, since the page does not speak of one alone
    witness: {saves: true, sumOut: "null"}
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  161001: ["*-null"]
  161002: [x-dtype, x-format, round-count, stream-count, norms-size, sums-size, normOut-format, sumOut-format]
  361001: [runtime-works]
compared: [saved-on-one-axis, saved-together]
dims: {rounds: numIters}
draw:
  streams: pick([4, 6, 8])
  x: shape(lead.rank - 2) + [streams, streams]
  eps: pick([0.000001, 0.000001, 0.001, 0.03125])
  numIters: pick([1, 2, 3, 20, 20, between(1, 30), 100 if tokens <= 64 else 4])
  saves: tokens * numIters <= 2048 and chance(0.3)
  normOut: "[2 * numIters * n * 8 * tokens] if saves else null"
  sumOut: "[2 * numIters * 8 * tokens] if saves else null"
oracle: hyper_sinkhorn.doubly_stochastic(x, f32(eps), numIters)
kernel: hyper_pre_kernel.doubly_stochastic(x, eps, numIters)
faults:
  sinkhorn-epsilon-ignored: dispatch
  rows-and-columns-swapped: dispatch
example:
  args:
    x: {shape: [1, 4, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    eps: 0.000001
    numIters: 20
    output: {shape: [1, 4, 4], dtype: FLOAT}
    normOut: null
    sumOut: null
  result:
    output: [&q 0.24999975, *q, *q, *q, *q, *q, *q, *q, *q, *q, *q, *q, *q, *q, *q, *q]
errata:
  example: This is one of the 1,024 equal matrices of the page's call.
  infinity: The page gives NaN for -inf, where its formula gives a number. Such a matrix is free.
earlier:
  "9.1":
    errata:
      outFlag: The table and the errors name it, but the prototype has no such parameter.
  "9.0": {page: null}
