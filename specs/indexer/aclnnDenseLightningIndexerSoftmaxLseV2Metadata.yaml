format: 1
op: aclnnDenseLightningIndexerSoftmaxLseV2Metadata
extends: indexer_metadata
page: ops-transformer/attention/dense_lightning_indexer_softmax_lse_v2_metadata/docs/aclnnDenseLightningIndexerSoftmaxLseV2Metadata.md
header: aclnn_dense_lightning_indexer_softmax_lse_v2_metadata.h
products: ["950"]
lead: metadata
params:
  cuSeqLensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cuSeqLensKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  seqUsedQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  seqUsedKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cmpResidualKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  batchSize: {in: int64}
  maxSeqLenQ: {in: int64}
  maxSeqLenK: {in: int64}
  numHeadsQ: {in: int64}
  numHeadsK: {in: int64, choices: [1]}
  headDim: {in: int64, choices: [128]}
  layoutQ: {in: string, optional: true, choices: [BSND, TND]}
  layoutK: {in: string, optional: true, choices: [BSND, TND]}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  metadata: {out: tensor, dtypes: [INT32], rank: 1, shape: "[64]"}
let:
  lengths: "[cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional, seqUsedKOptional, cmpResidualKOptional]"
  names: "['cuSeqLensQOptional', 'cuSeqLensKOptional', 'seqUsedQOptional', 'seqUsedKOptional', 'cmpResidualKOptional']"
  attributes: "['layoutQ', 'layoutK', 'maxSeqLenQ', 'maxSeqLenK']"
  layout_q: "'BSND' if layoutQ is null else layoutQ"
  layout_k: "'BSND' if layoutK is null else layoutK"
  longest: "[maxSeqLenQ, maxSeqLenK]"
  unknown: "0"
  head_counts: range(1, 129)
rules:
  batch-given: {holds: batchSize != 0}
  batch-not-negative: {when: "layout_q != 'TND'"}
  packed-batch-not-negative:
    holds: batchSize >= 0
    when: layout_q == 'TND'
    says: batchSize is not negative, as its row says against the constraints
errors:
  161001: [metadata-null]
  161002:
    [metadata-dtype, "*-choice", head-count, layouts-agree, batch-not-negative, batch-given, longest-in-range, longest-given,
     ratio-in-range]
sample: indexer_sample.metadata(names, attributes, [['BSND', 'BSND'], ['TND', 'TND']], [1, 1, 3, 4, 128], unknown)
oracle: indexer_split.long_and_short_cores(queries)
example:
  args:
    cuSeqLensQOptional: {shape: [2], dtype: INT32, data: [0, 16]}
    cuSeqLensKOptional: {shape: [2], dtype: INT32, data: [0, 4]}
    seqUsedQOptional: null
    seqUsedKOptional: null
    cmpResidualKOptional: {shape: [1], dtype: INT32}
    batchSize: 0
    maxSeqLenQ: 16
    maxSeqLenK: 4
    numHeadsQ: 8
    numHeadsK: 1
    headDim: 128
    layoutQ: TND
    layoutK: TND
    maskMode: 3
    cmpRatio: 4
    metadata: {shape: [64], dtype: INT32}
  result: {}  # the page prints none
errata:
  metadata: The table has the cores that are left over as tail_core_num, and the page's own case of 16 tasks has 0. Either passes.
earlier:
  "9.1": {page: null}
