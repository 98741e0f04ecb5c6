format: 1
op: aclnnChunkGatedDeltaRule
extends: aclnn
page: ops-transformer/attention/chunk_gated_delta_rule/docs/aclnnChunkGatedDeltaRule.md
header: aclnn_chunk_gated_delta_rule.h
products: [950, a3, a2]
params:
  query:
    in: tensor
    dtypes: [BF16]
    rank: 3
    strided: true
    dims: [tokens, key_heads, key_size]
    values: &unit {min: -1, max: 1, finite: true}
  key: {in: tensor, like: query, shape: query.shape, values: *unit}
  value: {in: tensor, like: query, dims: [_, heads, value_size], values: {finite: true}}
  beta: {in: tensor, like: query, rank: 2, shape: "[t, nv]", values: {min: 0, max: 1, finite: true}}
  initialState:
    in: tensor
    dtypes: [BF16, FLOAT]
    except: {a3 a2: [FLOAT]}
    rank: 4
    strided: true
    shape: "[actualSeqLengths.numel, nv, dv, dk]"
    values: {finite: true}
  actualSeqLengths: {in: tensor, dtypes: [INT32], rank: 1, strided: true, dims: [batch]}
  gOptional:
    {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true, shape: "[t, nv]",
     values: {min: -1, max: 0, finite: true}}
  scaleValue: {in: float}
  out: {out: tensor, like: query, strided: false, shape: value.shape}
  finalState: {out: tensor, like: initialState, strided: false, dtype: initialState.dtype, shape: initialState.shape}
let:
  t: query.shape[0]
  nk: query.shape[1]
  dk: query.shape[2]
  nv: value.shape[1]
  dv: value.shape[2]
  signed_keys: true
rules:
  value-for-each-token: {holds: "value.shape[0] == t", says: value has as many tokens as query}
  not-empty: {holds: "min(query.numel, value.numel, actualSeqLengths.numel) > 0", says: no input is empty}
  heads-limit: {holds: "max(nk, nv) <= 64", says: Nk and Nv are at most 64, witness: {key_heads: 1, heads: 65}}
  heads-grouped: {holds: nv % nk == 0, says: Nv is a multiple of Nk, witness: {key_heads: 2, heads: 3}}
  key-size-limit: {holds: dk <= 128, says: Dk is at most 128, witness: {key_size: 129}}
  value-size-limit: {holds: dv <= 128, says: Dv is at most 128, witness: {value_size: 129}}
  token-for-each-sequence:
    holds: actualSeqLengths.numel <= t
    says: T is a sum of B lengths, of which the page does not say that one may be 0
    witness: {batch: 3, tokens: 2}
  repeated-length-divides:
    holds: actualSeqLengths.strides[0] != 0 or t % actualSeqLengths.numel == 0
    when: not actualSeqLengths.contiguous
    says: the lengths can add up to T where their view repeats one
    witness: {batch: 2, tokens: 3, actualSeqLengths.strides: "[0]"}
  matrices-dense:
    holds: (dk == 1 or initialState.strides[3] == 1) and (dv == 1 or initialState.strides[2] == dk)
    when: not initialState.contiguous
    says: initialState is strided in its first two axes alone
    witness: {key_size: 4, value_size: 4, initialState.strides: "[heads * 16, 16, 1, 4]"}
errors:
  161001: ["*-null"]
  # No row names gOptional, or a limit.
  161002:
    [query-dtype, key-dtype, value-dtype, beta-dtype, initialState-dtype, actualSeqLengths-dtype, out-dtype,
     finalState-dtype, query-format, key-format, value-format, beta-format, initialState-format,
     actualSeqLengths-format, out-format, finalState-format]
  561002:
    [key-shape, beta-shape, initialState-shape, out-shape, finalState-shape, value-for-each-token, key-rank, beta-rank,
     initialState-rank, out-rank, finalState-rank]
draw:
  batch: size(1, 64)
  tokens: batch - 1 + (size(1, 8192) if chance(0.5) else size(65, 8192))
  key_heads: size(1, 64)
  heads: key_heads * min(pick([1, 2, 2, 3]), 64 // max(key_heads, 1))
  key_size: size(1, 128)
  value_size: size(1, 128)
  query: "[tokens, key_heads, key_size]"
  value: "[tokens, heads, value_size]"
  actualSeqLengths: "[batch]"
  gOptional: "[tokens, heads] if chance(0.8) else null"
  scaleValue: pick([1.0, 0.125, real(0.04, 1)])
data: delta_rule_chunked.in_range(query, key, value, beta, initialState, actualSeqLengths, gOptional, signed_keys)
independent: {value: 2, initialState: 2, out: 2, finalState: 2}
oracle: delta_rule_chunked.by_head(query, key, value, beta, initialState, actualSeqLengths, gOptional, f32(scaleValue))
kernel: delta_rule_chunked_kernel.by_head(query, key, value, beta, initialState, actualSeqLengths, gOptional, scaleValue)
faults:
  inverse-of-first-order: dispatch
  read-before-update: dispatch
  state-not-decayed: dispatch
  short-chunk-not-stored: tail
example:
  args:
    query: &unit_rows {shape: [2, 1, 4], dtype: BF16, data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]}
    key: *unit_rows
    value: {shape: [2, 1, 1], dtype: BF16, data: [2, 4]}
    beta: {shape: [2, 1], dtype: BF16, data: [0.5, 0.5]}
    initialState: {shape: [1, 1, 1, 4], dtype: BF16, data: [0.5, 0.5, 0.5, 0.5]}
    actualSeqLengths: {shape: [1], dtype: INT32, data: [2]}
    gOptional: null
    scaleValue: 1
    out: {shape: [2, 1, 1], dtype: BF16}
    finalState: {shape: [1, 1, 1, 4], dtype: BF16}
  result: {out: [1.5, 2.75], finalState: [1.375, 1.375, 1.375, 1.375]}
errata:
  example: The page's call has keys that are not normalised, and beta = 1, against its constraints. This is a small one.
  initialState.dtypes: The table has FLOAT, which the constraints keep to 950. The header's comment names BF16 alone.
  chunks: The page names no size. The bound is that of the paper's 64 tokens, with products of BF16 operands.
earlier:
  "9.1":
    products: [a3, a2]
    params:
      initialState finalState: {dtypes: [BF16], except: null}
    let: {signed_keys: false}
    rules: {matrices-dense: null}
  "9.0": {page: null}
