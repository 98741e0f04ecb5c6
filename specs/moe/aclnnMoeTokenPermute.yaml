format: 1
op: aclnnMoeTokenPermute
extends: aclnn
page: ops-transformer/moe/moe_token_permute/docs/aclnnMoeTokenPermute.md
header: aclnn_moe_token_permute.h
products: [950, a3, a2]
params:
  tokens:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT, INT8]
    except: {a3 a2: [INT8]}
    rank: [2, 8]
    strided: true
    dims: [tokens, hidden...]
  indices: {in: tensor, dtypes: [INT32, INT64], rank: [1, 2], strided: true, values: {index_below: end}}
  numOutTokens: {in: int64}
  paddedMode: {in: bool}
  permuteTokensOut:
    {out: tensor, like: tokens, strided: false, dtype: tokens.dtype, shape: "replaced(tokens.shape, 0, kept)"}
  sortedIndicesOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
let:
  slots: indices.numel
  top_k: indices.shape[1] if indices.rank == 2 else 1
  end: 10240 if tokens.dtype == INT8 else 16777215
  kept: max(slots + numOutTokens, 0) if numOutTokens < 0 else min(numOutTokens or slots, slots)
rules:
  indices-for-each-token:
    holds: indices.shape[0] == tokens.shape[0]
    when: not paddedMode
    says: indices has a row for each token
  indices-on-one-or-two-axes: {holds: "indices.rank in [1, 2]", says: indices has one or two axes}
  not-padded: {holds: not paddedMode, says: paddedMode is false}
  few-enough-indices:
    holds: slots < 16777215
    says: indices has fewer than 16,777,215 elements
    witness: {tokens: "[16777215, 1]", indices: "[16777215]"}
  permuteTokensOut-shape:
    holds: permuteTokensOut.shape[0] == kept and prod(permuteTokensOut.shape[1:]) == prod(tokens.shape[1:])
    when: permuteTokensOut is not null
    says: permuteTokensOut has a row for each copy that is kept, with as many elements as a token
errors:
  161001: ["*-null"]
  161002: ["*-dtype", indices-on-one-or-two-axes]
  561002: [tokens-rank-min, indices-rank, indices-for-each-token, not-padded]
dims: {k: top_k}
draw:
  # A few million slots fill every level of a sort.
  indices: "[tokens.shape[0]] + ([] if chance(0.15) else [size(1, max(2097152 // max(tokens.shape[0], 1), 1))])"
  numOutTokens: pick([0, 0, 0, slots, slots + 3, between(0, slots), -between(0, max(slots - 1, 0))])
  paddedMode: false
  permuteTokensOut: "[kept, prod(tokens.shape[1:])] if chance(0.2) else replaced(tokens.shape, 0, kept)"
data: moe_dispatch.telling_experts('indices', indices, end)
oracle: moe_dispatch.permute(tokens, indices, end, permuteTokensOut)
piecewise:
  call: moe_long_dispatch.permute(tokens, indices, permuteTokensOut)
  when: tokens.rank == permuteTokensOut.rank == 2 and slots <= 4194304
kernel: moe_dispatch_kernel.permute(tokens, indices, permuteTokensOut)
faults:
  unstable-sort: special-values
  unstable-merge-of-runs: buffer-budget
  experts-sorted-as-16-bit-floats: precision
  gather-and-scatter-indices-swapped: dispatch
  token-of-a-slot-by-columns: specialised-path
  indices-past-the-kept-rows-dropped: specialised-path
  last-tile-of-a-long-row-lost: tail
  first-rows-cut-off: specialised-path
example:
  args:
    tokens: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    indices: {shape: [3, 2], dtype: INT32, data: [1, 2, 0, 1, 0, 2]}
    numOutTokens: 0
    paddedMode: false
    permuteTokensOut: {shape: [6, 4], dtype: FLOAT}
    sortedIndicesOut: {shape: [6], dtype: INT32}
  result: {sortedIndicesOut: [2, 4, 0, 3, 1, 5]}
errata:
  indices: Another rank gets 561002 by the error table and a parameter error by the constraints, so either.
  sortedIndicesOut: The page does not call its sort stable. It must be, or what is cut off would be left to chance.
  permuteTokensOut: The table takes the least of the copies and numOutTokens, which holds only for a positive one.
earlier:
  "9.1":
    params: {tokens permuteTokensOut: {lacks: {950: [INT8]}}}
    rules: {indices-on-one-or-two-axes: null}
  "8.5":
    errors: {561002: null}
    rules:
      k-at-most-512:
        holds: top_k <= 512
        says: a token has at most 512 experts
        witness: {indices: "[tokens.shape[0], 513]"}
    errata:
      sortedIndicesOut: The last formula scatters by the first sort, which would not sort the tokens as the words say.
