format: 1
op: aclnnDenseLightningIndexerKLLossGradMetadata
extends: indexer_metadata
page: ops-transformer/attention/dense_lightning_indexer_kl_loss_grad_metadata/docs/aclnnDenseLightningIndexerKLLossGradMetadata.md
header: aclnn_dense_lightning_indexer_kl_loss_grad_metadata.h
products: ["950"]
lead: metadata
params:
  cuSeqLensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, called: cuSeqlensQOptional}
  cuSeqLensKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, called: cuSeqlensKOptional}
  seqUsedQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, called: sequsedQOptional}
  seqUsedKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, called: sequsedKOptional}
  cmpResidualKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  batchSize: {in: int64}
  maxSeqLenQ: {in: int64, called: maxSeqlenQ}
  maxSeqLenK: {in: int64, called: maxSeqlenK}
  numHeadsQ: {in: int64}
  numHeadsK: {in: int64, choices: [1]}
  headDim: {in: int64, choices: [128]}
  layoutQ: {in: string, choices: [BSND, TND], called: layoutQOptional}
  layoutK: {in: string, choices: [BSND, TND], called: layoutKOptional}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  metadata: {out: tensor, dtypes: [INT32], rank: 1, shape: "[64]"}
let:
  lengths: "[cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional, seqUsedKOptional, cmpResidualKOptional]"
  names: "['cuSeqLensQOptional', 'cuSeqLensKOptional', 'seqUsedQOptional', 'seqUsedKOptional', 'cmpResidualKOptional']"
  attributes: "['layoutQ', 'layoutK', 'maxSeqLenQ', 'maxSeqLenK']"
  layout_q: layoutQ
  layout_k: layoutK
  longest: "[maxSeqLenQ, maxSeqLenK]"
  unknown: "0"
  head_counts: range(1, 129)
rules:
  batch-given: {holds: batchSize != 0}
errors:
  161001: null  # the page has no error table
sample: indexer_sample.metadata(names, attributes, [['BSND', 'BSND'], ['TND', 'TND']], [1, 1, 3, 4, 128], unknown)
oracle: indexer_split.total_and_reserved(queries, 0, [6, 64])
example:
  args:
    cuSeqLensQOptional: {shape: [2], dtype: INT32, data: [0, 16]}
    cuSeqLensKOptional: {shape: [2], dtype: INT32, data: [0, 4]}
    seqUsedQOptional: null
    seqUsedKOptional: null
    cmpResidualKOptional: null
    batchSize: 0
    maxSeqLenQ: 16
    maxSeqLenK: 4
    numHeadsQ: 8
    numHeadsK: 1
    headDim: 128
    layoutQ: TND
    layoutK: TND
    maskMode: 0
    cmpRatio: 4
    metadata: {shape: [64], dtype: INT32}
  result: {}  # the page prints none
earlier:
  "9.1": {page: null}
