format: 1
op: aclnnAdvanceStep
extends: aclnn
page: ops-nn/optim/advance_step/docs/aclnnAdvanceStep.md
header: aclnn_advance_step.h
products: [950, a3, a2]
params:
  inputTokens: &column {inout: tensor, dtypes: [INT64], rank: [1, 2], values: {min: 1}}
  sampledTokenIds: {in: tensor, dtypes: [INT64], rank: 2, shape: "[numQueries, 1]", values: {min: 1}}
  inputPositions: *column
  seqLens: *column
  slotMapping: *column
  blockTables:
    in: tensor
    dtypes: [INT64]
    rank: 2
    dims: [sequences, blocks]
    values: {min: 1, max: 2**31, often: [2**30 + 1]}
  numSeqs: {in: int64}
  numQueries: {in: int64}
  blockSize: {in: int64}
let:
  columns: "[inputTokens, inputPositions, seqLens, slotMapping]"
rules:
  row-for-each-sequence:
    holds: all(one.shape[0] == numSeqs for one in columns + [blockTables])
    says: the first axes have numSeqs
  one-column: {holds: "all(prod(one.shape[1:]) == 1 for one in columns)", says: a sequence has one element}
  fewer-queries:
    holds: numSeqs > numQueries
    says: numSeqs is above numQueries
    witness: {numQueries: "numSeqs + between(0, 1)"}
  has-queries: {holds: numQueries > 0, says: numQueries is positive, witness: {numQueries: 0}}
  sequences-limited: {holds: numSeqs < 200000000, says: "numSeqs is below 200,000,000"}
  has-room:
    holds: blockSize > 0 and blockTables.shape[1] * blockSize > 1
    says: blockSize is positive, and a table has room for a token and the next
  slots-fit:
    holds: (2**31 + blockTables.numel + 1) * blockSize < 2**63
    says: the slot of any block of 31 bits fits INT64
    witness: {blockSize: 2**40}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: [row-for-each-sequence, sampledTokenIds-shape, fewer-queries]
dims: {queries: numQueries}
draw:
  numSeqs: size(2)
  numQueries: pick([numSeqs - 1, between(1, numSeqs - 1)])
  blockSize: pick([1, 2, 16, 128, between(3, 300)])
  inputTokens: "[numSeqs, 1][:lead.rank]"
  inputPositions: "[numSeqs, 1] if chance(0.5) else inputTokens.shape"
  seqLens: inputTokens.shape
  slotMapping: inputTokens.shape
  blockTables: "[numSeqs, size(1 if blockSize > 2 else 3)]"
data: advance_step.within_tables(seqLens, blockTables.shape[1], blockSize)
kernel: advance_step_kernel.advanced(sampledTokenIds, seqLens, blockTables, blockSize)
faults:
  table-of-first-sequence: dispatch
  position-after-growing: dispatch
  slot-in-32-bits: integer-width
oracle: advance_step.advanced(columns, sampledTokenIds, blockTables, blockSize)
example:
  args:
    inputTokens: &eight {shape: [8, 1], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    sampledTokenIds: {shape: [4, 1], dtype: INT64, data: [0, 1, 2, 3]}
    inputPositions: *eight
    seqLens: *eight
    slotMapping: *eight
    blockTables: *eight
    numSeqs: 8
    numQueries: 4
    blockSize: 2
  result: {}  # half of each output lies beyond the queries, and has no content
errata:
  inputTokens.rank: &columns The table and the example differ on whether it has a second axis of 1.
  inputPositions.rank: *columns
  seqLens.rank: *columns
  slotMapping.rank: *columns
  slotMapping: >-
    The formula takes a row of blockTables for a number. The slot of a paged cache passes, and so does the
    formula with the row's first or current entry, or with the table read as one row.
  example: It has zeros, and sequences that outgrow their tables, against the page's own constraints.
earlier:
  "9.1": {products: [a3, a2]}
  "8.5":
    rules: {sequences-limited: null}
