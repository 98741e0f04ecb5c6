format: 1
op: aclnnChunkKdaFwd
extends: aclnn
page: ops-transformer/attention/chunk_kda_fwd/docs/aclnnChunkKdaFwd.md
header: aclnn_chunk_kda_fwd.h
products: [950, a3, a2]
params:
  q: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true, values: &finite {finite: true}}
  k: {in: tensor, like: q, dtype: q.dtype, shape: q.shape, values: *finite}
  v: {in: tensor, like: q, dtype: q.dtype, values: *finite}
  g: {in: tensor, dtypes: [FLOAT, BF16], rank: [3, 4], strided: true, shape: "v.shape[:-1] + [dk]", values: *finite}
  beta: {in: tensor, like: g, rank: [2, 3], shape: "v.shape[:-1]", values: *finite}
  aLogOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true, shape: "[hv]", values: *finite}
  dtBiasOptional: {in: tensor, optional: true, like: aLogOptional, shape: "[hv * dk]", values: *finite}
  initialStateOptional:
    {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "[n] + state", values: *finite}
  cuSeqlensOptional: {in: int_array, optional: true}
  chunkIndicesOptional: {in: int_array, optional: true}
  layout: {in: string, choices: [BSND, BNSD, TND, NTD]}
  scale: {in: double}
  chunkSize: {in: int64, choices: [64, 128]}
  safeGate: {in: bool}
  lowerBound: {in: double}
  useGateInKernel: {in: bool}
  stateVFirst: {in: bool}
  attnOut: {out: tensor, like: q, strided: false, dtype: q.dtype, shape: "b + [t, hv, dv]"}
  finalStateOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, shape: "[n] + state"}
  gkOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: [3, 4], shape: "b + [hv, t, dk]"}
  aqkOut: &square {out: tensor, like: attnOut, dtype: q.dtype, shape: "b + [hv, t, chunkSize]"}
  akkOut: *square
  wOut: &keys {out: tensor, optional: true, like: attnOut, dtype: q.dtype, shape: "b + [hv, t, dk]"}
  uOut: &values {out: tensor, optional: true, like: attnOut, dtype: q.dtype, shape: "b + [hv, t, dv]"}
  qgOut: *keys
  kgOut: *keys
  vNewOut: *values
  hOut: {out: tensor, optional: true, like: attnOut, rank: [4, 5], dtype: q.dtype, shape: "b + [sum(chunks)] + state"}
let:
  heads_first: layout in ['BNSD', 'NTD']
  b: q.shape[:-3]
  t: q.shape[-2 if heads_first else -3]
  h: q.shape[-3 if heads_first else -2]
  hv: v.shape[-3 if heads_first else -2]
  dk: q.shape[-1]
  dv: v.shape[-1]
  edges: "[0, t] if cuSeqlensOptional is null else cuSeqlensOptional"
  n: prod(b) if cuSeqlensOptional is null else len(edges) - 1
  chunks: "[ceil_div(end - start, chunkSize) for start, end in zip(edges, edges[1:])]"
  chunk_indices: "[one for i, count in enumerate(chunks) for j in range(count) for one in [i, j]]"
  state: "[hv, dv, dk] if stateVFirst else [hv, dk, dv]"
  operands: >-
    [q, k, v, g, beta, aLogOptional, dtBiasOptional, initialStateOptional, cuSeqlensOptional, heads_first, f32(scale),
     chunkSize, safeGate, f32(lowerBound), useGateInKernel, stateVFirst]
rules:
  axes-as-layout:
    holds: q.rank == v.rank == len(layout)
    when: layout in ['BSND', 'BNSD', 'TND', 'NTD']
    says: q and v have an axis for each letter of layout
  value-for-each-token:
    holds: v.shape[:-3] == b and v.shape[-2 if heads_first else -3] == t
    says: v has the batch and the tokens of q
  not-empty: {holds: "min(q.numel, v.numel) > 0", says: no axis is empty}
  heads-limit: {holds: hv <= 128, says: HV is at most 128, witness: {key_heads: 1, heads: 129}}
  heads-grouped: {holds: hv % h == 0, says: HV is a multiple of H, witness: {key_heads: 2, heads: 3}}
  key-size:
    holds: 16 <= dk <= 256 and dk % 16 == 0
    says: K is a multiple of 16, up to 256
    witness: {key_size: "pick([8, 24, 272])"}
  value-size:
    holds: 16 <= dv <= 256 and dv % 16 == 0
    says: V is a multiple of 16, up to 256
    witness: {value_size: "pick([8, 24, 272])"}
  rates-given:
    holds: aLogOptional is not null
    when: useGateInKernel
    says: a gate that the operator activates has aLogOptional
    witness: {useGateInKernel: true, aLogOptional: "null"}
  lower-bound-range:
    holds: -5 <= lowerBound < 0
    when: safeGate and useGateInKernel
    says: lowerBound is in [-5, 0)
    witness: {safeGate: true, useGateInKernel: true, lowerBound: "pick([-5.5, 0.0, 1.0])"}
  unused-lower-bound-range:
    holds: -5 <= lowerBound < 0
    when: safeGate and not useGateInKernel
    says: lowerBound is in [-5, 0) beside a gate that is not activated too, as the header alone demands
    witness: {safeGate: true, useGateInKernel: false, lowerBound: "pick([-5.5, 0.0, 1.0])"}
  edges-span-tokens:
    holds: len(edges) > 1 and edges[0] == 0 and edges[-1] == t and sorted(edges) == edges
    says: cuSeqlensOptional runs from 0 to the tokens, and never falls
    witness: {varies: true, cuSeqlensOptional: "pick([[1, tokens + 1], [0, tokens + 1], [0, tokens + 1, tokens]])"}
  edges-of-one-batch:
    holds: prod(b) == 1
    when: cuSeqlensOptional is not null
    says: B is 1 where the lengths vary
    witness: {varies: true, layout: "'BSND'", batch: "[2]"}
  sequences-limit:
    holds: len(edges) <= 1025
    says: cuSeqlensOptional has at most 1024 sequences
    witness: {varies: true, tokens: 1025, cuSeqlensOptional: "[i for i in range(1026)]", chunkIndicesOptional: "null"}
  chunks-with-edges:
    holds: cuSeqlensOptional is not null
    when: chunkIndicesOptional is not null
    says: chunkIndicesOptional comes with cuSeqlensOptional
    witness: {varies: false, chunkIndicesOptional: chunk_indices}
  chunks-in-order:
    holds: chunkIndicesOptional == chunk_indices
    when: chunkIndicesOptional is not null and cuSeqlensOptional is not null
    says: chunkIndicesOptional names each chunk of each sequence, in order
    witness: {varies: true, chunkIndicesOptional: "chunk_indices[:-1] + [chunk_indices[-1] + 1]"}
errors:
  161001: [q-null, k-null, v-null, g-null, beta-null, attnOut-null, aqkOut-null, akkOut-null, rates-given]
  161002:
    ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", "*-choice", axes-as-layout, value-for-each-token,
     not-empty, heads-limit, heads-grouped, key-size, value-size, lower-bound-range, edges-span-tokens,
     edges-of-one-batch, sequences-limit, chunks-with-edges, chunks-in-order]
dims: {sequences: n, tokens: t, key_heads: h, heads: hv, key_size: dk, value_size: dv}
draw:
  layout: pick(['BSND', 'BNSD'] if lead.rank == 4 else ['TND', 'NTD'])
  varies: chance(0.5)
  batch: "[1 if varies else size(1, 64)] if len(layout) == 4 else []"
  tokens: size(1, 8192) if chance(0.6) else size(65, 8192)
  key_heads: size(1, 128)
  heads: key_heads * min(pick([1, 1, 2, 3]), 128 // max(key_heads, 1))
  key_size: size(16, 256) // 16 * 16
  value_size: size(16, 256) // 16 * 16
  q: "batch + ([key_heads, tokens] if heads_first else [tokens, key_heads]) + [key_size]"
  v: "batch + ([heads, tokens] if heads_first else [tokens, heads]) + [value_size]"
  cuSeqlensOptional: "[0] + sorted([between(0, tokens) for i in range(pick([0, 1, 2, 5]))]) + [tokens] if varies else null"
  chunkIndicesOptional: chunk_indices if varies and chance(0.5) else null
  aLogOptional: "[heads] if useGateInKernel or chance(0.15) else null"
  dtBiasOptional: "[heads * key_size] if chance(0.7 if useGateInKernel else 0.15) else null"
  scale: pick([1.0, 0.125, real(0.06, 1)])
  lowerBound: pick([-5.0, -1.0, real(-5, -0.5)])
data: delta_rule_chunked.stable(operands)
oracle: delta_rule_chunked.by_channel(operands)
kernel: delta_rule_chunked_kernel.by_channel(operands)
faults:
  inverse-of-first-order: dispatch
  read-before-update: dispatch
  state-not-decayed: dispatch
  gate-bias-ignored: dispatch
  short-chunk-not-stored: tail
example:
  args:
    q: &rows {shape: [1, 64, 2, 128], dtype: BF16}
    k: *rows
    v: *rows
    g: {shape: [1, 64, 2, 128], dtype: FLOAT}
    beta: {shape: [1, 64, 2], dtype: FLOAT}
    aLogOptional: {shape: [2], dtype: FLOAT, data: [-0.5, 0.5]}
    dtBiasOptional: {shape: [256], dtype: FLOAT}
    initialStateOptional: null
    cuSeqlensOptional: null
    chunkIndicesOptional: null
    layout: BSND
    scale: 0.08838834764831843
    chunkSize: 64
    safeGate: true
    lowerBound: -5
    useGateInKernel: true
    stateVFirst: false
    attnOut: *rows
    finalStateOut: null
    gkOut: null
    aqkOut: &scores {shape: [1, 2, 64, 64], dtype: BF16}
    akkOut: *scores
    wOut: null
    uOut: null
    qgOut: null
    kgOut: null
    vNewOut: null
    hOut: null
  result: {}  # its data is random
errata:
  aqkOut: The formulas give nothing to the columns of aqkOut and akkOut past the end of a short chunk.
  lowerBound: The header limits it under safeGate alone, and the page only if the operator activates the gate.
earlier:
  "9.1": {page: null}
