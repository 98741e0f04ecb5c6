format: 1
op: aclnnSparseLightningIndexerKLLossGradMetadata
extends: indexer_metadata
page: ops-transformer/attention/sparse_lightning_indexer_kl_loss_grad_metadata/docs/aclnnSparseLightningIndexerKLLossGradMetadata.md
header: aclnn_sparse_lightning_indexer_kl_loss_grad_metadata.h
products: ["950", a3, a2]
lead: metadata
params:
  cuSeqLensQOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {duplicates: false}
    called: cuSeqlensQOptional
  cuSeqLensKOptional:
    in: tensor
    optional: true
    like: cuSeqLensQOptional
    values: {duplicates: false}
    called: cuSeqlensKOptional
  seqUsedQOptional:
    in: tensor
    optional: true
    like: cuSeqLensQOptional
    values: {duplicates: false}
    called: sequsedQOptional
  seqUsedKOptional:
    in: tensor
    optional: true
    like: cuSeqLensQOptional
    values: {duplicates: false}
    called: sequsedKOptional
  cmpResidualKOptional: {in: tensor, optional: true, like: cuSeqLensQOptional, values: {duplicates: false}}
  batchSize: {in: int64}
  maxSeqlenQ: {in: int64}
  maxSeqlenK: {in: int64}
  numHeadsQ: {in: int64}
  numHeadsK: {in: int64, choices: [1]}
  headDim: {in: int64, choices: [128]}
  topk: {in: int64}
  layoutQOptional: {in: string, choices: [BSND, TND]}
  layoutKOptional: {in: string, choices: [BSND, TND]}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  metadata: {out: tensor, dtypes: [INT32], rank: 1, shape: "[64]"}
let:
  lengths: "[cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional, seqUsedKOptional, cmpResidualKOptional]"
  names: "['cuSeqLensQOptional', 'cuSeqLensKOptional', 'seqUsedQOptional', 'seqUsedKOptional', 'cmpResidualKOptional']"
  attributes: "['layoutQOptional', 'layoutKOptional', 'maxSeqlenQ', 'maxSeqlenK']"
  layout_q: layoutQOptional
  layout_k: layoutKOptional
  longest: "[maxSeqlenQ, maxSeqlenK]"
  unknown: "0"
  full: product == '950'
  head_counts: range(1, 129) if full else [8, 16, 32, 64]
  most_kept: 2048 if full else 0
  large_counts: "[512, 2048] if full else [512, 1024, 2048, 4096, 8192]"
rules:
  batch-given: {holds: (batch if full else batchSize) != 0}
  ratio-in-range: {holds: int(full) <= cmpRatio <= 128, says: "cmpRatio is 1 to 128, or 0 on A2 and A3"}
  batch-not-negative: {when: "full or layout_q != 'TND'"}
  packed-batch-not-negative:
    holds: batchSize >= 0
    when: layout_q == 'TND'
    products: [a3, a2]
    says: batchSize is not negative, as its row says against the constraints
  ratio-not-zero:
    holds: cmpRatio != 0
    products: [a3, a2]
    says: cmpRatio is not 0, which the table refuses and the constraints allow
  lengths-of-950:
    holds: counts[2:] == [0, 0, 0]
    products: [a3, a2]
    says: there are no used lengths or residuals
    witness: {seqUsedQOptional: "[max(batchSize, 1)]"}
  residual-given: {products: ["950"]}
  executor-is-made: {untestable: no argument keeps the executor from being made}
  copies-are-made: {untestable: "no argument makes a contiguous copy fail, and the driver passes the last two pointers"}
errors:
  161001: null
  161002:
    [cuSeqLensQOptional-dtype, cuSeqLensKOptional-dtype, seqUsedQOptional-dtype, seqUsedKOptional-dtype,
     cmpResidualKOptional-dtype, cuSeqLensQOptional-rank, cuSeqLensKOptional-rank, seqUsedQOptional-rank,
     seqUsedKOptional-rank, cmpResidualKOptional-rank,
     "*-choice", head-count, kept-count, ratio-in-range, batch-not-negative, longest-in-range]
  561101: [executor-is-made]
  561103: [copies-are-made]
sample: indexer_sample.metadata(names, attributes, [['BSND', 'BSND'], ['TND', 'TND']], [1, 1, 3, 4, 128], unknown, full)
oracle: indexer_split.sparse(queries, full)
example:
  args:
    cuSeqLensQOptional: {shape: [2], dtype: INT32, data: [0, 16]}
    cuSeqLensKOptional: {shape: [2], dtype: INT32, data: [0, 4]}
    seqUsedQOptional: null
    seqUsedKOptional: null
    cmpResidualKOptional: null
    batchSize: 0
    maxSeqlenQ: 16
    maxSeqlenK: 4
    numHeadsQ: 8
    numHeadsK: 1
    headDim: 128
    topk: 512
    layoutQOptional: TND
    layoutKOptional: TND
    maskMode: 0
    cmpRatio: 4
    metadata: {shape: [64], dtype: INT32}
  result: {}  # the page prints none
earlier:
  "9.1":
    products: [a3, a2]
    params:
      cuSeqLensQOptional cuSeqLensKOptional seqUsedQOptional seqUsedKOptional cmpResidualKOptional: {strided: false,
      called: null}
      maxSeqlenQ: {called: maxSeqLenQ}
      maxSeqlenK: {called: maxSeqLenK}
      layoutQOptional: {called: layoutQ}
      layoutKOptional: {called: layoutK}
    untestable:
      seqUsed*: &reserved no valid call has a reserved tensor to change
      cmpResidualKOptional-*: *reserved
    errors: {161002: null, 561101: null, 561103: null}
    errata:
      numHeadsQ: The page allows any positive counts and sizes. Only those of the operator that it serves are valid.
  "9.0": {page: null}
