format: 1
op: aclnnRecurrentGatedDeltaRule
extends: aclnn
page: ops-transformer/attention/recurrent_gated_delta_rule/docs/aclnnRecurrentGatedDeltaRule.md
header: aclnn_recurrent_gated_delta_rule.h
products: [950, a3, a2]
params:
  query:
    in: tensor
    dtypes: [BF16]
    rank: 3
    strided: true
    dims: [tokens, key_heads, key_size]
    values: {min: -1, max: 1, finite: true}
  key: {in: tensor, like: query, shape: query.shape, values: {min: -1, max: 1, finite: true}}
  value: {in: tensor, like: query, dims: [_, heads, value_size], values: {finite: true}}
  beta: {in: tensor, like: query, rank: 2, shape: "[t, nv]"}
  stateRef: {inout: tensor, dtypes: [BF16, FLOAT], rank: 4, strided: true, values: {finite: true}}
  actualSeqLengths: {in: tensor, dtypes: [INT32], rank: 1, strided: true, dims: [batch]}
  ssmStateIndices:
    in: tensor
    like: actualSeqLengths
    shape: "[t]"
    values: {index_below: "stateRef.shape[0]", unique_over: "[0]", duplicates: false}
  g: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true, shape: "[t, nv]"}
  gk: {in: tensor, optional: true, dtypes: [FLOAT], rank: 3, strided: true, shape: "[t, nv, dk]"}
  numAcceptedTokens: {in: tensor, like: actualSeqLengths, shape: actualSeqLengths.shape}
  scaleValue: {in: float}
  out: {out: tensor, like: query, shape: value.shape}
let:
  t: query.shape[0]
  nk: query.shape[1]
  dk: query.shape[2]
  nv: value.shape[1]
  dv: value.shape[2]
  longest_head: 512
rules:
  value-for-each-token: {holds: "value.shape[0] == t", says: value has as many tokens as query}
  state-fits-heads: {holds: "stateRef.shape[1:] == [nv, dv, dk]", says: "a state is [Nv, Dv, Dk]"}
  not-empty:
    holds: min(query.numel, value.numel, stateRef.numel, actualSeqLengths.numel) > 0
    says: no input is empty
  heads-limit:
    holds: max(nk, nv) <= 256
    says: Nk and Nv are at most 256
    witness: {key_heads: 1, heads: 257}
  heads-grouped: {holds: nv % nk == 0, says: Nv is a multiple of Nk, witness: {key_heads: 2, heads: 3}}
  key-size-limit:
    {holds: dk <= longest_head, says: Dk is within the page's limit, witness: {key_size: longest_head + 1}}
  value-size-limit:
    {holds: dv <= longest_head, says: Dv is within the page's limit, witness: {value_size: longest_head + 1}}
  state-for-each-token:
    holds: t <= stateRef.shape[0]
    says: stateRef has at least T states
    witness: {batch: 2, blocks: tokens - 1}
  lengths-can-add-up:
    holds: actualSeqLengths.numel <= t <= 8 * actualSeqLengths.numel
    says: T is a sum of B lengths from 1 to 8
    witness: {tokens: 8 * batch + 1}
  matrices-dense:
    holds: (dk == 1 or stateRef.strides[3] == 1) and (dv == 1 or stateRef.strides[2] == dk)
    when: not stateRef.contiguous
    says: stateRef is strided in its first two axes alone
    witness: {key_size: 4, value_size: 4, stateRef.strides: "[heads * 16, 16, 1, 4]"}
errors:
  161001: ["*-null"]
  161002:
    [query-dtype, key-dtype, value-dtype, beta-dtype, stateRef-dtype, actualSeqLengths-dtype, ssmStateIndices-dtype,
     g-dtype, gk-dtype, numAcceptedTokens-dtype, query-format, key-format, value-format, beta-format, stateRef-format,
     actualSeqLengths-format, ssmStateIndices-format, g-format, gk-format, numAcceptedTokens-format, query-rank,
     key-rank, value-rank, beta-rank, stateRef-rank, actualSeqLengths-rank, ssmStateIndices-rank, g-rank, gk-rank,
     numAcceptedTokens-rank, key-shape, beta-shape, ssmStateIndices-shape, g-shape, gk-shape, numAcceptedTokens-shape,
     value-for-each-token, state-fits-heads, not-empty, heads-limit, heads-grouped, key-size-limit, value-size-limit]
draw:
  batch: size(1, 256)
  tokens: pick([batch, between(batch, 3 * batch), between(batch, 8 * batch)])
  key_heads: size(1, 256)
  heads: key_heads * min(pick([1, 2, 2, 3]), 256 // max(key_heads, 1))
  key_size: size(1, longest_head)
  value_size: size(1, longest_head)
  blocks: tokens + between(0, 3)
  query: "[tokens, key_heads, key_size]"
  value: "[tokens, heads, value_size]"
  stateRef: "[blocks, heads, value_size, key_size]"
  actualSeqLengths: "[batch]"
  g: "[tokens, heads] if chance(0.8) else null"
  scaleValue: pick([1.0, 0.125, real(0.04, 1)])
data: delta_rule.in_range(query, key, beta, stateRef, actualSeqLengths, g, gk)
independent: {value: 2, stateRef: 2, out: 2}
oracle: >-
  delta_rule.recurrent(query, key, value, beta, stateRef, actualSeqLengths, ssmStateIndices, g, gk,
  numAcceptedTokens, f32(scaleValue))
kernel: >-
  delta_rule_kernel.recurrent(query, key, value, beta, stateRef, actualSeqLengths, ssmStateIndices, g, gk,
  numAcceptedTokens, scaleValue)
faults:
  key-gate-ignored: dispatch
  recalled-before-decay: dispatch
  read-before-update: dispatch
  only-last-state-stored: tail
example:
  args:
    query: &halves {shape: [2, 1, 2], dtype: BF16, data: [0.5, 0.5, 0.5, 0.5]}
    key: *halves
    value: {shape: [2, 1, 1], dtype: BF16, data: [1, 2]}
    beta: {shape: [2, 1], dtype: BF16, data: [0.5, 0.5]}
    stateRef: {shape: [2, 1, 1, 2], dtype: BF16, data: [0.5, 0.5, 0.5, 0.5]}
    actualSeqLengths: {shape: [1], dtype: INT32, data: [2]}
    ssmStateIndices: {shape: [2], dtype: INT32, data: [0, 1]}
    g: null
    gk: null
    numAcceptedTokens: {shape: [1], dtype: INT32, data: [1]}
    scaleValue: 1
    out: {shape: [2, 1, 1], dtype: BF16}
  result: {stateRef: [0.625, 0.625, 0.96875, 0.96875], out: [0.625, 0.96875]}
errata:
  example: The page's call has g = 0, where it demands g < 0. This is a small one of its kind.
  stateRef: The header's comment names BF16 alone.
earlier:
  "9.1":
    params:
      stateRef: {dtypes: [BF16], strided: false}
    rules: {matrices-dense: null}
  "9.0":
    products: [a3, a2]
    let: {longest_head: 256}
    open: [heads-grouped]
  "8.5": {page: null}
