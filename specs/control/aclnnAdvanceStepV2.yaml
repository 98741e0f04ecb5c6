format: 1
op: aclnnAdvanceStepV2
extends: aclnn
page: ops-nn/optim/advance_step/docs/aclnnAdvanceStepV2.md
header: aclnn_advance_step_v2.h
products: [950, a3, a2]
params:
  inputTokens: {inout: tensor, dtypes: [INT64], rank: [1, 2], values: &small {min: 1, max: 120}}
  sampledTokenIds: {in: tensor, dtypes: [INT64], rank: 2, values: *small}
  inputPositions: &flat {inout: tensor, dtypes: [INT64], rank: 1, values: *small}
  seqLens: *flat
  slotMapping: *flat
  blockTables: {in: tensor, dtypes: [INT64], rank: 2, dims: [sequences, blocks], values: *small}
  specToken: {in: tensor, dtypes: [INT64], rank: 2, dims: [_, guesses], values: *small}
  acceptedNum: {in: tensor, dtypes: [INT64], rank: 1, values: {min: 1, max: "specToken.shape[1]"}}
  numSeqs: {in: int64}
  numQueries: {in: int64}
  blockSize: {in: int64}
let:
  tokens: 1 + specToken.shape[1]
  columns: "[inputTokens, inputPositions, seqLens, slotMapping]"
rules:
  row-for-each-sequence:
    holds: >-
      all(one.shape[0] in [numSeqs, numSeqs * tokens] for one in columns)
      and all(one.shape[0] == numSeqs for one in [blockTables, specToken, acceptedNum])
    says: the first axes have numSeqs, or for what is updated an element for each token
  row-for-each-query:
    {holds: "sampledTokenIds.shape[0] == numQueries", says: sampledTokenIds has numQueries rows}
  sampled-columns:
    holds: sampledTokenIds.shape[1] in [1, tokens]
    says: sampledTokenIds has one column, or one more than specToken
  token-columns:
    holds: inputTokens.shape[1] == tokens
    when: inputTokens.rank == 2
    says: inputTokens has one column more than specToken
    witness: {inputTokens: "[numSeqs, tokens + 1]"}
  as-many-queries:
    holds: numSeqs == numQueries
    says: numSeqs is numQueries
    witness: {numQueries: numSeqs + 1}
  as-in-the-example:
    holds: all(one.shape == [numSeqs * tokens] for one in columns) and sampledTokenIds.shape[1] == tokens
    says: what is updated has an element for each token on one axis, and a token is sampled for each
  not-empty: {holds: numSeqs > 0 and tokens > 1, says: no tensor is empty}
  has-room:
    {holds: "blockSize > 0 and blockTables.shape[1] > 0", says: the tables have blocks that hold tokens}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: [row-for-each-sequence, row-for-each-query, sampled-columns, token-columns, as-many-queries]
draw:
  numSeqs: size(1)
  numQueries: numSeqs
  blockSize: pick([8, 16, 128])
  specToken: "[numSeqs, size(1, 17)]"
  inputTokens: "[numSeqs * tokens]"
  sampledTokenIds: "[numQueries, tokens]"
  inputPositions: &each_token "[numSeqs * tokens]"
  seqLens: *each_token
  slotMapping: *each_token
  # Room for the longest length and position, and every token after them.
  blockTables: "[numSeqs, ceil_div(256, blockSize) + size()]"
  acceptedNum: "[numSeqs]"
undefined: the page repeats the formulas of aclnnAdvanceStep, which have no guessed or accepted tokens
example:
  args:
    inputTokens: &sixteen
      {shape: [16], dtype: INT64, data: &twice [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]}
    sampledTokenIds: {shape: [8, 2], dtype: INT64, data: *twice}
    inputPositions: *sixteen
    seqLens: *sixteen
    slotMapping: *sixteen
    blockTables: {shape: [8, 1000], dtype: INT64}
    specToken: {shape: [8, 1], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    acceptedNum: {shape: [8], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    numSeqs: 8
    numQueries: 8
    blockSize: 8
  result: {}
errata:
  inputTokens.rank: The table says 2, and the example has one axis.
  shapes: >-
    No call meets both tables: numSeqs is to be above numQueries and equal to it, and sampledTokenIds is to
    have 1 + specNum columns and one. Calls like the example are valid, and a status is demanded only where no
    reading allows the call.
earlier:
  "9.1": {products: [a3, a2]}
