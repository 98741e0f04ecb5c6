format: 1
op: aclnnQuantLightningIndexerV2Metadata
extends: indexer_metadata
page: ops-transformer/attention/quant_lightning_indexer_v2_metadata/docs/aclnnQuantLightningIndexerV2Metadata.md
header: aclnn_quant_lightning_indexer_v2_metadata.h
products: ["950", a3, a2]
lead: metadata
params:
  cuSeqlensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true, values: {duplicates: false}}
  cuSeqlensKOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, values: {duplicates: false}}
  sequsedQOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, values: {duplicates: false}}
  sequsedKOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, values: {duplicates: false}}
  cmpResidualKOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, values: {duplicates: false}}
  numHeadsQ: {in: int64}
  numHeadsK: {in: int64, choices: [1]}
  headDim: {in: int64, choices: [128]}
  topk: {in: int64}
  quantMode: {in: int64, choices: [1, 2, 3, 4, 5]}
  batchSize: {in: int64}
  maxSeqlenQ: {in: int64}
  maxSeqlenK: {in: int64}
  layoutQOptional: {in: string, choices: [BSND, TND]}
  layoutKOptional: {in: string, choices: [BSND, TND, PA_BBND]}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  metadata: {out: tensor, dtypes: [INT32], rank: 1, shape: "[1024]"}
let:
  lengths: "[cuSeqlensQOptional, cuSeqlensKOptional, sequsedQOptional, sequsedKOptional, cmpResidualKOptional]"
  names: "['cuSeqlensQOptional', 'cuSeqlensKOptional', 'sequsedQOptional', 'sequsedKOptional', 'cmpResidualKOptional']"
  attributes: "['layoutQOptional', 'layoutKOptional', 'maxSeqlenQ', 'maxSeqlenK']"
  layout_q: layoutQOptional
  layout_k: layoutKOptional
  longest: "[maxSeqlenQ, maxSeqlenK]"
  unknown: "-1"
  full: product == '950'
  head_counts: range(1, 65) if full else [64]
  most_kept: 8192 if full else 2048
  large_counts: "[512, 2048]"
rules:
  only-int8: {holds: quantMode == 2, products: [a3, a2], says: quantMode is 2}
  only-paged: {holds: layout_k == 'PA_BBND', products: [a3, a2], says: the keys are in a paged cache}
  ratio-power-of-two:
    holds: cmpRatio in [1, 2, 4, 8, 16, 32, 64, 128]
    products: [a3, a2]
    says: cmpRatio is a power of 2
  executor-is-made: {untestable: no argument keeps the executor from being made}
  copies-are-made: {untestable: "no argument makes a contiguous copy fail, and the driver passes the last two pointers"}
errors:
  161001: null
  161002:
    [cuSeqlensQOptional-dtype, cuSeqlensKOptional-dtype, sequsedQOptional-dtype, sequsedKOptional-dtype,
     cmpResidualKOptional-dtype, cuSeqlensQOptional-rank, cuSeqlensKOptional-rank, sequsedQOptional-rank,
     sequsedKOptional-rank, cmpResidualKOptional-rank,
     "*-choice", head-count, kept-count, ratio-in-range, batch-not-negative, longest-in-range, only-int8,
     only-paged, ratio-power-of-two]
  561101: [executor-is-made]
  561103: [copies-are-made]
draw:
  quantMode: between(1, 5) if full else 2
sample: >-
  indexer_sample.metadata(names, attributes,
  [['BSND', 'PA_BBND'], ['TND', 'PA_BBND']] + ([['BSND', 'BSND'], ['TND', 'TND']] if full else []),
  [1, 1, 4, 128, 3 if full else 8], unknown)
undefined: the split of the work among the cores is private
errata:
  topk: The example passes 0, which the table refuses.
earlier:
  "9.1":
    page: ops-transformer/attention/quant_lightning_indexer_v2_metadata/docs/aclnnQuantLightingIndexerV2Metadata.md
    products: ["950"]
    params:
      metadata: {called: metaData}
      quantMode: null
      qQuantMode: {in: int64, choices: [2, 3]}
      kQuantMode: {in: int64, choices: [2, 3]}
    let: {unknown: "0", quantMode: qQuantMode}
    errors: {161002: null, 561101: null, 561103: null}
    signature:
      [cuSeqlensQOptional, cuSeqlensKOptional, sequsedQOptional, sequsedKOptional, cmpResidualKOptional, numHeadsQ,
       numHeadsK, headDim, topk, qQuantMode, kQuantMode, batchSize, maxSeqlenQ, maxSeqlenK, layoutQOptional,
       layoutKOptional, maskMode, cmpRatio, metadata]
    draw: {quantMode: null, kQuantMode: qQuantMode}
    errata:
      numHeadsQ: The page allows any counts and sizes that are not negative. Only those of the indexer are valid.
  "9.0": {page: null}
